namespace Dunlin
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorCode
    {
        /// <summary>It is done.</summary>
        Ok = 0,
        /// <summary>A bad number or an unknown name.</summary>
        Invalid = 1,
        /// <summary>The handle is of something that was removed, or never was in this world.</summary>
        Stale = 2,
        /// <summary>The call has no meaning in this sort of world.</summary>
        Unsupported = 3,
        /// <summary>A mistake in scene text or in a level. The message gives its line.</summary>
        BadScene = 4,
        /// <summary>The saved state is damaged, newer, or of another world.</summary>
        BadSave = 5,
        /// <summary>A fault of the system or of Dunlin. Dispose of the world.</summary>
        Failed = 6,
    }
}
