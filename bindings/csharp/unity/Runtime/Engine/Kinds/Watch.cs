#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>Makes an agent idle, alert or searching. With no settings it only listens.</summary>
    public sealed class Watch : ISettings
    {
        /// <summary>The agents and kinds that it looks for, by name, with a weight for each.</summary>
        public Dictionary<string, float> For { get; } = new Dictionary<string, float>();

        /// <summary>Its threats, in the same form.</summary>
        public Dictionary<string, float> Fear { get; } = new Dictionary<string, float>();

        /// <summary>Seconds that it searches for one that it has lost.</summary>
        public float? Memory { get; set; }

        /// <summary>Seconds that it takes to notice somebody at the end of its view.</summary>
        public float? Delay { get; set; }

        /// <summary>The distance within which it senses all round.</summary>
        public float? Near { get; set; }

        /// <summary>Multiplies the range of noises and calls. At 0 it is deaf.</summary>
        public float? Hearing { get; set; }

        /// <summary>The share of a noise's range that each wall in the way takes.</summary>
        public float? Muffling { get; set; }

        /// <summary>When it notices somebody, it tells allies this near.</summary>
        public float? Call { get; set; }

        /// <summary>The kinds that heed its call. With none, its own.</summary>
        public List<string> Allies { get; } = new List<string>();

        void ISettings.Write(TomlTable table)
        {
            table.Add("for", For);
            table.Add("fear", Fear);
            table.Add("memory", Memory);
            table.Add("delay", Delay);
            table.Add("near", Near);
            table.Add("hearing", Hearing);
            table.Add("muffling", Muffling);
            table.Add("call", Call);
            table.Add("allies", Allies);
        }
    }
}
