using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;

namespace Sapwright.Sidecar.Com;

[GeneratedComInterface(Options = ComInterfaceOptions.ManagedObjectWrapper)]
[Guid("00000016-0000-0000-C000-000000000046")]
internal partial interface IMessageFilter
{
    [PreserveSig] int HandleInComingCall(uint callType, nint caller, uint elapsedMs, nint interfaceInfo);
    [PreserveSig] int RetryRejectedCall(nint callee, uint elapsedMs, uint rejectType);
    [PreserveSig] int MessagePending(nint callee, uint elapsedMs, uint pendingType);
}

/// <summary>Answers COM when a busy SAP GUI turns a call away.</summary>
[GeneratedComClass]
internal sealed partial class MessageFilter : IMessageFilter
{
    private const int Handled = 0, RetryNow = 0, GiveUp = -1, KeepWaiting = 2;

    public static unsafe void Register()
    {
        var filter = ComInterfaceMarshaller<IMessageFilter>.ConvertToUnmanaged(new MessageFilter());
        var result = Ole.CoRegisterMessageFilter((nint)filter, out _);
        ComInterfaceMarshaller<IMessageFilter>.Free(filter);
        ComFailure.Check(result, "CoRegisterMessageFilter");
    }

    public int HandleInComingCall(uint callType, nint caller, uint elapsedMs, nint interfaceInfo) => Handled;

    // The pause is taken here, not left to COM, so that a cancellation during it is seen.
    public int RetryRejectedCall(nint callee, uint elapsedMs, uint rejectType) =>
        Retry.Allowed(TimeSpan.FromMilliseconds(elapsedMs)) && Retry.Pause() ? RetryNow : GiveUp;

    public int MessagePending(nint callee, uint elapsedMs, uint pendingType) => KeepWaiting;
}
