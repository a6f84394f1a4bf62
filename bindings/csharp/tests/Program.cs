#nullable enable
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Dunlin.Tests
{
    /// <summary>Runs each public static method of each class named *Tests, then each SCENE TICKS CHECKSUM.</summary>
    internal static class Program
    {
        private static int failures;

        /// <summary>The tests run in the root of the repository.</summary>
        internal static string[] Sources(string folder) =>
            Directory.GetFiles("bindings/csharp/" + folder, "*.cs", SearchOption.AllDirectories);

        private static int Main(string[] arguments)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            foreach (MethodInfo test in tests) Run(test.Name, (Action)test.CreateDelegate(typeof(Action)));
            for (int at = 0; at < arguments.Length; at += 3)
            {
                Run(arguments[at], () => SceneGives(arguments[at], arguments[at + 1], arguments[at + 2]));
            }
            Console.WriteLine($"{tests.Length} tests and {arguments.Length / 3} scenes, of which {failures} failed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static void SceneGives(string path, string ticks, string checksum)
        {
            using var world = World.FromFile(path);
            for (int left = int.Parse(ticks, CultureInfo.InvariantCulture); left > 0; left--) world.StepScene();
            Assert.Equal(checksum, world.ComputeChecksum().ToString("x16", CultureInfo.InvariantCulture));
        }

        private static void Run(string name, Action test)
        {
            try
            {
                test();
            }
            catch (Exception failure)
            {
                failures++;
                Console.WriteLine($"FAILED {name}: {failure}");
            }
        }
    }
}
