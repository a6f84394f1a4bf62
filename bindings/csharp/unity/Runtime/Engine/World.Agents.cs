#nullable enable
using System;
using System.Collections.Generic;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // Adding and finding agents, and moving their data in bulk.
    public sealed unsafe partial class World
    {
        private AgentMotion[]? motionBuffer;
        private AgentPose[]? poseBuffer;
        private AgentEvent[]? eventBuffer;

        /// <summary>The agent that has this id. It need not <see cref="Agent.Exists">exist</see>.</summary>
        public Agent this[AgentId id] => new Agent(this, id);

        /// <summary>Adds an agent at rest.</summary>
        public Agent Spawn(KindId kind, Vec3 position) => Spawn(new SpawnOptions { Kind = kind, Position = position });

        /// <summary>Adds an agent.</summary>
        public Agent Spawn(SpawnOptions options)
        {
            AgentId id;
            lock (Handle) Check(dunlin_agents_spawn(Handle, Sized(options), 1, &id));
            return this[id];
        }

        /// <summary>Adds many agents, and writes their ids to <paramref name="ids"/> unless that is empty.</summary>
        public void Spawn(SpawnOptions options, int count, Span<AgentId> ids = default)
        {
            if (Unsigned(count, nameof(count)) > ids.Length && !ids.IsEmpty)
            {
                throw new ArgumentException("There is no room for every id.", nameof(ids));
            }
            fixed (AgentId* first = ids)
            {
                lock (Handle) Check(dunlin_agents_spawn(Handle, Sized(options), count, first));
            }
        }

        /// <summary>The agent of this name, or null.</summary>
        public Agent? FindAgent(string name)
        {
            AgentId id;
            lock (Handle) Check(dunlin_agent_named(Handle, Utf8(name, nameof(name)), out id));
            return Found(id);
        }

        /// <summary>The agents that a query finds.</summary>
        public List<AgentId> FindAgents(AgentQuery query, List<AgentId>? results = null) =>
            Lists.Into(Handle, results, Sized(query), (world, sized, items, capacity, count) =>
                dunlin_agents_find(world, sized, items, capacity, count));

        /// <summary>The nearest agent that a query finds, or null.</summary>
        public Agent? FindNearest(AgentQuery query)
        {
            AgentId id;
            lock (Handle) Check(dunlin_agents_nearest(Handle, Sized(query), out id));
            return Found(id);
        }

        /// <summary>Every agent, in an order that changes with each step. The next call overwrites the span.</summary>
        public Span<AgentMotion> ReadAgents() =>
            Lists.Read(Handle, ref motionBuffer, 0, (world, _, items, capacity, count) =>
                dunlin_agents_read(world, items, capacity, count));

        /// <summary>As <see cref="ReadAgents()"/> with only what drawing needs, which is much quicker.</summary>
        public Span<AgentPose> ReadPoses() =>
            Lists.Read(Handle, ref poseBuffer, 0, (world, _, items, capacity, count) =>
                dunlin_agents_poses(world, items, capacity, count));

        /// <summary>Copies as many agents as fit into memory of your own, and returns how many the world has.</summary>
        public int ReadAgents(Span<AgentMotion> destination)
        {
            int count;
            fixed (AgentMotion* items = destination)
            {
                lock (Handle) Check(dunlin_agents_read(Handle, items, destination.Length, &count));
            }
            return count;
        }

        /// <summary>
        /// Sets the position and the velocity of each of these agents, as a physics engine has moved them.
        /// </summary>
        public void WriteAgents(ReadOnlySpan<AgentMotion> motions)
        {
            fixed (AgentMotion* first = &First(motions))
            {
                lock (Handle) Check(dunlin_agents_write(Handle, first, motions.Length));
            }
        }

        /// <summary>
        /// The events of the last step, in the same order on every machine. The next call overwrites the span.
        /// </summary>
        public Span<AgentEvent> ReadEvents() =>
            Lists.Read(Handle, ref eventBuffer, 0, (world, _, items, capacity, count) =>
                dunlin_events_read(world, items, capacity, count));

        private Agent? Found(AgentId id) => id == AgentId.None ? (Agent?)null : this[id];
    }
}
