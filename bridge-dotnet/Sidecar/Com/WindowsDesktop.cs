using System.Runtime.Versioning;
using System.Text.Json.Nodes;
using Sapwright.Sidecar.Imaging;

namespace Sapwright.Sidecar.Com;

[SupportedOSPlatform("windows6.1")]
internal sealed class WindowsDesktop : IDesktop
{
    private const int CoInitApartmentThreaded = 2;

    public IScreen Screen { get; } = new WindowsScreen();

    public void StartThread(string name, Action body)
    {
        var thread = new Thread(() =>
        {
            ComFailure.Check(Ole.CoInitializeEx(0, CoInitApartmentThreaded), "CoInitializeEx");
            MessageFilter.Register();
            body();
            Ole.CoUninitialize();
        })
        { Name = name, IsBackground = true };
        thread.SetApartmentState(ApartmentState.STA);
        thread.Start();
    }

    public IReadOnlyList<string> RunningNames() => RunningObjectTable.Names();

    public IComObject? Bind(string name) => RunningObjectTable.Bind(name);

    public JsonObject DescribeHost() => WindowsHost.Describe();
}
