using System.Runtime.InteropServices;

namespace Sapwright.Sidecar.Com;

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct ExcepInfo
{
    public ushort Code, Reserved;
    public nint Source, Description, HelpFile;
    public uint HelpContext;
    public nint ReservedPointer;
    public delegate* unmanaged<ExcepInfo*, int> FillIn;
    public int Result;

    /// <summary>Frees the strings. SAP puts its error number in <see cref="Code"/> and leaves <see cref="Result"/> 0.</summary>
    public static ComFailure Take(ExcepInfo* info, string member)
    {
        if (info->FillIn != null) info->FillIn(info);
        var code = info->Code != 0 ? info->Code : info->Result != 0 ? info->Result : Codes.Exception;
        var description = Variant.Text(info->Description);
        Marshal.FreeBSTR(info->Source);
        Marshal.FreeBSTR(info->Description);
        Marshal.FreeBSTR(info->HelpFile);
        return new ComFailure(code, description != "" ? description : $"{member} raised error {code}.");
    }
}
