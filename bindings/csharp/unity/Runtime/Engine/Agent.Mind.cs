#nullable enable
using System.Collections.Generic;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // What an agent senses and intends, and why.
    public readonly unsafe partial struct Agent
    {
        /// <summary>What it has in mind.</summary>
        public Perception Perception
        {
            get
            {
                var perception = Sized<Perception>();
                lock (Handle) Check(dunlin_agent_perception(Handle, Id, ref perception));
                return perception;
            }
        }

        /// <summary>
        /// The force that changed its velocity in the last step or plan, for a physics engine to apply.
        /// </summary>
        public Vec3 Force
        {
            get
            {
                Vec3 force;
                lock (Handle) Check(dunlin_agent_force(Handle, Id, out force));
                return force;
            }
        }

        /// <summary>Whether another is in its view with no wall between.</summary>
        public bool CanSee(AgentId other)
        {
            int sees;
            lock (Handle) Check(dunlin_agent_can_see(Handle, Id, other, out sees));
            return sees != 0;
        }

        /// <summary>All whom it sees.</summary>
        public List<AgentId> GetSeen(List<AgentId>? results = null) =>
            Lists.Into(Handle, results, Id, (handle, id, items, capacity, count) =>
                dunlin_agent_seen(handle, id, items, capacity, count));

        /// <summary>The way that is before it, from where it is. Its length is the remaining distance.</summary>
        public Route GetRoute(Route? results = null)
        {
            results ??= new Route();
            Lists.Into(Handle, results.Corners, (Id, results), (handle, ask, items, capacity, count) =>
                dunlin_agent_route(handle, ask.Id, ref ask.results.Summary, items, capacity, count));
            return results;
        }

        /// <summary>The tile that it will stand on after the next turn, if nothing is edited before that.</summary>
        public Vec3 GetNextTile()
        {
            Vec3 tile;
            lock (Handle) Check(dunlin_agent_next_tile(Handle, Id, out tile));
            return tile;
        }

        /// <summary>Its forces, feelers, aims, route and view in the last step. Ask before editing the world.</summary>
        public List<DebugShape> GetShapes(List<DebugShape>? results = null) =>
            Lists.Into(Handle, results, Id, (handle, id, items, capacity, count) =>
                dunlin_agent_shapes(handle, id, items, capacity, count));

        /// <summary>What each of its behaviors did in the last step.</summary>
        public List<Contribution> Explain(List<Contribution>? results = null) =>
            Lists.Into(Handle, results, Id, (handle, id, items, capacity, count) =>
                dunlin_agent_explain(handle, id, items, capacity, count));
    }
}
