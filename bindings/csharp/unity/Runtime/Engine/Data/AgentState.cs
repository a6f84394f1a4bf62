using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A copy of an agent's state.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentState
    {
        private readonly int structSize;

        /// <summary>Its kind.</summary>
        public KindId Kind { get; }

        /// <summary>How it is getting on.</summary>
        public AgentStatus Status { get; }

        private readonly int isDriven;
        /// <summary>Whether the game moves it.</summary>
        public bool IsDriven => isDriven != 0;

        /// <summary>Its center, or on ground its feet.</summary>
        public Vec3 Position { get; }

        /// <summary>Lengths a second, or its move in the last turn.</summary>
        public Vec3 Velocity { get; }

        /// <summary>The way that it faces: of length 1, or on tiles a move.</summary>
        public Vec3 Heading { get; }

        /// <summary>In 3D, the unit vector through its top.</summary>
        public Vec3 Up { get; }

        /// <summary>For behaviors that name no target.</summary>
        public Target Goal { get; }

        /// <summary>The game's own number.</summary>
        public ulong Tag { get; }
    }

    /// <summary>How an agent is getting on.</summary>
    public enum AgentStatus
    {
        /// <summary>None of the others.</summary>
        Moving = 0,
        /// <summary>It is at the end of its way.</summary>
        Arrived = 1,
        /// <summary>There is no way to its target.</summary>
        Unreachable = 2,
        /// <summary>It waits for a route.</summary>
        Planning = 3,
        /// <summary>It has a way, but does not get on.</summary>
        Stuck = 4,
        /// <summary>It is on a link.</summary>
        Crossing = 5,
    }
}
