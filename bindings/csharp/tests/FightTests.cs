#nullable enable
using System;
using System.Linq;
using static Dunlin.Tests.Assert;
using static Dunlin.Tests.Worlds;

namespace Dunlin.Tests
{
    /// <summary>Teams, orders, blows, hits and fog.</summary>
    internal static class FightTests
    {
        public static void GoalsAndQueriesChooseByTeam()
        {
            foreach (WorldSpace space in Spaces)
            {
                using World world = Room(space);
                KindId stone = world.DefineKind(new Kind("stone"));
                Behavior follow = space == WorldSpace.Tiles ? new Chase() : new Arrive();
                KindId hound = world.DefineKind(new Kind("hound") { Behaviors = { follow } });
                Agent friend = world.Enlist(stone, 1, At(6, 5, 5)), enemy = world.Spawn(stone, At(16, 5, 5));
                Agent hunter = world.Spawn(new SpawnOptions { Kind = hound, Position = At(9, 5, 5), Team = 1, Holds = true, Goal = Target.Enemy });
                enemy.SetTeam(255);
                world.Run(3);
                Equal((255, true, TargetType.Enemy, 9f), (enemy.Team, hunter.State.Holds, hunter.Goal.Type, hunter.Position.X));
                hunter.SetHold(false);
                world.Run(30);
                True(hunter.Position.X > 13);
                hunter.SetGoalAmong(Whom.Friends.Of(stone));
                world.Run(40);
                True(hunter.Position.X < 9);
                Equal(enemy.Id, world.FindAgents(new AgentQuery { Among = Whom.EnemiesOf(1) }).Single());
                Equal(friend.Id, world.FindAgents(new AgentQuery { Among = Whom.Team(1).Of(stone) }).Single());
                Equal(2, world.FindAgents(new AgentQuery { Among = Whom.Team(1).Of(stone).Of(hound) }).Count);
                Throws<InvalidOperationException>(() => _ = Enumerable.Repeat(stone, 9).Aggregate(Whom.Anybody, (whom, kind) => whom.Of(kind)));
            }
        }

        public static void AnArcherStopsInRangeAndFacesAsTold()
        {
            using World world = Room();
            KindId kind = world.DefineKind(new Kind("archer") { MaxSpeed = 4, Behaviors = { new Navigate { Target = Aim.Enemy } } });
            Agent archer = world.Enlist(kind, 1, At(2, 5));
            world.Enlist(world.DefineKind(new Kind("stone")), 2, At(18, 5));
            archer.SetRange(2, 6);
            archer.SetFacing(At(0, 3));
            world.Run(10);
            Near(At(4, 0), archer.DesiredVelocity, 0.2f);
            world.Run(60);
            Near(At(12.5f, 5), archer.Position, 1.6f);
            Near(At(0, 1), archer.Heading, 0.05f);
            True(archer.State.Range == (2, 6) && archer.State.Facing == At(0, 1));
            archer.ResetRange();
            True(archer.State.Range == null);
        }

