#nullable enable
using System;
using System.Collections.Generic;
using static Dunlin.Interop;
using static Dunlin.NativeMethods;

namespace Dunlin
{
    // An agent's team, the orders of a strategy game, and blows.
    public readonly unsafe partial struct Agent
    {
        /// <summary>Its team, or 0 for none.</summary>
        public byte Team => State.Team;

        /// <summary>The velocity that it wished for in the last step, before it avoided others.</summary>
        public Vec3 DesiredVelocity
        {
            get
            {
                Vec3 velocity;
                lock (Handle) Check(dunlin_agent_desired_velocity(Handle, Id, out velocity));
                return velocity;
            }
        }

        /// <summary>Puts it in a team, or with 0 in none. Agents of different teams are enemies.</summary>
        public void SetTeam(byte team)
        {
            lock (Handle) Check(dunlin_agent_set_team(Handle, Id, team));
        }

        /// <summary>One that holds stays where it is: nobody pushes it, and routes go round it.</summary>
        public void SetHold(bool holds)
        {
            lock (Handle) Check(dunlin_agent_set_hold(Handle, Id, holds ? 1 : 0));
        }

        /// <summary>Makes it stop where its target is in sight and this far away, whatever its kind says.</summary>
        public void SetRange(float min, float max)
        {
            lock (Handle) Check(dunlin_agent_set_range(Handle, Id, min, max));
        }

        /// <summary>Gives it its kind's range again.</summary>
        public void ResetRange()
        {
            lock (Handle) Check(dunlin_agent_reset_range(Handle, Id));
        }

        /// <summary>Sets the way that it turns to on arrival. Zero is none.</summary>
        public void SetFacing(Vec3 facing)
        {
            lock (Handle) Check(dunlin_agent_set_facing(Handle, Id, facing));
        }

        /// <summary>Makes its goal whichever of these agents is nearest.</summary>
        public void SetGoalAmong(Whom whom)
        {
            lock (Handle) Check(dunlin_agent_set_goal_among(Handle, Id, whom));
        }

        /// <summary>Makes each point its goal in turn, once or round and round. Setting a goal drops them.</summary>
        public void SetWaypoints(ReadOnlySpan<Vec3> points, bool isLooped = false)
        {
            fixed (Vec3* first = &First(points))
            {
                lock (Handle) Check(dunlin_agent_set_waypoints(Handle, Id, first, points.Length, isLooped ? 1 : 0));
            }
        }

        /// <summary>Queues a point after its others.</summary>
        public void AddWaypoint(Vec3 point)
        {
            lock (Handle) Check(dunlin_agent_add_waypoint(Handle, Id, point));
        }

        /// <summary>The waypoints that are ahead of it, with its present goal first.</summary>
        public List<Vec3> GetWaypoints(List<Vec3>? results = null) =>
            Lists.Into(Handle, results, Id, (handle, id, items, capacity, count) =>
                dunlin_agent_waypoints(handle, id, items, capacity, count));

        /// <summary>Deals it a blow, which goes beyond its top speed, fades, and does not turn it.</summary>
        public void Impulse(Vec3 velocity)
        {
            lock (Handle) Check(dunlin_agent_impulse(Handle, Id, velocity));
        }
    }
}
