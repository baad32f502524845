using System.Text.Json;
using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Protocol;

/// <summary>Reads a request whole before any of it runs, so that a malformed operation cannot end a batch halfway.</summary>
internal static class RequestParser
{
    /// <summary>TREE_PROPERTIES of bridge/protocol.ts. Asking GetObjectTree for others can end SAP GUI.</summary>
    private static readonly HashSet<string> TreeProperties =
    [
        "Id", "Type", "TypeAsNumber", "SubType", "Name", "Text", "Key", "Value", "Changeable", "Modified", "Tooltip",
        "DefaultTooltip", "IconName", "AccText", "AccTooltip", "AccTextOnRequest", "ColorIndex", "Left", "Top",
        "ScreenLeft", "ScreenTop", "Width", "Height", "MessageType", "IsSymbolFont", "ContainerType",
    ];

    public static bool WantsHost(JsonElement json) =>
        json.ValueKind == JsonValueKind.Object && Optional(json, "host")?.ValueKind == JsonValueKind.True;

    public static RunRequest Run(JsonElement json) =>
        Checked(() => new RunRequest(Target(json), List(Required(json, "operations"), Operation)));

    public static TreeRequest Tree(JsonElement json) =>
        Checked(() => new TreeRequest(
            Target(json),
            Optional(json, "root")?.GetString(),
            [.. List(Required(json, "properties"), TreeProperty).Distinct()],
            Optional(json, "walk")?.GetBoolean() ?? false));

    public static CaptureRequest Capture(JsonElement json) =>
        Checked(() => new CaptureRequest(Target(json), Optional(json, "window")?.GetString()));

    private static Target Target(JsonElement request)
    {
        var target = Required(request, "target");
        var session = Optional(target, "session") is { } key
            ? new SessionKey(Text(Required(key, "systemSessionId")), Required(key, "number").GetInt32())
            : null;
        return new Target(Text(Required(target, "engine")), session);
    }

    private static Operation Operation(JsonElement json)
    {
        var kind = Text(Required(json, "op")) switch
        {
            "get" => OperationKind.Get,
            "set" => OperationKind.Set,
            "call" => OperationKind.Call,
            "assert" => OperationKind.Assert,
            var other => throw new FormatException($"{other} is not an operation."),
        };
        var reads = kind == OperationKind.Get;
        return new Operation(
            kind,
            Optional(json, "on") is { } on ? Receiver(on) : null,
            Optional(json, "via") is { } via ? List(via, Link) : [],
            Text(Required(json, "member")),
            kind == OperationKind.Set ? [Argument(Required(json, "value"))]
                : Optional(json, "args") is { } args ? List(args, Argument) : [],
            reads && Optional(json, "each") is { } each ? List(each, position => List(position, Scalar)) : null,
            reads && Optional(json, "items") is { } items ? List(items, Text) : null,
            kind == OperationKind.Assert ? Scalar(Required(json, "equals")) : null);
    }

    private static object Receiver(JsonElement json) =>
        json.ValueKind == JsonValueKind.Number ? new ResultOf(json.GetInt32()) : Text(json);

    private static Link Link(JsonElement json) =>
        json.ValueKind == JsonValueKind.String ? new Link(Text(json), []) : new Link(Text(json[0]), List(json, Scalar)[1..]);

    private static object Argument(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.Array => List(json, Text),
        JsonValueKind.Object => new ResultOf(Required(json, "result").GetInt32()),
        _ => Scalar(json),
    };

    // SAP's indexes must arrive as 32-bit integers.
    private static object Scalar(JsonElement json) => json.ValueKind switch
    {
        JsonValueKind.String => Text(json),
        JsonValueKind.Number when json.TryGetInt32(out var whole) => whole,
        JsonValueKind.Number => json.GetDouble(),
        JsonValueKind.True or JsonValueKind.False => json.GetBoolean(),
        var other => throw new FormatException($"{other} is not a string, number or boolean."),
    };

    private static string TreeProperty(JsonElement json) =>
        TreeProperties.Contains(Text(json)) ? Text(json) : throw new FormatException($"{json} is not a tree property.");

    private static string Text(JsonElement json) => json.GetString() ?? throw new FormatException("Null is not a string.");

    private static T[] List<T>(JsonElement json, Func<JsonElement, T> read) => [.. json.EnumerateArray().Select(read)];

    private static JsonElement? Optional(JsonElement json, string name) => json.TryGetProperty(name, out var value) ? value : null;

    private static JsonElement Required(JsonElement json, string name) =>
        Optional(json, name) ?? throw new FormatException($"{name} is missing.");

    private static T Checked<T>(Func<T> parse)
    {
        try
        {
            return parse();
        }
        catch (Exception error) when (error is FormatException or InvalidOperationException or IndexOutOfRangeException)
        {
            throw new ComFailure(Codes.InvalidArgument, $"Invalid request: {error.Message}");
        }
    }
}
