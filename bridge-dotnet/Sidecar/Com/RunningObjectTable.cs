using System.Runtime.InteropServices;

namespace Sapwright.Sidecar.Com;

internal static unsafe class RunningObjectTable
{
    private const int TableGetObject = 6, TableEnumRunning = 9, EnumNext = 3, MonikerGetDisplayName = 20;

    public static List<string> Names()
    {
        var names = new List<string>();
        ForEach((_, _, name) => names.Add(name));
        return names;
    }

    public static IComObject? Bind(string wanted)
    {
        IComObject? bound = null;
        ForEach((table, moniker, name) =>
        {
            if (bound is not null || !name.Equals(wanted, StringComparison.OrdinalIgnoreCase)) return;
            nint unknown;
            // A process that crashed can leave an entry behind, beside its successor's.
            if (((delegate* unmanaged<nint, nint, nint*, int>)Ole.Slot(table, TableGetObject))(table, moniker, &unknown) != 0) return;
            using var owned = new Reference(unknown);
            bound = DispatchObject.Query(unknown);
        });
        return bound;
    }

    private static void ForEach(Action<nint, nint, string> visit)
    {
        ComFailure.Check(Ole.GetRunningObjectTable(0, out var table), "GetRunningObjectTable");
        using var ownedTable = new Reference(table);
        ComFailure.Check(Ole.CreateBindCtx(0, out var context), "CreateBindCtx");
        using var ownedContext = new Reference(context);
        nint entries, moniker;
        ComFailure.Check(((delegate* unmanaged<nint, nint*, int>)Ole.Slot(table, TableEnumRunning))(table, &entries), "EnumRunning");
        using var ownedEntries = new Reference(entries);

        var next = (delegate* unmanaged<nint, uint, nint*, uint*, int>)Ole.Slot(entries, EnumNext);
        uint fetched;
        while (next(entries, 1, &moniker, &fetched) == 0)
        {
            using var ownedMoniker = new Reference(moniker);
            if (DisplayName(moniker, context) is { } name) visit(table, moniker, name);
        }
    }

    /// <summary>Null for the entries of other programs that refuse to say.</summary>
    private static string? DisplayName(nint moniker, nint context)
    {
        if (moniker == 0) return null;
        nint text = 0;
        var getName = (delegate* unmanaged<nint, nint, nint, nint*, int>)Ole.Slot(moniker, MonikerGetDisplayName);
        if (getName(moniker, context, 0, &text) < 0) return null;
        var name = Marshal.PtrToStringUni(text);
        Marshal.FreeCoTaskMem(text);
        return name;
    }

    private readonly struct Reference(nint pointer) : IDisposable
    {
        public void Dispose()
        {
            if (pointer != 0) Marshal.Release(pointer);
        }
    }
}
