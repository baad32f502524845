using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;

namespace Sapwright.Sidecar.Sap;

/// <summary>Gives each target a thread, on which its object is found once and kept. Its requests run in order.</summary>
internal sealed class Targets(TargetFinder finder, Watchdog watchdog)
{
    private static readonly TimeSpan RetryLimit = TimeSpan.FromSeconds(5);

    private readonly Dictionary<Target, Seat> seats = [];

    public async Task<Reply> Use(Target target, Func<FoundTarget, Reply> work, CancellationToken cancel)
    {
        var seat = Enter(target);
        try
        {
            await seat.Turn.WaitAsync(cancel);
            try
            {
                seat.Held ??= await watchdog.Run(target.ToString(), null, survey => finder.Find(survey, target));
                var (apartment, found) = seat.Held.Value;
                return await apartment.Run(() =>
                {
                    try
                    {
                        Retry.Allow(RetryLimit, cancel);
                        return work(found);
                    }
                    finally
                    {
                        if (found.Root.Gone)
                        {
                            seat.Held = null;
                            found.Dispose();
                            apartment.Dispose();
                        }
                    }
                });
            }
            finally
            {
                seat.Turn.Release();
            }
        }
        finally
        {
            Leave(target, seat);
        }
    }

    /// <summary>Ends the threads of idle sessions that are not among these. No call would ever show that they are gone.</summary>
    public void KeepOnly(IReadOnlySet<Target> open)
    {
        lock (seats)
        {
            foreach (var (target, seat) in seats)
            {
                if (target.Session is null || seat.Requests > 0 || open.Contains(target)) continue;
                seats.Remove(target);
                if (seat.Held is not var (apartment, found)) continue;
                _ = apartment.Run(() =>
                {
                    found.Dispose();
                    return true;
                });
                apartment.Dispose();
            }
        }
    }

    private Seat Enter(Target target)
    {
        lock (seats)
        {
            if (!seats.TryGetValue(target, out var seat)) seats[target] = seat = new Seat();
            seat.Requests++;
            return seat;
        }
    }

    private void Leave(Target target, Seat seat)
    {
        lock (seats)
        {
            if (--seat.Requests == 0 && seat.Held is null) seats.Remove(target);
        }
    }

    private sealed class Seat
    {
        public SemaphoreSlim Turn { get; } = new(1);
        public (Apartment Apartment, FoundTarget Found)? Held { get; set; }
        public int Requests { get; set; }
    }
}
