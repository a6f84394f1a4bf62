#nullable enable
using System;
using System.Linq;
using static Dunlin.Tests.Assert;
using static Dunlin.Tests.Worlds;

namespace Dunlin.Tests
{
    /// <summary>Uses each part of the engine as a game would.</summary>
    internal static class EngineTests
    {
        public static void RestingAgentsSleepAndAFocusIsThatOfAScene()
        {
            const string Meadow = @"kinds = { stone = {}, hen.behaviors = [{ type = 'wander' }] }
                agents = [{ kind = 'stone', position = [0, 0] }, { kind = 'hen', position = [40, 0] }]";
            using World byCall = World.FromText(Meadow), plain = World.FromText(Meadow);
            using World byText = World.FromText(Meadow + "\nfocus = { points = [[3, 4]], distance = 10, interval = 0.3 }");
            byCall.SetFocus(new[] { At(3, 4) }, 10, 0.3f);
            Equal(0, plain.Sleepers);
            foreach (World world in new[] { byCall, plain, byText }) world.Run(20);
            True(byCall.ComputeChecksum() == byText.ComputeChecksum() && byCall.ComputeChecksum() != plain.ComputeChecksum());
            Equal(1, plain.Sleepers);
            Refuses(ErrorCode.Invalid, "interval", () => plain.SetFocus(default, 10, 2));
        }

        public static void ObstaclesStopBodiesAndSight()
        {
            using World world = Room();
            ObstacleId wall = world.AddObstacle(Shape.Box(At(9, 0), At(11, 10)));
            world.MoveObstacle(wall, At(1, 0));
            Contact contact = world.Cast(At(2, 5), At(18, 5));
            Equal((true, wall, At(-1, 0)), (contact.IsHit, contact.Obstacle, contact.Normal));
            Near(At(10, 5), contact.Position, 0.01f);
            True(!world.HasLineOfSight(At(2, 5), At(18, 5)));
            world.SetObstacleBlocks(wall, Blocks.Movement);
            True(world.HasLineOfSight(At(2, 5), At(18, 5)));
            foreach (Shape shape in new[]
            {
                Shape.Ball(At(8, 5), 2), Shape.Polygon(At(6, 1), At(9, 5), At(6, 9)), Shape.Wall(At(6, 1), At(6, 9)),
                Shape.Plane(At(6, 0), At(-1, 0)),
            })
            {
                world.UpdateObstacle(wall, shape);
                Near(At(5, 5), world.Cast(At(2, 5), At(18, 5), radius: 1).Position, 0.01f);
            }
            world.RemoveObstacle(wall);
            True(!world.Cast(At(2, 5), At(18, 5)).IsHit);
        }

        public static void AnAgentCrossesALink()
        {
            using World world = Room();
            Agent walker = world.SpawnWith(new Navigate(), At(2, 2));
            world.AddObstacle(Shape.Box(At(9, 0), At(11, 10)));
            walker.SetGoal(At(18, 2));
            Equal(walker.Id, world.Await(AgentEventType.Unreachable).Agent);
            LinkId link = world.AddLink(new LinkOptions { From = At(7, 8), To = At(14, 8), IsOneWay = true, Crossing = Crossing.Manual });
            Equal(link, (LinkId)world.Await(AgentEventType.Link).Detail);
            True(!world.FindRoute(walker.Kind, At(18, 2), At(2, 2)).ReachesGoal);
            walker.FinishLink();
            world.RemoveLink(link);
            Refuses(ErrorCode.Stale, "link", () => world.RemoveLink(link));
            world.Run(3);
            Route route = walker.GetRoute();
            True(route.Points.Count == 2 && route.ReachesGoal && route.Length is > 6 and < 8);
            True(world.GetMeshShapes(walker.Kind).Count >= 8);
            True(!walker.IsUrgent && world.WaitingRoutes == 0);
            walker.SetUrgent(true);
            True(walker.IsUrgent);
            world.Await(AgentEventType.Arrived);
            Equal(AgentStatus.Arrived, world.ReadAgents()[0].Status);
        }

