#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    /// <summary>
    /// One agent of a world. Each member is a call into the engine, so read crowds with
    /// <see cref="World.ReadAgents()"/>.
    /// </summary>
    public readonly unsafe partial struct Agent : IEquatable<Agent>
    {
        private readonly World? world;

        internal Agent(World world, AgentId id) => (this.world, Id) = (world, id);

        /// <summary>What events, queries and bulk reads call it.</summary>
        public AgentId Id { get; }

        /// <summary>Whether it is still in its world. Using one that is not throws.</summary>
        public bool Exists
        {
            get
            {
                if (world == null || Handle.IsClosed) return false;
                int exists;
                lock (Handle) Check(dunlin_agent_exists(Handle, Id, out exists));
                return exists != 0;
            }
        }

        /// <summary>A copy of its state, in one call.</summary>
        public AgentState State
        {
            get
            {
                var state = Sized<AgentState>();
                lock (Handle) Check(dunlin_agent_get(Handle, Id, ref state));
                return state;
            }
        }

        /// <summary>The name by which kinds aim at it, or empty. It is not part of snapshots or saved states.</summary>
        public string Name => Lists.Text(Handle, Id, dunlin_agent_name);

        /// <summary>Its center, or on ground its feet.</summary>
        public Vec3 Position => State.Position;

        /// <summary>
        /// Lengths a second, or its move in the last turn.
        /// </summary>
        public Vec3 Velocity => State.Velocity;

        /// <summary>The way that it faces.</summary>
        public Vec3 Heading => State.Heading;

        /// <summary>What its behaviors aim at when they name no target.</summary>
        public Target Goal => State.Goal;

        /// <summary>Its kind.</summary>
        public KindId Kind => State.Kind;

        /// <summary>A number for the game's own use.</summary>
        public ulong Tag => State.Tag;

        /// <summary>How it is getting on.</summary>
        public AgentStatus Status => State.Status;

        /// <summary>Whether its requests for routes are served before those of others.</summary>
        public bool IsUrgent => State.IsUrgent;

        private WorldHandle Handle => world?.Handle ?? throw new InvalidOperationException("The agent was never spawned.");

        /// <summary>Its id.</summary>
        public static implicit operator AgentId(Agent agent) => agent.Id;

        /// <summary>Whether both are the same agent of the same world.</summary>
        public static bool operator ==(Agent left, Agent right) => left.Equals(right);

        /// <summary>Whether they are different agents.</summary>
        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

        // Methods and not setters, which C# refuses on a struct that an indexer returns: world[id].Goal = goal.

        /// <summary>Sets what its behaviors aim at when they name no target.</summary>
        public void SetGoal(Target goal)
        {
            lock (Handle) Check(dunlin_agent_set_goal(Handle, Id, goal));
        }

        /// <summary>Puts it somewhere else.</summary>
        public void Teleport(Vec3 position)
        {
            lock (Handle) Check(dunlin_agent_teleport(Handle, Id, position));
        }

        /// <summary>Sets its velocity, which a step holds to its top speed. Not on tiles.</summary>
        public void SetVelocity(Vec3 velocity)
        {
            lock (Handle) Check(dunlin_agent_set_velocity(Handle, Id, velocity));
        }

        /// <summary>Takes it off the ground with this velocity. It falls, lands and goes on.</summary>
        public void Throw(Vec3 velocity)
        {
            lock (Handle) Check(dunlin_agent_throw(Handle, Id, velocity));
        }

        /// <summary>Turns it.</summary>
        public void SetHeading(Vec3 heading)
        {
            lock (Handle) Check(dunlin_agent_set_heading(Handle, Id, heading));
        }

        /// <summary>Makes it another kind.</summary>
        public void SetKind(KindId kind)
        {
            lock (Handle) Check(dunlin_agent_set_kind(Handle, Id, kind));
        }

        /// <summary>Sets the game's own number for it.</summary>
        public void SetTag(ulong tag)
        {
            lock (Handle) Check(dunlin_agent_set_tag(Handle, Id, tag));
        }

        /// <summary>Names it, so that kinds can aim at it. An empty name removes its name.</summary>
        public void SetName(string name)
        {
            lock (Handle) Check(dunlin_agent_set_name(Handle, Id, Utf8(name, nameof(name))));
        }

        /// <summary>Gives it a top speed of its own.</summary>
        public void SetMaxSpeed(float speed)
        {
            lock (Handle) Check(dunlin_agent_set_max_speed(Handle, Id, speed));
        }

        /// <summary>Gives it its kind's top speed again.</summary>
        public void ResetMaxSpeed()
        {
            lock (Handle) Check(dunlin_agent_reset_max_speed(Handle, Id));
        }

        /// <summary>Makes it keep this velocity, or on tiles repeat this move, and ignore its behaviors.</summary>
        public void Drive(Vec3 velocity)
        {
            lock (Handle) Check(dunlin_agent_drive(Handle, Id, velocity));
        }

        /// <summary>Gives a driven agent back to its behaviors.</summary>
        public void Release()
        {
            lock (Handle) Check(dunlin_agent_release(Handle, Id));
        }

        /// <summary>Has its requests for routes served before those of others, or in their turn.</summary>
        public void SetUrgent(bool isUrgent)
        {
            lock (Handle) Check(dunlin_agent_set_urgent(Handle, Id, isUrgent ? 1 : 0));
        }

        /// <summary>The link that it is on, or <c>None</c>, and where that lets out.</summary>
        public LinkId GetLink(out Vec3 exit)
        {
            LinkId link;
            lock (Handle) Check(dunlin_agent_link(Handle, Id, out link, out exit));
            return link;
        }

        /// <summary>Puts it at the far end of the link that it is on.</summary>
        public void FinishLink()
        {
            lock (Handle) Check(dunlin_agent_finish_link(Handle, Id));
        }

        /// <summary>Takes it out of its world.</summary>
        public void Remove()
        {
            lock (Handle) Check(dunlin_agent_remove(Handle, Id));
        }

        /// <inheritdoc/>
        public bool Equals(Agent other) => world == other.world && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Agent other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => ((ulong)Id).GetHashCode();
    }
}
