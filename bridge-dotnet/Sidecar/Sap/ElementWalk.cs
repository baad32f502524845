using System.Globalization;
using System.Text.Json;
using Sapwright.Sidecar.Com;

namespace Sapwright.Sidecar.Sap;

/// <summary>Reads a subtree element by element and writes it as GetObjectTree would.</summary>
internal sealed class ElementWalk(string[] properties, Utf8JsonWriter json, CancellationToken cancel)
{
    private readonly Dictionary<string, Dictionary<string, int?>> dispIdsByType = [];

    public void Write(IComObject element)
    {
        cancel.ThrowIfCancellationRequested();
        var type = Text(element, "Type");
        if (SharesDispIds(type) && !dispIdsByType.TryAdd(type, element.DispIds)) element.DispIds = dispIdsByType[type];

        json.WriteStartObject();
        json.WriteStartObject("properties");
        foreach (var property in properties) json.WriteString(property, property == "Type" ? type : Text(element, property));
        json.WriteEndObject();
        WriteChildren(element);
        json.WriteEndObject();
    }

    /// <summary>Grids, trees and editors all call themselves GuiShell, and each has an interface of its own.</summary>
    private static bool SharesDispIds(string type) => type is not ("" or "GuiUnknown") && !type.EndsWith("Shell", StringComparison.Ordinal);

    private void WriteChildren(IComObject element)
    {
        using var children = Read(element, "Children") as IComObject;
        if (children is null) return;
        var any = false;
        foreach (var child in children.Elements())
        {
            if (!any) json.WriteStartArray("children");
            any = true;
            Write(child);
        }
        if (any) json.WriteEndArray();
    }

    private static string Text(IComObject element, string property)
    {
        var answer = Read(element, property);
        ComObjectExtensions.Release(answer);
        return answer switch
        {
            string text => text,
            bool flag => flag ? "true" : "false",
            int or double => Convert.ToString(answer, CultureInfo.InvariantCulture)!,
            _ => "",
        };
    }

    /// <summary>Null where the member is missing or raises. A screen that vanishes fails the walk: it is not blank.</summary>
    private static object? Read(IComObject element, string member)
    {
        if (element.DispIds.TryGetValue(member, out var id) && id is null) return null;
        try
        {
            return element.Get(member);
        }
        catch (ComFailure failure) when (!failure.Unreachable)
        {
            return null;
        }
    }
}
