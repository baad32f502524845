using System.ComponentModel;
using System.Runtime.InteropServices;

namespace Sapwright.StandIn;

/// <summary>A real, empty window, for the sidecar's Win32 checks and PrintWindow.</summary>
internal static unsafe class Window
{
    private const uint Popup = 0x80000000, Visible = 0x10000000, Minimised = 0x20000000;

    public static Task<int> Open(string className, int width, int height, bool minimised)
    {
        var opened = new TaskCompletionSource<int>(TaskCreationOptions.RunContinuationsAsynchronously);
        var thread = new Thread(() =>
        {
            var procedure = NativeLibrary.GetExport(NativeLibrary.Load("user32"), "DefWindowProcW");
            RegisterClassW(new WindowClass { Procedure = procedure, Name = className });
            var window = CreateWindowExW(0, className, "SAP", Popup | Visible | (minimised ? Minimised : 0), 0, 0, width, height, 0, 0, 0, 0);
            if (window == 0)
            {
                opened.SetException(new Win32Exception());
                return;
            }
            opened.SetResult((int)window);
            var message = stackalloc long[8];
            while (GetMessageW(message, 0, 0, 0) > 0) DispatchMessageW(message);
        });
        thread.Start();
        return opened.Task;
    }

    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]
    private struct WindowClass
    {
        public uint Style;
        public nint Procedure;
        public int ClassExtra, WindowExtra;
        public nint Instance, Icon, Cursor, Background, Menu;
        public string Name;
    }

    [DllImport("user32")] private static extern ushort RegisterClassW(in WindowClass windowClass);
    [DllImport("user32")] private static extern int GetMessageW(long* message, nint window, uint first, uint last);
    [DllImport("user32")] private static extern nint DispatchMessageW(long* message);

    [DllImport("user32", CharSet = CharSet.Unicode, SetLastError = true)]
    private static extern nint CreateWindowExW(
        uint extendedStyle, string className, string title, uint style, int x, int y, int width, int height,
        nint parent, nint menu, nint instance, nint parameter);
}
