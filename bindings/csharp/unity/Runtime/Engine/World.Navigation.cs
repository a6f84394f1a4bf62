#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // Routes, areas, links and group orders.
    public sealed unsafe partial class World
    {
        /// <summary>How many requests for routes wait for the planner.</summary>
        public int WaitingRoutes
        {
            get
            {
                int count;
                lock (Handle) Check(dunlin_world_waiting_routes(Handle, out count));
                return count;
            }
        }

        /// <summary>Finds the shortest route for a kind at once, with its radius and costs.</summary>
        public Route FindRoute(KindId kind, Vec3 from, Vec3 to, Route? results = null)
        {
            results ??= new Route();
            Lists.Into(Handle, results.Corners, (kind, from, to, results), (world, ask, items, capacity, count) =>
                dunlin_route_find(world, ask.kind, ask.from, ask.to, ref ask.results.Summary, items, capacity, count));
            return results;
        }

        /// <summary>Where a body of this kind may be, to ask about places. It needs a 2D world, or ground.</summary>
        public Navmesh GetNavmesh(KindId kind) => new Navmesh(this, kind);

        /// <summary>Sets how many nodes searches take in a step, on average. The default is 16,000.</summary>
        public void SetPlanningBudget(int nodes)
        {
            lock (Handle) Check(dunlin_world_set_planning_budget(Handle, Unsigned(nodes, nameof(nodes))));
        }

        /// <summary>
        /// Adds a place of which routes count each length as <paramref name="cost"/>, with the kinds that pay
        /// another cost.
        /// </summary>
        public AreaId AddArea(Shape shape, float cost, params KindCost[] costs)
        {
            var def = Sized(new AreaDef
            {
                Shape = Given(shape, nameof(shape)).Type,
                Radius = shape.Radius,
                Cost = cost,
                Angle = shape.Angle,
                Bottom = shape.Bottom,
                Top = shape.Top,
                Material = shape.MaterialNumber,
            });
            AreaId id;
            fixed (Vec3* points = shape.Points)
            fixed (KindCost* own = Given(costs, nameof(costs)))
            {
                lock (Handle) Check(dunlin_area_add(Handle, def, points, shape.Points.Length, own, costs.Length, out id));
            }
            return id;
        }

        /// <summary>Removes an area.</summary>
        public void RemoveArea(AreaId area)
        {
            lock (Handle) Check(dunlin_area_remove(Handle, area));
        }

        /// <summary>Adds a jump, a ladder or a teleporter, with the kinds that pay another cost.</summary>
        public LinkId AddLink(LinkOptions options, params KindCost[] costs)
        {
            LinkId id;
            fixed (KindCost* own = Given(costs, nameof(costs)))
            {
                lock (Handle) Check(dunlin_link_add(Handle, Sized(options), own, costs.Length, out id));
            }
            return id;
        }

        /// <summary>A link's settings, but for the costs of single kinds.</summary>
        public LinkOptions GetLink(LinkId link)
        {
            var options = Sized<LinkOptions>();
            lock (Handle) Check(dunlin_link_get(Handle, link, ref options));
            return options;
        }

        /// <summary>Lets routes take a link, or not. Agents that are on it go on across.</summary>
        public void SetLinkOpen(LinkId link, bool isOpen)
        {
            lock (Handle) Check(dunlin_link_set_open(Handle, link, isOpen ? 1 : 0));
        }

        /// <summary>Removes a link. Agents that are on it go on across.</summary>
        public void RemoveLink(LinkId link)
        {
            lock (Handle) Check(dunlin_link_remove(Handle, link));
        }

        /// <summary>
        /// Sends agents somewhere as a group. Their kinds need <see cref="Navigate"/> with no target. Slots, if
        /// there are any, have x ahead and y aside, in spacings.
        /// </summary>
        public void Order(ReadOnlySpan<AgentId> members, OrderOptions options, ReadOnlySpan<Vec3> slots = default)
        {
            fixed (AgentId* ids = &First(members))
            fixed (Vec3* places = &First(slots))
            {
                lock (Handle) Check(dunlin_agents_order(Handle, Sized(options), ids, members.Length, places, slots.Length));
            }
        }
    }
}
