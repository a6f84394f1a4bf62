#nullable enable
using System;

namespace Dunlin
{
    /// <summary>The engine refused a call, which has changed nothing.</summary>
    public sealed class DunlinException : Exception
    {
        internal DunlinException(Status status, string message) : base(message) => Status = status;

        /// <summary>The sort of mistake. The message has the details.</summary>
        public Status Status { get; }
    }
}
