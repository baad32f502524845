using System.Text.Json.Nodes;
using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Protocol;

/// <summary>COM's answers as the protocol's <c>Value</c>.</summary>
internal static class Values
{
    public static JsonNode? From(object? answer) => answer switch
    {
        null => null,
        string text => JsonValue.Create(text),
        bool flag => JsonValue.Create(flag),
        int whole => JsonValue.Create(whole),
        double number when double.IsFinite(number) => JsonValue.Create(number),
        byte[] bytes => JsonValue.Create(Convert.ToBase64String(bytes)),
        object?[] list => List(list.Select(From)),
        IComObject => new JsonObject { ["object"] = true },
        ComFailure failure => new JsonObject { ["error"] = Failure(failure) },
        _ => From(new ComFailure(Codes.TypeMismatch, $"The answer {answer} has no JSON form.")),
    };

    public static JsonObject Failure(ComFailure failure) => new() { ["code"] = failure.Code, ["message"] = failure.Message };

    public static JsonArray List(IEnumerable<JsonNode?> nodes) => new([.. nodes]);
}
