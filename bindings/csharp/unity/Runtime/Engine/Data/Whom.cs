using System;
using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>A choice of agents by team and kind. The default is anybody.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Whom
    {
        private const int MostKinds = 8;

        private Side side;
        private int team;
        private int kindCount;
        private fixed int kinds[MostKinds];

        /// <summary>Every agent.</summary>
        public static Whom Anybody => default;

        /// <summary>Those of any team but the asker's own.</summary>
        public static Whom Enemies => new Whom { side = Side.Enemies };

        /// <summary>Those of the asker's own team.</summary>
        public static Whom Friends => new Whom { side = Side.Friends };

        /// <summary>Those of this team.</summary>
        public static Whom Team(byte team) => new Whom { side = Side.Team, team = team };

        /// <summary>Those of any team but this one.</summary>
        public static Whom EnemiesOf(byte team) => new Whom { side = Side.EnemiesOf, team = team };

        /// <summary>Anybody of a kind.</summary>
        public static implicit operator Whom(KindId kind) => Anybody.Of(kind);

        /// <summary>Only those of this kind, or of one that was named before. It holds at most 8.</summary>
        public readonly Whom Of(KindId kind)
        {
            if (kindCount == MostKinds) throw new InvalidOperationException($"A Whom holds at most {MostKinds} kinds.");
            Whom narrowed = this;
            narrowed.kinds[narrowed.kindCount++] = (int)kind;
            return narrowed;
        }
    }
}
