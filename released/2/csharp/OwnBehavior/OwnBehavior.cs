using Dunlin;

// Runs east for a second, then rests for one.
static void Dash(Batch batch)
{
    for (int nth = 0; nth < batch.Count; nth++)
    {
        ref float clock = ref batch.GetState(nth)[0];
        clock = (clock + batch.Dt) % 2;
        batch.MatchVelocity(nth, new Vec3(clock < 1 ? batch[nth].MaxSpeed : 0, 0));
    }
}

using var world = new World();
world.DefineBehavior(new CustomBehavior("dash", Dash) { StateLength = 1 });
KindId kind = world.DefineKind(new Kind("hare") { Behaviors = { new Custom("dash") { Weight = 2 }, new Wander() } });
Agent hare = world.Spawn(kind, new Vec3(0, 0));
world.Step(0.1f);
return hare.Velocity.X > 0 ? 0 : 1;
