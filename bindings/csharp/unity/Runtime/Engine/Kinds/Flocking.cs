#nullable enable

namespace Dunlin
{
    /// <summary>Moves away from neighbors that are too near. It also works on tiles.</summary>
    public sealed class Separation : NeighborBehavior
    {
        /// <summary>How near that is.</summary>
        public float? Radius { get; set; }

        private protected override string Type => "separation";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("radius", Radius);
        }
    }

    /// <summary>Moves the way its neighbors do. It also works on tiles.</summary>
    public sealed class Alignment : NeighborBehavior
    {
        private protected override string Type => "alignment";
    }

    /// <summary>Moves toward the middle of its neighbors. It also works on tiles.</summary>
    public sealed class Cohesion : NeighborBehavior
    {
        private protected override string Type => "cohesion";
    }

    /// <summary>Waits behind whoever is ahead. Scene files call it <c>queue</c>.</summary>
    public sealed class QueueUp : NeighborBehavior
    {
        /// <summary>The room that it leaves between bodies.</summary>
        public float? Gap { get; set; }

        private protected override string Type => "queue";

        private protected override void WriteOwn(TomlTable table)
        {
            base.WriteOwn(table);
            table.Add("gap", Gap);
        }
    }
}
