using System.Text.Json.Nodes;
using Sapwright.Sidecar.Com;
using Sapwright.Sidecar.Protocol;
using static Sapwright.Sidecar.Sap.Watchdog;

namespace Sapwright.Sidecar.Sap;

/// <summary>The <c>discover</c> request. It has a thread of its own, so it answers while a session's thread is held.</summary>
internal sealed class Discovery(IDesktop desktop, Engines engines, Watchdog watchdog, Targets targets)
{
    private readonly SemaphoreSlim turn = new(1);
    private Apartment? apartment;

    public async Task<Reply> Discover(bool withHost)
    {
        await turn.WaitAsync();
        try
        {
            // The watchdog ends the thread if the survey fails.
            var idle = Interlocked.Exchange(ref apartment, null);
            (apartment, var reply) = await watchdog.Run("discover", idle, survey => ListEngines(survey, withHost));
            return reply;
        }
        finally
        {
            turn.Release();
        }
    }

    private Reply ListEngines(Survey survey, bool withHost)
    {
        var running = desktop.RunningNames();
        engines.KeepOnly(running);
        var listed = EngineNames.Select(running).Select(name => DescribeEngine(survey, name));
        var result = new JsonObject { ["engines"] = Values.List(listed) };
        if (OpenSessions(result["engines"]!.AsArray()) is { } open) targets.KeepOnly(open);
        if (withHost && desktop.DescribeHost() is { } host) result["host"] = host;
        return Reply.Of(result);
    }

    /// <summary>Null if one may be missing, since a busy or unreadable session cannot say which it is.</summary>
    private static HashSet<Target>? OpenSessions(JsonArray listed)
    {
        var open = new HashSet<Target>();
        foreach (var engine in listed)
        {
            if (engine!["error"] is not null) return null;
            foreach (var session in engine["connections"]!.AsArray().SelectMany(connection => connection!["sessions"]!.AsArray()))
            {
                if (session!["info"] is not { } info) return null;
                open.Add(new Target((string)engine["name"]!, new SessionKey((string)info["systemSessionId"]!, (int)info["number"]!)));
            }
        }
        return open;
    }

    private JsonObject DescribeEngine(Survey survey, string name)
    {
        var connections = new JsonArray();
        var result = new JsonObject { ["name"] = name, ["connections"] = connections };
        return Fill(result, survey, name, () =>
        {
            using var engine = engines.Open(name);
            result["version"] = new JsonObject { ["major"] = engine.Version.Major, ["patch"] = engine.Version.Patch };
            for (int index = 0, count = engine.Connections.Count(); index < count; index++)
            {
                var step = SessionSlot.ConnectionStep(name, index, count);
                // A connection has no place for an error, so the engine carries it and the others are still listed.
                Fill(result, survey, step, () =>
                {
                    using var connection = engine.Connections.Object("ElementAt", index);
                    connections.Add((JsonNode)DescribeConnection(survey, connection, step));
                });
            }
        });
    }

    private static JsonObject DescribeConnection(Survey survey, IComObject connection, string step) => new()
    {
        ["id"] = connection.Get<string>("Id"),
        ["description"] = connection.Get<string>("Description"),
        ["disabledByServer"] = connection.Get<bool>("DisabledByServer"),
        ["sessions"] = Values.List(SessionSlot.Of(connection, step).Select(slot => DescribeSession(survey, slot))),
    };

    private static JsonObject DescribeSession(Survey survey, SessionSlot slot)
    {
        var result = new JsonObject { ["id"] = "", ["busy"] = false };
        return Fill(result, survey, slot.Step, () =>
        {
            using var session = slot.Open();
            if (session.IsBusy())
            {
                result["busy"] = true;
                return;
            }
            result["id"] = session.Get<string>("Id");
            result["info"] = DescribeInfo(session);
        });
    }

    private static JsonObject DescribeInfo(IComObject session)
    {
        using var info = session.Object("Info");
        using var window = session.Object("ActiveWindow");
        var key = Sessions.Key(info);
        return new JsonObject
        {
            ["systemSessionId"] = key.SystemSessionId,
            ["number"] = key.Number,
            ["system"] = info.Get<string>("SystemName"),
            ["systemNumber"] = info.Get<int>("SystemNumber"),
            ["client"] = info.Get<string>("Client"),
            ["user"] = info.Get<string>("User"),
            ["language"] = info.Get<string>("Language"),
            ["transaction"] = info.Get<string>("Transaction"),
            ["program"] = info.Get<string>("Program"),
            ["screen"] = info.Get<int>("ScreenNumber"),
            ["readOnly"] = info.Get<bool>("ScriptingModeReadOnly"),
            ["title"] = window.Get<string>("Text"),
        };
    }

    /// <summary>Runs one step of the survey, and notes its failure in <paramref name="result"/>.</summary>
    private static JsonObject Fill(JsonObject result, Survey survey, string step, Action fill)
    {
        try
        {
            survey.Step(step, () =>
            {
                fill();
                return true;
            });
        }
        catch (ComFailure failure)
        {
            result["error"] = Values.Failure(failure);
        }
        return result;
    }
}
