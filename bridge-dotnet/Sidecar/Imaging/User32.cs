using System.Runtime.InteropServices;

namespace Sapwright.Sidecar.Imaging;

internal static unsafe partial class User32
{
    private const uint Owner = 4;

    [StructLayout(LayoutKind.Sequential)]
    public struct Rect
    {
        public int Left, Top, Right, Bottom;
    }

    public static string ClassName(nint window)
    {
        const int Longest = 257;
        var name = stackalloc char[Longest];
        return new string(name, 0, GetClassNameW(window, name, Longest));
    }

    public static nint ParentOrOwner(nint window) => GetParent(window) is not 0 and var parent ? parent : GetWindow(window, Owner);

    [LibraryImport("user32")] public static partial nint SetThreadDpiAwarenessContext(nint context);
    [LibraryImport("user32")][return: MarshalAs(UnmanagedType.Bool)] public static partial bool IsIconic(nint window);
    [LibraryImport("user32")][return: MarshalAs(UnmanagedType.Bool)] public static partial bool IsWindowVisible(nint window);
    [LibraryImport("user32")][return: MarshalAs(UnmanagedType.Bool)] public static partial bool GetWindowRect(nint window, out Rect bounds);
    [LibraryImport("user32")][return: MarshalAs(UnmanagedType.Bool)] public static partial bool PrintWindow(nint window, nint dc, uint flags);

    [LibraryImport("user32")] private static partial int GetClassNameW(nint window, char* name, int capacity);
    [LibraryImport("user32")] private static partial nint GetParent(nint window);
    [LibraryImport("user32")] private static partial nint GetWindow(nint window, uint relation);
}
