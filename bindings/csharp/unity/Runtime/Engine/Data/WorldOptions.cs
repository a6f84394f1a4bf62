using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>An empty world. With all else zero it is an open plane.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WorldOptions
    {
        private readonly int structSize;

        /// <summary>Its sort.</summary>
        public WorldSpace Space { get; set; }

        /// <summary>Tiles are always walled, and cannot wrap.</summary>
        public Edges Edges { get; set; }

        /// <summary>Only for tiles.</summary>
        public TileMoves Moves { get; set; }

        /// <summary>Decides every random choice.</summary>
        public ulong Seed { get; set; }

        /// <summary>The world is the box from the origin to here. An open one has none.</summary>
        public Vec3 Size { get; set; }

        private readonly int reserved;
    }

    /// <summary>The sort of a world.</summary>
    public enum WorldSpace
    {
        /// <summary>A plane.</summary>
        TwoD = 0,
        /// <summary>Space, with y up.</summary>
        ThreeD = 1,
        /// <summary>A grid on which agents move in turns.</summary>
        Tiles = 2,
    }

    /// <summary>What happens at the sides of a world.</summary>
    public enum Edges
    {
        /// <summary>It has none.</summary>
        Open = 0,
        /// <summary>Opposite sides are joined.</summary>
        Wrap = 1,
        /// <summary>They are solid.</summary>
        Walls = 2,
    }

    /// <summary>The moves on tiles.</summary>
    public enum TileMoves
    {
        /// <summary>A diagonal move needs both tiles beside it free of wall.</summary>
        Eight = 0,
        /// <summary>A diagonal move may pass any wall.</summary>
        EightCuttingCorners = 1,
        /// <summary>No diagonal moves.</summary>
        Four = 2,
    }
}
