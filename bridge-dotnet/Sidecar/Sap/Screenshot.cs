using System.Text.Json.Nodes;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Imaging;
using Sapwright.Sidecar.Protocol;

namespace Sapwright.Sidecar.Sap;

/// <summary>The <c>capture</c> request.</summary>
internal static class Screenshot
{
    private const int PngFormat = 2;

    private static ReadOnlySpan<byte> PngSignature => [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A];

    public static Reply Take(IComObject session, CaptureRequest request, IScreen screen)
    {
        session.RequireIdle();
        using var window = session.ElementOrWindow(request.Window);
        nint handle = window.Get<int>("Handle");
        // Iconic stays false for a popup whose owner is minimised.
        if (window.Get<bool>("Iconic") || screen.IsMinimised(handle))
        {
            throw new ComFailure(Codes.ImageNotSaved, "The window is minimised.");
        }

        // In an embedded host HardCopy copies the screen, with whatever other application lies on top.
        var embedded = EngineNames.IsServer(request.Target.Engine) || screen.IsEmbedded(handle);
        var png = embedded ? screen.Print(handle) : HardCopy(window, screen);
        return Reply.Of(new JsonObject { ["png"] = Convert.ToBase64String(png), ["method"] = embedded ? "printwindow" : "hardcopy" });
    }

    private static byte[] HardCopy(IComObject window, IScreen screen)
    {
        if (window.Get("HardCopyToMemory", PngFormat) is not byte[] image)
        {
            throw new ComFailure(Codes.ImageNotSaved, "SAP GUI returned no image.");
        }
        // SAP's guide and its type library disagree on which format 2 is.
        return image.AsSpan().StartsWith(PngSignature) ? image : screen.ToPng(image);
    }
}
