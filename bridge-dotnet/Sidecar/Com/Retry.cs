using System.Diagnostics;

namespace Sapwright.Sidecar.Com;

/// <summary>The only rule by which anything is repeated: one call, which COM rejected before it ran.</summary>
internal readonly struct Retry
{
    public const int PauseMs = 100;

    [ThreadStatic] private static TimeSpan limit;
    [ThreadStatic] private static CancellationToken cancel;

    private readonly long started;

    private Retry(long started) => this.started = started;

    /// <summary>Sets the rule for this thread's calls. A press must not land after its caller has given up.</summary>
    public static void Allow(TimeSpan limit, CancellationToken cancel)
    {
        Retry.limit = limit;
        Retry.cancel = cancel;
    }

    public static bool Allowed(TimeSpan elapsed) => elapsed < limit && !cancel.IsCancellationRequested;

    public static Retry Begin() => new(Stopwatch.GetTimestamp());

    /// <summary>Pauses and says whether to repeat. An error raised inside the call is never a rejection.</summary>
    public bool Again(int result) =>
        Codes.IsRejection(result) && Allowed(Stopwatch.GetElapsedTime(started)) && Pause();

    /// <summary>False if the request was cancelled meanwhile.</summary>
    public static bool Pause()
    {
        Thread.Sleep(PauseMs);
        return !cancel.IsCancellationRequested;
    }
}
