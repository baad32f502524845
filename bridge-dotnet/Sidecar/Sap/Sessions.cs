using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;

namespace Sapwright.Sidecar.Sap;

internal static class Sessions
{
    /// <summary>The one thing that a session answers while it waits for the server. Any other call would block.</summary>
    public static bool IsBusy(this IComObject session)
    {
        try
        {
            return session.Get<bool>("Busy");
        }
        catch (ComFailure failure) when (Codes.IsRejection(failure.Code))
        {
            return true;
        }
    }

    public static void RequireIdle(this IComObject session)
    {
        if (session.IsBusy()) throw new ComFailure(Codes.RetryLater, "The session is busy.");
    }

    public static SessionKey Key(IComObject info) => new(info.Get<string>("SystemSessionId"), info.Get<int>("SessionNumber"));

    /// <summary>The element with that ID, or else the active window.</summary>
    public static IComObject ElementOrWindow(this IComObject session, string? id) =>
        id is null ? session.Object("ActiveWindow") : session.Object("FindById", id);
}
