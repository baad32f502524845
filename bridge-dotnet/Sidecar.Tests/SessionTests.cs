namespace Sapwright.Sidecar.Tests;

public class SessionTests
{
    private const string ReadId = "'operations':[{'op':'get','member':'Id'}]";
    private readonly FakeGui gui = new(sessions: 2);

    [Theory]
    [InlineData("SAPGUISERVER-b SAPGUISERVER Book1.xlsx SAPGUISERVER-1A SAPGUI SAPGUI", "SAPGUI SAPGUISERVER-1A SAPGUISERVER-b")]
    [InlineData("SAPGUISERVER SAPGUISERVER- SAPGUISERVER-XY SAPGUISERVER-1-2 SAPGUI2", "SAPGUISERVER")]
    public void EnginesArePickedByName(string running, string expected) =>
        Assert.Equal(expected.Split(' '), EngineNames.Select(running.Split(' ')));

    [Fact]
    public async Task AnEngineIsAttachedOnceForAllThreads()
    {
        await gui.Ask("discover");
        await gui.Ask("run", ReadId, session: 1);
        await gui.Ask("run", ReadId, session: 2);
        await gui.Ask("discover");
        Assert.Equal((1, 1), (gui.Entry.Times("GetScriptingEngine"), gui.Application.Times("MajorVersion")));
    }

    [Fact]
    public async Task ARestartedEngineIsAttachedAnew()
    {
        await gui.Ask("discover");
        gui.Application["Children"] = new ComFailure(Codes.ServerUnavailable, "");
        gui.Entry["GetScriptingEngine"] = new FakeGui(major: 8000).Application;
        (await gui.FirstEngine())["version"].Is("{'major':8000,'patch':0}");
    }

    [Fact]
    public async Task AnEngineThatRefusedIsAskedAgainNextTime()
    {
        gui.Entry["GetScriptingEngine"] = null;
        (await gui.FirstEngine())["error"]!["code"].Is("633");
        gui.Entry["GetScriptingEngine"] = gui.Application;
        Assert.Null((await gui.FirstEngine())["error"]);
    }

    [Fact]
    public async Task AWaitingNoticeIsReportedAndNotRaisedAgain()
    {
        using var clicked = new ManualResetEventSlim();
        gui.Entry["GetScriptingEngine"] = After(clicked, gui.Application);

        (await gui.FirstEngine())["error"]!["code"].Is($"{Codes.RetryLater}");
        Assert.Equal(Codes.RetryLater, await gui.Failure("run", ReadId));
        clicked.Set();
        Assert.True(SpinWait.SpinUntil(() => gui.Threads.Any(thread => thread.Name == "discover" && !thread.IsAlive), 10_000));

        Assert.Null((await gui.FirstEngine())["error"]);
        Assert.Equal(1, gui.Entry.Times("GetScriptingEngine"));
    }

    [Theory]
    [InlineData("Busy")]
    [InlineData("Info")]
    public async Task AFrozenSessionHoldsOneThreadAndHidesNoSibling(string member)
    {
        using var thawed = new ManualResetEventSlim();
        gui.Sessions[0][member] = After(thawed, gui.Sessions[0][member]);

        await gui.Ask("discover");
        var sessions = (await gui.FirstEngine())["connections"]![0]!["sessions"]!;

        sessions[0]!["error"]!["code"].Is($"{Codes.RetryLater}");
        sessions[1]!["info"]!["number"].Is("2");
        Assert.Equal(1, gui.Sessions[0].Times(member));
        thawed.Set();
    }

    [Fact]
    public async Task AFrozenSiblingDoesNotEndTheSearch()
    {
        using var thawed = new ManualResetEventSlim();
        gui.Sessions[0]["Info"] = After(thawed, gui.Sessions[0]["Info"]);

        (await gui.Ask("run", ReadId, session: 2))["values"].Is("['ses[1]']");
        Assert.Equal(Codes.RetryLater, await gui.Failure("run", ReadId, session: 1));

        thawed.Set();
        Assert.True(SpinWait.SpinUntil(() => gui.Sessions[0].References == 0, 10_000));
    }

    [Fact]
    public async Task AKeptSessionIsNotMistakenForTheOneThatTakesItsPlace()
    {
        await gui.Ask("run", ReadId, session: 2);
        gui.Sessions.Reverse();
        (await gui.Ask("run", ReadId, session: 2))["values"].Is("['ses[1]']");
        (await gui.Ask("run", ReadId, session: 1))["values"].Is("['ses[0]']");
    }

    [Fact]
    public async Task ADeadSessionIsDroppedWithItsThread()
    {
        await gui.Ask("run", ReadId);
        var closed = gui.Sessions[0];
        closed["Id"] = new ComFailure(Codes.Disconnected, "");
        gui.Sessions.RemoveAt(0);

        await gui.Ask("run", ReadId);

        Assert.Equal(0, closed.References);
        Assert.Equal(Codes.Disconnected, await gui.Failure("run", ReadId));
        Assert.All(gui.Threads.Where(thread => thread.Name != "SAPGUI"), thread => Assert.True(thread.Join(10_000)));
    }

    private static Func<object?> After(ManualResetEventSlim signal, object? answer) => () =>
    {
        signal.Wait();
        return answer;
    };
}
