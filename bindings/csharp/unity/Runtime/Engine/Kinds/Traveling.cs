#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>Finds a way to the target, goes there and stops.</summary>
    public sealed class Navigate : TargetedBehavior
    {
        /// <summary>How far short it stops.</summary>
        public float? Distance { get; set; }

        private protected override string Type => "navigate";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("distance", Distance);
        }
    }

    /// <summary>Walks a path of waypoints. It also works on tiles.</summary>
    public sealed class FollowPath : Behavior
    {
        /// <summary>The waypoints, which are required.</summary>
        public List<Vec3> Points { get; } = new List<Vec3>();

        /// <summary>In what order it visits them.</summary>
        public PathMode? Mode { get; set; }

        /// <summary>The two-way roads of a network, as pairs of indices of points.</summary>
        public List<(int From, int To)> Roads { get; } = new List<(int From, int To)>();

        /// <summary>That of its corridor. Not on tiles.</summary>
        public float? Width { get; set; }

        private protected override string Type => "follow_path";

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("points", Points);
            table.Add("mode", Mode);
            table.Add("roads", Roads);
            table.Add("width", Width);
        }
    }

    /// <summary>The order in which an agent visits waypoints.</summary>
    public enum PathMode
    {
        /// <summary>From the first to the last, where it stops.</summary>
        Once,
        /// <summary>On from the last to the first.</summary>
        Loop,
        /// <summary>There and back.</summary>
        PingPong,
        /// <summary>Along the roads, choosing at random at each fork.</summary>
        Network,
    }
}
