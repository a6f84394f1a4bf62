using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>Where a cast first meets something.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Contact
    {
        private readonly int structSize;

        private readonly int isHit;
        /// <summary>Whether it met anything. If not, the rest is zero.</summary>
        public bool IsHit => isHit != 0;

        /// <summary>What it met, or <c>None</c> for the world's edge.</summary>
        public ObstacleId Obstacle { get; }

        /// <summary>How far it came.</summary>
        public float Distance { get; }

        /// <summary>Where it stopped.</summary>
        public Vec3 Position { get; }

        /// <summary>The way out of the surface.</summary>
        public Vec3 Normal { get; }

        private readonly int reserved;
    }
}
