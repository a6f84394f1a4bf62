#nullable enable
using System;
using System.Linq;
using System.Threading.Tasks;
using static Dunlin.Tests.Assert;
using static Dunlin.Tests.Worlds;

namespace Dunlin.Tests
{
    /// <summary>Ground that changes, and the questions that it answers.</summary>
    internal static class GroundTests
    {
        private static readonly Vec3[] Square = { At(0, 0, 0), At(0, 0, 8), At(8, 0, 8), At(8, 0, 0) };
        private static readonly int[] Halves = { 0, 1, 2, 0, 2, 3 };

        public static void PiecesCarryAgentsAndDropThem()
        {
            using World world = Cliff(out Agent rider);
            using Ground ground = world.CopyGround();
            ground.SetThreads(1);
            Task.Run(() => ground.SetPieces(GroundEdit.Move(1, At(0, 3, 0)))).Wait();
            Near(At(4, 2, 4), rider.Position, 0.01f);
            world.SetGround(ground);
            Near(At(4, 3, 4), rider.Position, 0.01f);

            rider.Throw(At(0, 4, 0));
            Equal(rider.Id, world.Await(AgentEventType.Fell).Agent);
            Equal(AgentStatus.Falling, rider.Status);
            True(Math.Abs(world.Await(AgentEventType.Landed).Speed - 4) < 1.1f);

            var removal = new[] { GroundEdit.Remove(1) };
            NoGarbage(() => ground.SetPieces(removal));
            world.SetGround(ground);
            Equal(rider.Id, world.Await(AgentEventType.Adrift).Agent);
            Refuses(ErrorCode.Invalid, "no piece 1", () => ground.SetPieces(GroundEdit.Move(1, default)));
            Throws<ArgumentException>(() => ground.SetPieces(new GroundEdit[1]));
            ground.Dispose();
            Throws<ObjectDisposedException>(() => world.SetGround(ground));
        }

        public static void SavedGroundKeepsItsDropsAndMaterials()
        {
            using World world = Cliff(out Agent walker);
            using Ground copy = world.CopyGround();
            byte[] saved = copy.Save();
            Refuses(ErrorCode.BadSave, "baked ground", () => Ground.Load(saved.Take(saved.Length - 1).ToArray()));
            using Ground loaded = Ground.Load(saved);
            world.SetGround(loaded);

            Equal(LinkId.None, walker.GetLink(out _));
            walker.SetGoal(At(13, 0, 4));
            Equal((ulong)LinkId.Found, world.Await(AgentEventType.Link).Detail);
            True(walker.GetLink(out Vec3 exit) == LinkId.Found && exit.X > 8);
            world.AddArea(Shape.Material(7), float.PositiveInfinity);
            Equal(null, world.GetNavmesh(walker.Kind).FindNearest(At(13, 0, 4), 1));
        }

        public static void TheNavmeshAnswers()
        {
            using World world = Room();
            world.AddObstacle(Shape.TurnedBox(At(10, 5), At(12, 4), 90));
            Navmesh navmesh = world.GetNavmesh(world.DefineKind(new Kind("walker")));
            Near(At(7.5f, 5), navmesh.FindNearest(At(9, 5), 2) ?? default, 0.05f);
            Equal(null, navmesh.FindNearest(At(9, 5), 1));
            True(navmesh.FindRandomPlace(At(2, 5), 100, 7)?.X < 8);
            True(navmesh.FindRandomPlace(At(2, 5), 100, 7) != navmesh.FindRandomPlace(At(2, 5), 100, 8));
            Near(At(7.5f, 5), navmesh.Ray(At(2, 5), At(18, 5)).Position, 0.05f);
            Near(At(1, 0), navmesh.FindNearestEdge(At(2, 5), 3).Normal, 0.01f);
            Near(At(7.5f, 7), navmesh.Slide(At(6, 5), At(4, 2)), 0.05f);
            Equal(1, navmesh.FindRouteToAny(At(7, 5), new[] { At(13, 5), At(1, 1) }).GoalIndex);
            True(Math.Abs(world.FindRoute(0, At(2, 5), At(9, 5)).GoalOffset - 1.5f) < 0.05f);

            LinkId link = world.AddLink(
                new LinkOptions { From = At(7, 5), To = At(13, 5), Crossing = Crossing.Arc, Width = 2, IsClosed = true });
            True(!navmesh.HasLink(link) && world.GetLink(link) is { Crossing: Crossing.Arc, Width: 2, IsClosed: true });
            world.SetLinkOpen(link, true);
            True(navmesh.HasLink(link));
        }

        public static void CapsulesAndPrismsStopRays()
        {
            using World world = Room(WorldSpace.ThreeD);
            world.AddObstacle(Shape.Capsule(At(5, 1, 5), At(5, 3, 5), 1));
            world.AddObstacle(Shape.Prism(6, 8, At(9, 0, 1), At(9, 0, 9), At(12, 0, 5)));
            Near(At(4, 2, 5), world.Cast(At(1, 2, 5), At(19, 2, 5)).Position, 0.01f);
            Near(At(9, 7, 5), world.Cast(At(1, 7, 5), At(19, 7, 5)).Position, 0.01f);
            True(!world.Cast(At(1, 5, 5), At(19, 5, 5)).IsHit);
        }

        // A floor at a height of 2, with the agent on it, beside one at 0.
        private static World Cliff(out Agent agent)
        {
            var world = new World(new WorldOptions { Space = WorldSpace.ThreeD });
            using var ground = new Ground(new GroundOptions { Radius = 0.5f, Drop = 3, Gravity = 10 });
            ground.SetPieces(
                GroundEdit.Triangles(1, Square, Halves, At(0, 2, 0)),
                GroundEdit.Heightmap(2, new float[4], 2, 8, 8, At(8, 0, 0), materials: new ushort[] { 7 }));
            world.SetGround(ground);
            agent = world.SpawnWith(new Navigate(), At(4, 2, 4));
            return world;
        }
    }
}
