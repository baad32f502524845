using System.Collections.Concurrent;

namespace Sapwright.Sidecar.Tests;

/// <summary>An automation object. A member is a value, another fake, a list of fakes, a failure or a function giving one.</summary>
internal sealed class Fake : ConcurrentDictionary<string, object?>
{
    private int references;

    public ConcurrentQueue<string> Calls { get; } = [];

    public int References => references;

    public int Times(string member) => Calls.Count(call => call == member);

    public IComObject Open()
    {
        Interlocked.Increment(ref references);
        return new Reference(this);
    }

    private static object? Answer(object? value, object[] args) => value switch
    {
        Func<object[], object?> compute => Answer(compute(args), args),
        Func<object?> compute => Answer(compute(), args),
        ComFailure failure => throw failure,
        Fake fake => fake.Open(),
        List<Fake> list => new Fake { ["Count"] = list.Count, ["ElementAt"] = object? (object[] at) => list[(int)at[0]] }.Open(),
        _ => value,
    };

    private sealed class Reference(Fake fake) : IComObject
    {
        private readonly int thread = Environment.CurrentManagedThreadId;
        private bool released;

        public bool Gone { get; private set; }

        public Dictionary<string, int?> DispIds { get; set; } = [];

        public object? Get(string member, params ReadOnlySpan<object> args)
        {
            Assert.False(released);
            Assert.Equal(thread, Environment.CurrentManagedThreadId);
            if (!DispIds.TryGetValue(member, out var id)) DispIds[member] = id = fake.ContainsKey(member) ? 1 : null;
            if (id is null) throw new ComFailure(Codes.UnknownName, member);
            fake.Calls.Enqueue(member);
            try
            {
                return Answer(fake[member], args.ToArray());
            }
            catch (ComFailure failure) when (Codes.IsGone(failure.Code))
            {
                Gone = true;
                throw;
            }
        }

        public void Put(string member, object value) => fake[member] = value;

        public Func<IComObject> HandOver() => fake.Open;

        public void Dispose()
        {
            if (!released) Interlocked.Decrement(ref fake.references);
            released = true;
        }
    }
}
