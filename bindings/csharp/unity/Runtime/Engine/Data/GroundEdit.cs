#nullable enable
using static Dunlin.Interop;

namespace Dunlin
{
    /// <summary>
    /// What becomes of one piece of <see cref="Ground"/>. Its number is the game's own, its position is that of its
    /// origin, and its yaw turns it from +z toward +x. Arrays are not copied until the edit is made.
    /// </summary>
    public readonly struct GroundEdit
    {
        private GroundEdit(
            GroundEditDef def, Vec3[]? vertices = null, int[]? indices = null, float[]? heights = null, ushort[]? materials = null)
        {
            (def.VertexCount, def.IndexCount) = (vertices?.Length ?? 0, indices?.Length ?? 0);
            (def.HeightCount, def.MaterialCount) = (heights?.Length ?? 0, materials?.Length ?? 0);
            (Def, Vertices, Indices, Heights, Materials) = (def, vertices, indices, heights, materials);
            IsMade = true;
        }

        internal GroundEditDef Def { get; }

        internal Vec3[]? Vertices { get; }

        internal int[]? Indices { get; }

        internal float[]? Heights { get; }

        internal ushort[]? Materials { get; }

        // The default value would otherwise empty piece 0.
        internal bool IsMade { get; }

        /// <summary>Adds or replaces it, as triangles of three indices each, with a material for each or none.</summary>
        public static GroundEdit Triangles(
            int piece, Vec3[] vertices, int[] indices, Vec3 position = default, float yaw = 0, ushort[]? materials = null) =>
            new GroundEdit(
                Placed(piece, GroundEditType.Triangles, position, yaw),
                Given(vertices, nameof(vertices)),
                Given(indices, nameof(indices)),
                materials: materials);

        /// <summary>
        /// Adds or replaces it, as a grid of heights in rows along x, with a material for each cell or none. Minus
        /// infinity is a hole.
        /// </summary>
        public static GroundEdit Heightmap(
            int piece, float[] heights, int columns, float spacingX, float spacingZ,
            Vec3 position = default, float yaw = 0, ushort[]? materials = null)
        {
            GroundEditDef def = Placed(piece, GroundEditType.Heightmap, position, yaw);
            (def.Columns, def.SpacingX, def.SpacingZ) = (Unsigned(columns, nameof(columns)), spacingX, spacingZ);
            return new GroundEdit(def, heights: Given(heights, nameof(heights)), materials: materials);
        }

        /// <summary>Puts it somewhere else.</summary>
        public static GroundEdit Move(int piece, Vec3 position, float yaw = 0) =>
            new GroundEdit(Placed(piece, GroundEditType.Move, position, yaw));

        /// <summary>Removes it, if it is there.</summary>
        public static GroundEdit Remove(int piece) => new GroundEdit(Placed(piece, GroundEditType.Remove, default, 0));

        private static GroundEditDef Placed(int piece, GroundEditType type, Vec3 position, float yaw) =>
            new GroundEditDef { Piece = Unsigned(piece, nameof(piece)), Type = type, Position = position, Yaw = yaw };
    }
}
