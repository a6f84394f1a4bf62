#nullable enable
using System;
using System.Globalization;
using System.Linq;
using static Dunlin.Tests.Assert;
using static Dunlin.Tests.Worlds;

namespace Dunlin.Tests
{
    /// <summary>The typed kinds and behaviors, as the real library reads them.</summary>
    internal static class KindTests
    {
        public static void EveryBehaviorAndSettingIsAccepted()
        {
            foreach (WorldSpace space in Spaces)
            {
                using World world = Room(space);
                Kind kind = Everything(space);
                world.DefineKinds(kind, new Kind("prey"), new Kind("wolf"));
                Agent agent = world.Spawn(world.GetKind("all"), At(5, 5, 5));
                world.Run(2);
                if (space != WorldSpace.Tiles) Equal(kind.Behaviors.Count, agent.Explain().Count(one => one.Behavior != "avoid"));
            }
        }

        public static void AFlyerKeepsToItsBand()
        {
            using World world = Room(WorldSpace.ThreeD);
            KindId moth = world.DefineKind(new Kind("moth") { Flies = true, Altitude = (2, 4), Behaviors = { new Seek { Target = At(5, 9, 5) } } });
            Agent agent = world.Spawn(moth, At(5, 3, 5));
            world.Run(120);
            Equal(4.0, Math.Round(agent.Position.Y, 2));
        }

        public static void ACarBacksUpToWhatIsBehindIt()
        {
            using World world = Room();
            KindId van = world.DefineKind(new Kind("van") { TurnRadius = 30, ReverseSpeed = 2, Behaviors = { new Navigate { Target = At(3, 5) } } });
            Agent agent = world.Spawn(van, At(6, 5));
            world.Run(240);
            Equal((3.0, 1.0), (Math.Round(agent.Position.X), Math.Round(agent.Heading.X)));
        }

        public static void ATypedKindMovesAsItsTextDoes()
        {
            using World typed = Room(), text = Room();
            typed.DefineKind(new Kind("bird")
            {
                MaxSpeed = 3.3f,
                View = new View { Angle = 270 },
                Behaviors = { new Separation { Weight = 1.7f }, new Seek { Target = At(0.1f, 9), Priority = -1 } },
            });
            text.DefineKinds("[kinds.bird]\nmax_speed = 3.3\nview.angle = 270\n"
                + "behaviors = [{ type = 'separation', weight = 1.7 }, { type = 'seek', target = [0.1, 9], priority = -1 }]");
            foreach (World world in new[] { typed, text })
            {
                world.Spawn(new SpawnOptions { Placing = Placing.Anywhere }, 20);
                world.Run(20);
            }
            Equal(text.ComputeChecksum(), typed.ComputeChecksum());
        }

        public static void FloatsKeepTheirBitsInAnyCulture()
        {
            CultureInfo before = CultureInfo.CurrentCulture, odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (odd.NumberFormat.NumberDecimalSeparator, odd.NumberFormat.NegativeSign) = (",", "−");
            CultureInfo.CurrentCulture = odd;
            try
            {
                using World world = Room();
                var random = new Random(1);
                for (int nth = 0; nth < 200; nth++)
                {
                    float speed = (float)Math.Pow(10, random.NextDouble() * 10 - 6);
                    KindId kind = world.DefineKind(new Kind("a") { MaxSpeed = speed, Avoid = new Avoidance { Priority = -1 } });
                    Equal(speed, world.GetKindInfo(kind).MaxSpeed);
                }
            }
            finally
            {
                CultureInfo.CurrentCulture = before;
            }
        }

        public static void AnyNameSurvives()
        {
            using World world = Room();
            foreach (string name in new[] { "a.b = 'c'", "\"quoted\" \\ back", "tab\there", "鳥🐦", new string('x', 200) })
            {
                KindId kind = world.DefineKind(new Kind(name) { Color = "red", Behaviors = { new Cohesion { Of = { name } } } });
                Equal((name, 0xffff0000), (world.GetKindName(kind), world.GetKindInfo(kind).Color));
            }
        }

