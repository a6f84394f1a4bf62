#nullable enable
using System.Collections.Generic;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // Where hexagons lie, and tolls.
    public sealed unsafe partial class World
    {
        /// <summary>Where to draw a tile: its middle, in a plane where tiles that share a side are 1 apart.</summary>
        public Vec3 GetTileCenter(int x, int y)
        {
            Vec3 center;
            lock (Handle) Check(dunlin_tile_center(Handle, new Vec3(x, y), out center));
            return center;
        }

        /// <summary>The tile under a point of that plane, as for a click. It may be off the map.</summary>
        public Vec3 GetTileAt(Vec3 point)
        {
            Vec3 tile;
            lock (Handle) Check(dunlin_tile_at(Handle, point, out tile));
            return tile;
        }

        /// <summary>Makes the move to a neighbor take up to 255 turns more, or with null forbids it.</summary>
        public void SetToll(Vec3 from, Vec3 to, int? toll)
        {
            int turns = Unsigned(toll ?? 0, nameof(toll));
            lock (Handle) Check(dunlin_tile_set_toll(Handle, from, to, turns, toll is null ? 1 : 0));
        }

        /// <summary>The turns more that the move to a neighbor takes, or null if it is forbidden.</summary>
        public int? GetToll(Vec3 from, Vec3 to)
        {
            int isForbidden, toll;
            lock (Handle) Check(dunlin_tile_toll(Handle, from, to, out isForbidden, out toll));
            return isForbidden != 0 ? (int?)null : toll;
        }

        /// <summary>
        /// Studies the tiles, so that paths are found faster until a cost or a toll changes. It is false if the
        /// floor differs in cost, a move has a toll, or there are very many small walls.
        /// </summary>
        public bool PrepareTileRoutes()
        {
            int isPrepared;
            lock (Handle) Check(dunlin_tile_prepare_routes(Handle, out isPrepared));
            return isPrepared != 0;
        }
    }

    // Large bodies, and movement points.
    public readonly unsafe partial struct Agent
    {
        /// <summary>The tiles that its body covers, its position first.</summary>
        public List<Vec3> GetFootprint(List<Vec3>? results = null) =>
            Lists.Into(Handle, results, Id, (world, id, items, capacity, count) =>
                dunlin_agent_footprint(world, id, items, capacity, count));

        /// <summary>The tiles on which it can end with so many movement points, cheapest first.</summary>
        public List<ReachedTile> GetReachable(int points, List<ReachedTile>? results = null) =>
            Lists.Into(Handle, results, (Id, points: Unsigned(points, nameof(points))), (world, ask, items, capacity, count) =>
                dunlin_agent_reachable(world, ask.Id, ask.points, items, capacity, count));

        /// <summary>Every tile of its cheapest way to one. There are none if the points do not suffice.</summary>
        public List<Vec3> GetRouteWithin(Vec3 to, int points, List<Vec3>? results = null) =>
            Lists.Into(Handle, results, (Id, to, points: Unsigned(points, nameof(points))), (world, ask, items, capacity, count) =>
                dunlin_agent_route_within(world, ask.Id, ask.to, ask.points, items, capacity, count));
    }
}
