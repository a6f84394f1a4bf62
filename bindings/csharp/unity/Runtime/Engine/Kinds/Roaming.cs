#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>Roams smoothly. It also works on tiles, without its two settings.</summary>
    public sealed class Wander : Behavior
    {
        /// <summary>Degrees a second.</summary>
        public float? TurnRate { get; set; }

        /// <summary>The seconds that a whim lasts.</summary>
        public float? Period { get; set; }

        private protected override string Type => "wander";

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("turn_rate", TurnRate);
            table.Add("period", Period);
        }
    }

    /// <summary>Feels ahead, and goes round obstacles and walls.</summary>
    public sealed class AvoidObstacles : Behavior
    {
        /// <summary>The room that it keeps beside its body.</summary>
        public float? Margin { get; set; }

        /// <summary>The least length of its feelers.</summary>
        public float? Range { get; set; }

        private protected override string Type => "avoid_obstacles";

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("margin", Margin);
            table.Add("range", Range);
        }
    }

    /// <summary>Turns back before the border of a box or a ball, or by default of the world.</summary>
    public sealed class Contain : Behavior
    {
        /// <summary>The least corner of a box.</summary>
        public Vec3? Min { get; set; }

        /// <summary>Its greatest corner.</summary>
        public Vec3? Max { get; set; }

        /// <summary>The center of a ball.</summary>
        public Vec3? Center { get; set; }

        /// <summary>The ball's radius.</summary>
        public float? Radius { get; set; }

        private protected override string Type => "contain";

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("min", Min);
            table.Add("max", Max);
            table.Add("center", Center);
            table.Add("radius", Radius);
        }
    }

    /// <summary>Goes with a grid of velocities, blending between them. All four settings are required.</summary>
    public sealed class FollowField : Behavior
    {
        /// <summary>The least corner of the grid.</summary>
        public Vec3? Min { get; set; }

        /// <summary>Its greatest corner.</summary>
        public Vec3? Max { get; set; }

        /// <summary>How many velocities lie along each axis.</summary>
        public List<int> Counts { get; } = new List<int>();

        /// <summary>The velocities, with x counting fastest.</summary>
        public List<Vec3> Vectors { get; } = new List<Vec3>();

        private protected override string Type => "follow_field";

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("min", Min);
            table.Add("max", Max);
            table.Add("counts", Counts);
            table.Add("vectors", Vectors);
        }
    }
}
