#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Dunlin
{
    /// <summary>
    /// A function that fills a list. It takes its arguments in one value, so that no lambda captures them.
    /// </summary>
    internal unsafe delegate ErrorCode Fill<TArgs, T>(WorldHandle world, TArgs args, T* items, int capacity, int* count)
        where T : unmanaged;

    /// <summary>Reads lists of unknown length, with no garbage once the buffers have grown.</summary>
    internal static unsafe class Lists
    {
        internal static Span<T> Read<TArgs, T>(WorldHandle world, ref T[]? buffer, TArgs args, Fill<TArgs, T> fill)
            where T : unmanaged
        {
            lock (world)
            {
                // Most lists fit in this, which spares a second search.
                buffer ??= new T[64];
                while (true)
                {
                    int count;
                    fixed (T* items = buffer) Interop.Check(fill(world, args, items, buffer.Length, &count));
                    if (count <= buffer.Length) return new Span<T>(buffer, 0, count);
                    buffer = new T[count + count / 2];
                }
            }
        }

        internal static List<T> Into<TArgs, T>(WorldHandle world, List<T>? results, TArgs args, Fill<TArgs, T> fill)
            where T : unmanaged
        {
            Span<T> items = Read(world, ref Scratch<T>.Items, args, fill);
            results ??= new List<T>(items.Length);
            results.Clear();
            foreach (T item in items) results.Add(item);
            return results;
        }

        internal static string Text<TArgs>(WorldHandle world, TArgs args, Fill<TArgs, byte> fill)
        {
            Span<byte> closedByZero = Read(world, ref Scratch<byte>.Items, args, fill);
            return Encoding.UTF8.GetString(closedByZero.Slice(0, closedByZero.Length - 1));
        }

        private static class Scratch<T>
        {
            [ThreadStatic]
            internal static T[]? Items;
        }
    }
}
