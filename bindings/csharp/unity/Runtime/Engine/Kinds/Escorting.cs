#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>Trails the target, and keeps out of its way.</summary>
    public sealed class FollowLeader : TargetedBehavior
    {
        /// <summary>The kinds that it does not crowd. With none, its own.</summary>
        public List<string> Of { get; } = new List<string>();

        /// <summary>How far behind it stays.</summary>
        public float? Distance { get; set; }

        private protected override string Type => "follow_leader";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("of", Of);
            table.Add("distance", Distance);
        }
    }

    /// <summary>Keeps station on the target.</summary>
    public sealed class OffsetPursuit : TargetedBehavior
    {
        /// <summary>Its place, with x ahead, and in 3D y up and z to the right.</summary>
        public Vec3? Offset { get; set; }

        private protected override string Type => "offset_pursuit";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("offset", Offset);
        }
    }

    /// <summary>Gets between the target and a threat.</summary>
    public sealed class Interpose : TargetedBehavior
    {
        /// <summary>What it guards against. It is required.</summary>
        public Aim? Threat { get; set; }

        /// <summary>How much of the way to the threat it goes.</summary>
        public float? Share { get; set; }

        private protected override string Type => "interpose";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("threat", Threat);
            table.Add("share", Share);
        }
    }

    /// <summary>Turns toward the target without moving.</summary>
    public sealed class Face : TargetedBehavior
    {
        private protected override string Type => "face";
    }

    /// <summary>Takes on the target's velocity, or a fixed one.</summary>
    public sealed class MatchVelocity : TargetedBehavior
    {
        /// <summary>The velocity, in place of a target.</summary>
        public Vec3? Velocity { get; set; }

        private protected override string Type => "match_velocity";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("velocity", Velocity);
        }
    }
}
