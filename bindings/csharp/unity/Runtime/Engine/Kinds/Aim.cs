#nullable enable

namespace Dunlin
{
    /// <summary>
    /// What a behavior aims at. A point converts to one, and so does a name: an agent's, or a kind's, which means
    /// its nearest member.
    /// </summary>
    public sealed class Aim
    {
        private Aim(object value) => Value = value;

        /// <summary>Where the agent last sensed one that its watch is for, or heard something.</summary>
        public static Aim Noticed { get; } = new Aim("noticed");

        /// <summary>Where the agent last saw a threat.</summary>
        public static Aim Feared { get; } = new Aim("feared");

        /// <summary>Whichever enemy is nearest.</summary>
        public static Aim Enemy { get; } = new Aim("enemy");

        /// <summary>Whichever friend is nearest.</summary>
        public static Aim Friend { get; } = new Aim("friend");

        internal object Value { get; }

        /// <summary>A place.</summary>
        public static implicit operator Aim(Vec3 point) => new Aim(point);

        /// <summary>An agent or a kind.</summary>
        public static implicit operator Aim(string name) => new Aim(Interop.Given(name, nameof(name)));
    }
}
