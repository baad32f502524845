using System.Text.Json;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;
using Sapwright.Sidecar.Sap;

namespace Sapwright.Sidecar;

/// <summary>The protocol of bridge/protocol.ts, JSON in and JSON out, with no transport.</summary>
internal sealed class Dispatcher
{
    public static readonly string[] Methods = ["discover", "run", "tree", "capture"];

    private readonly IDesktop desktop;
    private readonly Discovery discovery;
    private readonly Targets targets;

    /// <param name="patience">How long one session may hold up a survey of all of them.</param>
    public Dispatcher(IDesktop desktop, TimeSpan? patience = null)
    {
        this.desktop = desktop;
        var engines = new Engines(desktop);
        var watchdog = new Watchdog(desktop, patience ?? TimeSpan.FromSeconds(3));
        targets = new Targets(new TargetFinder(engines), watchdog);
        discovery = new Discovery(desktop, engines, watchdog, targets);
    }

    /// <exception cref="ComFailure">The request failed as a whole.</exception>
    public Task<Reply> Handle(string method, JsonElement parameters, CancellationToken cancel)
    {
        switch (method)
        {
            case "discover":
                return discovery.Discover(RequestParser.WantsHost(parameters));
            case "run":
                var run = RequestParser.Run(parameters);
                return targets.Use(run.Target, found => Batch.Run(found.Root, run.Operations, cancel), cancel);
            case "tree":
                var tree = RequestParser.Tree(parameters);
                return targets.Use(tree.Target, found => TreeReader.Read(found, tree, cancel), cancel);
            case "capture":
                var capture = RequestParser.Capture(parameters);
                return targets.Use(capture.Target, found => Screenshot.Take(found.Root, capture, desktop.Screen), cancel);
            default:
                throw new ComFailure(Codes.UnknownName, $"There is no request named {method}.");
        }
    }
}