        public static void ALargeMeshHasTiles()
        {
            using World world = new World();
            for (int x = 0; x < 1000; x += 5) world.AddObstacle(Shape.Ball(At(x, 0), 1));
            Agent walker = world.SpawnWith(new Navigate(), At(0, 5));
            walker.SetGoal(At(0, -5));
            world.Await(AgentEventType.Departed);
            Equal(DebugRole.MeshTile, world.GetMeshTileShapes(walker.Kind)[0].Role);
        }

        public static void OnlyAnOpenWorldShiftsItsOrigin()
        {
            using World open = new World(), room = Room();
            Agent far = open.Spawn(open.DefineKind(new Kind("hen")), At(4100, 7));
            open.ShiftOrigin(At(4096, 0));
            Equal(At(4, 7), far.Position);
            Refuses(ErrorCode.Invalid, "open edges", () => room.ShiftOrigin(At(1, 0)));
        }

        public static void AnAreaCanBeClosedToAKind()
        {
            using World world = Room();
            KindId hen = world.DefineKind(new Kind("hen")), frog = world.DefineKind(new Kind("frog"));
            AreaId pond = world.AddArea(Shape.Ball(At(10, 5), 6), 2, new KindCost(hen, float.PositiveInfinity));
            True(!world.FindRoute(hen, At(2, 2), At(18, 2)).ReachesGoal && world.FindRoute(frog, At(2, 2), At(18, 2)).ReachesGoal);
            DebugShape shape = world.GetLevelShapes().Single();
            Equal((Figure.Ball, DebugRole.Area, At(10, 5), 6f), (shape.Figure, shape.Role, shape.First, shape.Radius));
            world.RemoveArea(pond);
            Equal(16, world.FindRoute(hen, At(2, 2), At(18, 2)).Length);
        }

        public static void AGroupTakesItsFormation()
        {
            using World world = Room();
            world.SetPlanningBudget(500);
            AgentId[] pair = { world.SpawnWith(new Navigate(), At(18, 2)), world.SpawnWith(new Navigate(), At(17, 6)) };
            var order = new OrderOptions { Goal = At(5, 5), Facing = At(-1, 0), Formation = Formation.Line, Spacing = 4 };
            world.Order(pair, order);
            world.Await(AgentEventType.Formed);
            Near(At(5, 3), world[pair[0]].Position, 0.3f);
            world.Order(pair, order, new[] { At(0, 1), At(0, -1) });
            world.Run(150);
            Near(At(5, 9), world[pair[1]].Position, 0.3f);
        }

        public static void AGuardHearsAndSees()
        {
            foreach (WorldSpace space in Spaces)
            {
                using World world = Room(space);
                Agent thief = world.Spawn(world.DefineKind(new Kind("thief")), At(15, 5, 5));
                thief.SetName("zoë");
                var watcher = new Kind("guard") { View = new View { Range = 6 }, Watch = new Watch { For = { ["zoë"] = 1 } } };
                Agent guard = world.Spawn(world.DefineKind(watcher), At(2, 5, 5));
                True(thief.Name == "zoë" && guard.Name.Length == 0 && world.FindAgent("zoë") == thief && world.FindAgent("bo") == null);
                world.MakeNoise(At(4, 5, 5), 5);
                Equal(4, world.Await(AgentEventType.Heard).Position.X);
                True(!guard.CanSee(thief));
                thief.Teleport(At(6, 5, 5));
                Equal(thief.Id, world.Await(AgentEventType.Noticed).Other);
                True(guard.Perception is { Awareness: Awareness.Alert, InSight: true, IsAfraid: false } && guard.CanSee(thief));
                Equal(thief.Id, guard.GetSeen().Single());
                True(guard.GetShapes()[0] is { Role: DebugRole.View, Behavior: "watch" });
            }
        }

