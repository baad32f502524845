namespace Sapwright.Sidecar.Imaging;

internal interface IScreen
{
    /// <summary>The window, or one that holds or owns it, is minimised.</summary>
    bool IsMinimised(nint window);

    /// <summary>The window, or one that holds or owns it, is SAP GUI's frame inside another program.</summary>
    bool IsEmbedded(nint window);

    /// <summary>Has the window draw itself, covered or not, into a PNG.</summary>
    byte[] Print(nint window);

    byte[] ToPng(byte[] image);
}
