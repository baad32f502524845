namespace Sapwright.Sidecar.Com;

internal static class ComObjectExtensions
{
    /// <summary>Like <see cref="IComObject.Get"/>, for a member that must give one type.</summary>
    public static T Get<T>(this IComObject owner, string member, params ReadOnlySpan<object> args) =>
        Expect<T>(owner.Get(member, args), member);

    public static IComObject Object(this IComObject owner, string member, params ReadOnlySpan<object> args) =>
        owner.Get<IComObject>(member, args);

    public static T Expect<T>(object? answer, string member)
    {
        if (answer is T expected) return expected;
        Release(answer);
        var kind = typeof(T) == typeof(IComObject) ? "an object" : typeof(T).Name;
        throw new ComFailure(Codes.TypeMismatch, $"{member} did not return {kind}.");
    }

    /// <summary>A collection's size. SAP gives null for some empty ones.</summary>
    public static int Count(this IComObject? collection) => collection?.Get<int>("Count") ?? 0;

    /// <summary>Each element of a collection, released when the next is taken. On some hosts <c>Item</c> raises 618.</summary>
    public static IEnumerable<IComObject> Elements(this IComObject collection)
    {
        for (int index = 0, count = collection.Count(); index < count; index++)
        {
            using var element = collection.Object("ElementAt", index);
            yield return element;
        }
    }

    public static void Release(object? answer)
    {
        if (answer is object?[] list) Array.ForEach(list, Release);
        else (answer as IComObject)?.Dispose();
    }
}
