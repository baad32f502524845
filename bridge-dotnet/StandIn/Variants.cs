using System.Runtime.InteropServices;
using System.Runtime.InteropServices.ComTypes;
using System.Text.Json;

namespace Sapwright.StandIn;

/// <summary>Between VARIANTs and the host's JSON. The runtime converts everything but objects.</summary>
internal static unsafe class Variants
{
    private const int Size = 24, Payload = 8;

    /// <summary>First to last, where COM has them last to first.</summary>
    public static object?[] Arguments(DISPPARAMS* parameters)
    {
        var first = parameters->rgvarg;
        return [.. Enumerable.Range(0, parameters->cArgs).Reverse().Select(index => Read(first + index * Size))];
    }

    /// <param name="variant">Zero when the caller wants no result.</param>
    public static void Write(Host host, JsonElement value, nint variant)
    {
        if (value.ValueKind == JsonValueKind.Object && value.TryGetProperty("object", out _))
        {
            var pointer = Forwarder.Create(host, value);
            if (variant == 0)
            {
                Marshal.Release(pointer);
                return;
            }
            *(ushort*)variant = (ushort)VarEnum.VT_DISPATCH;
            *(nint*)(variant + Payload) = pointer;
        }
        else if (variant != 0)
        {
            Marshal.GetNativeVariantForObject(Plain(value), variant);
        }
    }

    private static object? Read(nint variant) => (VarEnum)(*(ushort*)variant) switch
    {
        // VBScript passes its variables by reference.
        VarEnum.VT_BYREF | VarEnum.VT_VARIANT => Read(*(nint*)(variant + Payload)),
        VarEnum.VT_DISPATCH => new { @object = Forwarder.At(*(nint*)(variant + Payload)).Id },
        _ => Marshal.GetObjectForNativeVariant(variant),
    };

    private static object? Plain(JsonElement value) => value.ValueKind switch
    {
        JsonValueKind.String => value.GetString(),
        JsonValueKind.Number => value.TryGetInt32(out var whole) ? whole : (object)value.GetDouble(),
        JsonValueKind.True or JsonValueKind.False => value.GetBoolean(),
        JsonValueKind.Array => value.Deserialize<string[]>(),
        JsonValueKind.Object => value.GetProperty("bytes").GetBytesFromBase64(),
        _ => null,
    };
}
