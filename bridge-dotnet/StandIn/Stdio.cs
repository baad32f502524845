using System.IO.Pipelines;

namespace Sapwright.StandIn;

/// <summary>Standard input and output without the thread pool. Under Wine each hop to it adds much to every call.</summary>
internal static class Stdio
{
    private static readonly PipeOptions Inline = new(readerScheduler: PipeScheduler.Inline, useSynchronizationContext: false);

    public static PipeReader Input()
    {
        var pipe = new Pipe(Inline);
        new Thread(() =>
        {
            using var input = Console.OpenStandardInput();
            while (input.Read(pipe.Writer.GetSpan(4096)) is > 0 and var length)
            {
                pipe.Writer.Advance(length);
                pipe.Writer.FlushAsync().AsTask().Wait();
            }
            pipe.Writer.Complete();
        }).Start();
        return pipe.Reader;
    }

    public static PipeWriter Output()
    {
        var pipe = new Pipe(Inline);
        _ = Drain(pipe.Reader, Console.OpenStandardOutput());
        return pipe.Writer;
    }

    private static async Task Drain(PipeReader reader, Stream output)
    {
        while (await reader.ReadAsync() is { IsCompleted: false, Buffer: var buffer })
        {
            foreach (var segment in buffer) output.Write(segment.Span);
            reader.AdvanceTo(buffer.End);
        }
    }
}
