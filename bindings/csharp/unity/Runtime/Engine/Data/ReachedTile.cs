using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A tile on which an agent can end.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ReachedTile
    {
        /// <summary>Its column and line.</summary>
        public Vec3 Tile { get; }

        /// <summary>The movement points that it takes to get there.</summary>
        public int Points { get; }
    }
}
