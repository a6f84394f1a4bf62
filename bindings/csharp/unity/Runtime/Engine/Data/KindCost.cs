using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>What one kind pays for an area or a link.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct KindCost
    {
        /// <summary>The kind.</summary>
        public KindId Kind { get; }

        /// <summary>Infinity closes it to that kind.</summary>
        public float Cost { get; }

        /// <summary>Makes <paramref name="kind"/> pay <paramref name="cost"/> for each length.</summary>
        public KindCost(KindId kind, float cost)
        {
            Kind = kind;
            Cost = cost;
        }
    }
}
