using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>The settings of a kind that a game draws it by.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct KindInfo
    {
        private readonly int structSize;

        /// <summary>That of its body, or half a tile.</summary>
        public float Radius { get; }

        /// <summary>Lengths a second, or moves in a turn.</summary>
        public float MaxSpeed { get; }

        /// <summary>How far it sees.</summary>
        public float ViewRange { get; }

        /// <summary>The whole opening of its view, in degrees.</summary>
        public float ViewAngle { get; }

        /// <summary>0xAARRGGBB, or 0 if it has none.</summary>
        public uint Color { get; }
    }
}
