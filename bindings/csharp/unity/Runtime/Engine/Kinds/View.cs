#nullable enable

namespace Dunlin
{
    /// <summary>Where a kind sees.</summary>
    public sealed class View : ISettings
    {
        /// <summary>How far. The default is 10 radii, or 5 tiles.</summary>
        public float? Range { get; set; }

        /// <summary>The whole opening: 270 is 135 degrees to each side.</summary>
        public float? Angle { get; set; }

        /// <summary>True leaves neighbors behind walls out of flocking.</summary>
        public bool? Occlusion { get; set; }

        void ISettings.Write(TomlTable table)
        {
            table.Add("range", Range);
            table.Add("angle", Angle);
            table.Add("occlusion", Occlusion);
        }
    }
}
