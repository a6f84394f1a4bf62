using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>One tile.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TileState
    {
        /// <summary>Who stands on it, or <c>None</c>.</summary>
        public AgentId Agent { get; }

        /// <summary>The turns that it takes to enter, or 0 for wall.</summary>
        public int Cost { get; }

        private readonly int isOpaque;
        /// <summary>Whether it blocks sight.</summary>
        public bool IsOpaque => isOpaque != 0;
    }
}
