namespace Sapwright.Sidecar.Tests;

public class BatchTests
{
    private const string Press = "{'op':'call','on':'wnd[0]','member':'Press'}";
    private readonly FakeGui gui = new();

    public BatchTests() => gui.Window["Press"] = null;

    [Theory]
    [InlineData("{'op':'set','member':'Text'}")]
    [InlineData("{'op':'set','member':'Text','value':null}")]
    [InlineData("{'op':'set','member':'Text','value':'half a pair \\ud83d'}")]
    [InlineData("{'op':'assert','member':'Text'}")]
    [InlineData("{'op':'press','member':'Text'}")]
    [InlineData("{'op':'get','on':null,'member':'Text'}")]
    [InlineData("{'op':'get','via':[[]],'member':'Text'}")]
    public async Task AMalformedOperationKeepsTheWholeBatchFromRunning(string operation)
    {
        Assert.Equal(Codes.InvalidArgument, await gui.Failure("run", $"'operations':[{Press},{operation}]"));
        Assert.Equal(0, gui.Window.Times("Press"));
    }

    [Fact]
    public async Task AFaultOfOurOwnDoesNotHideThePressBeforeIt()
    {
        gui.Window["Broken"] = object? () => throw new OverflowException();
        gui.Window["Half"] = "a\ud83d";
        gui.Window["Infinite"] = double.PositiveInfinity;
        var reads = string.Join(',', new[] { "Broken", "Half", "Infinite" }.Select(name => $"{{'op':'get','on':'w','member':'{name}'}}"));

        var values = (await gui.Ask("run", $"'operations':[{Press},{reads}]"))["values"]!;

        Assert.Null(values[0]);
        Assert.NotNull(values[1]!["error"]);
        Assert.Equal("a\ufffd", (string?)values[2]);
        Assert.NotNull(values[3]!["error"]);
    }

    [Fact]
    public async Task ACancellationWhileTheElementIsBeingFoundStopsThePress()
    {
        using var cancellation = new CancellationTokenSource();
        gui.Sessions[0]["FindById"] = object? () =>
        {
            cancellation.Cancel();
            return gui.Window;
        };

        await Assert.ThrowsAsync<OperationCanceledException>(() => gui.Ask("run", $"'operations':[{Press}]", cancel: cancellation.Token));

        Assert.Equal((0, 0), (gui.Window.Times("Press"), gui.Window.References));
    }

    [Theory]
    [InlineData(2.0, "2", false)]
    [InlineData(2, "2.0", false)]
    [InlineData(2, "'2'", true)]
    [InlineData("a ", "'a'", true)]
    [InlineData("A", "'a'", true)]
    [InlineData(true, "1", true)]
    [InlineData(null, "''", true)]
    public async Task AssertionsAreStrict(object? value, string expected, bool stops)
    {
        gui.Window["Value"] = value;
        await gui.Ask("run", $"'operations':[{{'op':'assert','on':'w','member':'Value','equals':{expected}}},{Press}]");
        Assert.Equal(stops ? 0 : 1, gui.Window.Times("Press"));
    }

    [Fact]
    public async Task OnlyObjectsThatALaterOperationNamesAreHeld()
    {
        const string Window = "{'op':'get','member':'ActiveWindow'}";
        gui.Window["References"] = object? () => gui.Window.References;

        var result = await gui.Ask("run", $"'operations':[{Window},{Window},{{'op':'get','on':1,'member':'References'}}]");

        result["values"].Is("[{'object':true},{'object':true},1]");
        Assert.Equal(0, gui.Window.References);
    }
}
