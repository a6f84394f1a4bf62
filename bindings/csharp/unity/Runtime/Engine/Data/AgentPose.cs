using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>What it takes to draw an agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentPose
    {
        /// <summary>The <see cref="IdExtensions.Index"/> of its id.</summary>
        public int Index { get; }

        /// <summary>Its center, or on ground its feet.</summary>
        public Vec3 Position { get; }

        /// <summary>The way that it faces: of length 1, or on tiles a move.</summary>
        public Vec3 Heading { get; }

        private readonly ushort kind;
        /// <summary>Its kind.</summary>
        public KindId Kind => (KindId)kind;

        private readonly ushort status;
        /// <summary>How it is getting on.</summary>
        public AgentStatus Status => (AgentStatus)status;
    }
}
