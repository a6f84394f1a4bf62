#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    /// <summary>A grid of what a team sees, from <see cref="World.CreateFog"/>.</summary>
    public sealed unsafe class Fog : IDisposable
    {
        internal Fog(FogHandle handle)
        {
            Handle = handle;
            Check(dunlin_fog_size(handle, out int columns, out int rows));
            (Columns, Rows) = (columns, rows);
        }

        /// <summary>Its cells along x.</summary>
        public int Columns { get; }

        /// <summary>Its cells along y, or in 3D along z.</summary>
        public int Rows { get; }

        internal FogHandle Handle { get; }

        /// <summary>Whether the cell of a point was seen at the last <see cref="World.Reveal"/>.</summary>
        public bool IsVisible(Vec3 point)
        {
            int isVisible;
            lock (Handle) Check(dunlin_fog_is_visible(Handle, point, out isVisible));
            return isVisible != 0;
        }

        /// <summary>Writes a byte for each cell, row by row: 1 where it is seen, and else 0.</summary>
        public void Read(Span<byte> cells)
        {
            if (cells.Length < Columns * Rows) throw new ArgumentException("There is no room for every cell.", nameof(cells));
            int count;
            fixed (byte* items = cells)
            {
                lock (Handle) Check(dunlin_fog_read(Handle, items, cells.Length, &count));
            }
        }

        /// <summary>Frees it. It may outlive its world.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
