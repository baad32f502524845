using System.Runtime.InteropServices;
using System.Runtime.InteropServices.ComTypes;
using System.Text.Json;

namespace Sapwright.StandIn;

internal sealed class RunningObjects(Host host)
{
    private const int KeepsAlive = 1;

    private readonly Dictionary<string, int> cookies = [];

    public void Register(string name, JsonElement reference)
    {
        var pointer = Forwarder.Create(host, reference);
        var entry = Marshal.GetUniqueObjectForIUnknown(pointer);
        cookies[name] = Table().Register(KeepsAlive, entry, Moniker(name));
        Marshal.FinalReleaseComObject(entry);
        Marshal.Release(pointer);
    }

    public void Revoke(string name)
    {
        if (cookies.Remove(name, out var cookie)) Table().Revoke(cookie);
    }

    public static object Bind(string name)
    {
        Marshal.ThrowExceptionForHR(Table().GetObject(Moniker(name), out var entry));
        return entry;
    }

    private static IRunningObjectTable Table() => GetRunningObjectTable(0);

    private static IMoniker Moniker(string name) => CreateFileMoniker(name);

    [DllImport("ole32", PreserveSig = false)]
    private static extern IRunningObjectTable GetRunningObjectTable(int reserved);

    [DllImport("ole32", PreserveSig = false, CharSet = CharSet.Unicode)]
    private static extern IMoniker CreateFileMoniker(string path);
}
