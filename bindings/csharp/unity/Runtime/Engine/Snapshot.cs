#nullable enable
using System;

namespace Dunlin
{
    /// <summary>A world as it was at one moment, for <see cref="World.Restore"/>.</summary>
    public sealed class Snapshot : IDisposable
    {
        internal Snapshot(SnapshotHandle handle) => Handle = handle;

        internal SnapshotHandle Handle { get; }

        /// <summary>Frees it. It may outlive its world.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