        public static void AScoutPassesItsWaypointsAndAGate()
        {
            using var world = World.FromText(@"
                world = { size = [20, 10], edges = 'walls' }
                kinds = { stone = {}, scout = { touch = 'enemy', behaviors = [{ type = 'navigate' }] } }
                agents = [{ kind = 'scout', name = 'Ada', team = 'red', position = [2, 5] },
                          { kind = 'stone', name = 'Bo', team = 'blue', position = [12, 8] }]
                obstacles = [{ shape = 'box', name = 'gate', min = [9, 0], max = [10, 10] },
                             { shape = 'box', name = 'keep', min = [15, 3], max = [18, 7] }]");
            Agent ada = world.FindAgent("Ada")!.Value;
            world.SetObstacleOpenTo(world.FindObstacle("gate"), new[] { Whom.Team(world.FindTeam("red")) });
            ada.SetWaypoints(new[] { At(4, 8), At(12, 8) });
            ada.AddWaypoint(At(12, 5));
            Equal(0ul, world.Await(AgentEventType.Waypoint).Detail);
            True(ada.GetWaypoints().SequenceEqual(new[] { At(12, 8), At(12, 5) }));
            Equal(world.FindAgent("Bo")!.Value.Id, world.Await(AgentEventType.Touched).Other);
            ada.SetGoal(Target.EdgeOf(world.FindObstacle("keep")));
            Equal(world.FindObstacle("keep"), ada.Goal.Obstacle);
            world.Await(AgentEventType.Arrived);
            Near(At(14.5f, 7), ada.Position, 1.2f);
        }

        public static void ABlastStrikesOnceHoweverManyItStrikes()
        {
            using var world = new World();
            KindId kind = world.DefineKind(new Kind("stone") { Response = 0.25f });
            Agent friend = world.Enlist(kind, 1, At(-1, 0)), first = world.Enlist(kind, 2, At(1, 0));
            using Snapshot few = world.TakeSnapshot();
            var thrown = Enumerable.Range(0, 2).Select(nth => nth * 200).Select(more =>
            {
                world.Restore(few);
                world.Spawn(new SpawnOptions { Kind = kind, Position = At(0, -1), Team = 2 }, more);
                Equal(more + 1, world.Blast(At(0, 0), 3, 10, Whom.EnemiesOf(1)).Length);
                friend.Impulse(At(0, 12));
                world.Run(30);
                Near(At(-1, 3), friend.Position, 0.7f);
                return first.Position.X;
            }).ToArray();
            True(thrown[0] > 2 && thrown[0] == thrown[1]);
        }

        public static void ProbesHitBodiesAndLeaveNoGarbage()
        {
            using var world = new World();
            KindId kind = world.DefineKind(new Kind("ogre") { Radius = 1 });
            Agent gunner = world.Enlist(kind, 1, At(0, 0)), friend = world.Enlist(kind, 1, At(4, 0)), enemy = world.Enlist(kind, 2, At(12, 0));
            ObstacleId pillar = world.AddObstacle(Shape.Ball(At(8, 0), 1));
            Probe[] probes =
            {
                Probe.Sweep(At(0, 0), At(20, 0), 0.5f).By(gunner),
                Probe.Ray(At(0, 0), At(20, 0)).By(gunner).Among(Whom.Enemies).WithMaxHits(2),
                Probe.Ball(At(12, 2), 1.5f),
                Probe.TurnedBox(At(2, 0), At(3, 1), 90),
                Probe.Cone(At(2, 0), At(1, 0), 2, 30),
            };
            Hit[] hits = world.Probe(probes).ToArray();
            True(hits.Select(hit => (hit.Probe, hit.Agent, hit.IsBehindWall)).SequenceEqual(new[]
            {
                (0, friend.Id, false), (1, AgentId.None, false), (1, enemy.Id, true), (2, enemy.Id, false), (4, friend.Id, false),
            }));
            Equal(pillar, hits[1].Obstacle);
            Near(At(hits[0].Distance, 0), hits[0].Position, 0.01f);
            Near(At(-1, 0), hits[0].Normal, 0.01f);
            NoGarbage(() => world.Probe(probes));
            Equal(0, world.Probe(default).Length);
        }

        public static void AWallHidesFromFogAndGivesCover()
        {
            using World world = Room();
            KindId kind = world.DefineKind(new Kind("scout") { View = new View { Range = 12 } });
            world.AddObstacle(Shape.Box(At(9, 3), At(10, 7)));
            world.Enlist(kind, 1, At(5, 5));
            using Fog fog = world.CreateFog(At(0, 0), At(20, 10), 1);
            var cells = new byte[fog.Columns * fog.Rows];
            NoGarbage(() =>
            {
                world.Reveal(1, fog);
                fog.Read(cells);
            });
            Equal((20, 1, 0), (fog.Columns, cells[5 * 20 + 7], cells[5 * 20 + 12]));
            True(fog.IsVisible(At(7, 5)) && !fog.IsVisible(At(12, 5)));
            Throws<ArgumentException>(() => fog.Read(new byte[3]));
            True(!world.HasLineOfSight(At(5, 5), world.FindCover(kind, At(8, 1), At(5, 5), 10)!.Value));
            True(world.FindCover(kind, At(2, 2), At(5, 5), 1) == null);
        }

        public static void AGateOnTilesStopsOnlyEnemies()
        {
            using World world = Room(WorldSpace.Tiles);
            KindId kind = world.DefineKind(new Kind("stone"));
            world.SetTileOpenTo(9, 5, new[] { Whom.Team(1) });
            Equal(At(9, 5), world.GetTileGates()[0]);
            Agent friend = world.Enlist(kind, 1, At(9, 3)), enemy = world.Enlist(kind, 2, At(6, 5));
            enemy.Impulse(At(5, 0));
            friend.Impulse(At(0, 5));
            Equal((At(8, 5), At(9, 8)), (enemy.Position, friend.Position));
        }

        private static Agent Enlist(this World world, KindId kind, byte team, Vec3 position) =>
            world.Spawn(new SpawnOptions { Kind = kind, Team = team, Position = position });
    }
}
