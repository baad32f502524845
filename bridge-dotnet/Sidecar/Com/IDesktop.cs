using System.Text.Json.Nodes;
using Sapwright.Sidecar.Imaging;

namespace Sapwright.Sidecar.Com;

/// <summary>All that the sidecar needs of Windows.</summary>
internal interface IDesktop
{
    IScreen Screen { get; }

    /// <summary>Starts a background thread on which COM can be called.</summary>
    void StartThread(string name, Action body);

    /// <summary>The display names in the Running Object Table.</summary>
    IReadOnlyList<string> RunningNames();

    /// <summary>The running object of that name, if there is one.</summary>
    IComObject? Bind(string name);

    /// <summary>Elevation, SAP GUI's processes and its settings.</summary>
    JsonObject? DescribeHost() => null;
}
