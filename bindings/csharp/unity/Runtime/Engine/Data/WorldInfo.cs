using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A world as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WorldInfo
    {
        private readonly int structSize;

        /// <summary>Its sort.</summary>
        public WorldSpace Space { get; }

        /// <summary>Its sides.</summary>
        public Edges Edges { get; }

        /// <summary>How many agents it holds.</summary>
        public int AgentCount { get; }

        /// <summary>How many kinds it has.</summary>
        public int KindCount { get; }

        /// <summary>Its box, or zero if it has none.</summary>
        public Vec3 Size { get; }

        /// <summary>Its steps so far.</summary>
        public long Ticks { get; }

        /// <summary>That of its random choices.</summary>
        public ulong Seed { get; }

        /// <summary>How long its scene runs.</summary>
        public long SceneTicks { get; }

        /// <summary>Its scene's ticks in a second.</summary>
        public double TickRate { get; }
    }
}
