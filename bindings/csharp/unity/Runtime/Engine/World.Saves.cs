#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // Rollback and saved games. Agents' names are part of neither.
    public sealed unsafe partial class World
    {
        /// <summary>A hash of the world's state, which is the same on every machine and in every language.</summary>
        public ulong ComputeChecksum()
        {
            ulong checksum;
            lock (Handle) Check(dunlin_world_checksum(Handle, out checksum));
            return checksum;
        }

        /// <summary>Takes a snapshot, which copies the agents and shares the level.</summary>
        public Snapshot TakeSnapshot()
        {
            SnapshotHandle taken;
            lock (Handle) Check(dunlin_snapshot_take(Handle, out taken));
            return new Snapshot(taken);
        }

        /// <summary>
        /// Makes the world what it was. From there the same calls give the same bits and the same ids.
        /// </summary>
        public void Restore(Snapshot snapshot)
        {
            SnapshotHandle taken = Given(snapshot, nameof(snapshot)).Handle;
            // Mono would throw too, but only after taking a hold on the world that it never lets go.
            if (taken.IsClosed) throw new ObjectDisposedException(nameof(Snapshot));
            lock (Handle) Check(dunlin_snapshot_restore(Handle, taken));
        }

        /// <summary>The world's whole state as bytes, which are the same on every machine.</summary>
        public byte[] Save()
        {
            lock (Handle)
            {
                int count;
                Check(dunlin_world_save(Handle, null, 0, &count));
                var saved = new byte[count];
                fixed (byte* bytes = saved) Check(dunlin_world_save(Handle, bytes, saved.Length, &count));
                return saved;
            }
        }

        /// <summary>Loads a saved state into a world that was made in the same way as the one that saved it.</summary>
        public void Load(ReadOnlySpan<byte> saved)
        {
            fixed (byte* bytes = &First(saved))
            {
                lock (Handle) Check(dunlin_world_load(Handle, bytes, saved.Length));
            }
        }
    }
}
