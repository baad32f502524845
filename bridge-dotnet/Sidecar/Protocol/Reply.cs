using System.Buffers;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace Sapwright.Sidecar.Protocol;

/// <summary>A request's result as finished UTF-8 JSON.</summary>
[JsonConverter(typeof(Converter))]
internal sealed record Reply(ReadOnlyMemory<byte> Json)
{
    private static readonly JsonWriterOptions Options = new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };

    public static Reply Of(JsonNode result) => Write(json => result.WriteTo(json));

    public static Reply Write(Action<Utf8JsonWriter> write)
    {
        var buffer = new ArrayBufferWriter<byte>();
        using (var json = new Utf8JsonWriter(buffer, Options)) write(json);
        return new Reply(buffer.WrittenMemory);
    }

    internal sealed class Converter : JsonConverter<Reply>
    {
        public override Reply Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            throw new NotSupportedException("The sidecar sends no requests.");

        public override void Write(Utf8JsonWriter writer, Reply reply, JsonSerializerOptions options) =>
            writer.WriteRawValue(reply.Json.Span, skipInputValidation: true);
    }
}
