#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    /// <summary>
    /// Where the center of a body of one kind may be. Each call asks the world as it is then. One that starts where
    /// the body cannot stand starts from the nearest place where it can.
    /// </summary>
    public readonly unsafe struct Navmesh
    {
        private readonly World? world;
        private readonly KindId kind;

        internal Navmesh(World world, KindId kind) => (this.world, this.kind) = (world, kind);

        private WorldHandle Handle => world?.Handle ?? throw new InvalidOperationException("The navmesh is of no world.");

        /// <summary>The nearest place to stand, unless that is further than <paramref name="within"/>.</summary>
        public Vec3? FindNearest(Vec3 point, float within) =>
            PlaceOf(Query(NavmeshQueryType.Nearest, point, within: within));

        /// <summary>
        /// A place to which there is a way, at most <paramref name="within"/> away as seen from above. The same seed
        /// gives the same one.
        /// </summary>
        public Vec3? FindRandomPlace(Vec3 from, float within, ulong seed) =>
            PlaceOf(Query(NavmeshQueryType.RandomPlace, from, within: within, seed: seed));

        /// <summary>The edge that stops a straight walk, if one does. The walk stays on its own floor.</summary>
        public Contact Ray(Vec3 from, Vec3 to) => Query(NavmeshQueryType.Ray, from, to);

        /// <summary>The nearest edge of the floor, unless that is further than <paramref name="within"/>.</summary>
        public Contact FindNearestEdge(Vec3 point, float within) =>
            Query(NavmeshQueryType.NearestEdge, point, within: within);

        /// <summary>Where a move ends that slides along walls and follows the floor, as a player's does.</summary>
        public Vec3 Slide(Vec3 from, Vec3 offset) => Query(NavmeshQueryType.Slide, from, offset).Position;

        /// <summary>The cheapest route to any of the goals. It has no points if none can be reached.</summary>
        public Route FindRouteToAny(Vec3 from, ReadOnlySpan<Vec3> goals, Route? results = null)
        {
            results ??= new Route();
            fixed (Vec3* first = &First(goals))
            {
                var args = (kind, from, goals: (IntPtr)first, goals.Length, results);
                Lists.Into(Handle, results.Corners, args, (own, ask, items, capacity, count) => dunlin_navmesh_route_to_any(
                    own, ask.kind, ask.from, (Vec3*)ask.goals, ask.Length, ref ask.results.Summary, items, capacity, count));
            }
            return results;
        }

        /// <summary>Whether routes can take a link: it is open, and has a place to stand near each end.</summary>
        public bool HasLink(LinkId link)
        {
            int hasLink;
            lock (Handle) Check(dunlin_navmesh_has_link(Handle, kind, link, out hasLink));
            return hasLink != 0;
        }

        private static Vec3? PlaceOf(Contact contact) => contact.IsHit ? contact.Position : (Vec3?)null;

        private Contact Query(NavmeshQueryType type, Vec3 from, Vec3 vector = default, float within = 0, ulong seed = 0)
        {
            var query = new NavmeshQueryDef { Type = type, Seed = seed, Kind = kind, From = from, Vector = vector, Within = within };
            var contact = Sized<Contact>();
            lock (Handle) Check(dunlin_navmesh_query(Handle, Sized(query), ref contact));
            return contact;
        }
    }
}
