using System.Text;
using System.Text.Json;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;

namespace Sapwright.Sidecar.Sap;

/// <summary>The <c>tree</c> request.</summary>
internal static class TreeReader
{
    public static Reply Read(FoundTarget target, TreeRequest request, CancellationToken cancel)
    {
        var session = target.Root;
        session.RequireIdle();
        using var window = request.Root is null ? session.Object("ActiveWindow") : null;
        var exported = target.Version.HasObjectTree && !request.Walk
            ? Export(session, request.Root ?? window!.Get<string>("Id"), request.Properties)
            : null;

        return Reply.Write(json =>
        {
            json.WriteStartObject();
            json.WritePropertyName("root");
            if (exported is { } raw)
            {
                json.WriteRawValue(raw.Span, skipInputValidation: true);
            }
            else
            {
                using var root = window ?? session.Object("FindById", request.Root!);
                new ElementWalk(request.Properties, json, cancel).Write(root);
            }
            json.WriteBoolean("walked", exported is null);
            json.WriteEndObject();
        });
    }

    /// <summary>The root node as GetObjectTree wrote it, or null if this SAP GUI cannot give it.</summary>
    private static ReadOnlyMemory<byte>? Export(IComObject session, string id, string[] properties)
    {
        try
        {
            return FirstChild(Encoding.UTF8.GetBytes(session.Get<string>("GetObjectTree", id, properties)));
        }
        catch (ComFailure failure) when (Codes.IsUnknownMember(failure.Code))
        {
            return null;
        }
        catch (JsonException)
        {
            // Passing it on would break the whole message.
            return null;
        }
    }

    /// <summary>Cuts X out of <c>{"children":[X]}</c>, checking its syntax but building nothing.</summary>
    private static ReadOnlyMemory<byte>? FirstChild(byte[] utf8)
    {
        var reader = new Utf8JsonReader(utf8, new JsonReaderOptions { MaxDepth = 512 });
        reader.Read();
        while (reader.Read() && reader.TokenType == JsonTokenType.PropertyName)
        {
            if (reader.ValueTextEquals("children"u8))
            {
                if (!Next(ref reader, JsonTokenType.StartArray) || !Next(ref reader, JsonTokenType.StartObject)) break;
                var start = (int)reader.TokenStartIndex;
                reader.Skip();
                return utf8.AsMemory(start..(int)reader.BytesConsumed);
            }
            reader.Skip();
        }
        return null;
    }

    private static bool Next(ref Utf8JsonReader reader, JsonTokenType expected) => reader.Read() && reader.TokenType == expected;
}
