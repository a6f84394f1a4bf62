#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Dunlin.Tests
{
    /// <summary>Holds the declarations to dunlin.h, so that a change there cannot go unnoticed.</summary>
    internal static class HeaderTests
    {
        private static readonly string Header = Regex.Replace(File.ReadAllText("crates/dunlin-c/include/dunlin.h"), "//.*", "");

        private static readonly Dictionary<string, string> Renamed = ("uint8_t:Byte char:Byte uint16_t:UInt16 uint32_t:Int32 "
            + "uint64_t:UInt64 float:Single Spawn:SpawnOptions Agent:AgentState Motion:AgentMotion Pose:AgentPose Event:AgentEvent "
            + "Route:RouteSummary Area:AreaDef Cost:KindCost Link:LinkOptions Order:OrderOptions Obstacle:ObstacleDef "
            + "Query:AgentQuery Ground:GroundOptions Tile:TileState WorldDef:WorldOptions World:WorldHandle "
            + "Snapshot:SnapshotHandle Result:ErrorCode Role:DebugRole EventType:AgentEventType Shape:ShapeType "
            + "Space:WorldSpace Moves:TileMoves")
            .Split(' ').Select(pair => pair.Split(':')).ToDictionary(pair => pair[0], pair => pair[1]);

        public static void EveryFunctionIsDeclaredAlikeAndUsed()
        {
            string wrapper = string.Concat(Program.Sources("unity/Runtime/Engine")
                .Where(path => Path.GetFileName(path) != "NativeMethods.cs").Select(File.ReadAllText));
            Dictionary<string, MethodInfo> declared = typeof(NativeMethods)
                .GetMethods(BindingFlags.NonPublic | BindingFlags.Static).ToDictionary(method => method.Name);
            string[][] functions = All(Header, @"(dunlin_\w+)\(([^)]*)\);");
            Assert.Equal(functions.Length, declared.Count);
            foreach (string[] function in functions)
            {
                string name = function[0];
                Assert.True(Regex.IsMatch(wrapper, name + @"\b"), name + " is not wrapped");
                // The handles free themselves through bare pointers.
                if (name.EndsWith("_destroy", StringComparison.Ordinal)) continue;
                var expected = All(function[1], @"(\w+) (\**)\w+(?:,|$)").Select(one => Managed(one[0]) + one[1]);
                var actual = declared[name].GetParameters().Select(one => Spelled(one.ParameterType));
                Assert.Equal($"{name}({string.Join(", ", expected)})", $"{name}({string.Join(", ", actual)})");
            }
        }

        public static void EveryStructHasTheLayoutOfC()
        {
            string[][] structs = All(Header, @"typedef struct (\w+) \{");
            Assert.True(structs.Length > 20);
            foreach (string[] one in structs)
            {
                Type type = typeof(World).Assembly.GetType("Dunlin." + Managed(one[0]), true)!;
                var offsets = new List<(string Name, int Offset)>();
                Assert.Equal((type, Layout(one[0], offsets).Size), (type, Marshal.SizeOf(type)));
                Dictionary<string, int> actual = type.GetFields(BindingFlags.NonPublic | BindingFlags.Instance).ToDictionary(
                    field => Plain(field.Name.Replace("k__BackingField", "")), field => (int)Marshal.OffsetOf(type, field.Name));
                foreach ((string name, int offset) in offsets)
                {
                    string field = name switch
                    {
                        "size" => "structSize",
                        "extent" => "size",
                        "agents" => "agentCount",
                        "kinds" => "kindCount",
                        "points" => "first",
                        _ => name,
                    };
                    Assert.Equal((type, name, offset), (type, name, actual[Plain(field)]));
                }
            }
        }

        public static void EveryConstantIsInAnEnum()
        {
            Type[] enums =
            {
                typeof(Placing), typeof(AgentStatus), typeof(Figure), typeof(DebugRole), typeof(AgentEventType),
                typeof(Crossing), typeof(Formation), typeof(ShapeType), typeof(Blocks), typeof(ErrorCode), typeof(Awareness),
                typeof(TargetType), typeof(WorldSpace), typeof(Edges), typeof(TileMoves),
            };
            Enum[] members = enums.SelectMany(type => Enum.GetValues(type).Cast<Enum>()).ToArray();
            string[][] constants = All(Header, @"#define DUNLIN_(\w+) (\d+)");
            Assert.Equal(constants.Length, members.Length);
            foreach ((string[] constant, Enum member) in constants.Zip(members, (one, other) => (one, other)))
            {
                string name = Plain(constant[0].Replace("2", "two").Replace("3", "three"));
                Assert.True(name.EndsWith(Plain(member.ToString()), StringComparison.Ordinal), $"{name} is not {member}");
                Assert.Equal(constant[1], member.ToString("D"));
            }
        }

        private static string[][] All(string text, string pattern) => Regex.Matches(text, pattern)
            .Select(match => match.Groups.Cast<Group>().Skip(1).Select(group => group.Value).ToArray()).ToArray();

        private static string Plain(string name) => Regex.Replace(name, "[_<>]", "").ToLowerInvariant();

        private static string Managed(string type)
        {
            string name = type.Replace("Dunlin", "");
            return Renamed.TryGetValue(name, out string? renamed) ? renamed : name;
        }

        private static string Spelled(Type type) =>
            type.HasElementType ? Spelled(type.GetElementType()!) + "*" : type.Name + (type.IsClass ? "*" : "");

        private static (int Size, int Alignment) Layout(string type, List<(string, int)>? offsets = null)
        {
            int size = type switch { "char" => 1, "uint16_t" => 2, "uint32_t" or "float" => 4, "uint64_t" or "double" => 8, _ => 0 };
            if (size > 0) return (size, size);
            if (All(Header, $@"typedef (\w+) {type};").FirstOrDefault() is string[] alias) return Layout(alias[0]);
            int alignment = 1;
            foreach (string[] field in All(All(Header, $@"struct {type} \{{([^}}]*)")[0][0], @"(\w+) (\w+)\[?(\d*)\]?;"))
            {
                (int ownSize, int ownAlignment) = Layout(field[0]);
                size = RoundUp(size, ownAlignment);
                offsets?.Add((field[1], size));
                size += ownSize * (int.TryParse(field[2], out int length) ? length : 1);
                alignment = Math.Max(alignment, ownAlignment);
            }
            return (RoundUp(size, alignment), alignment);
        }

        private static int RoundUp(int size, int alignment) => (size + alignment - 1) / alignment * alignment;
    }
}
