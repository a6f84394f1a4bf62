#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>One thing that a kind does. What is left null takes the default of scene files.</summary>
    public abstract class Behavior : ISettings
    {
        private protected Behavior() { }

        /// <summary>Its strength against others of the same priority.</summary>
        public float? Weight { get; set; }

        /// <summary>Higher priorities spend the kind's force first, and lower ones cannot work against them.</summary>
        public int? Priority { get; set; }

        /// <summary>
        /// The speed that it asks for, if not the agent's top speed. Not on tiles, nor for <see cref="Face"/> and
        /// <see cref="AvoidObstacles"/>.
        /// </summary>
        public float? Speed { get; set; }

        /// <summary>The states in which it acts. With none, it always does.</summary>
        public List<Awareness> When { get; } = new List<Awareness>();

        /// <summary>Its name in scene files.</summary>
        private protected abstract string Type { get; }

        private protected virtual void WriteOwn(TomlTable table) { }

        void ISettings.Write(TomlTable table)
        {
            table.Add("type", Type);
            table.Add("weight", Weight);
            table.Add("priority", Priority);
            table.Add("speed", Speed);
            table.Add("when", When);
            WriteOwn(table);
        }
    }

    /// <summary>A behavior that aims at something.</summary>
    public abstract class TargetedBehavior : Behavior
    {
        private protected TargetedBehavior() { }

        /// <summary>What it aims at. If null, each agent's own goal.</summary>
        public Aim? Target { get; set; }

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("target", Target);
        }
    }

    /// <summary>A behavior that heeds the agents in view.</summary>
    public abstract class NeighborBehavior : Behavior
    {
        private protected NeighborBehavior() { }

        /// <summary>The kinds that count as neighbors. With none, the agent's own.</summary>
        public List<string> Of { get; } = new List<string>();

        private protected override void WriteOwn(TomlTable table)
        {
            table.Add("of", Of);
        }
    }
}
