using System.Collections.Concurrent;
using System.Text.Json;
using StreamJsonRpc;

namespace Sapwright.StandIn;

/// <summary>The other end of stdio, scripts/wine/host.ts, which has the objects.</summary>
internal sealed class Host(JsonRpc rpc)
{
    /// <summary>SAP GUI resolves names within its own process. Asking the host each time would flatter cached DISPIDs.</summary>
    private readonly ConcurrentDictionary<(string Class, string Member), int?> dispIds = [];

    public int? Resolve(int id, string className, string member) =>
        dispIds.GetOrAdd((className, member), _ => rpc.InvokeAsync<int?>("resolve", id, member).Result);

    public JsonElement Invoke(int id, int dispId, string kind, object?[] args) =>
        rpc.InvokeAsync<JsonElement>("invoke", id, dispId, kind, args).Result;

    public void Release(int id) => rpc.NotifyAsync("release", id).Wait();
}
