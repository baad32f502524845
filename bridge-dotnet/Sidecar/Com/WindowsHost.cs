using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Text.Json.Nodes;
using Microsoft.Win32;
using Microsoft.Win32.SafeHandles;
using Sapwright.Sidecar.Protocol;

namespace Sapwright.Sidecar.Com;

/// <summary>What Windows knows of why SAP GUI may be out of reach: <c>Host</c> in bridge/protocol.ts.</summary>
[SupportedOSPlatform("windows6.1")]
internal static partial class WindowsHost
{
    private const string SecurityKey = @"Software\SAP\SAPGUI Front\SAP Frontend Server\Security";
    private const int QueryLimitedInformation = 0x1000, TokenQuery = 8, TokenElevation = 20;

    private static readonly string[] Programs = ["saplogon", "saplgpad", "sapgui", "sapguiserver", "nwbc"];
    private static readonly string[] Settings = ["UserScripting", "WarnOnAttach", "WarnOnConnection"];

    /// <summary>The computer's value overrides the user's. SAP GUI comes in 32 and in 64 bits.</summary>
    private static readonly (RegistryHive Hive, RegistryView View)[] Places =
    [
        (RegistryHive.LocalMachine, RegistryView.Registry64),
        (RegistryHive.LocalMachine, RegistryView.Registry32),
        (RegistryHive.CurrentUser, RegistryView.Default),
    ];

    public static JsonObject Describe()
    {
        var settings = new JsonObject();
        foreach (var name in Settings)
        {
            if (Setting(name) is { } setting) settings[name] = setting;
        }
        return new JsonObject
        {
            ["elevated"] = IsElevated(Environment.ProcessId) ?? false,
            ["programs"] = Values.List(RunningPrograms()),
            ["settings"] = settings,
        };
    }

    /// <summary>Only those on this desktop: a terminal server has everybody's.</summary>
    private static IEnumerable<JsonObject> RunningPrograms()
    {
        using var self = Process.GetCurrentProcess();
        foreach (var process in Process.GetProcesses())
        {
            using var owned = process;
            if (process.SessionId != self.SessionId || !Programs.Contains(process.ProcessName, StringComparer.OrdinalIgnoreCase)) continue;
            yield return new JsonObject { ["name"] = $"{process.ProcessName}.exe", ["elevated"] = IsElevated(process.Id) };
        }
    }

    /// <summary>Null if Windows refuses to say.</summary>
    private static bool? IsElevated(int processId)
    {
        using var process = OpenProcess(QueryLimitedInformation, 0, processId);
        if (process.IsInvalid || OpenProcessToken(process, TokenQuery, out var token) == 0) return null;
        using var owned = token;
        return GetTokenInformation(token, TokenElevation, out var elevated, sizeof(int), out _) == 0 ? null : elevated != 0;
    }

    private static JsonObject? Setting(string name)
    {
        foreach (var (hive, view) in Places)
        {
            using var root = RegistryKey.OpenBaseKey(hive, view);
            using var key = root.OpenSubKey(SecurityKey);
            if (key?.GetValue(name) is int value)
                return new JsonObject { ["on"] = value != 0, ["machine"] = hive == RegistryHive.LocalMachine };
        }
        return null;
    }

    [LibraryImport("kernel32")] private static partial SafeProcessHandle OpenProcess(int access, int inherit, int processId);
    [LibraryImport("advapi32")] private static partial int OpenProcessToken(SafeProcessHandle process, int access, out SafeAccessTokenHandle token);
    [LibraryImport("advapi32")] private static partial int GetTokenInformation(SafeAccessTokenHandle token, int kind, out int value, int size, out int written);
}
