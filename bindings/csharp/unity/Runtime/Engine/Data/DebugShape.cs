using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>One thing to draw. In these, tile (x, y) is the square from (x, y) to (x + 1, y + 1).</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DebugShape
    {
        /// <summary>Its form.</summary>
        public Figure Figure { get; }

        /// <summary>What it stands for.</summary>
        public DebugRole Role { get; }

        /// <summary>For a view or a last known place, the agent's state.</summary>
        public Awareness Awareness { get; }

        /// <summary>Its first point.</summary>
        public Vec3 First { get; }

        /// <summary>Its second point, unless it is a ball.</summary>
        public Vec3 Second { get; }

        /// <summary>Its third point, if it is a triangle.</summary>
        public Vec3 Third { get; }

        /// <summary>That of a ball.</summary>
        public float Radius { get; }

        private readonly BehaviorName behavior;
        /// <summary>The name of the behavior that drew it, if any did. Reading it makes a string.</summary>
        public string Behavior => behavior.ToString();
    }

    /// <summary>The form of a shape. Pass over those that you do not know.</summary>
    public enum Figure
    {
        /// <summary>From the first point to the second.</summary>
        Line = 0,
        /// <summary>A line with its head at the second point.</summary>
        Arrow = 1,
        /// <summary>A circle or sphere round the first point.</summary>
        Ball = 2,
        /// <summary>From its least corner to its greatest.</summary>
        Box = 3,
        /// <summary>Of all three points.</summary>
        Triangle = 4,
    }

    /// <summary>What a shape stands for, to choose a color by.</summary>
    public enum DebugRole
    {
        /// <summary>None of these.</summary>
        Other = 0,
        /// <summary>A behavior's force. The greatest is 6 radii long.</summary>
        Force = 1,
        /// <summary>A feeler that found nothing.</summary>
        Feeler = 2,
        /// <summary>A feeler, as far as what it found.</summary>
        BlockedFeeler = 3,
        /// <summary>A path or a route.</summary>
        Path = 4,
        /// <summary>The place that a behavior makes for, or runs from.</summary>
        Aim = 5,
        /// <summary>A region to stay in.</summary>
        Region = 6,
        /// <summary>A part of what an agent sees, to be filled.</summary>
        View = 7,
        /// <summary>The place that an agent has in mind.</summary>
        LastKnown = 8,
        /// <summary>A side of a cell of a navigation mesh.</summary>
        Mesh = 9,
        /// <summary>An obstacle or a wall tile.</summary>
        Solid = 10,
        /// <summary>One that blocks only movement.</summary>
        Glass = 11,
        /// <summary>One that blocks only sight.</summary>
        Smoke = 12,
        /// <summary>A triangle of a 3D level.</summary>
        Ground = 13,
        /// <summary>An area, or a costly tile.</summary>
        Area = 14,
        /// <summary>A link.</summary>
        Link = 15,
    }
}
