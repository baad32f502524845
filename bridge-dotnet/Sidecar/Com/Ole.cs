using System.Runtime.InteropServices;

namespace Sapwright.Sidecar.Com;

/// <summary>Trimming removes the runtime's own COM support, so COM is reached through these and through vtables.</summary>
internal static unsafe partial class Ole
{
    public static readonly Guid IUnknown = new("00000000-0000-0000-C000-000000000046");
    public static readonly Guid IDispatch = new("00020400-0000-0000-C000-000000000046");

    /// <summary>The function in one slot of an interface's vtable.</summary>
    public static void* Slot(nint pointer, int index) => (*(void***)pointer)[index];

    [LibraryImport("ole32")] public static partial int CoInitializeEx(nint reserved, int model);
    [LibraryImport("ole32")] public static partial void CoUninitialize();
    [LibraryImport("ole32")] public static partial int CoRegisterMessageFilter(nint filter, out nint previous);
    [LibraryImport("ole32")] public static partial int GetRunningObjectTable(int reserved, out nint table);
    [LibraryImport("ole32")] public static partial int CreateBindCtx(int reserved, out nint context);
    [LibraryImport("ole32")] public static partial int CoMarshalInterThreadInterfaceInStream(in Guid iid, nint pointer, out nint stream);
    [LibraryImport("ole32")] public static partial int CoGetInterfaceAndReleaseStream(nint stream, in Guid iid, out nint pointer);

    [LibraryImport("oleaut32")] public static partial int VariantClear(Variant* variant);
    [LibraryImport("oleaut32")] public static partial int VariantCopyInd(Variant* target, Variant* source);
    [LibraryImport("oleaut32")] public static partial int VariantChangeType(Variant* target, Variant* source, ushort flags, ushort type);
    [LibraryImport("oleaut32")] public static partial SafeArray* SafeArrayCreateVector(ushort type, int lowerBound, uint length);
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct SafeArray
{
    public ushort Dimensions, Features;
    public uint ElementSize, Locks;
    public byte* Data;
    public int Length, LowerBound;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct DispParams
{
    public Variant* Args;
    public int* NamedArgs;
    public int Count, NamedCount;
}
