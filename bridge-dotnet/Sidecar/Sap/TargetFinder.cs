using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;
using static Sapwright.Sidecar.Sap.Watchdog;

namespace Sapwright.Sidecar.Sap;

/// <param name="Root">The GuiSession or GuiApplication.</param>
internal sealed record FoundTarget(IComObject Root, GuiVersion Version) : IDisposable
{
    public void Dispose() => Root.Dispose();
}

/// <summary>Finds a session by what it says of itself, never by its place, which shifts.</summary>
internal sealed class TargetFinder(Engines engines)
{
    public FoundTarget Find(Survey survey, Target target) => survey.Step(target.Engine, () =>
    {
        var engine = engines.Open(target.Engine);
        if (target.Session is null)
        {
            engine.Connections.Dispose();
            return new FoundTarget(engine.Application, engine.Version);
        }
        using (engine) return new FoundTarget(new Search(survey, target.Session).In(engine, target.Engine), engine.Version);
    });

    private sealed class Search(Survey survey, SessionKey key)
    {
        private bool passedOver;

        public IComObject In(Engine engine, string name)
        {
            for (int index = 0, count = engine.Connections.Count(); index < count; index++)
            {
                var step = SessionSlot.ConnectionStep(name, index, count);
                var found = Try(step, () =>
                {
                    using var connection = engine.Connections.Object("ElementAt", index);
                    return SessionSlot.Of(connection, step)
                        .Select(slot => Try(slot.Step, () => Match(slot)))
                        .FirstOrDefault(session => session is not null);
                });
                if (found is not null) return found;
            }
            throw passedOver
                ? new ComFailure(Codes.RetryLater, "The session is not among those that answer, and may be a busy one.")
                : new ComFailure(Codes.Disconnected, "The session is not open.");
        }

        private IComObject? Match(SessionSlot slot)
        {
            var session = slot.Open();
            var matches = false;
            try
            {
                session.RequireIdle();
                using var info = session.Object("Info");
                matches = Sessions.Key(info) == key;
                return matches ? session : null;
            }
            finally
            {
                if (!matches) session.Dispose();
            }
        }

        /// <summary>A sibling that is busy or closing must not end the search.</summary>
        private IComObject? Try(string step, Func<IComObject?> look)
        {
            try
            {
                return survey.Step(step, look);
            }
            catch (ComFailure failure)
            {
                passedOver |= Codes.IsRejection(failure.Code);
                return null;
            }
        }
    }
}
