namespace Sapwright.Sidecar.Tests;

public class WindowTests
{
    private const string Text = "'properties':['Text']";
    private const string Walked = "{'root':{'properties':{'Text':'SAP'}},'walked':true}";

    [Theory]
    [InlineData(7600, 12, 0)]
    [InlineData(7700, 2, 0)]
    [InlineData(7700, 3, 1)]
    [InlineData(8000, 0, 1)]
    public async Task GetObjectTreeIsUsedFrom770Patch3(int major, int patch, int calls)
    {
        var gui = new FakeGui(major: major, patch: patch);
        gui.Sessions[0]["GetObjectTree"] = """{"info":{"children":[]},"children":[{"properties":{"Text":"a\/}ü"}}]}""";

        var tree = await gui.Ask("tree", Text);

        Assert.Equal(calls, gui.Sessions[0].Times("GetObjectTree"));
        tree.Is(calls == 0 ? Walked : "{'root':{'properties':{'Text':'a/}ü'}},'walked':false}");
    }

    [Theory]
    [InlineData("")]
    [InlineData("{}")]
    [InlineData("""{"children":[]}""")]
    [InlineData("""{"children":[{"properties":{"Text":"cut""")]
    [InlineData("""{"children":[{"properties":{"Text":"an "unescaped" quote"}}]}""")]
    [InlineData(Codes.MemberNotFound)]
    [InlineData(Codes.UnknownName)]
    public async Task AnUnusableExportFallsBackToTheWalk(object answer)
    {
        var gui = new FakeGui();
        gui.Sessions[0]["GetObjectTree"] = answer is int code ? new ComFailure(code, "") : answer;
        (await gui.Ask("tree", Text)).Is(Walked);
    }

    [Fact]
    public async Task AScreenThatVanishesMidwayIsAnErrorAndNotBlank()
    {
        var gui = new FakeGui();
        gui.Window["Children"] = new List<Fake> { new() { ["Type"] = "GuiTextField", ["Text"] = new ComFailure(Codes.StaleReference, "") } };
        Assert.Equal(Codes.StaleReference, await gui.Failure("tree", Text));
    }

    [Fact]
    public async Task ControlsDoNotShareNames()
    {
        var gui = new FakeGui();
        gui.Window["Children"] = new List<Fake> { new() { ["Type"] = "GuiShell" }, new() { ["Type"] = "GuiShell", ["Text"] = "editor" } };
        (await gui.Ask("tree", Text))["root"]!["children"].Is("[{'properties':{'Text':''}},{'properties':{'Text':'editor'}}]");
    }

    [Fact]
    public async Task AnImageInAnotherFormatIsConverted()
    {
        var gui = new FakeGui();
        gui.Window["HardCopyToMemory"] = "BM"u8.ToArray();
        (await gui.Ask("capture"))["png"].Is($"'{Convert.ToBase64String(gui.ToPng("BM"u8.ToArray()))}'");
    }

    [Fact]
    public async Task AnEmbeddedWindowNeverFallsBackToHardCopy()
    {
        var gui = new FakeGui { Embedded = true };
        gui.Window["HardCopyToMemory"] = new byte[8];
        Assert.Equal(Codes.ImageNotSaved, await gui.Failure("capture"));
        Assert.Equal(0, gui.Window.Times("HardCopyToMemory"));
    }
}
