#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Dunlin
{
    /// <summary>Walks its transform to a destination. The members are named as those of NavMeshAgent.</summary>
    [AddComponentMenu("Dunlin/Dunlin Agent")]
    [DisallowMultipleComponent]
    public sealed class DunlinAgent : MonoBehaviour
    {
        /// <summary>The world that it joins when it is enabled. If null, any in the scene.</summary>
        [Tooltip("Leave it empty to use any world in the scene.")]
        public DunlinWorld? world;

        /// <summary>How fast the transform turns, in degrees a second.</summary>
        public float angularSpeed = 120;

        /// <summary>The height of the transform above the agent's feet, in a 3D world.</summary>
        public float baseOffset;

        /// <summary>Whether the transform moves with the agent.</summary>
        public bool updatePosition = true;

        /// <summary>Whether the transform turns to face the way that the agent does.</summary>
        public bool updateRotation = true;

        [SerializeField, Tooltip("A kind of the world's scene, in place of all the settings below but Speed.")]
        private string m_Kind = "";
        [SerializeField, Min(0)] private float m_Speed = 3.5f;
        [SerializeField, Min(0.01f)] private float m_Acceleration = 8;
        [SerializeField, Min(0.01f)] private float m_Radius = 0.5f;
        [SerializeField, Min(0)] private float m_StoppingDistance;
        [SerializeField, Range(0, 99)] private int m_AvoidancePriority = 50;

        private readonly Route route = new Route();
        private DunlinWorld? joined;
        private bool stopped;
        private bool hasDestination;
        // The engine reports the old route until its next step.
        private bool routeIsStale;

        /// <summary>The engine's agent, for senses, orders and the rest. It exists while this is enabled.</summary>
        public Agent Agent { get; private set; }

        /// <summary>
        /// The name of a kind to be, in place of the acceleration, radius, stopping distance and priority. If
        /// empty, the agent navigates and avoids others.
        /// </summary>
        public string kind
        {
            get => m_Kind;
            set => Change(ref m_Kind, value);
        }

        /// <summary>The top speed.</summary>
        public float speed
        {
            get => m_Speed;
            set => Change(ref m_Speed, value);
        }

        /// <summary>The most that its velocity changes in a second.</summary>
        public float acceleration
        {
            get => m_Acceleration;
            set => Change(ref m_Acceleration, value);
        }

        /// <summary>The size of its body.</summary>
        public float radius
        {
            get => m_Radius;
            set => Change(ref m_Radius, value);
        }

        /// <summary>How far short of the destination it stops.</summary>
        public float stoppingDistance
        {
            get => m_StoppingDistance;
            set => Change(ref m_StoppingDistance, value);
        }

        /// <summary>Agents with a higher number make way for it.</summary>
        public int avoidancePriority
        {
            get => m_AvoidancePriority;
            set => Change(ref m_AvoidancePriority, value);
        }

        /// <summary>True holds it where it is, and keeps its destination.</summary>
        public bool isStopped
        {
            get => stopped;
            set => Change(ref stopped, value);
        }

        /// <summary>Where it is going, or where it is if it has no such point.</summary>
        public Vector3 destination
        {
            get => Agent.Goal is { Type: TargetType.Point } goal ? Joined.ToUnity(goal.Point, Height) : nextPosition;
            set => SetDestination(value);
        }

        /// <summary>Its velocity.</summary>
        public Vector3 velocity
        {
            get => Joined.ToUnity(Agent.Velocity);
            set => Agent.SetVelocity(Joined.ToDunlin(value));
        }

        /// <summary>
        /// Where the agent is, whether or not the transform follows. Setting it moves only the agent.
        /// </summary>
        public Vector3 nextPosition
        {
            get => Pivot(Agent.Position);
            set => Agent.Teleport(Feet(value));
        }

        /// <summary>Whether it still waits for a route to its destination.</summary>
        public bool pathPending =>
            routeIsStale ? Agent.Goal.Type != TargetType.None : Agent.Status == AgentStatus.Planning;

        /// <summary>Whether it has a route and has not come to its end.</summary>
        public bool hasPath => !routeIsStale
            && Agent.Status is not (AgentStatus.Planning or AgentStatus.Arrived)
            && Agent.GetRoute(route).Points.Count > 0;

        /// <summary>
        /// The length of the rest of its route: infinite while that is pending, and at most
        /// <see cref="stoppingDistance"/> once it has arrived.
        /// </summary>
        public float remainingDistance
        {
            get
            {
                if (pathPending) return float.PositiveInfinity;
                float length = routeIsStale ? 0 : Agent.GetRoute(route).Length;
                // It arrives within a tolerance, or at the edge of a crowd, and scripts compare these two.
                return Agent.Status == AgentStatus.Arrived ? Math.Min(length, m_StoppingDistance) : length;
            }
        }

        /// <summary>Whether it is on a link.</summary>
        public bool isOnOffMeshLink => Agent.Status == AgentStatus.Crossing;

        private DunlinWorld Joined => joined ?? throw new InvalidOperationException("The DunlinAgent is not enabled.");

        private float Height => transform.position.y;

        /// <summary>
        /// Sends it somewhere. Returns false if it is not in a world, or the engine refuses the point.
        /// </summary>
        public bool SetDestination(Vector3 target)
        {
            if (!Agent.Exists) return false;
            Vec3 point = Joined.ToDunlin(target);
            if (Agent.Goal is { Type: TargetType.Point } goal && goal.Point == point) return true;
            try
            {
                Agent.SetGoal(point);
            }
            catch (DunlinException refusal) when (refusal.Code == ErrorCode.Invalid)
            {
                return false;
            }
            (hasDestination, routeIsStale) = (true, true);
            return true;
        }

        /// <summary>Takes its destination away, so that it slows to a stop.</summary>
        public void ResetPath()
        {
            Agent.SetGoal(Target.None);
            (hasDestination, routeIsStale) = (false, true);
        }

        /// <summary>
        /// Puts it somewhere else, at rest. Returns false if it is not in a world, or the engine refuses the point.
        /// </summary>
        public bool Warp(Vector3 newPosition)
        {
            if (!Agent.Exists) return false;
            try
            {
                nextPosition = newPosition;
            }
            catch (DunlinException refusal) when (refusal.Code == ErrorCode.Invalid)
            {
                return false;
            }
            Agent.SetVelocity(default);
            routeIsStale = true;
            transform.position = Joined.IsFlat ? newPosition : nextPosition;
            return true;
        }

        /// <summary>Puts it at the far end of the link that it is on.</summary>
        public void CompleteOffMeshLink() => Agent.FinishLink();

        internal void Follow(in AgentMotion motion, float seconds)
        {
            routeIsStale = false;
            if (updatePosition) transform.position = Pivot(motion.Position);
            if (!updateRotation) return;
            Quaternion facing = Quaternion.LookRotation(Joined.ToUnity(motion.Heading));
            transform.rotation = Quaternion.RotateTowards(transform.rotation, facing, angularSpeed * seconds);
        }

        private Vec3 Feet(Vector3 pivot) => Joined.ToDunlin(new Vector3(pivot.x, pivot.y - baseOffset, pivot.z));

        private Vector3 Pivot(Vec3 feet) =>
            Joined.IsFlat ? Joined.ToUnity(feet, Height) : new Vector3(feet.X, feet.Y + baseOffset, feet.Z);

        private void Change<T>(ref T setting, T value)
        {
            T before = setting;
            if (EqualityComparer<T>.Default.Equals(before, value)) return;
            setting = value;
            try
            {
                Apply();
            }
            catch (DunlinException)
            {
                setting = before;
                throw;
            }
        }

        private KindId ChooseKind() => string.IsNullOrEmpty(m_Kind)
            ? Joined.Walker(m_Radius, m_Acceleration, m_StoppingDistance, m_AvoidancePriority)
            : Joined.World.GetKind(m_Kind);

        private void Apply()
        {
            if (!Agent.Exists) return;
            KindId chosen = ChooseKind();
            if (Agent.Kind != chosen)
            {
                Agent.SetKind(chosen);
                routeIsStale = true;
            }
            Agent.SetMaxSpeed(stopped ? 0 : m_Speed);
        }

        private void OnEnable()
        {
            joined = world != null ? world : FindAnyObjectByType<DunlinWorld>();
            if (joined == null) throw new InvalidOperationException("A DunlinAgent needs a DunlinWorld in the scene.");
            Agent = joined.World.Spawn(new SpawnOptions
            {
                Kind = ChooseKind(),
                Position = Feet(transform.position),
                Heading = joined.ToDunlin(transform.forward),
            });
            joined.Add(Agent, this);
            Apply();
        }

        private void OnDisable()
        {
            joined?.Remove(Agent);
            // When a scene unloads, its world may go first.
            if (Agent.Exists) Agent.Remove();
            joined = null;
            (hasDestination, routeIsStale) = (false, false);
        }

        // Edits in the inspector go past the properties.
        private void OnValidate() => Apply();
    }
}