        public static void AnAgentCanBeEdited()
        {
            foreach (WorldSpace space in Spaces)
            {
                using World world = Room(space);
                KindId first = world.DefineKind(new Kind("first")), second = world.DefineKind(new Kind("second") { MaxSpeed = 1 });
                Agent agent = world.Spawn(first, At(6, 5, 5)), other = world.Spawn(first, At(1, 1, 1));
                agent.SetKind(second);
                agent.SetTag(ulong.MaxValue);
                agent.SetHeading(At(0, 1));
                world[agent.Id].SetGoal(other);
                Equal((second, ulong.MaxValue, At(0, 1), other.Id), (agent.Kind, agent.Tag, agent.Heading, agent.Goal.Agent));
                agent.SetGoal(Target.Nearest(second));
                Equal(second, agent.Goal.Kind);
                agent.Drive(At(1, 0));
                world.Step(1);
                True(agent.State.IsDriven && agent.Position.X == 7);
                agent.Release();
                True(!agent.State.IsDriven);
                agent.Remove();
                True(!agent.Exists && other.Exists);
                Refuses(ErrorCode.Stale, "removed", () => agent.Teleport(At(2, 2)));
            }
        }

        public static void AnAgentCanHaveItsOwnSpeed()
        {
            using World world = Room();
            Agent agent = world.SpawnWith(new Seek { Target = At(19, 5) }, At(1, 5));
            agent.SetMaxSpeed(0.5f);
            world.Run(30);
            Near(At(0.5f, 0), agent.Velocity, 0.01f);
            agent.ResetMaxSpeed();
            world.Run(30);
            Near(At(2, 0), agent.Velocity, 0.01f);
        }

        public static void SnapshotsAndSavesRollBack()
        {
            foreach (WorldSpace space in Spaces)
            {
                using World world = Room(space);
                world.SpawnWith(new Wander(), At(5, 5, 5));
                using Snapshot snapshot = world.TakeSnapshot();
                (byte[] saved, ulong before) = (world.Save(), world.ComputeChecksum());
                world.Run(5);
                True(world.ComputeChecksum() != before && world.Info.Ticks == 5);
                world.Restore(snapshot);
                Equal(before, world.ComputeChecksum());
                world.SetSeed(8);
                Equal(8ul, world.Info.Seed);
                Refuses(ErrorCode.BadSave, "cut short", () => world.Load(saved.AsSpan(0, saved.Length - 1)));
                world.Load(saved);
                Equal((before, space, 1), (world.ComputeChecksum(), world.Info.Space, world.Info.AgentCount));
            }
        }

        public static void APhysicsEngineCanMoveTheBodies()
        {
            using var world = new World(new WorldOptions { Space = WorldSpace.ThreeD });
            Vec3[] floor = { At(0, 0, 0), At(0, 0, 9), At(9, 0, 9), At(9, 0, 0) };
            int[] triangles = { 0, 1, 2, 0, 2, 3 };
            world.SetGround(floor, triangles, new GroundOptions { Radius = 0.5f });
            Near(At(4, 0, 4), world.NearestGround(At(4, 3, 4)), 0.01f);
            Agent agent = world.SpawnWith(new Seek { Target = At(9, 0, 2) }, At(2, 0, 2));
            world.Plan(0.1f);
            True(agent.Force.X > 1 && agent.Position.X == 2 && agent.Explain().Single() is { Behavior: "seek", HasOpinion: true });
            agent.SetVelocity(At(2, 0));
            world.Advance(0.5f);
            Near(At(3, 0, 2), agent.Position, 0.01f);
            world.WriteAgents(new[] { new AgentMotion(agent, At(5, 0, 2), At(0, 0, 1)) });
            Equal((5f, At(0, 0, 1)), (agent.Position.X, agent.Velocity));
        }

        public static void CrowdsAreSpawnedReadAndFoundInBulk()
        {
            using World world = Room();
            KindId none = world.DefineKind(new Kind("none")), many = world.DefineKind(new Kind("many"));
            var ids = new AgentId[300];
            world.Spawn(new SpawnOptions { Kind = many, Placing = Placing.Within, Position = At(1, 1), Corner = At(9, 9) }, 300, ids);
            AgentMotion[] motions = world.ReadAgents().ToArray();
            True(motions.Select(motion => motion.Agent).ToHashSet().SetEquals(ids) && motions.Length == 300);
            True(motions.All(motion => motion.Kind == many && motion.Position == world[motion.Agent].Position));
            AgentPose pose = world.ReadPoses()[7];
            Equal((motions[7].Agent.Index(), motions[7].Position), (pose.Index, pose.Position));
            var few = new AgentMotion[3];
            Equal((300, 300), (world.ReadAgents(few.AsSpan(0, 2)), world.ReadAgents(default)));
            True(few[1].Agent != AgentId.None && few[2].Agent == AgentId.None);
            Equal(299, world.FindAgents(new AgentQuery { Except = ids[0] }).Count);
            Equal(world[ids[7]], world.FindNearest(new AgentQuery { Center = world[ids[7]].Position }));
            Equal(null, world.FindNearest(new AgentQuery { Kind = none }));
        }

