using System.Diagnostics;
using System.Runtime.Versioning;
using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar;

[SupportedOSPlatform("windows6.1")]
internal static class Program
{
    private static async Task Main()
    {
        var dispatcher = new Dispatcher(new WindowsDesktop());
        await RpcServer.Serve(dispatcher, Console.OpenStandardInput(), Console.OpenStandardOutput());

        // An orderly exit lets COM wait for a hung call, and lets a batch go on with nobody to hear the outcome.
        Process.GetCurrentProcess().Kill();
    }
}
