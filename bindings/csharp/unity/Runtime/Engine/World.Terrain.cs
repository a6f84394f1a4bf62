#nullable enable
using System;
using System.Collections.Generic;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // The ground of 3D worlds, and the tiles of tile worlds.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Makes all agents of an open 3D world walk on these triangles, of three indices each. With none they fly.
        /// </summary>
        public void SetGround(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, GroundOptions options)
        {
            GroundOptions def = Sized(options);
            fixed (Vec3* points = &First(vertices))
            fixed (int* corners = &First(indices))
            {
                lock (Handle) Check(dunlin_ground_set(Handle, def, points, vertices.Length, corners, indices.Length));
            }
        }

        /// <summary>
        /// Takes a copy of this ground. If its options are those of the last, agents ride along with pieces that have
        /// moved, and those whose floor is gone fall. Any other ground is another level.
        /// </summary>
        public void SetGround(Ground ground)
        {
            BakedGroundHandle baked = Given(ground, nameof(ground)).Handle;
            // Mono would throw too, but only after taking a hold on the world that it never lets go.
            if (baked.IsClosed) throw new ObjectDisposedException(nameof(Ground));
            // In this order, a wait for another thread's bake does not hold up the world.
            lock (baked)
            {
                lock (Handle) Check(dunlin_ground_set_baked(Handle, baked));
            }
        }

        /// <summary>Copies its ground, which costs next to nothing. The copy is baked for each of its kinds.</summary>
        public Ground CopyGround()
        {
            BakedGroundHandle copy;
            lock (Handle) Check(dunlin_baked_ground_from_world(Handle, out copy));
            return new Ground(copy);
        }

        /// <summary>The place to stand on the ground that is nearest to a point.</summary>
        public Vec3 NearestGround(Vec3 point)
        {
            Vec3 nearest;
            lock (Handle) Check(dunlin_ground_nearest(Handle, point, out nearest));
            return nearest;
        }

        /// <summary>Describes a tile.</summary>
        public TileState GetTile(int x, int y)
        {
            TileState state;
            lock (Handle) Check(dunlin_tile_get(Handle, new Vec3(x, y), out state));
            return state;
        }

        /// <summary>
        /// Makes a tile wall with a cost of 0, or floor that takes up to 255 turns to enter, and says whether it
        /// blocks sight.
        /// </summary>
        public void SetTile(int x, int y, int cost, bool isOpaque)
        {
            lock (Handle) Check(dunlin_tile_set(Handle, new Vec3(x, y), Unsigned(cost, nameof(cost)), isOpaque ? 1 : 0));
        }

        /// <summary>Makes a tile a gate that only these kinds or teams pass. <c>Anybody</c> takes the gate away.</summary>
        public void SetTileOpenTo(int x, int y, ReadOnlySpan<Whom> whom)
        {
            fixed (Whom* first = &First(whom))
            {
                lock (Handle) Check(dunlin_tile_set_open_to(Handle, new Vec3(x, y), first, whom.Length));
            }
        }

        /// <summary>The tiles that are gates.</summary>
        public List<Vec3> GetTileGates(List<Vec3>? results = null) =>
            Lists.Into(Handle, results, 0, (world, _, items, capacity, count) => dunlin_tile_gates(world, items, capacity, count));

        /// <summary>The tiles that can be seen from one, all round, as for fog of war.</summary>
        public List<Vec3> GetFieldOfView(int x, int y, float range, List<Vec3>? results = null) =>
            Lists.Into(Handle, results, (from: new Vec3(x, y), range), (world, view, items, capacity, count) =>
                dunlin_field_of_view(world, view.from, view.range, items, capacity, count));
    }
}
