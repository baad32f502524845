using System.Diagnostics;
using System.Reflection;

namespace Sapwright.StandIn;

/// <summary>The benchmark's baseline: SAP GUI called by late binding, as .NET programs usually do it.</summary>
internal static class ReflectionLoop
{
    /// <summary>For each line of input, calls <c>member(0)</c> that many times and prints the milliseconds it took.</summary>
    public static void Serve(string elementId, string member, int calls)
    {
        var thread = new Thread(() =>
        {
            var element = Call(Call(RunningObjects.Bind("SAPGUI"), "GetScriptingEngine"), "FindById", elementId);
            while (Console.ReadLine() is not null)
            {
                var clock = Stopwatch.StartNew();
                for (var done = 0; done < calls; done++) Call(element, member, 0);
                Console.WriteLine(clock.Elapsed.TotalMilliseconds);
            }
        });
        thread.SetApartmentState(ApartmentState.STA);
        thread.Start();
        thread.Join();
    }

    private static object Call(object target, string member, params object[] args) =>
        target.GetType().InvokeMember(member, BindingFlags.InvokeMethod | BindingFlags.GetProperty, null, target, args)!;
}
