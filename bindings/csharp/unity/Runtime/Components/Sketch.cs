#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Dunlin
{
    /// <summary>The gizmos of the components.</summary>
    internal static class Sketch
    {
        private const int Sides = 24;

        /// <summary>For the engine's shapes. Unity draws gizmos on one thread.</summary>
        internal static readonly List<DebugShape> Buffer = new List<DebugShape>();

        /// <summary>A flat world's are drawn at the height <paramref name="level"/>.</summary>
        internal static void Shapes(DunlinWorld host, List<DebugShape> shapes, float level)
        {
            foreach (DebugShape shape in shapes)
            {
                Gizmos.color = ColorOf(shape.Role);
                Vector3 first = host.ToUnity(shape.First, level), second = host.ToUnity(shape.Second, level);
                switch (shape.Figure)
                {
                    case Figure.Ball:
                        Gizmos.DrawWireSphere(first, shape.Radius);
                        break;
                    case Figure.Box:
                        Gizmos.DrawWireCube((first + second) * 0.5f, second - first);
                        break;
                    case Figure.Arrow:
                        Arrow(first, second);
                        break;
                    case Figure.Triangle:
                        Gizmos.DrawLine(first, second);
                        Gizmos.DrawLine(second, host.ToUnity(shape.Third, level));
                        Gizmos.DrawLine(host.ToUnity(shape.Third, level), first);
                        break;
                    default:
                        Gizmos.DrawLine(first, second);
                        break;
                }
            }
        }

        internal static void Box(DebugRole role, BoxSolid box)
        {
            Gizmos.color = ColorOf(role);
            for (int corner = 0; corner < 8; corner++)
            {
                for (int bit = 1; bit < 8; bit *= 2)
                {
                    if ((corner & bit) == 0) Gizmos.DrawLine(box.Corner(corner), box.Corner(corner | bit));
                }
            }
        }

        internal static void Capsule(DebugRole role, CapsuleSolid capsule)
        {
            Gizmos.color = ColorOf(role);
            Gizmos.DrawWireSphere(capsule.From, capsule.Radius);
            Gizmos.DrawWireSphere(capsule.To, capsule.Radius);
            for (int side = 0; side < 4; side++)
            {
                Gizmos.DrawLine(capsule.Surface(false, side * MathF.PI / 2, 0), capsule.Surface(true, side * MathF.PI / 2, 0));
            }
        }

        internal static void Cylinder(DebugRole role, Vector3 bottom, float radius, float height)
        {
            Gizmos.color = ColorOf(role);
            Vector3 up = Vector3.up * height;
            Vector3 At(int side) =>
                bottom + new Vector3(MathF.Cos(side * 2 * MathF.PI / Sides), 0, MathF.Sin(side * 2 * MathF.PI / Sides)) * radius;
            for (int side = 0; side < Sides; side++)
            {
                Gizmos.DrawLine(At(side), At(side + 1));
                Gizmos.DrawLine(At(side) + up, At(side + 1) + up);
                if (side % (Sides / 4) == 0) Gizmos.DrawLine(At(side), At(side) + up);
            }
        }

        internal static void Link(DebugRole role, Vector3 from, Vector3 to, bool leadsBack)
        {
            Gizmos.color = ColorOf(role);
            Arrow(from, to);
            if (leadsBack) Arrow(to, from);
        }

        private static void Arrow(Vector3 from, Vector3 to)
        {
            Vector3 back = (from - to) * 0.15f, aside = Vector3.Cross(back, Vector3.up) * 0.5f;
            Gizmos.DrawLine(from, to);
            Gizmos.DrawLine(to, to + back + aside);
            Gizmos.DrawLine(to, to + back - aside);
        }

        private static Color ColorOf(DebugRole role) => role switch
        {
            DebugRole.Mesh or DebugRole.MeshTile => new Color(0.2f, 0.7f, 1, 0.6f),
            DebugRole.Path or DebugRole.CoarsePath or DebugRole.Aim => new Color(0.3f, 1, 0.3f, 1),
            DebugRole.Solid or DebugRole.Glass or DebugRole.BlockedFeeler => new Color(1, 0.35f, 0.25f, 1),
            DebugRole.Area or DebugRole.Region => new Color(0.8f, 0.5f, 1, 1),
            DebugRole.Link or DebugRole.Force => new Color(1, 0.85f, 0.2f, 1),
            _ => new Color(0.8f, 0.8f, 0.8f, 1),
        };
    }
}
