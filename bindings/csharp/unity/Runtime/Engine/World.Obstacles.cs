#nullable enable
using System;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // What stops bodies, sight and sound.
    public sealed unsafe partial class World
    {
        /// <summary>Adds an obstacle. One with a velocity pushes agents out of its way.</summary>
        public ObstacleId AddObstacle(Shape shape, Blocks blocks = Blocks.All, Vec3 velocity = default)
        {
            ObstacleDef def = Obstacle(shape, blocks, velocity);
            ObstacleId id;
            fixed (Vec3* points = shape.Points)
            {
                lock (Handle) Check(dunlin_obstacle_add(Handle, def, points, shape.Points.Length, out id));
            }
            return id;
        }

        /// <summary>Replaces an obstacle, which keeps its id.</summary>
        public void UpdateObstacle(ObstacleId obstacle, Shape shape, Blocks blocks = Blocks.All, Vec3 velocity = default)
        {
            ObstacleDef def = Obstacle(shape, blocks, velocity);
            fixed (Vec3* points = shape.Points)
            {
                lock (Handle) Check(dunlin_obstacle_update(Handle, obstacle, def, points, shape.Points.Length));
            }
        }

        /// <summary>Changes what an obstacle stops, as when a door opens.</summary>
        public void SetObstacleBlocks(ObstacleId obstacle, Blocks blocks)
        {
            lock (Handle) Check(dunlin_obstacle_set_blocks(Handle, obstacle, blocks));
        }

        /// <summary>Makes an obstacle a gate that only these kinds or teams pass, until it is updated.</summary>
        public void SetObstacleOpenTo(ObstacleId obstacle, ReadOnlySpan<Whom> whom)
        {
            fixed (Whom* first = &First(whom))
            {
                lock (Handle) Check(dunlin_obstacle_set_open_to(Handle, obstacle, first, whom.Length));
            }
        }

        /// <summary>The obstacle that the scene gives this name, or <c>None</c>.</summary>
        public ObstacleId FindObstacle(string name)
        {
            ObstacleId id;
            lock (Handle) Check(dunlin_obstacle_named(Handle, Utf8(name, nameof(name)), out id));
            return id;
        }

        /// <summary>Moves an obstacle, and pushes agents out of its way.</summary>
        public void MoveObstacle(ObstacleId obstacle, Vec3 offset)
        {
            lock (Handle) Check(dunlin_obstacle_move(Handle, obstacle, offset));
        }

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(ObstacleId obstacle)
        {
            lock (Handle) Check(dunlin_obstacle_remove(Handle, obstacle));
        }

        /// <summary>Moves a ball, or with no radius a ray, in a straight line until it meets something solid.</summary>
        public Contact Cast(Vec3 from, Vec3 to, float radius = 0)
        {
            var contact = Sized<Contact>();
            lock (Handle) Check(dunlin_cast(Handle, from, to, radius, ref contact));
            return contact;
        }

        /// <summary>Whether nothing that blocks sight is between two places.</summary>
        public bool HasLineOfSight(Vec3 from, Vec3 to)
        {
            int isClear;
            lock (Handle) Check(dunlin_line_of_sight(Handle, from, to, out isClear));
            return isClear != 0;
        }

        /// <summary>Makes a noise that carries so far. Agents with a watch hear it in the next step.</summary>
        public void MakeNoise(Vec3 position, float range)
        {
            lock (Handle) Check(dunlin_noise_make(Handle, position, range));
        }

        private static ObstacleDef Obstacle(Shape shape, Blocks blocks, Vec3 velocity) => Sized(new ObstacleDef
        {
            Shape = Given(shape, nameof(shape)).Type,
            Radius = shape.Radius,
            Blocks = blocks,
            Velocity = velocity,
            Angle = shape.Angle,
            Bottom = shape.Bottom,
            Top = shape.Top,
        });
    }
}
