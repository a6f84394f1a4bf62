#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Dunlin
{
    /// <summary>
    /// An inline table of scene text. Settings that are null or empty are left to the engine's defaults.
    /// </summary>
    internal sealed class TomlTable
    {
        private readonly List<string> entries = new List<string>();

        internal TomlTable(WorldSpace space) => Space = space;

        internal WorldSpace Space { get; }

        internal static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                if (letter == '"' || letter == '\\' || char.IsControl(letter))
                {
                    quoted.Append("\\u").Append(((int)letter).ToString("X4", CultureInfo.InvariantCulture));
                }
                else
                {
                    quoted.Append(letter);
                }
            }
            return quoted.Append('"').ToString();
        }

        internal void Add(string key, object? value)
        {
            if (value == null || value is ICollection { Count: 0 }) return;
            entries.Add(Quote(key) + " = " + Format(value));
        }

        public override string ToString() => "{ " + string.Join(", ", entries) + " }";

        private static string Number(float number)
        {
            if (float.IsNaN(number)) return "nan";
            if (float.IsInfinity(number)) return number > 0 ? "inf" : "-inf";
            // Nine digits always come back as the same float, on every runtime.
            return number.ToString("G9", CultureInfo.InvariantCulture);
        }

        private static string SnakeCase(string name) => string.Concat(
            name.Select((letter, nth) => (nth > 0 && char.IsUpper(letter) ? "_" : "") + char.ToLowerInvariant(letter)));

        private string Format(object? value) => value switch
        {
            string text => Quote(text),
            bool flag => flag ? "true" : "false",
            int whole => whole.ToString(CultureInfo.InvariantCulture),
            float number => Number(number),
            Vec3 v => Format(Space == WorldSpace.ThreeD ? new[] { v.X, v.Y, v.Z } : new[] { v.X, v.Y }),
            ValueTuple<float, float> band => Format(new[] { band.Item1, band.Item2 }),
            ValueTuple<int, int> pair => Format(new[] { pair.Item1, pair.Item2 }),
            Aim aim => Format(aim.Value),
            Enum choice => Quote(SnakeCase(choice.ToString())),
            ISettings settings => Table(settings.Write),
            Dictionary<string, float> weights => Table(table =>
            {
                foreach (KeyValuePair<string, float> weight in weights) table.Add(weight.Key, weight.Value);
            }),
            IEnumerable items => "[" + string.Join(", ", items.Cast<object>().Select(Format)) + "]",
            _ => throw new ArgumentException("A list of a kind's settings holds null."),
        };

        private string Table(Action<TomlTable> write)
        {
            var table = new TomlTable(Space);
            write(table);
            return table.ToString();
        }
    }

    /// <summary>
    /// Settings that are one table of scene text. They write themselves, as IL2CPP strips what only reflection
    /// reads.
    /// </summary>
    internal interface ISettings
    {
        void Write(TomlTable table);
    }
}
