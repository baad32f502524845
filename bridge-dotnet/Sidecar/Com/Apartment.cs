using System.Collections.Concurrent;

namespace Sapwright.Sidecar.Com;

/// <summary>One COM thread, which does its work in order. Disposing ends it after the work already given.</summary>
internal sealed class Apartment : IDisposable
{
    private readonly BlockingCollection<Action> queue = [];

    public Apartment(IDesktop desktop, string name) =>
        desktop.StartThread(name, () =>
        {
            foreach (var work in queue.GetConsumingEnumerable()) work();
        });

    public Task<T> Run<T>(Func<T> work)
    {
        var done = new TaskCompletionSource<T>(TaskCreationOptions.RunContinuationsAsynchronously);
        queue.Add(() =>
        {
            try
            {
                done.SetResult(work());
            }
            catch (Exception error)
            {
                done.SetException(error);
            }
        });
        return done.Task;
    }

    public void Dispose() => queue.CompleteAdding();
}