        private static Kind Everything(WorldSpace space)
        {
            var kind = new Kind("all")
            {
                MaxSpeed = 2,
                Color = "tomato",
                View = new View { Range = 8, Angle = 270, Occlusion = true },
                Watch = new Watch { For = { ["prey"] = 2 }, Fear = { ["wolf"] = 1 }, Allies = { "all" }, Memory = 3, Delay = 1 },
                Behaviors =
                {
                    new Separation { Of = { "all", "prey" }, Radius = 2, Weight = 2, Priority = 1 },
                    new Alignment { When = { Awareness.Idle, Awareness.Alert, Awareness.Searching } },
                    new Cohesion(),
                    new FollowPath { Points = { At(1, 1, 1), At(5, 1, 1) }, Mode = PathMode.Once },
                    new FollowPath { Points = { At(1, 1, 1), At(5, 1, 1) }, Mode = PathMode.Loop },
                    new FollowPath { Points = { At(1, 1, 1), At(5, 1, 1) }, Mode = PathMode.PingPong },
                    new FollowPath { Points = { At(1, 1, 1), At(5, 1, 1) }, Mode = PathMode.Network, Roads = { (0, 1) } },
                },
            };
            (kind.Watch.Near, kind.Watch.Hearing, kind.Watch.Muffling, kind.Watch.Call) = (1, 2, 0.25f, 4);
            if (space == WorldSpace.Tiles)
            {
                kind.Behaviors.Add(new Chase { Target = At(3, 3), Style = TileStyle.Basic, Radius = 9 });
                kind.Behaviors.Add(new Chase { Target = Aim.Noticed, Style = TileStyle.Line });
                kind.Behaviors.Add(new Evade { Target = "wolf", Style = TileStyle.Path, Radius = 4 });
                kind.Behaviors.Add(new Chase { Target = Aim.Friend, Range = 4, MinRange = 2 });
                kind.Behaviors.Add(new Wander());
                return kind;
            }
            (kind.Radius, kind.Mass, kind.MinSpeed, kind.MaxForce) = (0.4f, 2, 0.1f, 9);
            (kind.Response, kind.Drag, kind.TurnRate) = (0.3f, 0.1f, 200);
            kind.Avoid = new Avoidance { Range = 5, Neighbors = 4, Horizon = 1, Headway = 0.5f, Priority = 2, Squeeze = true, Of = { "prey" } };
            (kind.Avoid.Push, kind.Avoid.SolidWhenDriven) = (true, true);
            kind.Touch.Add("enemy");
            var field = new FollowField { Min = At(0, 0), Max = At(9, 9, 9), Counts = { 2, 2 } };
            field.Vectors.AddRange(Enumerable.Repeat(At(1, 0), space == WorldSpace.ThreeD ? 8 : 4));
            if (space == WorldSpace.ThreeD)
            {
                (kind.PitchLimit, kind.Bank) = (30, 20);
                field.Counts.Add(2);
            }
            else
            {
                kind.Behaviors.Add(new Navigate { Target = At(9, 9), Distance = 1, Range = 5, MinRange = 2 });
                kind.Behaviors.Add(new Escape { Target = Aim.Enemy, Radius = 9 });
            }
            kind.Behaviors.AddRange(new Behavior[]
            {
                field,
                new Seek { Target = Aim.Noticed, Speed = 1 },
                new Flee { Target = Aim.Feared, Radius = 5 },
                new Arrive { Target = At(1, 2, 3), Distance = 1 },
                new Pursue { Target = "prey", MaxLead = 2 },
                new Evade { Target = "wolf", Radius = 5 },
                new Intercept { Target = "prey" },
                new Wander { TurnRate = 90, Period = 1 },
                new AvoidObstacles { Margin = 0.2f, Range = 2 },
                new Contain { Min = At(1, 1, 1), Max = At(9, 9, 9) },
                new Contain { Center = At(5, 5, 5), Radius = 4 },
                new Hide { Target = "wolf", Radius = 9, Range = 9 },
                new FollowPath { Points = { At(1, 1, 1), At(5, 1, 1) }, Width = 1 },
                new FollowLeader { Target = "prey", Of = { "all" }, Distance = 2 },
                new OffsetPursuit { Target = "prey", Offset = At(-1, 1, 1) },
                new Interpose { Target = "prey", Threat = "wolf", Share = 0.3f },
                new QueueUp { Of = { "all" }, Gap = 0.5f },
                new Face(),
                new MatchVelocity { Velocity = At(1, 0) },
            });
            return kind;
        }
    }
}
