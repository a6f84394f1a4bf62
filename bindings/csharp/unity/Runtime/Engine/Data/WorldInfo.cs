using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A world as a whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WorldInfo
    {
        private readonly int size;

        /// <summary>Its sort.</summary>
        public WorldSpace Space { get; }

        /// <summary>Its sides.</summary>
        public Edges Edges { get; }

        /// <summary>How many it holds.</summary>
        public int Agents { get; }

        /// <summary>How many it has.</summary>
        public int Kinds { get; }

        /// <summary>Its box, or zero if it has none.</summary>
        public Vec3 Extent { get; }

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
