using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>One event. Fields that its type does not name are zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentEvent
    {
        /// <summary>To whom it happened.</summary>
        public AgentId Agent { get; }

        /// <summary>Another agent, or <c>None</c>.</summary>
        public AgentId Other { get; }

        /// <summary>A number or a handle.</summary>
        public ulong Detail { get; }

        /// <summary>A place.</summary>
        public Vec3 Position { get; }

        /// <summary>Seconds.</summary>
        public float Time { get; }

        /// <summary>What happened.</summary>
        public AgentEventType Type { get; }

        private readonly int reserved;
    }

    /// <summary>What happened to an agent. Pass over those that you do not know.</summary>
    public enum AgentEventType
    {
        /// <summary>It passed the waypoint <c>Detail</c>.</summary>
        Waypoint = 0,
        /// <summary>It came to the end of its way.</summary>
        Arrived = 1,
        /// <summary>It got its route, and sets off.</summary>
        Departed = 2,
        /// <summary>It found that there is no way.</summary>
        Unreachable = 3,
        /// <summary>It does not get on.</summary>
        Stuck = 4,
        /// <summary>It entered the link <c>Detail</c>, which lets out at <c>Position</c>.</summary>
        Link = 5,
        /// <summary>It intercepted <c>Other</c> at <c>Position</c>, <c>Time</c> seconds into the step.</summary>
        Hit = 6,
        /// <summary>It noticed <c>Other</c>.</summary>
        Noticed = 7,
        /// <summary>It lost sight of <c>Other</c>.</summary>
        Lost = 8,
        /// <summary>It ended a search.</summary>
        GaveUp = 9,
        /// <summary>It heard of <c>Position</c>, from the ally <c>Other</c> if there is one.</summary>
        Heard = 10,
        /// <summary>It caught <c>Other</c>.</summary>
        Caught = 11,
        /// <summary>Its behavior number <c>Detail</c> gave a number that is not finite.</summary>
        Fault = 12,
    }
}
