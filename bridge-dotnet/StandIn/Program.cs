using StreamJsonRpc;

namespace Sapwright.StandIn;

/// <summary>Plays SAP GUI's side of COM for tests. It shares no code with the sidecar, so their mistakes cannot cancel out.</summary>
internal static class Program
{
    // In the multithreaded apartment every call has a thread of its own, so one that hangs holds up no other.
    [MTAThread]
    private static void Main(string[] args)
    {
        if (args is ["reflect", var element, var member, var calls])
        {
            ReflectionLoop.Serve(element, member, int.Parse(calls));
            return;
        }

        using var rpc = new JsonRpc(new HeaderDelimitedMessageHandler(Stdio.Output(), Stdio.Input(), new SystemTextJsonFormatter()));
        var running = new RunningObjects(new Host(rpc));
        rpc.AddLocalRpcMethod("register", running.Register);
        rpc.AddLocalRpcMethod("revoke", running.Revoke);
        rpc.AddLocalRpcMethod("openWindow", Window.Open);
        rpc.AddLocalRpcMethod("flush", () => { });
        rpc.Disconnected += (_, _) => System.Diagnostics.Process.GetCurrentProcess().Kill();
        rpc.StartListening();
        Thread.Sleep(Timeout.Infinite);
    }
}
