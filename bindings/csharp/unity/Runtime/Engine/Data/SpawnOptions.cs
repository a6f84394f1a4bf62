using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>How agents start. What is not set takes its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SpawnOptions
    {
        private readonly int structSize;

        /// <summary>Their kind.</summary>
        public KindId Kind { get; set; }

        /// <summary>Where they start.</summary>
        public Placing Placing { get; set; }

        /// <summary>A point, or the least corner of a box.</summary>
        public Vec3 Position { get; set; }

        /// <summary>The greatest corner of that box.</summary>
        public Vec3 Corner { get; set; }

        /// <summary>Not on tiles.</summary>
        public Vec3 Velocity { get; set; }

        /// <summary>The way that they face.</summary>
        public Vec3 Heading { get; set; }

        /// <summary>In place of a velocity: along <c>Heading</c>, or at random. Not on tiles.</summary>
        public float Speed { get; set; }

        private int hasMaxSpeed;

        private float maxSpeed;
        /// <summary>Their own top speed. 0 makes them immovable.</summary>
        public float? MaxSpeed
        {
            readonly get => hasMaxSpeed != 0 ? maxSpeed : (float?)null;
            set => (hasMaxSpeed, maxSpeed) = (value.HasValue ? 1 : 0, value.GetValueOrDefault());
        }

        /// <summary>For behaviors that name no target.</summary>
        public Target Goal { get; set; }

        /// <summary>A number for the game's own use.</summary>
        public ulong Tag { get; set; }

        private int team;
        /// <summary>Their team, or 0 for none.</summary>
        public byte Team
        {
            readonly get => (byte)team;
            set => team = value;
        }

        private int holds;
        /// <summary>Whether they hold their positions.</summary>
        public bool Holds
        {
            readonly get => holds != 0;
            set => holds = value ? 1 : 0;
        }
    }
}
