// Times reading all agents back beside a step of FLOCK, on one thread.

using System;
using System.Diagnostics;
using Dunlin;

const int Ticks = 21;

foreach ((int agents, bool onlyPoses) in new[] { (10_000, true), (10_000, false), (100_000, true), (100_000, false) })
{
    float side = (float)Math.Sqrt(agents * Math.PI * 25 / 20);
    using var world = new World(new WorldOptions { Edges = Edges.Wrap, Size = new Vec3(side, side) });
    world.SetThreads(1);
    KindId bird = world.DefineKind(new Kind("bird")
    {
        MaxSpeed = 4,
        MaxForce = 8,
        View = new View { Range = 5 },
        Behaviors = { new Separation { Radius = 2 }, new Alignment(), new Cohesion() },
    });
    world.Spawn(new SpawnOptions { Kind = bird, Placing = Placing.Anywhere, Speed = 2 }, agents);

    double[] steps = new double[Ticks], reads = new double[Ticks];
    for (int tick = 0; tick < Ticks; tick++)
    {
        double began = Now();
        world.Step(1f / 60);
        double stepped = Now();
        int count = onlyPoses ? world.ReadPoses().Length : world.ReadAgents().Length;
        reads[tick] = (Now() - stepped) / count;
        steps[tick] = (stepped - began) / count;
    }
    double step = Median(steps), read = Median(reads);
    string what = onlyPoses ? "poses" : "motions";
    Console.WriteLine($"{agents} agents: step {step:F1} ns, {what} {read:F2} ns, {100 * read / step:F1}%");
}

static double Now() => Stopwatch.GetTimestamp() * (1e9 / Stopwatch.Frequency);

static double Median(double[] times)
{
    Array.Sort(times);
    return times[times.Length / 2];
}
