namespace Sapwright.Sidecar.Protocol;

internal sealed record SessionKey(string SystemSessionId, int Number);

/// <summary>A session, or without one the engine's GuiApplication.</summary>
internal sealed record Target(string Engine, SessionKey? Session);

internal enum OperationKind { Get, Set, Call, Assert }

/// <summary>The object that an earlier operation of the batch returned.</summary>
internal sealed record ResultOf(int Index);

internal sealed record Link(string Member, object[] Args);

/// <param name="On">An element ID, a <see cref="ResultOf"/>, or null for the target.</param>
/// <param name="Args">For a set, the value alone.</param>
internal sealed record Operation(
    OperationKind Kind,
    object? On,
    Link[] Via,
    string Member,
    object[] Args,
    object[][]? Each,
    string[]? Items,
    object? Expected);

internal sealed record RunRequest(Target Target, Operation[] Operations);

internal sealed record TreeRequest(Target Target, string? Root, string[] Properties, bool Walk);

internal sealed record CaptureRequest(Target Target, string? Window);
