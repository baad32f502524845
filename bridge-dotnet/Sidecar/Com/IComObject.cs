namespace Sapwright.Sidecar.Com;

/// <summary>
/// One reference to an automation object, bound to the thread that got it. Answers are null, string, bool, int, double,
/// byte[], object[] or another <see cref="IComObject"/>, which the caller then owns.
/// </summary>
internal interface IComObject : IDisposable
{
    /// <summary>A call has shown that the object no longer exists.</summary>
    bool Gone { get; }

    /// <summary>The DISPIDs resolved so far. Only objects of one type may be given the same table.</summary>
    Dictionary<string, int?> DispIds { get; set; }

    /// <summary>Reads a property or calls a method.</summary>
    object? Get(string member, params ReadOnlySpan<object> args);

    void Put(string member, object value);

    /// <summary>Makes one more reference, which the returned function takes up, once, on another thread.</summary>
    Func<IComObject> HandOver();
}
