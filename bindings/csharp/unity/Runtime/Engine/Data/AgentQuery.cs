#nullable enable
using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>Which agents to look for. What is not set does not narrow the search.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AgentQuery
    {
        private readonly int structSize;

        /// <summary>Where to look from.</summary>
        public Vec3 Center { get; set; }

        private int hasRadius;

        private float radius;
        /// <summary>How far.</summary>
        public float? Radius
        {
            readonly get => hasRadius != 0 ? radius : (float?)null;
            set => (hasRadius, radius) = (value.HasValue ? 1 : 0, value.GetValueOrDefault());
        }

        /// <summary>The axis of a cone.</summary>
        public Vec3 Heading { get; set; }

        private int hasAngle;

        private float angle;
        /// <summary>The whole opening of that cone, in degrees.</summary>
        public float? Angle
        {
            readonly get => hasAngle != 0 ? angle : (float?)null;
            set => (hasAngle, angle) = (value.HasValue ? 1 : 0, value.GetValueOrDefault());
        }

        private int hasKind;

        private KindId kind;
        /// <summary>The only kind to find.</summary>
        public KindId? Kind
        {
            readonly get => hasKind != 0 ? kind : (KindId?)null;
            set => (hasKind, kind) = (value.HasValue ? 1 : 0, value.GetValueOrDefault());
        }

        /// <summary>One to leave out.</summary>
        public AgentId Except { get; set; }

        /// <summary>The only ones to find.</summary>
        public Whom Among { get; set; }

        private readonly int reserved;
    }
}
