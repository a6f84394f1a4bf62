using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>Where an agent is and how it moves.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentMotion
    {
        /// <summary>Whose it is.</summary>
        public AgentId Agent { get; }

        /// <summary>Its center, or on ground its feet.</summary>
        public Vec3 Position { get; }

        /// <summary>Lengths a second, or its move in the last turn.</summary>
        public Vec3 Velocity { get; }

        /// <summary>The way that it faces: of length 1, or on tiles a move.</summary>
        public Vec3 Heading { get; }

        private readonly ushort kind;
        /// <summary>Its kind.</summary>
        public KindId Kind => (KindId)kind;

        private readonly ushort status;
        /// <summary>How it is getting on.</summary>
        public AgentStatus Status => (AgentStatus)status;

        /// <summary>Makes a motion to give to <see cref="World.WriteAgents"/>.</summary>
        public AgentMotion(AgentId agent, Vec3 position, Vec3 velocity) : this()
        {
            Agent = agent;
            Position = position;
            Velocity = velocity;
        }
    }
}
