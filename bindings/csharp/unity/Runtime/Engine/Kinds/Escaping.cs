#nullable enable

namespace Dunlin
{
    /// <summary>Heads away from the target.</summary>
    public sealed class Flee : TargetedBehavior
    {
        /// <summary>The distance beyond which it does not care.</summary>
        public float? Radius { get; set; }

        private protected override string Type => "flee";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("radius", Radius);
        }
    }

    /// <summary>Flees where the target will be, or steps aside. It also works on tiles.</summary>
    public sealed class Evade : TargetedBehavior
    {
        /// <summary>The distance beyond which it does not care.</summary>
        public float? Radius { get; set; }

        /// <summary>Only on tiles: how it picks its moves.</summary>
        public TileStyle? Style { get; set; }

        private protected override string Type => "evade";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("radius", Radius);
            table.Add("style", Style);
        }
    }

    /// <summary>Gets behind an obstacle, as seen from the target.</summary>
    public sealed class Hide : TargetedBehavior
    {
        /// <summary>The distance beyond which it does not care.</summary>
        public float? Radius { get; set; }

        /// <summary>How far it looks for cover.</summary>
        public float? Range { get; set; }

        private protected override string Type => "hide";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("radius", Radius);
            table.Add("range", Range);
        }
    }
}
