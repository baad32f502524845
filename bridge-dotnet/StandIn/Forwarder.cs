using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.ComTypes;
using System.Text.Json;

namespace Sapwright.StandIn;

/// <summary>An IDispatch for one object of the host. It counts its own references, so the host hears of the last one at once.</summary>
internal sealed unsafe class Forwarder(Host host, int id, string className)
{
    private const int Ok = 0, NotImplemented = unchecked((int)0x80004001), NoInterface = unchecked((int)0x80004002);
    private const int Failed = unchecked((int)0x80004005), ParameterNotFound = unchecked((int)0x80020004);
    private const int UnknownName = unchecked((int)0x80020006), Raised = unchecked((int)0x80020009);
    private const ushort PutFlags = 4 | 8;
    private const int PutValue = -3;

    private static readonly Guid[] Interfaces = [new("00000000-0000-0000-C000-000000000046"), new("00020400-0000-0000-C000-000000000046")];
    private static readonly ConcurrentDictionary<nint, Forwarder> Live = [];
    private static readonly nint Vtable = CreateVtable();

    private int references = 1;

    /// <summary>The caller owns the one reference.</summary>
    public static nint Create(Host host, JsonElement reference)
    {
        var pointer = Marshal.AllocHGlobal(nint.Size);
        *(nint*)pointer = Vtable;
        Live[pointer] = new Forwarder(host, reference.GetProperty("object").GetInt32(), reference.GetProperty("className").GetString()!);
        return pointer;
    }

    public static Forwarder At(nint pointer) => Live[pointer];

    public int Id => id;

    private int Resolve(string member, int* dispId)
    {
        var found = host.Resolve(id, className, member);
        *dispId = found ?? -1;
        return found is null ? UnknownName : Ok;
    }

    private int Forward(int dispId, ushort flags, DISPPARAMS* parameters, nint result, nint error)
    {
        var puts = (flags & PutFlags) != 0;
        if (puts && (parameters->cNamedArgs != 1 || *(int*)parameters->rgdispidNamedArgs != PutValue)) return ParameterNotFound;

        var answer = host.Invoke(id, dispId, puts ? "put" : "get", Variants.Arguments(parameters));
        if (answer.TryGetProperty("error", out var failure)) return Raise(failure, error);
        Variants.Write(host, answer.GetProperty("value"), result);
        return Ok;
    }

    /// <summary>SAP's own numbers travel in wCode with scode 0. HRESULTs are returned as they are.</summary>
    private static int Raise(JsonElement failure, nint error)
    {
        var code = failure.GetProperty("code").GetInt32();
        if (code < 0) return code;
        if (error == 0) return Raised;
        var info = new EXCEPINFO
        {
            wCode = (short)code,
            bstrSource = "SAP Frontend Server",
            bstrDescription = failure.GetProperty("message").GetString()!,
        };
        Marshal.StructureToPtr(info, error, fDeleteOld: false);
        return Raised;
    }

    private uint Drop(nint self)
    {
        var left = Interlocked.Decrement(ref references);
        if (left > 0) return (uint)left;
        Live.TryRemove(self, out _);
        Marshal.FreeHGlobal(self);
        host.Release(id);
        return 0;
    }

    private static nint CreateVtable()
    {
        nint[] slots =
        [
            (nint)(delegate* unmanaged<nint, Guid*, nint*, int>)&QueryInterface,
            (nint)(delegate* unmanaged<nint, uint>)&AddRef,
            (nint)(delegate* unmanaged<nint, uint>)&Release,
            (nint)(delegate* unmanaged<nint, uint*, int>)&GetTypeInfoCount,
            (nint)(delegate* unmanaged<nint, uint, uint, nint*, int>)&GetTypeInfo,
            (nint)(delegate* unmanaged<nint, Guid*, char**, uint, uint, int*, int>)&GetIDsOfNames,
            (nint)(delegate* unmanaged<nint, int, Guid*, uint, ushort, DISPPARAMS*, nint, nint, uint*, int>)&Invoke,
        ];
        var table = Marshal.AllocHGlobal(slots.Length * nint.Size);
        Marshal.Copy(slots, 0, table, slots.Length);
        return table;
    }

    [UnmanagedCallersOnly]
    private static int QueryInterface(nint self, Guid* iid, nint* pointer)
    {
        *pointer = Interfaces.Contains(*iid) ? self : 0;
        if (*pointer == 0) return NoInterface;
        Interlocked.Increment(ref At(self).references);
        return Ok;
    }

    [UnmanagedCallersOnly]
    private static uint AddRef(nint self) => (uint)Interlocked.Increment(ref At(self).references);

    [UnmanagedCallersOnly]
    private static uint Release(nint self) => At(self).Drop(self);

    [UnmanagedCallersOnly]
    private static int GetTypeInfoCount(nint self, uint* count)
    {
        *count = 0;
        return Ok;
    }

    [UnmanagedCallersOnly]
    private static int GetTypeInfo(nint self, uint index, uint locale, nint* info)
    {
        *info = 0;
        return NotImplemented;
    }

    [UnmanagedCallersOnly]
    private static int GetIDsOfNames(nint self, Guid* iid, char** names, uint count, uint locale, int* ids) =>
        Guarded(() => At(self).Resolve(new string(names[0]), ids));

    [UnmanagedCallersOnly]
    private static int Invoke(nint self, int dispId, Guid* iid, uint locale, ushort flags, DISPPARAMS* parameters, nint result, nint error, uint* badArgument) =>
        Guarded(() => At(self).Forward(dispId, flags, parameters, result, error));

    private static int Guarded(Func<int> call)
    {
        try
        {
            return call();
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(error);
            return Failed;
        }
    }
}
