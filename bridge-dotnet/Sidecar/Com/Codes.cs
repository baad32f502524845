namespace Sapwright.Sidecar.Com;

/// <summary>SAP's own error numbers and COM's HRESULTs, as in bridge/errors.ts.</summary>
internal static class Codes
{
    public const int InvalidWindow = 611;
    public const int InvalidArgument = 613;
    public const int ObjectDisconnected = 621;
    public const int AccessDenied = 633;
    public const int ImageNotSaved = 635;
    public const int CallRejected = unchecked((int)0x80010001);
    public const int ServerDied = unchecked((int)0x80010007);
    public const int ServerDiedBeforeCall = unchecked((int)0x80010012);
    public const int StaleReference = unchecked((int)0x80010105);
    public const int Disconnected = unchecked((int)0x80010108);
    public const int RetryLater = unchecked((int)0x8001010A);
    public const int MemberNotFound = unchecked((int)0x80020003);
    public const int TypeMismatch = unchecked((int)0x80020005);
    public const int UnknownName = unchecked((int)0x80020006);
    public const int Exception = unchecked((int)0x80020009);
    public const int EngineUnavailable = unchecked((int)0x800401E3);
    public const int NotConnected = unchecked((int)0x800401FD);
    public const int UnknownInterface = unchecked((int)0x800706B5);
    public const int ServerUnavailable = unchecked((int)0x800706BA);
    public const int CallFailed = unchecked((int)0x800706BE);
    public const int CallFailedBeforeRunning = unchecked((int)0x800706BF);

    /// <summary>The other side was busy and the call did not run.</summary>
    public static bool IsRejection(int code) => code is CallRejected or RetryLater;

    /// <summary>The reference is of no further use.</summary>
    public static bool IsGone(int code) => code is ObjectDisconnected or ServerDied or ServerDiedBeforeCall
        or StaleReference or Disconnected or NotConnected or UnknownInterface or ServerUnavailable or CallFailed
        or CallFailedBeforeRunning;

    public static bool IsUnknownMember(int code) => code is UnknownName or MemberNotFound;
}
