namespace Dunlin
{
    /// <summary>What an obstacle stops.</summary>
    public enum Blocks
    {
        /// <summary>Bodies and sight.</summary>
        All = 0,
        /// <summary>Bodies, as glass does.</summary>
        Movement = 1,
        /// <summary>Sight, as smoke does.</summary>
        Sight = 2,
        /// <summary>Neither, as an open door.</summary>
        Nothing = 3,
    }
}
