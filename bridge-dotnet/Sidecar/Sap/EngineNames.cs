namespace Sapwright.Sidecar.Sap;

internal static class EngineNames
{
    private const string Logon = "SAPGUI", Server = "SAPGUISERVER";

    /// <summary>The scripting engines among the running objects, in the protocol's order.</summary>
    public static List<string> Select(IEnumerable<string> running)
    {
        var names = running.Distinct(StringComparer.OrdinalIgnoreCase).ToList();
        var servers = names.Where(IsNumberedServer).Order(StringComparer.Ordinal).ToList();
        // The plain name is another way to the first server, whose sessions would be listed twice.
        return [.. names.Where(name => Is(name, Logon)), .. servers.Count > 0 ? servers : names.Where(name => Is(name, Server))];
    }

    public static bool IsEngine(string name) => Is(name, Logon) || IsServer(name);

    /// <summary>Business Client and the like, which draw SAP GUI inside a window of their own.</summary>
    public static bool IsServer(string name) => Is(name, Server) || IsNumberedServer(name);

    private static bool IsNumberedServer(string name) =>
        name.Split('-') is [var stem, [_, ..] pid] && Is(stem, Server) && pid.All(char.IsAsciiHexDigit);

    private static bool Is(string name, string other) => name.Equals(other, StringComparison.OrdinalIgnoreCase);
}
