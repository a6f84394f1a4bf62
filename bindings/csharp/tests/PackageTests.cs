#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using static Dunlin.Tests.Assert;

namespace Dunlin.Tests
{
    /// <summary>The files around the code.</summary>
    internal static class PackageTests
    {
        private const string Package = "bindings/csharp/unity";

        // Unity ignores a file of a package from git that has no .meta beside it.
        public static void EveryAssetHasAMetaFileOfItsOwn()
        {
            ILookup<bool, string> byIsMeta = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories)
                .ToLookup(path => path.EndsWith(".meta", StringComparison.Ordinal));
            string[] metas = byIsMeta[true].ToArray(), wanted = byIsMeta[false].Select(path => path + ".meta").ToArray();
            Equal("", string.Join(" ", wanted.Except(metas).Concat(metas.Except(wanted))));
            var guids = metas.Select(path => Regex.Match(File.ReadAllText(path), @"guid: ([0-9a-f]{32})\b").Value);
            Equal(metas.Length, guids.Where(guid => guid.Length > 0).Distinct().Count());
        }

        public static void ThePackageHasTheEnginesVersion()
        {
            string version = Regex.Match(File.ReadAllText("Cargo.toml"), "\nversion = (\".*\")").Groups[1].Value;
            True(File.ReadAllText(Package + "/package.json").Contains($"\"version\": {version},"));
        }

        public static void TheManualShowsOnlyCodeThatIsRun()
        {
            string[] examples = Program.Sources("examples").Select(File.ReadAllText).ToArray();
            MatchCollection blocks = Regex.Matches(File.ReadAllText("docs/csharp.md"), "```csharp\n([^`]*)```");
            True(blocks.Count > 0 && blocks.All(block => examples.Contains(block.Groups[1].Value)));
        }
    }
}
