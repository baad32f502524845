using System.Text.Json;
using System.Text.Json.Serialization;
using StreamJsonRpc;
using StreamJsonRpc.Protocol;

namespace Sapwright.Sidecar.Protocol;

/// <summary>What StreamJsonRpc serialises. A trimmed program cannot find these by reflection.</summary>
[JsonSerializable(typeof(JsonElement))]
[JsonSerializable(typeof(Reply))]
[JsonSerializable(typeof(RequestId))] // Without this, $/cancelRequest is silently ignored.
[JsonSerializable(typeof(CommonErrorData))]
internal sealed partial class WireJson : JsonSerializerContext;
