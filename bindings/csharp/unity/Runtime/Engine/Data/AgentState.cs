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

        private readonly int team;
        /// <summary>Its team, or 0 for none.</summary>
        public byte Team => (byte)team;

        private readonly int holds;
        /// <summary>Whether it holds its position.</summary>
        public bool Holds => holds != 0;

        private readonly int isRanged;
        private readonly float minRange;
        private readonly float range;
        /// <summary>How near to its target it stops, if it has a range of its own.</summary>
        public (float Min, float Max)? Range => isRanged != 0 ? (minRange, range) : ((float, float)?)null;

        /// <summary>The way that it turns to on arrival, or zero.</summary>
        public Vec3 Facing { get; }

        private readonly int isUrgent;
        /// <summary>Whether its requests for routes are served before those of others.</summary>
        public bool IsUrgent => isUrgent != 0;

        private readonly int reserved;
    }
}
