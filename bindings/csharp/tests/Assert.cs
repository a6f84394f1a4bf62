#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Dunlin.Tests
{
    internal static class Assert
    {
        internal static void True(bool claim, string what = "not so", [CallerLineNumber] int line = 0)
        {
            if (!claim) throw new InvalidOperationException($"line {line}: {what}");
        }

        internal static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, got {actual}", line);

        internal static void Near(Vec3 expected, Vec3 actual, float within, [CallerLineNumber] int line = 0) =>
            True(System.Numerics.Vector3.Distance(expected, actual) <= within, $"expected {expected}, got {actual}", line);

        internal static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"line {line}: no {typeof(T).Name}");
        }

        internal static void Refuses(ErrorCode code, string words, Action action, [CallerLineNumber] int line = 0)
        {
            DunlinException refusal = Throws<DunlinException>(action, line);
            True(refusal.Code == code && refusal.Message.Contains(words), $"{refusal.Code}: {refusal.Message}", line);
        }

        /// <summary>The first frames may grow buffers.</summary>
        internal static void NoGarbage(Action frame, [CallerLineNumber] int line = 0)
        {
            for (int nth = 0; nth < 20; nth++) frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int nth = 0; nth < 50; nth++) frame();
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before, line);
            GC.KeepAlive(new object());
            True(GC.GetAllocatedBytesForCurrentThread() > before, "this runtime does not count small objects", line);
        }
    }
}
