using System.Text.Json.Nodes;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;
using static Sapwright.Sidecar.Com.ComObjectExtensions;

namespace Sapwright.Sidecar.Sap;

/// <summary>The <c>run</c> request.</summary>
internal sealed class Batch(IComObject target, CancellationToken cancel)
{
    /// <summary>What each operation gave. A <see cref="ComFailure"/> stands for a failed one.</summary>
    private readonly List<object?> answers = [];

    public static Reply Run(IComObject target, Operation[] operations, CancellationToken cancel)
    {
        var batch = new Batch(target, cancel);
        try
        {
            var stopped = batch.RunAll(operations);
            return Reply.Of(new JsonObject { ["values"] = Values.List(batch.answers.Select(Values.From)), ["stopped"] = stopped });
        }
        finally
        {
            batch.answers.ForEach(Release);
        }
    }

    private bool RunAll(Operation[] operations)
    {
        var wanted = operations
            .SelectMany(operation => operation.Args.Append(operation.On))
            .OfType<ResultOf>()
            .Select(result => result.Index)
            .ToHashSet();
        foreach (var operation in operations)
        {
            cancel.ThrowIfCancellationRequested();
            var answer = Attempt(() => Perform(operation));
            if (!wanted.Contains(answers.Count)) Release(answer);
            answers.Add(answer);
            if (Stops(operation, answer)) return true;
        }
        return false;
    }

    private static bool Stops(Operation operation, object? answer) => operation.Kind switch
    {
        OperationKind.Get => false,
        OperationKind.Assert => !Equals(Comparable(answer), Comparable(operation.Expected)),
        _ => answer is ComFailure,
    };

    /// <summary>JSON has one kind of number.</summary>
    private static object? Comparable(object? value) => value is int whole ? (double)whole : value;

    private object? Perform(Operation operation)
    {
        var args = Array.ConvertAll(operation.Args, arg => arg is ResultOf result ? Earlier(result) : arg);
        var owned = operation.On is string id ? target.Object("FindById", id) : null;
        try
        {
            var receiver = owned ?? (operation.On is ResultOf result ? Earlier(result) : target);
            foreach (var link in operation.Via)
            {
                receiver = receiver.Object(link.Member, link.Args);
                owned?.Dispose();
                owned = receiver;
            }
            // Finding the element can block for long, and the caller may have given up meanwhile.
            cancel.ThrowIfCancellationRequested();
            return Apply(operation, receiver, args);
        }
        finally
        {
            owned?.Dispose();
        }
    }

    private object? Apply(Operation operation, IComObject receiver, object[] args)
    {
        if (operation.Kind == OperationKind.Set)
        {
            receiver.Put(operation.Member, args[0]);
            return null;
        }
        if (operation.Each is null) return Read(operation, receiver, args);
        return Listed(Combinations(operation.Each), combination => Read(operation, receiver, combination));
    }

    private object? Read(Operation operation, IComObject receiver, object[] args)
    {
        var answer = receiver.Get(operation.Member, args);
        if (operation.Items is not { } properties) return answer;

        using var collection = answer is null ? null : Expect<IComObject>(answer, operation.Member);
        return Listed(Enumerable.Range(0, collection.Count()), index =>
        {
            if (properties.Length == 0) return collection!.Get("ElementAt", index);
            using var element = collection!.Object("ElementAt", index);
            return Listed(properties, property => element.Get(property));
        });
    }

    /// <summary>One answer or failure for each input. Nothing can refer to an object in a list, so it goes at once.</summary>
    private object?[] Listed<T>(IEnumerable<T> inputs, Func<T, object?> read) =>
    [
        .. inputs.Select(input =>
        {
            cancel.ThrowIfCancellationRequested();
            var answer = Attempt(() => read(input));
            Release(answer);
            return answer;
        }),
    ];

    private static IEnumerable<object[]> Combinations(object[][] positions) =>
        positions.Aggregate<object[], IEnumerable<object[]>>(
            [[]],
            (heads, choices) => heads.SelectMany(_ => choices, (head, choice) => (object[])[.. head, choice]));

    private IComObject Earlier(ResultOf result) => answers.ElementAtOrDefault(result.Index) switch
    {
        IComObject found => found,
        ComFailure failure => throw failure,
        _ when result.Index < 0 || result.Index >= answers.Count =>
            throw new ComFailure(Codes.InvalidArgument, $"Operation {result.Index} is not an earlier one."),
        _ => throw new ComFailure(Codes.TypeMismatch, $"Operation {result.Index} did not return an object."),
    };

    private static object? Attempt(Func<object?> read)
    {
        try
        {
            return read();
        }
        catch (ComFailure failure)
        {
            return failure;
        }
        catch (Exception error) when (error is not OperationCanceledException)
        {
            // Failing the whole request would say that nothing ran, and hide the presses before this one.
            return new ComFailure(error.HResult, error.Message);
        }
    }
}
