#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Dunlin
{
    /// <summary>The C library's conventions for failures, sized structs and text.</summary>
    internal static unsafe class Interop
    {
        internal static void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok) throw new DunlinException(code, Text(NativeMethods.dunlin_last_error()));
        }

        /// <summary>Fills in the size with which the struct begins.</summary>
        internal static T Sized<T>(T value = default) where T : unmanaged
        {
            *(int*)&value = sizeof(T);
            return value;
        }

        /// <summary>The library would read a negative number as a very large one.</summary>
        internal static int Unsigned(int value, string name) =>
            value >= 0 ? value : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");

        internal static T Given<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>For pinning. Mono's class library does not let a read-only span be pinned or indexed directly.</summary>
        internal static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        internal static byte[] Utf8(string text, string name)
        {
            // The library would stop reading at a zero, and lose the rest without a word.
            if (Given(text, name).Contains('\0')) throw new ArgumentException("Text must not hold a zero character.", name);
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";
    }
}
