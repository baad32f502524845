using System.Collections.Concurrent;
using System.Diagnostics;
using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Sap;

/// <summary>
/// Runs a survey, which only reads, over sessions of which any may block. A COM call cannot be interrupted, so a
/// thread that stays in one step is left there, and the survey starts again on a new thread and passes over that step.
/// </summary>
internal sealed class Watchdog(IDesktop desktop, TimeSpan patience)
{
    /// <summary>The steps in which a thread is still held. This keeps it to one lost thread for each.</summary>
    private readonly ConcurrentDictionary<string, Survey> blocked = [];

    /// <summary>Runs on <paramref name="apartment"/> or a new one, and returns the one on which the work ended.</summary>
    public async Task<(Apartment Apartment, T Result)> Run<T>(string name, Apartment? apartment, Func<Survey, T> work)
    {
        var passOver = new HashSet<string>();
        for (; ; apartment = null)
        {
            apartment ??= new Apartment(desktop, name);
            var survey = new Survey(this, [.. passOver]);
            var running = apartment.Run(() =>
            {
                Retry.Allow(patience / 6, CancellationToken.None);
                return work(survey);
            });
            try
            {
                if (await StalledStep(running, survey) is not { } step) return (apartment, await running);
                passOver.Add(step);
            }
            catch
            {
                apartment.Dispose();
                throw;
            }
            apartment.Dispose();
        }
    }

    private async Task<string?> StalledStep(Task running, Survey survey)
    {
        while (true)
        {
            await running.WaitAsync(patience / 10).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
            if (running.IsCompleted) return null;
            if (survey.AbandonIfStalled(patience) is { } step) return step;
        }
    }

    internal sealed class Survey(Watchdog watchdog, string[] passOver)
    {
        private readonly Lock gate = new();
        private readonly Stack<string> steps = [];
        private long since;
        private string? abandonedIn;

        /// <summary>Runs one step, or throws retryLater if that step is known to block. Steps nest.</summary>
        /// <param name="step">Names the object that is asked, the same in every survey.</param>
        public T Step<T>(string step, Func<T> read)
        {
            if (passOver.Contains(step) || watchdog.blocked.ContainsKey(step))
            {
                throw new ComFailure(Codes.RetryLater, "SAP GUI does not answer. It may be waiting for a click in a dialog.");
            }
            Move(() => steps.Push(step));
            T result;
            try
            {
                result = read();
            }
            catch
            {
                Move(() => steps.Pop());
                throw;
            }
            try
            {
                Move(() => steps.Pop());
            }
            catch (OperationCanceledException)
            {
                (result as IDisposable)?.Dispose();
                throw;
            }
            return result;
        }

        public string? AbandonIfStalled(TimeSpan patience)
        {
            lock (gate)
            {
                if (Stopwatch.GetElapsedTime(since) < patience || !steps.TryPeek(out abandonedIn)) return null;
                watchdog.blocked[abandonedIn] = this;
                return abandonedIn;
            }
        }

        /// <summary>A thread that comes back after it was given up unwinds from here, releasing what it holds.</summary>
        private void Move(Action change)
        {
            lock (gate)
            {
                if (abandonedIn is not null)
                {
                    watchdog.blocked.TryRemove(KeyValuePair.Create(abandonedIn, this));
                    throw new OperationCanceledException();
                }
                change();
                since = Stopwatch.GetTimestamp();
            }
        }
    }
}
