using System.Collections.Concurrent;
using System.Text.Json;
using System.Text.Json.Nodes;
using Sapwright.Sidecar.Imaging;

namespace Sapwright.Sidecar.Tests;

/// <summary>A desktop with one engine and one connection, for states that the simulator does not have.</summary>
internal sealed class FakeGui : IDesktop, IScreen
{
    private readonly Dispatcher dispatcher;

    public FakeGui(int sessions = 1, int major = 8100, int patch = 0)
    {
        Sessions = [.. Enumerable.Range(1, sessions).Select(Session)];
        var connection = new Fake { ["Id"] = "/app/con[0]", ["Description"] = "", ["DisabledByServer"] = false, ["Children"] = Sessions };
        Application = new Fake { ["MajorVersion"] = major, ["Patchlevel"] = patch, ["Children"] = new List<Fake> { connection } };
        Entry = new Fake { ["GetScriptingEngine"] = Application };
        dispatcher = new Dispatcher(this, patience: TimeSpan.FromSeconds(2));
    }

    public Fake Window { get; } = new() { ["Id"] = "wnd[0]", ["Type"] = "GuiMainWindow", ["Text"] = "SAP", ["Handle"] = 7, ["Iconic"] = false };
    public List<Fake> Sessions { get; }
    public Fake Application { get; }
    public Fake Entry { get; }
    public ConcurrentBag<Thread> Threads { get; } = [];
    public bool Embedded { get; init; }

    public IScreen Screen => this;

    public Fake Session(int number) => new()
    {
        ["Id"] = $"ses[{number - 1}]",
        ["Busy"] = false,
        ["ActiveWindow"] = Window,
        ["FindById"] = Window,
        ["Info"] = new Fake
        {
            ["SystemSessionId"] = "A", ["SessionNumber"] = number, ["SystemName"] = "DEV", ["SystemNumber"] = 0,
            ["Client"] = "100", ["User"] = "DEMO", ["Language"] = "EN", ["Transaction"] = "", ["Program"] = "",
            ["ScreenNumber"] = 0, ["ScriptingModeReadOnly"] = false,
        },
    };

    /// <param name="fields">The parameters after the target, as JSON with single quotes.</param>
    public async Task<JsonNode> Ask(string method, string fields = "'unused':0", int session = 1, CancellationToken cancel = default)
    {
        var json = $"{{'target':{{'engine':'SAPGUI','session':{{'systemSessionId':'A','number':{session}}}}},{fields}}}";
        var reply = await dispatcher.Handle(method, JsonElement.Parse(json.Replace('\'', '"')), cancel).WaitAsync(TimeSpan.FromSeconds(30));
        return JsonNode.Parse(reply.Json.Span)!;
    }

    public async Task<int> Failure(string method, string fields = "'unused':0", int session = 1) =>
        (await Assert.ThrowsAsync<ComFailure>(() => Ask(method, fields, session))).Code;

    public async Task<JsonNode> FirstEngine() => (await Ask("discover"))["engines"]![0]!;

    public void StartThread(string name, Action body)
    {
        var thread = new Thread(() => body()) { Name = name, IsBackground = true };
        Threads.Add(thread);
        thread.Start();
    }

    public IReadOnlyList<string> RunningNames() => ["SAPGUI"];

    public IComObject? Bind(string name) => Entry.Open();

    public bool IsMinimised(nint window) => false;

    public bool IsEmbedded(nint window) => Embedded;

    public byte[] Print(nint window) => throw new ComFailure(Codes.ImageNotSaved, "The window did not draw itself.");

    public byte[] ToPng(byte[] image) => [.. image.Reverse()];
}

internal static class JsonAssert
{
    public static void Is(this JsonNode? actual, string expected) =>
        Assert.Equal(JsonNode.Parse(expected.Replace('\'', '"'))?.ToJsonString(), actual?.ToJsonString());
}
