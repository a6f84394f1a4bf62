#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    /// <summary>
    /// A 3D level that is ready to walk on. No world notices a change until <see cref="World.SetGround(Ground)"/>, so
    /// it may be baked on any thread. Calls from several threads take turns.
    /// </summary>
    public sealed unsafe class Ground : IDisposable
    {
        private const int MostOnStack = 64;

        /// <summary>Makes ground with nothing in it.</summary>
        public Ground(GroundOptions options)
        {
            Check(dunlin_baked_ground_create(Sized(options), out BakedGroundHandle created));
            Handle = created;
        }

        internal Ground(BakedGroundHandle handle) => Handle = handle;

        internal BakedGroundHandle Handle { get; }

        /// <summary>Reads what <see cref="Save"/> or <c>dunlin bake</c> wrote, and bakes nothing.</summary>
        public static Ground Load(ReadOnlySpan<byte> saved)
        {
            BakedGroundHandle created;
            fixed (byte* bytes = &First(saved)) Check(dunlin_baked_ground_load(bytes, saved.Length, out created));
            return new Ground(created);
        }

        /// <summary>Makes all of these edits, and then bakes only the tiles that they touch.</summary>
        public void SetPieces(params GroundEdit[] edits)
        {
            int count = Given(edits, nameof(edits)).Length;
            Span<GroundEditDef> defs = count <= MostOnStack ? stackalloc GroundEditDef[count] : new GroundEditDef[count];
            for (int nth = 0; nth < count; nth++)
            {
                defs[nth] = edits[nth].IsMade ? edits[nth].Def : throw new ArgumentException("An edit is empty.", nameof(edits));
            }
            Vec3[] vertices = Join(edits, edit => edit.Vertices);
            int[] indices = Join(edits, edit => edit.Indices);
            float[] heights = Join(edits, edit => edit.Heights);
            ushort[] materials = Join(edits, edit => edit.Materials);
            fixed (GroundEditDef* pieces = &First<GroundEditDef>(defs))
            fixed (Vec3* points = vertices)
            fixed (int* corners = indices)
            fixed (float* grid = heights)
            fixed (ushort* paints = materials)
            {
                lock (Handle)
                {
                    Check(dunlin_baked_ground_set_pieces(
                        Handle, pieces, count, points, vertices.Length, corners, indices.Length,
                        grid, heights.Length, paints, materials.Length));
                }
            }
        }

        /// <summary>Throws, and says why, if its pieces leave no place to stand. <see cref="SetPieces"/> does not.</summary>
        public void CheckRoom()
        {
            lock (Handle) Check(dunlin_baked_ground_check_room(Handle));
        }

        /// <summary>Bakes on this many threads. The default is one for each core, and the result is the same.</summary>
        public void SetThreads(int count)
        {
            lock (Handle) Check(dunlin_baked_ground_set_threads(Handle, Unsigned(count, nameof(count))));
        }

        /// <summary>All of it as bytes, which every later release loads.</summary>
        public byte[] Save()
        {
            lock (Handle)
            {
                int count;
                Check(dunlin_baked_ground_save(Handle, null, 0, &count));
                var saved = new byte[count];
                fixed (byte* bytes = saved) Check(dunlin_baked_ground_save(Handle, bytes, saved.Length, &count));
                return saved;
            }
        }

        /// <summary>Frees it. A world that was given it keeps its own.</summary>
        public void Dispose() => Handle.Dispose();

        private static T[] Join<T>(GroundEdit[] edits, Func<GroundEdit, T[]?> part)
        {
            int length = 0;
            foreach (GroundEdit edit in edits) length = checked(length + (part(edit)?.Length ?? 0));
            T[] all = length == 0 ? Array.Empty<T>() : new T[length];
            int at = 0;
            foreach (GroundEdit edit in edits)
            {
                T[] own = part(edit) ?? Array.Empty<T>();
                own.CopyTo(all, at);
                at += own.Length;
            }
            return all;
        }
    }
}
