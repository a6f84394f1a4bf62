#nullable enable
using System;

namespace Dunlin
{
    /// <summary>The engine refused a call, which has changed nothing.</summary>
    public sealed class DunlinException : Exception
    {
        internal DunlinException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The sort of mistake. The message has the details.</summary>
        public ErrorCode Code { get; }
    }
}
