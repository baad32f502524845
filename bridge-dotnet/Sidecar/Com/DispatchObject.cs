using System.Runtime.InteropServices;

namespace Sapwright.Sidecar.Com;

/// <summary>Owns one reference to an IDispatch.</summary>
internal sealed unsafe class DispatchObject(nint pointer) : IComObject
{
    private const ushort Method = 1, PropertyGet = 2, PropertyPut = 4, PropertyPutRef = 8;
    private const int PutValue = -3;
    private const uint UserLocale = 0x400;

    public bool Gone { get; private set; }

    public Dictionary<string, int?> DispIds { get; set; } = [];

    /// <summary>Takes a new reference to an interface that the caller goes on owning.</summary>
    public static DispatchObject Query(nint unknown, bool isDispatch = false)
    {
        var dispatch = unknown;
        if (isDispatch) Marshal.AddRef(unknown);
        else ComFailure.Check(Marshal.QueryInterface(unknown, Ole.IDispatch, out dispatch), "Asking for IDispatch");
        return new DispatchObject(dispatch);
    }

    // Both flags, because SAP declares some members as methods that scripts read as properties.
    public object? Get(string member, params ReadOnlySpan<object> args) => Invoke(member, Method | PropertyGet, args);

    public void Put(string member, object value) =>
        Invoke(member, value is IComObject ? (ushort)(PropertyPut | PropertyPutRef) : PropertyPut, [value]);

    public Func<IComObject> HandOver()
    {
        ComFailure.Check(Ole.CoMarshalInterThreadInterfaceInStream(Ole.IDispatch, Pointer, out var stream), "Sharing an object");
        return () =>
        {
            ComFailure.Check(Ole.CoGetInterfaceAndReleaseStream(stream, Ole.IDispatch, out var shared), "Sharing an object");
            return new DispatchObject(shared);
        };
    }

    public nint AddReference()
    {
        Marshal.AddRef(Pointer);
        return pointer;
    }

    public void Dispose()
    {
        if (pointer != 0) Marshal.Release(pointer);
        pointer = 0;
    }

    private nint Pointer => pointer != 0 ? pointer : throw new ObjectDisposedException(nameof(DispatchObject));

    private object? Invoke(string member, ushort flags, ReadOnlySpan<object> args)
    {
        var id = DispId(member);
        var variants = stackalloc Variant[args.Length];
        Variant answer = default;
        try
        {
            // COM takes arguments last to first.
            for (var index = 0; index < args.Length; index++) variants[index] = Variant.From(args[^(index + 1)]);
            var puts = (flags & PropertyPut) != 0;
            var named = PutValue;
            var parameters = new DispParams { Args = variants, Count = args.Length, NamedArgs = puts ? &named : null, NamedCount = puts ? 1 : 0 };
            var invoke = (delegate* unmanaged<nint, int, Guid*, uint, ushort, DispParams*, Variant*, ExcepInfo*, uint*, int>)Ole.Slot(Pointer, 6);
            Guid none = default;
            ExcepInfo raised = default;
            uint badArgument;

            int result;
            var retry = Retry.Begin();
            do result = invoke(pointer, id, &none, UserLocale, flags, &parameters, puts ? null : &answer, &raised, &badArgument);
            while (retry.Again(result));

            if (result == Codes.Exception) throw Noted(ExcepInfo.Take(&raised, member));
            if (result < 0) throw Noted(ComFailure.Of(result, member));
            return answer.Read();
        }
        finally
        {
            Ole.VariantClear(&answer);
            for (var index = 0; index < args.Length; index++) Ole.VariantClear(variants + index);
        }
    }

    private int DispId(string member)
    {
        if (!DispIds.TryGetValue(member, out var id)) DispIds[member] = id = Resolve(member);
        return id ?? throw new ComFailure(Codes.UnknownName, $"The object has no member {member}.");
    }

    private int? Resolve(string member)
    {
        var getIds = (delegate* unmanaged<nint, Guid*, char**, uint, uint, int*, int>)Ole.Slot(Pointer, 5);
        Guid none = default;
        int id, result;
        fixed (char* text = member)
        {
            var name = text;
            var retry = Retry.Begin();
            do result = getIds(pointer, &none, &name, 1, UserLocale, &id);
            while (retry.Again(result));
        }
        if (result == Codes.UnknownName) return null;
        return result < 0 ? throw Noted(ComFailure.Of(result, member)) : id;
    }

    private ComFailure Noted(ComFailure failure)
    {
        Gone |= Codes.IsGone(failure.Code);
        return failure;
    }
}
