#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>
    /// A point or a direction, which converts to and from the <c>Vector3</c> of .NET and of Unity. In 2D, z is
    /// ignored. On tiles, x and y are a column and a line, and must be whole.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>Makes one of its coordinates.</summary>
        public Vec3(float x, float y, float z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>The first axis.</summary>
        public float X { get; }

        /// <summary>The second, which is up in 3D.</summary>
        public float Y { get; }

        /// <summary>The third.</summary>
        public float Z { get; }

        /// <summary>Copies the coordinates.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        /// <summary>Copies the coordinates.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 v) => new System.Numerics.Vector3(v.X, v.Y, v.Z);

#if UNITY_2021_3_OR_NEWER
        /// <summary>Copies the coordinates.</summary>
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);

        /// <summary>Copies the coordinates.</summary>
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif

        /// <summary>Whether the coordinates are exactly the same.</summary>
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);

        /// <summary>Whether any coordinate differs.</summary>
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
