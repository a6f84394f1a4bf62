using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>Something that a probe met.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Hit
    {
        /// <summary>The agent, or <c>None</c> for a part of the level.</summary>
        public AgentId Agent { get; }

        /// <summary>The obstacle, or <c>None</c>.</summary>
        public ObstacleId Obstacle { get; }

        /// <summary>The index of the probe.</summary>
        public int Probe { get; }

        /// <summary>How far it is from where the probe begins.</summary>
        public float Distance { get; }

        /// <summary>Where it was met.</summary>
        public Vec3 Position { get; }

        /// <summary>The way out of its surface.</summary>
        public Vec3 Normal { get; }

        private readonly int isBehindWall;
        /// <summary>Whether a wall came before it.</summary>
        public bool IsBehindWall => isBehindWall != 0;

        private readonly int reserved;
    }
}
