using System;
using System.Runtime.InteropServices;

namespace Dunlin
{
    /// <summary>The functions of dunlin.h, in its order. A test holds the two together.</summary>
    internal static unsafe class NativeMethods
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "dunlin_c";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_spawn(
            WorldHandle world, in SpawnOptions def, int count, AgentId* agents);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_get(WorldHandle world, AgentId agent, ref AgentState state);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_exists(WorldHandle world, AgentId agent, out int exists);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_named(WorldHandle world, byte[] name, out AgentId agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_name(
            WorldHandle world, AgentId agent, byte* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_name(WorldHandle world, AgentId agent, byte[] name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_read(
            WorldHandle world, AgentMotion* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_poses(
            WorldHandle world, AgentPose* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_write(WorldHandle world, AgentMotion* motions, int motionCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_force(WorldHandle world, AgentId agent, out Vec3 force);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_shapes(
            WorldHandle world, AgentId agent, DebugShape* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_explain(
            WorldHandle world, AgentId agent, Contribution* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_mesh_shapes(
            WorldHandle world, KindId kind, DebugShape* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_level_shapes(
            WorldHandle world, DebugShape* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_remove(WorldHandle world, AgentId agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_teleport(WorldHandle world, AgentId agent, Vec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_velocity(WorldHandle world, AgentId agent, Vec3 velocity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_heading(WorldHandle world, AgentId agent, Vec3 heading);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_drive(WorldHandle world, AgentId agent, Vec3 velocity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_release(WorldHandle world, AgentId agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_goal(WorldHandle world, AgentId agent, Target goal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_tag(WorldHandle world, AgentId agent, ulong tag);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_kind(WorldHandle world, AgentId agent, KindId kind);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_set_max_speed(WorldHandle world, AgentId agent, float maxSpeed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_reset_max_speed(WorldHandle world, AgentId agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_events_read(
            WorldHandle world, AgentEvent* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_kinds_define(WorldHandle world, byte[] text);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_kind_named(WorldHandle world, byte[] name, out KindId kind);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_kind_name(
            WorldHandle world, KindId kind, byte* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_kind_info(WorldHandle world, KindId kind, ref KindInfo info);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_route_find(
            WorldHandle world, KindId kind, Vec3 from, Vec3 to, ref RouteSummary route, Vec3* items, int capacity,
            int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_route(
            WorldHandle world, AgentId agent, ref RouteSummary route, Vec3* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_set_planning_budget(WorldHandle world, int nodes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_area_add(
            WorldHandle world, in AreaDef def, Vec3* points, int pointCount, KindCost* costs, int costCount,
            out AreaId area);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_area_remove(WorldHandle world, AreaId area);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_link_add(
            WorldHandle world, in LinkOptions def, KindCost* costs, int costCount, out LinkId link);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_link_remove(WorldHandle world, LinkId link);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_finish_link(WorldHandle world, AgentId agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_order(
            WorldHandle world, in OrderOptions def, AgentId* members, int memberCount, Vec3* slots, int slotCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_obstacle_add(
            WorldHandle world, in ObstacleDef def, Vec3* points, int pointCount, out ObstacleId obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_obstacle_update(
            WorldHandle world, ObstacleId obstacle, in ObstacleDef def, Vec3* points, int pointCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_obstacle_set_blocks(WorldHandle world, ObstacleId obstacle, Blocks stops);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_obstacle_move(WorldHandle world, ObstacleId obstacle, Vec3 offset);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_obstacle_remove(WorldHandle world, ObstacleId obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_cast(
            WorldHandle world, Vec3 from, Vec3 to, float radius, ref Contact contact);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_snapshot_take(WorldHandle world, out SnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_snapshot_restore(WorldHandle world, SnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dunlin_snapshot_destroy(IntPtr snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_save(WorldHandle world, byte* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_load(WorldHandle world, byte* bytes, int byteCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_noise_make(WorldHandle world, Vec3 position, float range);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_perception(
            WorldHandle world, AgentId agent, ref Perception perception);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_can_see(
            WorldHandle world, AgentId agent, AgentId other, out int sees);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_seen(
            WorldHandle world, AgentId agent, AgentId* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_line_of_sight(WorldHandle world, Vec3 from, Vec3 to, out int isClear);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_find(
            WorldHandle world, in AgentQuery query, AgentId* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agents_nearest(WorldHandle world, in AgentQuery query, out AgentId agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte* dunlin_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int dunlin_simulation_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_ground_set(
            WorldHandle world, in GroundOptions def, Vec3* vertices, int vertexCount, int* indices, int indexCount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_ground_nearest(WorldHandle world, Vec3 point, out Vec3 nearest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_tile_get(WorldHandle world, Vec3 tile, out TileState state);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_tile_set(WorldHandle world, Vec3 tile, int cost, int isOpaque);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_field_of_view(
            WorldHandle world, Vec3 from, float range, Vec3* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_agent_next_tile(WorldHandle world, AgentId agent, out Vec3 tile);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_create(in WorldOptions def, out WorldHandle created);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_from_text(byte[] name, byte[] text, out WorldHandle created);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_from_file(byte[] path, out WorldHandle created);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dunlin_world_destroy(IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_warnings(WorldHandle world, byte* items, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_info(WorldHandle world, ref WorldInfo info);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_checksum(WorldHandle world, out ulong checksum);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_set_seed(WorldHandle world, ulong seed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_set_threads(WorldHandle world, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_step(WorldHandle world, float dt);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_step_scene(WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_plan(WorldHandle world, float dt);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ErrorCode dunlin_world_advance(WorldHandle world, float dt);
    }
}
