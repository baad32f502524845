using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.VarEnum;

namespace Sapwright.Sidecar.Com;

/// <summary>A 64-bit VARIANT. It owns what it points to until <see cref="Ole.VariantClear"/>.</summary>
[StructLayout(LayoutKind.Explicit, Size = 24)]
internal unsafe struct Variant
{
    [FieldOffset(0)] private ushort type;
    [FieldOffset(8)] private short flag;
    [FieldOffset(8)] private int whole;
    [FieldOffset(8)] private double number;
    [FieldOffset(8)] private nint pointer;

    public static Variant From(object value) => value switch
    {
        string text => new() { type = (ushort)VT_BSTR, pointer = Marshal.StringToBSTR(text) },
        int whole => new() { type = (ushort)VT_I4, whole = whole },
        double number => new() { type = (ushort)VT_R8, number = number },
        bool flag => new() { type = (ushort)VT_BOOL, flag = (short)(flag ? -1 : 0) },
        string[] texts => new() { type = (ushort)(VT_ARRAY | VT_BSTR), pointer = ArrayOf(texts) },
        DispatchObject com => new() { type = (ushort)VT_DISPATCH, pointer = com.AddReference() },
        _ => throw new ComFailure(Codes.TypeMismatch, $"{value} cannot be passed to COM."),
    };

    /// <summary>A copy of the value. An object gets a reference of its own.</summary>
    public readonly object? Read() => (VarEnum)type switch
    {
        VT_EMPTY or VT_NULL => null,
        VT_BSTR => Text(pointer),
        VT_BOOL => flag != 0,
        VT_I4 or VT_INT => whole,
        VT_R8 => number,
        VT_DISPATCH or VT_UNKNOWN => pointer == 0 ? null : DispatchObject.Query(pointer, isDispatch: type == (ushort)VT_DISPATCH),
        VT_I1 or VT_UI1 or VT_I2 or VT_UI2 => ReadAs(VT_I4),
        VT_UI4 or VT_UINT or VT_I8 or VT_UI8 or VT_R4 => Narrow((double)ReadAs(VT_R8)!),
        var other when other.HasFlag(VT_BYREF) => ReadAs(null),
        var other when other.HasFlag(VT_ARRAY) => ReadArray((SafeArray*)pointer, other & ~VT_ARRAY),
        // Dates, currencies and decimals would come out rounded or in this machine's notation.
        var other => throw new ComFailure(Codes.TypeMismatch, $"An answer of type {other} cannot be read exactly."),
    };

    public static string Text(nint bstr) => bstr == 0 ? "" : Marshal.PtrToStringBSTR(bstr);

    private static object Narrow(double number) => number == (int)number ? (object)(int)number : number;

    private readonly object? ReadAs(VarEnum? wanted)
    {
        Variant source = this, copy = default;
        var result = wanted is null ? Ole.VariantCopyInd(&copy, &source) : Ole.VariantChangeType(&copy, &source, 0, (ushort)wanted);
        ComFailure.Check(result, "Converting an answer");
        try
        {
            return copy.Read();
        }
        finally
        {
            Ole.VariantClear(&copy);
        }
    }

    private static object? ReadArray(SafeArray* array, VarEnum elementType)
    {
        if (array == null) return null;
        if (array->Dimensions != 1) throw new ComFailure(Codes.TypeMismatch, "An array has several dimensions.");
        if (elementType is VT_UI1 or VT_I1) return new ReadOnlySpan<byte>(array->Data, array->Length).ToArray();

        var elements = new object?[array->Length];
        for (var index = 0; index < elements.Length; index++)
        {
            var address = (nint)(array->Data + index * array->ElementSize);
            elements[index] = new Variant { type = (ushort)(VT_BYREF | elementType), pointer = address }.Read();
        }
        return elements;
    }

    private static nint ArrayOf(string[] texts)
    {
        var array = Ole.SafeArrayCreateVector((ushort)VT_BSTR, 0, (uint)texts.Length);
        for (var index = 0; index < texts.Length; index++) ((nint*)array->Data)[index] = Marshal.StringToBSTR(texts[index]);
        return (nint)array;
    }
}
