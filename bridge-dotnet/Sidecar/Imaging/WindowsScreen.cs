using System.Drawing;
using System.Drawing.Imaging;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Imaging;

[SupportedOSPlatform("windows6.1")]
internal sealed class WindowsScreen : IScreen
{
    /// <summary>PW_RENDERFULLCONTENT, without which Edge content stays blank.</summary>
    private const uint FullContent = 2;
    private const nint PerMonitorAwareV2 = -4;

    public bool IsMinimised(nint window) => Lineage(window).Any(User32.IsIconic);

    public bool IsEmbedded(nint window) => Lineage(window).Any(each => User32.ClassName(each) == "SAP_FRONTEND_EMBEDDED");

    public byte[] Print(nint window)
    {
        // A caller that is not DPI-aware is told a scaled size, and gets a cropped image.
        var awareness = User32.SetThreadDpiAwarenessContext(PerMonitorAwareV2);
        try
        {
            if (!User32.GetWindowRect(window, out var bounds)) throw new ComFailure(Codes.InvalidWindow, "The window does not exist.");
            if (!User32.IsWindowVisible(window)) throw new ComFailure(Codes.ImageNotSaved, "The window is hidden, as a background tab is.");
            return Encode(() => Draw(window, bounds.Right - bounds.Left, bounds.Bottom - bounds.Top));
        }
        finally
        {
            if (awareness != 0) User32.SetThreadDpiAwarenessContext(awareness);
        }
    }

    public byte[] ToPng(byte[] image) => Encode(() => new Bitmap(new MemoryStream(image)));

    private static Bitmap Draw(nint window, int width, int height)
    {
        var bitmap = new Bitmap(width, height, PixelFormat.Format24bppRgb);
        using (var graphics = Graphics.FromImage(bitmap))
        {
            var drawn = User32.PrintWindow(window, graphics.GetHdc(), FullContent);
            graphics.ReleaseHdc();
            if (drawn) return bitmap;
        }
        bitmap.Dispose();
        throw new ComFailure(Codes.ImageNotSaved, "The window did not draw itself.");
    }

    private static byte[] Encode(Func<Bitmap> create)
    {
        try
        {
            using var bitmap = create();
            using var png = new MemoryStream();
            bitmap.Save(png, ImageFormat.Png);
            return png.ToArray();
        }
        catch (Exception error) when (error is ArgumentException or ExternalException or OutOfMemoryException)
        {
            throw new ComFailure(Codes.ImageNotSaved, $"The image could not be made into a PNG: {error.Message}");
        }
    }

    private static IEnumerable<nint> Lineage(nint window)
    {
        for (; window != 0; window = User32.ParentOrOwner(window)) yield return window;
    }
}
