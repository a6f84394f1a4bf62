namespace Dunlin
{
    /// <summary>What a <see cref="Target"/> is.</summary>
    public enum TargetType
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>A place.</summary>
        Point = 1,
        /// <summary>An agent.</summary>
        Agent = 2,
        /// <summary>The nearest agent of a kind.</summary>
        Nearest = 3,
        /// <summary>Where the agent last sensed one that it watches for.</summary>
        Noticed = 4,
        /// <summary>Where the agent last saw a threat.</summary>
        Feared = 5,
        /// <summary>Its place in a formation. This can only be read.</summary>
        Station = 6,
        /// <summary>None of these. This can only be read.</summary>
        Other = 7,
    }
}
