using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A route, without its points. It has none if there is no route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct RouteSummary
    {
        internal int StructSize;
        internal float Length;
        internal int ReachesGoal;
    }

    /// <summary>A place that routes prefer or shun, without its points.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct AreaDef
    {
        internal int StructSize;
        internal ShapeType Shape;
        internal float Radius;
        internal float Cost;
    }

    /// <summary>An obstacle, without its points.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct ObstacleDef
    {
        internal int StructSize;
        internal ShapeType Shape;
        internal float Radius;
        internal Blocks Blocks;
        internal Vec3 Velocity;
    }

    /// <summary>The form of a shape.</summary>
    internal enum ShapeType
    {
        /// <summary>A circle or sphere: its center.</summary>
        Ball = 0,
        /// <summary>Its least and its greatest corner.</summary>
        Box = 1,
        /// <summary>In 2D: three or more corners.</summary>
        Polygon = 2,
        /// <summary>In 2D: two or more points of a line with no thickness.</summary>
        Wall = 3,
        /// <summary>A point on it, and the direction of its free side.</summary>
        Plane = 4,
    }

    /// <summary>A behavior's name, held in place and closed by a zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct BehaviorName
    {
        private fixed byte bytes[24];

        public override string ToString()
        {
            fixed (byte* text = bytes) return Interop.Text(text);
        }
    }
}
