namespace Sapwright.Sidecar.Tests;

public class RetryTests
{
    [Theory]
    [InlineData(Codes.CallRejected, true)]
    [InlineData(Codes.RetryLater, true)]
    [InlineData(Codes.StaleReference, false)]
    [InlineData(Codes.CallFailed, false)]
    [InlineData(Codes.Disconnected, false)]
    [InlineData(Codes.Exception, false)]
    [InlineData(0, false)]
    public void OnlyARejectedCallIsRepeated(int result, bool repeated)
    {
        Retry.Allow(TimeSpan.FromHours(1), CancellationToken.None);
        Assert.Equal(repeated, Retry.Begin().Again(result));
    }

    [Fact]
    public void TheFilterGivesUpAtTheLimit()
    {
        Retry.Allow(TimeSpan.FromSeconds(5), CancellationToken.None);
        Assert.Equal(0, new MessageFilter().RetryRejectedCall(0, 4999, 2));
        Assert.Equal(-1, new MessageFilter().RetryRejectedCall(0, 5000, 2));
    }

    [Fact]
    public void NothingIsRepeatedPastTheLimit()
    {
        Retry.Allow(TimeSpan.Zero, CancellationToken.None);
        Assert.False(Retry.Begin().Again(Codes.CallRejected));
    }

    [Fact]
    public void NothingIsRepeatedForACancelledRequest()
    {
        Retry.Allow(TimeSpan.FromHours(1), new CancellationToken(canceled: true));
        Assert.False(Retry.Begin().Again(Codes.CallRejected));
        Assert.Equal(-1, new MessageFilter().RetryRejectedCall(0, 0, 2));
    }
}
