#nullable enable
using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>Which agents to look for. What is zero does not narrow the search.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AgentQuery
    {
        private readonly int size;

        /// <summary>Where to look from.</summary>
        public Vec3 Center { get; set; }

        /// <summary>How far.</summary>
        public float Radius { get; set; }

        /// <summary>The axis of a cone.</summary>
        public Vec3 Heading { get; set; }

        /// <summary>The whole opening of that cone, in degrees.</summary>
        public float Angle { get; set; }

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
    }
}
