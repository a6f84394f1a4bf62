using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A shape to test against bodies, for <see cref="World.Probe"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Probe
    {
        private AgentId by;
        private ProbeShape shape;
        private Vec3 position;
        private Vec3 vector;
        private float radius;
        private float angle;
        private int maxHits;
        private Whom among;
        private readonly int reserved;

        /// <summary>A line.</summary>
        public static Probe Ray(Vec3 from, Vec3 to) => Sweep(from, to, 0);

        /// <summary>A ball that moves along a line.</summary>
        public static Probe Sweep(Vec3 from, Vec3 to, float radius) =>
            new Probe { shape = ProbeShape.Sweep, position = from, vector = to, radius = radius };

        /// <summary>A circle or a sphere.</summary>
        public static Probe Ball(Vec3 center, float radius) =>
            new Probe { shape = ProbeShape.Ball, position = center, radius = radius };

        /// <summary>A box of this whole size, turned as <see cref="Shape.TurnedBox"/> is.</summary>
        public static Probe TurnedBox(Vec3 center, Vec3 size, float angle) =>
            new Probe { shape = ProbeShape.TurnedBox, position = center, vector = size, angle = angle };

        /// <summary>A cone whose whole opening is <paramref name="angle"/>.</summary>
        public static Probe Cone(Vec3 apex, Vec3 heading, float range, float angle) =>
            new Probe { shape = ProbeShape.Cone, position = apex, vector = heading, radius = range, angle = angle };

        /// <summary>The same, hitting only these agents.</summary>
        public readonly Probe Among(Whom whom)
        {
            Probe probe = this;
            probe.among = whom;
            return probe;
        }

        /// <summary>The same, made by an agent: it is never hit, and enemies and friends are its own.</summary>
        public readonly Probe By(AgentId agent)
        {
            Probe probe = this;
            probe.by = agent;
            return probe;
        }

        /// <summary>The same, with only so many of the nearest hits. 0 is the shape's default.</summary>
        public readonly Probe WithMaxHits(int hits)
        {
            Probe probe = this;
            probe.maxHits = Interop.Unsigned(hits, nameof(hits));
            return probe;
        }
    }
}
