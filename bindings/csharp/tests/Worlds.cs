#nullable enable
using System;

namespace Dunlin.Tests
{
    /// <summary>What the tests of the wrapper share.</summary>
    internal static class Worlds
    {
        internal static readonly WorldSpace[] Spaces = { WorldSpace.TwoD, WorldSpace.ThreeD, WorldSpace.Tiles };

        internal static World Room(WorldSpace space = WorldSpace.TwoD)
        {
            var world = new World(new WorldOptions { Space = space, Edges = Edges.Walls, Size = At(20, 10, 10), Seed = 7 });
            world.SetThreads(1);
            return world;
        }

        internal static Vec3 At(float x, float y, float z = 0) => new Vec3(x, y, z);

        internal static Agent SpawnWith(this World world, Behavior behavior, Vec3 position) =>
            world.Spawn(world.DefineKind(new Kind("subject") { Behaviors = { behavior } }), position);

        internal static void Run(this World world, int steps)
        {
            for (int step = 0; step < steps; step++) world.Step(0.1f);
        }

        internal static AgentEvent Await(this World world, AgentEventType type)
        {
            for (int step = 0; step < 300; step++)
            {
                world.Step(0.1f);
                foreach (AgentEvent happened in world.ReadEvents())
                {
                    if (happened.Type == type) return happened;
                }
            }
            throw new InvalidOperationException($"{type} never came");
        }
    }
}
