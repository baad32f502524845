using System.Collections.Concurrent;
using System.Runtime.Versioning;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Sapwright.Sidecar;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;

namespace Sapwright.InProcess;

/// <summary>What bridge/in-process.ts calls. edge-js makes an instance for each method, so the state is static.</summary>
[SupportedOSPlatform("windows6.1")]
public sealed class Entry
{
    private static readonly Dispatcher Dispatcher = new(new WindowsDesktop());
    private static readonly ConcurrentDictionary<int, CancellationTokenSource> Running = new();

    /// <summary>From <c>{id, method, params}</c> to <c>{result}</c> or <c>{error}</c>, both as JSON text.</summary>
    public async Task<object> Request(object input)
    {
        using var document = JsonDocument.Parse((string)input);
        var request = document.RootElement;
        var id = request.GetProperty("id").GetInt32();
        var cancel = (Running[id] = new CancellationTokenSource()).Token;
        try
        {
            var reply = await Dispatcher.Handle(request.GetProperty("method").GetString()!, request.GetProperty("params"), cancel);
            return $"{{\"result\":{Encoding.UTF8.GetString(reply.Json.Span)}}}";
        }
        catch (ComFailure failure)
        {
            return new JsonObject { ["error"] = Values.Failure(failure) }.ToJsonString();
        }
        catch (OperationCanceledException)
        {
            return """{"cancelled":true}""";
        }
        finally
        {
            Running.TryRemove(id, out _);
        }
    }

    public Task<object> Cancel(object id)
    {
        if (Running.TryGetValue((int)id, out var cancellation)) cancellation.Cancel();
        return Task.FromResult<object>(true);
    }
}
