using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Sap;

/// <param name="Major">7600, 7700, 8000 or 8100.</param>
internal sealed record GuiVersion(int Major, int Patch)
{
    public bool HasObjectTree => Major > 7700 || (Major == 7700 && Patch >= 3);
}

/// <summary>A GuiApplication on the thread that asked for it, with the connections it had then.</summary>
internal sealed record Engine(IComObject Application, IComObject Connections, GuiVersion Version) : IDisposable
{
    public void Dispose()
    {
        Connections.Dispose();
        Application.Dispose();
    }
}

/// <summary>
/// Attaches to each engine once and keeps it while it responds, because every GetScriptingEngine can raise SAP's
/// notice that a script is attaching. Each engine lives on a thread that does nothing but hand it to other threads.
/// </summary>
internal sealed class Engines(IDesktop desktop)
{
    private readonly Dictionary<string, Keeper> keepers = new(StringComparer.OrdinalIgnoreCase);

    public Engine Open(string name)
    {
        if (!EngineNames.IsEngine(name)) throw Unavailable(name);
        try
        {
            return OpenKept(name);
        }
        catch (ComFailure failure) when (Codes.IsGone(failure.Code))
        {
            // SAP Logon has ended, and may have been started again under the same name.
            return OpenKept(name);
        }
    }

    /// <summary>Lets go of the engines that have left the Running Object Table.</summary>
    public void KeepOnly(IReadOnlyList<string> running)
    {
        lock (keepers)
        {
            foreach (var (name, keeper) in keepers.ToArray())
            {
                if (!running.Contains(name, keepers.Comparer)) Forget(name, keeper);
            }
        }
    }

    private Engine OpenKept(string name)
    {
        Keeper keeper;
        Task<(Func<IComObject> Take, GuiVersion Version)> lent;
        lock (keepers)
        {
            keeper = keepers.TryGetValue(name, out var kept) ? kept : keepers[name] = new Keeper(desktop, name);
            lent = keeper.Lend();
        }

        IComObject? application = null;
        try
        {
#pragma warning disable VSTHRD002 // The caller is a COM thread with nothing else to do.
            var (take, version) = lent.GetAwaiter().GetResult();
#pragma warning restore VSTHRD002
            application = take();
            return new Engine(application, application.Object("Children"), version);
        }
        catch (ComFailure failure)
        {
            application?.Dispose();
            if (!Codes.IsRejection(failure.Code)) Forget(name, keeper);
            throw;
        }
    }

    private void Forget(string name, Keeper keeper)
    {
        lock (keepers)
        {
            if (keepers.GetValueOrDefault(name) != keeper) return;
            keepers.Remove(name);
            keeper.Dispose();
        }
    }

    private static ComFailure Unavailable(string name) => new(Codes.EngineUnavailable, $"{name} is not running.");

    private sealed class Keeper(IDesktop desktop, string name) : IDisposable
    {
        private readonly Apartment apartment = new(desktop, name);
        private IComObject? application;
        private GuiVersion? version;
        private ComFailure? refusal;

        public Task<(Func<IComObject>, GuiVersion)> Lend() => apartment.Run(() =>
        {
            Retry.Allow(TimeSpan.FromSeconds(2), CancellationToken.None);
            application ??= Attach();
            version ??= new GuiVersion(application.Get<int>("MajorVersion"), application.Get<int>("Patchlevel"));
            return (application.HandOver(), version);
        });

        public void Dispose()
        {
            _ = apartment.Run(() =>
            {
                application?.Dispose();
                return true;
            });
            apartment.Dispose();
        }

        private IComObject Attach()
        {
            // Those who queued up behind a notice that the user then cancelled must not each raise it again.
            if (refusal is not null) throw refusal;
            try
            {
                using var entry = desktop.Bind(name) ?? throw Unavailable(name);
                return entry.Get("GetScriptingEngine") as IComObject
                    ?? throw new ComFailure(Codes.AccessDenied, $"{name} gives no scripting engine.");
            }
            catch (ComFailure failure) when (!Codes.IsRejection(failure.Code))
            {
                refusal = failure;
                throw;
            }
        }
    }
}
