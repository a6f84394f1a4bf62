using System;
using Dunlin;

using var world = new World(new WorldOptions { Edges = Edges.Walls, Size = new Vec3(80, 60) });
world.AddObstacle(Shape.Box(new Vec3(20, 10), new Vec3(22, 50)));
KindId zombie = world.DefineKind(new Kind("zombie")
{
    MaxSpeed = 3,
    Avoid = new Avoidance(),
    Behaviors = { new Navigate() },
});
world.Spawn(new SpawnOptions { Kind = zombie, Placing = Placing.Anywhere, Goal = new Vec3(40, 30) }, 100);

int arrived = 0;
for (int frame = 0; frame < 600; frame++)
{
    world.Step(1f / 20);
    arrived = 0;
    foreach (AgentMotion motion in world.ReadAgents()) // Draw them from this.
    {
        if (motion.Status == AgentStatus.Arrived) arrived++;
    }
}
Console.WriteLine($"{arrived} of 100 have arrived");
return arrived > 90 ? 0 : 1;
