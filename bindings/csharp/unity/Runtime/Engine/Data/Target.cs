#nullable enable
using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>An agent's goal, for behaviors that name no target. A point or an agent converts to one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Target
    {
        /// <summary>What it is.</summary>
        public TargetType Type { get; }

        /// <summary>The place, if it is one.</summary>
        public Vec3 Point { get; }

        private readonly ulong id;

        private Target(TargetType type, Vec3 point = default, ulong id = 0) => (Type, Point, this.id) = (type, point, id);

        /// <summary>No goal.</summary>
        public static Target None => default;

        /// <summary>Where the agent last sensed one that it watches for.</summary>
        public static Target Noticed => new Target(TargetType.Noticed);

        /// <summary>Where the agent last saw a threat.</summary>
        public static Target Feared => new Target(TargetType.Feared);

        /// <summary>Whichever enemy is nearest.</summary>
        public static Target Enemy => new Target(TargetType.Enemy);

        /// <summary>Whichever friend is nearest.</summary>
        public static Target Friend => new Target(TargetType.Friend);

        /// <summary>The obstacle, if it is one.</summary>
        public ObstacleId Obstacle => Type == TargetType.Obstacle ? (ObstacleId)id : ObstacleId.None;

        /// <summary>The agent, if it is one.</summary>
        public AgentId Agent => Type == TargetType.Agent ? (AgentId)id : AgentId.None;

        /// <summary>The kind, if it is the nearest of one.</summary>
        public KindId? Kind => Type == TargetType.Nearest ? (KindId)id : (KindId?)null;

        /// <summary>Whichever agent of a kind is nearest.</summary>
        public static Target Nearest(KindId kind) => new Target(TargetType.Nearest, id: (ulong)kind);

        /// <summary>The nearest free place at the edge of an obstacle.</summary>
        public static Target EdgeOf(ObstacleId obstacle) => new Target(TargetType.Obstacle, id: (ulong)obstacle);

        /// <summary>A place.</summary>
        public static implicit operator Target(Vec3 point) => new Target(TargetType.Point, point);

        /// <summary>An agent, wherever it goes.</summary>
        public static implicit operator Target(AgentId agent) => new Target(TargetType.Agent, id: (ulong)agent);

        /// <summary>An agent, wherever it goes.</summary>
        public static implicit operator Target(Agent agent) => agent.Id;
    }
}
