#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using static Dunlin.Tests.Assert;
using static Dunlin.Tests.Worlds;

namespace Dunlin.Tests
{
    /// <summary>Disposal, bad arguments, threads and garbage.</summary>
    internal static class SafetyTests
    {
        public static void UseAfterDisposeThrows()
        {
            World world = Room();
            Agent agent = world.SpawnWith(new Wander(), At(1, 1));
            Snapshot freed = world.TakeSnapshot();
            using Snapshot kept = world.TakeSnapshot();
            freed.Dispose();
            Throws<ObjectDisposedException>(() => world.Restore(freed));
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Step(1));
            Throws<ObjectDisposedException>(() => world.ReadAgents());
            Throws<ObjectDisposedException>(() => world.Restore(kept));
            Throws<ObjectDisposedException>(() => agent.Teleport(At(2, 2)));
            True(!agent.Exists);
        }

        public static void AnAgentKeepsItsWorldAlive()
        {
            Agent agent = Room().SpawnWith(new Wander(), At(1, 2));
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Equal(At(1, 2), agent.Position);
        }

        public static void BadArgumentsThrowAndChangeNothing()
        {
            using World world = Room();
            Agent agent = world.SpawnWith(new Wander(), At(1, 1));
            ulong before = world.ComputeChecksum();
            Throws<ArgumentNullException>(() => world.DefineKinds((string)null!));
            Throws<ArgumentNullException>(() => world.AddObstacle(null!));
            Throws<ArgumentException>(() => agent.SetName("cut\0short"));
            Throws<ArgumentException>(() => world.DefineKind(new Kind("odd") { Behaviors = { null! } }));
            Throws<ArgumentException>(() => world.Spawn(default, 3, new AgentId[2]));
            Throws<ArgumentOutOfRangeException>(() => world.Spawn(default, -1));
            Throws<ArgumentOutOfRangeException>(() => world.SetThreads(-1));
            Throws<InvalidOperationException>(() => default(Agent).Remove());
            Refuses(ErrorCode.Invalid, "dt", () => world.Step(float.NaN));
            Refuses(ErrorCode.Invalid, "nobody", () => world.GetKind("nobody"));
            Refuses(ErrorCode.Invalid, "99", () => world.AddObstacle(Shape.Ball(At(5, 5), 1), (Blocks)99));
            Refuses(ErrorCode.Stale, "kind", () => agent.SetKind((KindId)(-1)));
            Refuses(ErrorCode.BadScene, "radius", () => world.DefineKind(new Kind("odd") { Radius = float.NaN }));
            Equal(before, world.ComputeChecksum());
        }

        public static void ThreadsTakeTurns()
        {
            using World world = Room();
            KindId kind = world.DefineKind(new Kind("bird") { Behaviors = { new Cohesion() } });
            Parallel.For(0, 200, _ =>
            {
                world.Spawn(new SpawnOptions { Kind = kind, Placing = Placing.Anywhere });
                world.Step(0.1f);
            });
            Equal((200, 200L), (world.Info.AgentCount, world.Info.Ticks));
        }

        public static void AFrameMakesNoGarbage()
        {
            using World world = Room();
            Agent runner = world.SpawnWith(new Navigate(), At(1, 1));
            world.Spawn(new SpawnOptions { Kind = runner.Kind, Placing = Placing.Anywhere, Goal = runner }, 100);
            (var route, var ids, var shapes) = (new Route(), new List<AgentId>(101), new List<DebugShape>(256));
            int events = 0;
            NoGarbage(() =>
            {
                runner.SetGoal(At(18, runner.Position.Y));
                world.Step(0.1f);
                runner.GetShapes(shapes);
                runner.GetRoute(route);
                world.FindRoute(runner.Kind, At(1, 1), At(9, 9), route);
                world.FindAgents(default, ids);
                events += world.ReadEvents().Length;
                world.WriteAgents(world.ReadAgents());
                world.ReadPoses();
                world.Blast(At(3, 8), 2, 0.1f);
            });
            True(events > 0 && ids.Count == 101 && shapes.Count > 0);
        }
    }
}
