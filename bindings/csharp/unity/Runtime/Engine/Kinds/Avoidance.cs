#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>
    /// Makes an agent take the velocity nearest to what its behaviors ask for that meets nobody soon.
    /// </summary>
    public sealed class Avoidance : ISettings
    {
        /// <summary>How far it looks for others, from center to center.</summary>
        public float? Range { get; set; }

        /// <summary>How many of the nearest it heeds.</summary>
        public int? Neighbors { get; set; }

        /// <summary>The most seconds that it looks ahead.</summary>
        public float? Horizon { get; set; }

        /// <summary>Seconds that it stays behind one who goes its way.</summary>
        public float? Headway { get; set; }

        /// <summary>Kinds of a lower priority make way for it.</summary>
        public int? Priority { get; set; }

        /// <summary>The kinds that it avoids. With none, it avoids all.</summary>
        public List<string> Of { get; } = new List<string>();

        void ISettings.Write(TomlTable table)
        {
            table.Add("range", Range);
            table.Add("neighbors", Neighbors);
            table.Add("horizon", Horizon);
            table.Add("headway", Headway);
            table.Add("priority", Priority);
            table.Add("of", Of);
        }
    }
}
