using System.Diagnostics.CodeAnalysis;
using System.Text.Json;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;
using StreamJsonRpc;

namespace Sapwright.Sidecar;

/// <summary>Puts a dispatcher behind JSON-RPC with Content-Length framing.</summary>
internal static class RpcServer
{
    /// <summary>Completes as soon as the input ends, whatever is still running.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Every type on the wire is in WireJson.")]
    public static Task Serve(Dispatcher dispatcher, Stream input, Stream output)
    {
        var formatter = new SystemTextJsonFormatter { JsonSerializerOptions = { TypeInfoResolver = WireJson.Default } };
        var rpc = new JsonRpc(new HeaderDelimitedMessageHandler(output, input, formatter))
        {
            CancelLocallyInvokedMethodsWhenConnectionIsClosed = true,
        };
        foreach (var method in Dispatcher.Methods)
        {
            var handler = (JsonElement parameters, CancellationToken cancel) => Answer(dispatcher, method, parameters, cancel);
            rpc.AddLocalRpcMethod(
                handler.Method,
                handler.Target,
                new JsonRpcMethodAttribute(method) { UseSingleObjectParameterDeserialization = true });
        }

        var ended = new TaskCompletionSource();
        rpc.Disconnected += (_, _) => ended.TrySetResult();
        rpc.StartListening();
        return ended.Task;
    }

    private static async Task<Reply> Answer(Dispatcher dispatcher, string method, JsonElement parameters, CancellationToken cancel)
    {
        try
        {
            return await dispatcher.Handle(method, parameters, cancel);
        }
        catch (ComFailure failure)
        {
            throw new LocalRpcException(failure.Message) { ErrorCode = failure.Code };
        }
    }
}
