#nullable enable
using System.Collections.Generic;

namespace Dunlin
{
    /// <summary>
    /// The settings that agents share, for <see cref="World.DefineKind"/>. What is left null takes the default of
    /// scene files. Tile worlds take only the top speed, view, watch, behaviors and color.
    /// </summary>
    public sealed class Kind : ISettings
    {
        /// <summary>Makes a kind with every default.</summary>
        public Kind(string name) => Name = Interop.Given(name, nameof(name));

        /// <summary>What behaviors and watches call it.</summary>
        public string Name { get; }

        /// <summary>The size of the body. The default is 0.5, and the other defaults follow from it.</summary>
        public float? Radius { get; set; }

        /// <summary>Acceleration is force over mass.</summary>
        public float? Mass { get; set; }

        /// <summary>Lengths a second, or moves in a turn. 0 makes the kind immovable.</summary>
        public float? MaxSpeed { get; set; }

        /// <summary>It never goes slower, and turns instead of stopping.</summary>
        public float? MinSpeed { get; set; }

        /// <summary>The limit on all behaviors together. Less force makes wider turns.</summary>
        public float? MaxForce { get; set; }

        /// <summary>Seconds in which an agent tries to reach the velocity that it wants.</summary>
        public float? Response { get; set; }

        /// <summary>How fast it loses speed, per second.</summary>
        public float? Drag { get; set; }

        /// <summary>Degrees a second. Makes it a rigid body, which cannot slide sideways.</summary>
        public float? TurnRate { get; set; }

        /// <summary>In 3D, its steepest climb or dive. Also makes it a rigid body.</summary>
        public float? PitchLimit { get; set; }

        /// <summary>In 3D, how far it leans into its tightest turn.</summary>
        public float? Bank { get; set; }

        /// <summary>Where it sees.</summary>
        public View? View { get; set; }

        /// <summary>What it looks and listens for.</summary>
        public Watch? Watch { get; set; }

        /// <summary>Keeps it out of other agents' way.</summary>
        public Avoidance? Avoid { get; set; }

        /// <summary>A CSS color for pictures, such as "tomato".</summary>
        public string? Color { get; set; }

        /// <summary>What it does. With none, an agent coasts.</summary>
        public List<Behavior> Behaviors { get; } = new List<Behavior>();

        /// <summary>Its line in the <c>[kinds]</c> of a scene.</summary>
        internal string ToText(WorldSpace space)
        {
            var table = new TomlTable(space);
            ((ISettings)this).Write(table);
            return TomlTable.Quote(Name) + " = " + table + "\n";
        }

        void ISettings.Write(TomlTable table)
        {
            table.Add("radius", Radius);
            table.Add("mass", Mass);
            table.Add("max_speed", MaxSpeed);
            table.Add("min_speed", MinSpeed);
            table.Add("max_force", MaxForce);
            table.Add("response", Response);
            table.Add("drag", Drag);
            table.Add("turn_rate", TurnRate);
            table.Add("pitch_limit", PitchLimit);
            table.Add("bank", Bank);
            table.Add("view", View);
            table.Add("watch", Watch);
            table.Add("avoid", Avoid);
            table.Add("color", Color);
            table.Add("behaviors", Behaviors);
        }
    }
}
