using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Sap;

/// <summary>A place in a connection's list of sessions, good for one survey.</summary>
/// <param name="Step">Its name for the watchdog. It includes the counts, because places shift when sessions close.</param>
internal sealed record SessionSlot(string Step, Func<IComObject> Open)
{
    /// <param name="connectionStep">From <see cref="ConnectionStep"/>.</param>
    public static IEnumerable<SessionSlot> Of(IComObject connection, string connectionStep)
    {
        using var sessions = connection.Object("Children");
        var count = sessions.Count();
        foreach (var index in Enumerable.Range(0, count))
        {
            yield return new SessionSlot($"{connectionStep} {index}/{count}", () => sessions.Object("ElementAt", index));
        }
    }

    public static string ConnectionStep(string engine, int index, int count) => $"{engine} {index}/{count}";
}
