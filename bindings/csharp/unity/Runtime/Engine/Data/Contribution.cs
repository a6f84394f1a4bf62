using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>What one behavior did in the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Contribution
    {
        private readonly BehaviorName behavior;
        /// <summary>Its name in scene files. Reading it makes a string.</summary>
        public string Behavior => behavior.ToString();

        private readonly int hasOpinion;
        /// <summary>Whether it asked for anything.</summary>
        public bool HasOpinion => hasOpinion != 0;

        /// <summary>The change of velocity that it asked for.</summary>
        public Vec3 Change { get; }

        /// <summary>Its part of the steering force.</summary>
        public Vec3 Force { get; }
    }
}
