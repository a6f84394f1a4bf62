#nullable enable

namespace Dunlin
{
    /// <summary>Heads for the target at full speed.</summary>
    public sealed class Seek : TargetedBehavior
    {
        private protected override string Type => "seek";
    }

    /// <summary>Goes straight to the target and stops.</summary>
    public sealed class Arrive : TargetedBehavior
    {
        /// <summary>How far short it stops.</summary>
        public float? Distance { get; set; }

        private protected override string Type => "arrive";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("distance", Distance);
        }
    }

    /// <summary>Seeks where the target will be.</summary>
    public sealed class Pursue : TargetedBehavior
    {
        /// <summary>The most seconds that it looks ahead.</summary>
        public float? MaxLead { get; set; }

        private protected override string Type => "pursue";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("max_lead", MaxLead);
        }
    }

    /// <summary>Takes a collision course, and reports the hit.</summary>
    public sealed class Intercept : TargetedBehavior
    {
        private protected override string Type => "intercept";
    }

    /// <summary>On tiles: goes onto a tile, or next to an agent, which is a catch.</summary>
    public sealed class Chase : TargetedBehavior
    {
        /// <summary>How it picks its moves.</summary>
        public TileStyle? Style { get; set; }

        /// <summary>The distance beyond which it does not care.</summary>
        public float? Radius { get; set; }

        private protected override string Type => "chase";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("style", Style);
            table.Add("radius", Radius);
        }
    }

    /// <summary>How an agent on tiles chases or evades.</summary>
    public enum TileStyle
    {
        /// <summary>It knows the map.</summary>
        Path,
        /// <summary>It corrects each coordinate. Walls can trap it.</summary>
        Basic,
        /// <summary>It walks a straight line. Walls can trap it.</summary>
        Line,
    }
}
