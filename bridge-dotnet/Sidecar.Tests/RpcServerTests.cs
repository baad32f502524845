using System.Text.Json;
using Nerdbank.Streams;
using StreamJsonRpc;

namespace Sapwright.Sidecar.Tests;

public class RpcServerTests
{
    [Fact]
    public async Task ACancelNotificationReachesARequestThatWaitsItsTurn()
    {
        var gui = new FakeGui();
        using var answered = new ManualResetEventSlim();
        gui.Sessions[0]["Slow"] = object? () => answered.Wait(TimeSpan.FromSeconds(60));
        var (near, far) = FullDuplexStream.CreatePair();
        _ = RpcServer.Serve(new Dispatcher(gui), far, far);
        using var client = new JsonRpc(new HeaderDelimitedMessageHandler(near, new SystemTextJsonFormatter()));
        client.StartListening();
        var request = new
        {
            target = new { engine = "SAPGUI", session = new { systemSessionId = "A", number = 1 } },
            operations = new[] { new { op = "call", member = "Slow" } },
        };
        using var cancellation = new CancellationTokenSource();

        var first = client.InvokeWithParameterObjectAsync<JsonElement>("run", request);
        var second = client.InvokeWithParameterObjectAsync<JsonElement>("run", request, cancellation.Token);
        await client.InvokeWithParameterObjectAsync<JsonElement>("discover", new { });
        await cancellation.CancelAsync();

        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => second.WaitAsync(TimeSpan.FromSeconds(10)));
        answered.Set();
        await first;
        Assert.Equal(1, gui.Sessions[0].Times("Slow"));
    }
}