        public static void ZeroIsNotTakenForUnset()
        {
            foreach (WorldSpace space in Spaces)
            {
                using World world = Room(space);
                KindId kind = world.DefineKind(new Kind("moth") { Behaviors = { new Wander() } });
                Agent still = world.Spawn(new SpawnOptions { Kind = kind, Position = At(2, 2, 2), MaxSpeed = 0 });
                world.Spawn(new SpawnOptions { Kind = kind, Position = At(4, 4, 2), MaxSpeed = 0 });
                world.Run(10);
                Equal((2f, 2f), (still.Position.X, still.Position.Y));
                Equal(2, world.FindAgents(new AgentQuery { Center = still.Position }).Count);
                Equal(1, world.FindAgents(new AgentQuery { Center = still.Position, Radius = 0 }).Count);
                Equal(1, world.FindAgents(new AgentQuery { Center = still.Position, Heading = At(1, 0), Angle = 0 }).Count);
            }
            using var open = new World(new WorldOptions { Space = WorldSpace.ThreeD });
            Vec3[] ramp = { At(0, 0, 0), At(0, 0, 9), At(9, 1, 9), At(9, 1, 0) };
            int[] triangles = { 0, 1, 2, 0, 2, 3 };
            var level = new GroundOptions { Radius = 0.5f, Slope = 0 };
            Refuses(ErrorCode.Invalid, "no place", () => open.SetGround(ramp, triangles, level));
        }

        public static void AnOpenWorldHasNoSize() =>
            Refuses(ErrorCode.Invalid, "open world", () => new World(new WorldOptions { Size = At(9, 9) }).Dispose());

        public static void AgentsTakeTurnsOnTiles()
        {
            using World world = Room(WorldSpace.Tiles);
            Agent agent = world.SpawnWith(new Chase(), At(0, 0));
            world.SetTile(1, 0, cost: 0, isOpaque: true);
            agent.SetGoal(At(2, 0));
            Equal((At(0, 1), 4f), (agent.GetNextTile(), world.FindRoute(agent.Kind, At(0, 0), At(2, 0)).Length));
            world.Await(AgentEventType.Arrived);
            True(world.GetTile(2, 0).Agent == agent.Id && world.GetTile(1, 0) is { Cost: 0, IsOpaque: true });
            Equal(9, world.GetFieldOfView(10, 5, 1).Count);
            agent.Teleport(At(0, 0));
            Equal((1, 4), (agent.GetReachable(1)[1].Points, agent.GetRouteWithin(At(0, 3), 3).Count));
            True(world.PrepareTileRoutes());
            world.SetToll(At(0, 0), At(0, 1), null);
            True(world.GetToll(At(0, 0), At(0, 1)) is null && world.GetToll(At(0, 1), At(0, 0)) == 0);
            True(!world.PrepareTileRoutes());
            Equal((1, At(3, 2)), (agent.GetReachable(9).Count, world.GetTileAt(world.GetTileCenter(3, 2))));
            Refuses(ErrorCode.Unsupported, "2D and 3D", () => world.Plan(1));
        }

        public static void ASceneLoadsFromText()
        {
            using var world = World.FromText("tick_rate = 5\nworld.layout = ['.A#']\nkinds.a = {}\nagents = [{ kind = 'a', position = 'A' }]");
            world.StepScene();
            Equal((1, 1L, 5.0, ""), (world.Info.AgentCount, world.Info.Ticks, world.Info.TickRate, world.Warnings));
            True(World.SimulationVersion > 0);
            Refuses(ErrorCode.BadScene, "yard.toml:1", () => World.FromText("seed = -1", "yard.toml"));
            Refuses(ErrorCode.BadScene, "missing-ü.toml", () => World.FromFile("missing-ü.toml"));
        }
    }
}
