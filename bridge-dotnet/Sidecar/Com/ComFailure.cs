namespace Sapwright.Sidecar.Com;

/// <summary>An error with SAP's own number, or else an HRESULT.</summary>
internal sealed class ComFailure(int code, string message) : Exception(message)
{
    public int Code { get; } = code;

    /// <summary>It says nothing about the member that was asked for: the object is busy or gone.</summary>
    public bool Unreachable => Codes.IsRejection(Code) || Codes.IsGone(Code);

    public static ComFailure Of(int result, string what) => new(result, $"{what} failed with 0x{result:X8}.");

    public static void Check(int result, string what)
    {
        if (result < 0) throw Of(result, what);
    }
}
