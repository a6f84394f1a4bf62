// Calls every function as a game would, and as a careless one would. It runs under valgrind.

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

_Static_assert(sizeof(DunlinMotion) == 48 && sizeof(DunlinEvent) == 48 && sizeof(DunlinTile) == 16,
               "fixed");
_Static_assert(sizeof(DunlinDebugShape) == 76 && sizeof(DunlinContribution) == 52, "fixed");
_Static_assert(sizeof(DunlinTarget) == 24 && sizeof(DunlinCost) == 8, "fixed");
_Static_assert(sizeof(DunlinGroundEdit) == 52 && sizeof(DunlinWhom) == 44, "fixed");
_Static_assert(sizeof(DunlinProbe) == 96 && sizeof(DunlinHit) == 56, "fixed");

// A field that took the place of padding at the end would leave the size as it was.
#define ENDS_WITH(type, last)                                                                      \
    _Static_assert(sizeof(type) == offsetof(type, last) + sizeof(((type *)0)->last), #type)
ENDS_WITH(DunlinWorldDef, reserved);
ENDS_WITH(DunlinContact, reserved);
ENDS_WITH(DunlinSpawn, holds);
ENDS_WITH(DunlinAgent, reserved);
ENDS_WITH(DunlinQuery, reserved);
ENDS_WITH(DunlinPerception, suspicion);
ENDS_WITH(DunlinWorldInfo, tick_rate);
ENDS_WITH(DunlinNavmeshQuery, within);

static uint32_t count, flag;

static DunlinEvent await(DunlinWorld *world, DunlinEventType type) {
    DunlinEvent events[16];
    for (int tick = 0; tick < 300; tick++) {
        OK(dunlin_world_step(world, 0.1f));
        OK(dunlin_events_read(world, events, 16, &count));
        for (uint32_t nth = 0; nth < count; nth++) {
            if (events[nth].type == type) return events[nth];
        }
    }
    fprintf(stderr, "event %u never came\n", type);
    exit(1);
}

static void navigation(void) {
    DunlinWorld *world =
        create(DUNLIN_SPACE_2D, DUNLIN_EDGES_WALLS, "kinds.a.behaviors = [{ type = 'navigate' }]");
    DunlinAgentId walker = spawn(world, 0, AT(2, 2));
    DunlinObstacleId wall;
    DunlinVec3 points[8] = {AT(9, 0), AT(11, 10)};
    SIZED(DunlinObstacle, box, .shape = DUNLIN_SHAPE_BOX);
    OK(dunlin_obstacle_add(world, &box, points, 2, &wall));
    OK(dunlin_agent_set_goal(world, walker, GOAL(18, 2)));
    HOLDS(await(world, DUNLIN_EVENT_UNREACHABLE).agent == walker);

    SIZED(DunlinContact, contact);
    OK(dunlin_obstacle_move(world, wall, AT(1, 0)));
    OK(dunlin_cast(world, AT(2, 5), AT(18, 5), 0, &contact));
    HOLDS(contact.obstacle == wall && fabsf(contact.distance - 8) < 0.01f &&
          contact.normal.x == -1);
    OK(dunlin_obstacle_set_blocks(world, wall, DUNLIN_BLOCKS_MOVEMENT));
    OK(dunlin_line_of_sight(world, AT(2, 5), AT(18, 5), &flag));
    HOLDS(flag);

    DunlinLinkId link;
    SIZED(DunlinLink, jump, .from = AT(7, 8), .to = AT(14, 8), .crossing = DUNLIN_CROSSING_MANUAL);
    OK(dunlin_link_add(world, &jump, NULL, 0, &link));
    HOLDS(await(world, DUNLIN_EVENT_LINK).detail == link);
    OK(dunlin_agent_finish_link(world, walker));
    OK(dunlin_link_remove(world, link));
    REFUSES(dunlin_link_remove(world, link), DUNLIN_ERROR_STALE, "link 0");
    for (int tick = 0; tick < 3; tick++) OK(dunlin_world_step(world, 0.1f));
    SIZED(DunlinRoute, route);
    OK(dunlin_agent_route(world, walker, &route, NULL, 0, &count));
    HOLDS(count == 2 && route.reaches_goal && route.length > 6 && route.length < 8);
    OK(dunlin_mesh_shapes(world, 0, NULL, 0, &count));
    HOLDS(count >= 8);
    OK(dunlin_agent_set_urgent(world, walker, 1));
    OK(dunlin_world_waiting_routes(world, &count));
    HOLDS(get(world, walker).is_urgent && count == 0);
    REFUSES(dunlin_world_shift_origin(world, AT(1, 0)), DUNLIN_ERROR_INVALID, "open edges");
    await(world, DUNLIN_EVENT_ARRIVED);

    points[1] = AT(11, 6);
    OK(dunlin_obstacle_update(world, wall, &box, points, 2));
    OK(dunlin_route_find(world, 0, AT(2, 2), AT(18, 2), &route, points + 2, 6, &count));
    HOLDS(count > 3 && route.reaches_goal && points[3].y > 5.9f);
    DunlinAreaId area;
    DunlinCost closed = {0, INFINITY};
    SIZED(DunlinArea, pond, .shape = DUNLIN_SHAPE_BALL, .radius = 4);
    OK(dunlin_area_add(world, &pond, &AT(10, 8), 1, &closed, 1, &area));
    OK(dunlin_route_find(world, 0, AT(2, 2), AT(18, 2), &route, NULL, 0, &count));
    HOLDS(!route.reaches_goal);
    DunlinDebugShape shapes[2];
    OK(dunlin_level_shapes(world, shapes, 2, &count));
    HOLDS(count == 2 && shapes[0].role == DUNLIN_ROLE_AREA && shapes[1].points[1].y == 6);
    OK(dunlin_area_remove(world, area));
    OK(dunlin_obstacle_remove(world, wall));

    DunlinAgentId pair[] = {walker, spawn(world, 0, AT(17, 6))};
    SIZED(DunlinOrder, order, .goal = AT(5, 5), .facing = AT(-1, 0),
          .formation = DUNLIN_FORMATION_LINE, .spacing = 4);
    OK(dunlin_world_set_planning_budget(world, 500));
    OK(dunlin_agents_order(world, &order, pair, 2, NULL, 0));
    await(world, DUNLIN_EVENT_FORMED);
    HOLDS(fabsf(get(world, pair[0]).position.y - 3) < 0.3f &&
          fabsf(get(world, pair[1]).position.y - 7) < 0.3f);
    DunlinTarget station = get(world, walker).goal;
    HOLDS(station.type == DUNLIN_TARGET_STATION);
    REFUSES(dunlin_agent_set_goal(world, walker, station), DUNLIN_ERROR_INVALID, "only be read");
    dunlin_world_destroy(world);
}

static void mesh_tiles(void) {
    DunlinWorld *world =
        create(DUNLIN_SPACE_2D, DUNLIN_EDGES_OPEN, "kinds.a.behaviors = [{ type = 'navigate' }]");
    SIZED(DunlinObstacle, post, .shape = DUNLIN_SHAPE_BALL, .radius = 1);
    DunlinObstacleId id;
    for (int x = 0; x < 1000; x += 5) OK(dunlin_obstacle_add(world, &post, &AT(x, 0), 1, &id));
    OK(dunlin_agent_set_goal(world, spawn(world, 0, AT(0, 5)), GOAL(0, -5)));
    await(world, DUNLIN_EVENT_DEPARTED);
    DunlinDebugShape border;
    OK(dunlin_mesh_tile_shapes(world, 0, &border, 1, &count));
    HOLDS(count >= 1 && border.role == DUNLIN_ROLE_MESH_TILE);
    dunlin_world_destroy(world);
}

static void shifting(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_OPEN, "[kinds.a]");
    DunlinAgentId far = spawn(world, 0, AT(4100, 7));
    OK(dunlin_world_shift_origin(world, AT(4096, 0)));
    HOLDS(get(world, far).position.x == 4 && get(world, far).position.y == 7);
    dunlin_world_destroy(world);
}

// The same calls serve every sort of world.
static void senses_and_rollback(DunlinSpace space) {
    DunlinWorld *world = create(space, DUNLIN_EDGES_WALLS, "[kinds.thief]\ncolor = 'red'");
    DunlinAgentId thief = spawn(world, 0, (DunlinVec3){15, 5, 5}), found;
    OK(dunlin_agent_set_name(world, thief, "zoë"));
    OK(dunlin_kinds_define(world,
                           "[kinds.guard]\nview = { range = 6, angle = 90 }\nwatch.for = 'zoë'"));
    DunlinAgentId guard = spawn(world, 1, (DunlinVec3){2, 5, 5});
    char name[4];
    OK(dunlin_agent_name(world, thief, name, sizeof name, &count));
    HOLDS(count == 5 && !strcmp(name, "zo"));
    OK(dunlin_kind_name(world, 1, name, sizeof name, &count));
    OK(dunlin_agent_named(world, "zoë", &found));
    SIZED(DunlinKindInfo, kind);
    OK(dunlin_kind_info(world, 0, &kind));
    HOLDS(!strcmp(name, "gua") && found == thief && kind.color == 0xffff0000);

    DunlinSnapshot *snapshot;
    OK(dunlin_snapshot_take(world, &snapshot));
    uint64_t before = checksum(world);
    uint32_t length;
    OK(dunlin_world_save(world, NULL, 0, &length));
    uint8_t *saved = malloc(length);
    OK(dunlin_world_save(world, saved, length, &length));

    OK(dunlin_noise_make(world, (DunlinVec3){4, 5, 5}, 5));
    HOLDS(await(world, DUNLIN_EVENT_HEARD).position.x == 4);
    OK(dunlin_agent_teleport(world, thief, (DunlinVec3){6, 5, 5}));
    OK(dunlin_agent_set_heading(world, guard, AT(1, 0)));
    HOLDS(await(world, DUNLIN_EVENT_NOTICED).other == thief);
    SIZED(DunlinPerception, mind);
    OK(dunlin_agent_perception(world, guard, &mind));
    OK(dunlin_agent_can_see(world, guard, thief, &flag));
    OK(dunlin_agent_seen(world, guard, &found, 1, &count));
    HOLDS(mind.awareness == DUNLIN_AWARENESS_ALERT && mind.last_position.x == 6 && flag &&
          found == thief);
    DunlinDebugShape shape;
    OK(dunlin_agent_shapes(world, guard, &shape, 1, &count));
    HOLDS(shape.role == DUNLIN_ROLE_VIEW && shape.awareness == DUNLIN_AWARENESS_ALERT &&
          !strcmp(shape.behavior, "watch"));

    OK(dunlin_agent_set_tag(world, thief, UINT64_MAX));
    OK(dunlin_agent_set_max_speed(world, thief, 1));
    OK(dunlin_agent_drive(world, thief, AT(1, 0)));
    OK(dunlin_world_step(world, 1));
    HOLDS(get(world, thief).position.x == 7 && get(world, thief).is_driven &&
          get(world, thief).tag == UINT64_MAX);
    OK(dunlin_agent_release(world, thief));
    OK(dunlin_agent_reset_max_speed(world, thief));
    OK(dunlin_agent_set_kind(world, guard, 0));
    OK(dunlin_agent_remove(world, thief));
    OK(dunlin_agent_exists(world, thief, &flag));
    HOLDS(!flag && get(world, guard).kind == 0);
    REFUSES(dunlin_agent_teleport(world, thief, AT(1, 1)), DUNLIN_ERROR_STALE, "removed");

    OK(dunlin_snapshot_restore(world, snapshot));
    HOLDS(checksum(world) == before);
    OK(dunlin_world_set_seed(world, 8));
    HOLDS(checksum(world) != before);
    REFUSES(dunlin_world_load(world, saved, length - 1), DUNLIN_ERROR_BAD_SAVE, "cut short");
    OK(dunlin_world_load(world, saved, length));
    SIZED(DunlinWorldInfo, info);
    OK(dunlin_world_info(world, &info));
    HOLDS(checksum(world) == before && info.space == space && info.agents == 2 && info.kinds == 2 &&
          info.seed == 7);

    DunlinWorld *other = create((space + 1) % 3, DUNLIN_EDGES_WALLS, "");
    REFUSES(dunlin_snapshot_restore(other, snapshot), DUNLIN_ERROR_INVALID, "another sort");
    free(saved);
    dunlin_snapshot_destroy(snapshot);
    dunlin_world_destroy(other);
    dunlin_world_destroy(world);
}

static void physics_and_ground(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN,
                                "kinds.a.behaviors = [{ type = 'seek', target = [9, 0, 2] }]");
    DunlinVec3 floor[] = {{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {9, 0, 0}}, vector;
    uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 2, 4};
    SIZED(DunlinGround, ground, .radius = 0.5f);
    REFUSES(dunlin_ground_set(world, &ground, floor, 4, indices, 9), DUNLIN_ERROR_INVALID, "");
    OK(dunlin_ground_set(world, &ground, floor, 4, indices, 6));
    OK(dunlin_ground_nearest(world, (DunlinVec3){4, 3, 4}, &vector));
    HOLDS(fabsf(vector.y) < 0.01f);

    DunlinAgentId agent = spawn(world, 0, (DunlinVec3){2, 0, 2}), found;
    OK(dunlin_world_plan(world, 0.1f));
    OK(dunlin_agent_force(world, agent, &vector));
    DunlinContribution part;
    OK(dunlin_agent_explain(world, agent, &part, 1, &count));
    HOLDS(vector.x > 1 && part.force.x > 1 && !strcmp(part.behavior, "seek") &&
          get(world, agent).position.x == 2);
    OK(dunlin_agent_set_velocity(world, agent, AT(2, 0)));
    OK(dunlin_world_advance(world, 0.5f));

    DunlinMotion motions[2];
    OK(dunlin_agents_read(world, motions, 2, &count));
    HOLDS(count == 1 && motions[0].agent == agent && fabsf(motions[0].position.x - 3) < 0.01f);
    DunlinPose pose;
    OK(dunlin_agents_poses(world, &pose, 1, &count));
    HOLDS(sizeof pose == 32 && pose.index == (uint32_t)agent - 1 &&
          pose.position.x == motions[0].position.x);
    motions[0].position.x = 5;
    motions[1] = motions[0];
    motions[1].velocity.z = NAN;
    REFUSES(dunlin_agents_write(world, motions, 2), DUNLIN_ERROR_INVALID, "NaN");
    HOLDS(get(world, agent).position.x < 4);
    OK(dunlin_agents_write(world, motions, 1));
    SIZED(DunlinQuery, query, .center = {5, 0, 3}, .radius = 1.5f);
    OK(dunlin_agents_nearest(world, &query, &found));
    query.except = agent;
    OK(dunlin_agents_find(world, &query, NULL, 0, &count));
    HOLDS(found == agent && count == 0);
    dunlin_world_destroy(world);
}

static void line_through_a_wall(void) {
    DunlinWorld *world =
        create(DUNLIN_SPACE_TILES, 0, "kinds.a.behaviors = [{ type = 'chase', style = 'line' }]");
    DunlinAgentId agent = spawn(world, 0, AT(0, 0));
    SIZED(DunlinRoute, route);
    OK(dunlin_tile_set(world, AT(1, 0), 0, 1));
    OK(dunlin_agent_set_goal(world, agent, GOAL(2, 0)));
    OK(dunlin_agent_route(world, agent, &route, NULL, 0, &count));
    HOLDS(count == 3 && !route.reaches_goal);
    dunlin_world_destroy(world);
}

static void tiles(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_TILES, 0, "kinds.a.behaviors = [{ type = 'chase' }]");
    DunlinAgentId agent = spawn(world, 0, AT(0, 0));
    DunlinVec3 next;
    DunlinTile tile;
    OK(dunlin_tile_set(world, AT(1, 0), 0, 1));
    OK(dunlin_agent_set_goal(world, agent, GOAL(2, 0)));
    OK(dunlin_agent_next_tile(world, agent, &next));
    SIZED(DunlinRoute, route);
    OK(dunlin_route_find(world, 0, AT(0, 0), AT(2, 0), &route, NULL, 0, &count));
    HOLDS(next.x == 0 && next.y == 1 && route.length == 4 && route.reaches_goal);
    REFUSES(dunlin_route_find(world, 7, AT(0, 0), AT(2, 0), &route, NULL, 0, &count),
            DUNLIN_ERROR_STALE, "kind");
    await(world, DUNLIN_EVENT_ARRIVED);
    OK(dunlin_tile_get(world, AT(2, 0), &tile));
    OK(dunlin_field_of_view(world, AT(10, 5), 1, NULL, 0, &count));
    HOLDS(tile.agent == agent && tile.cost == 1 && count == 9);
    OK(dunlin_agent_set_goal(world, agent, GOAL(1, 0)));
    HOLDS(await(world, DUNLIN_EVENT_UNREACHABLE).agent == agent);
    OK(dunlin_agent_explain(world, agent, NULL, 0, &count));
    HOLDS(count == 0);
    DunlinReachedTile reached[2];
    OK(dunlin_agent_teleport(world, agent, AT(0, 0)));
    OK(dunlin_agent_reachable(world, agent, 1, reached, 2, &count));
    HOLDS(count == 2 && reached[1].tile.y == 1 && reached[1].points == 1);
    OK(dunlin_agent_route_within(world, agent, AT(0, 3), 3, NULL, 0, &count));
    HOLDS(count == 4);
    OK(dunlin_tile_prepare_routes(world, &count));
    HOLDS(count == 1);
    OK(dunlin_tile_set_toll(world, AT(0, 0), AT(0, 1), 0, 1));
    OK(dunlin_tile_toll(world, AT(0, 0), AT(0, 1), &flag, &count));
    HOLDS(flag == 1 && count == 0);
    OK(dunlin_tile_set_toll(world, AT(0, 1), AT(0, 0), 7, 0));
    OK(dunlin_tile_toll(world, AT(0, 1), AT(0, 0), &flag, &count));
    HOLDS(flag == 0 && count == 7);
    OK(dunlin_tile_prepare_routes(world, &count));
    HOLDS(count == 0);
    OK(dunlin_agent_reachable(world, agent, 9, NULL, 0, &count));
    HOLDS(count == 1);
    OK(dunlin_tile_center(world, AT(3, 2), &next));
    OK(dunlin_tile_at(world, AT(next.x + 0.4f, next.y), &next));
    HOLDS(next.x == 3 && next.y == 2);
    REFUSES(dunlin_tile_get(world, AT(20, 0), &tile), DUNLIN_ERROR_INVALID, "not on the map");
    REFUSES(dunlin_agent_teleport(world, agent, AT(0.5f, 0)), DUNLIN_ERROR_INVALID, "whole");
    REFUSES(dunlin_world_plan(world, 1), DUNLIN_ERROR_UNSUPPORTED, "2D and 3D");
    dunlin_world_destroy(world);
}

static uint32_t count_found(DunlinWorld *world, DunlinQuery query) {
    query.size = sizeof query;
    OK(dunlin_agents_find(world, &query, NULL, 0, &count));
    return count;
}

static void flagged_zeros(DunlinSpace space) {
    DunlinWorld *world = create(space, DUNLIN_EDGES_WALLS,
                                "kinds.a = {}\nkinds.b.behaviors = [{ type = 'wander' }]");
    DunlinVec3 here = {2, 2, 5}, right = AT(1, 0);
    DunlinAgentId first = spawn(world, 0, here), still, found;
    spawn(world, 0, (DunlinVec3){4, 4, 5});
    SIZED(DunlinSpawn, def, .kind = 1, .position = {6, 2, 5}, .has_max_speed = 1);
    OK(dunlin_agents_spawn(world, &def, 1, &still));
    for (int tick = 0; tick < 10; tick++) OK(dunlin_world_step(world, 0.1f));
    HOLDS(get(world, still).position.x == 6 && get(world, still).position.y == 2);

    HOLDS(count_found(world, (DunlinQuery){.center = here}) == 3);
    HOLDS(count_found(world, (DunlinQuery){.center = here, .has_radius = 1}) == 1);
    HOLDS(count_found(world, (DunlinQuery){.center = here, .heading = right, .has_angle = 1}) == 2);
    HOLDS(count_found(world, (DunlinQuery){.has_kind = 1}) == 2);
    HOLDS(count_found(world, (DunlinQuery){.kind = 1}) == 1);
    SIZED(DunlinQuery, query, .center = AT(1, 1));
    OK(dunlin_agents_nearest(world, &query, &found));
    HOLDS(found == first);
    dunlin_world_destroy(world);
}

// A floor that rises by 1 in 9.
static void level_ground_only(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN, "");
    DunlinVec3 ramp[] = {{0, 0, 0}, {0, 0, 9}, {9, 1, 9}, {9, 1, 0}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    SIZED(DunlinGround, ground, .radius = 0.5f, .has_climb = 1);
    OK(dunlin_ground_set(world, &ground, ramp, 4, indices, 6));
    ground.has_slope = 1;
    REFUSES(dunlin_ground_set(world, &ground, ramp, 4, indices, 6), DUNLIN_ERROR_INVALID,
            "no place");
    dunlin_world_destroy(world);
}

static int is_near(DunlinVec3 at, float x, float y, float z) {
    return fabsf(at.x - x) + fabsf(at.y - y) + fabsf(at.z - z) < 0.05f;
}

static DunlinResult edit(DunlinBakedGround *ground, DunlinGroundEdit piece) {
    return dunlin_baked_ground_set_pieces(ground, &piece, 1, NULL, 0, NULL, 0, NULL, 0, NULL, 0);
}

static DunlinContact ask(DunlinWorld *world, DunlinNavmeshQueryType what, DunlinVec3 from,
                         DunlinVec3 vector, float within) {
    SIZED(DunlinNavmeshQuery, query, .type = what, .from = from, .vector = vector,
          .within = within);
    SIZED(DunlinContact, contact);
    OK(dunlin_navmesh_query(world, &query, &contact));
    return contact;
}

// A floor at a height of 2 beside one at 0, which is turned into its place.
static DunlinWorld *cliff(void) {
    DunlinWorld *world =
        create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN, "kinds.a.behaviors = [{ type = 'navigate' }]");
    DunlinBakedGround *ground;
    REFUSES(dunlin_baked_ground_from_world(world, &ground), DUNLIN_ERROR_INVALID, "no ground");
    SIZED(DunlinGround, def, .radius = 0.5f, .drop = 3, .gravity = 10);
    OK(dunlin_baked_ground_create(&def, &ground));
    OK(dunlin_baked_ground_set_threads(ground, 1));
    DunlinVec3 square[] = {{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {8, 0, 0}};
    uint32_t halves[] = {0, 1, 2, 0, 2, 3};
    float heights[4] = {0};
    uint16_t sand = 7;
    DunlinGroundEdit pieces[] = {{.piece = 1, .vertex_count = 4, .index_count = 6},
                                 {.piece = 1, .type = DUNLIN_EDIT_MOVE, .position = {0, 2, 0}},
                                 {.piece = 2,
                                  .type = DUNLIN_EDIT_HEIGHTMAP,
                                  .position = {8, 0, 8},
                                  .yaw = 90,
                                  .height_count = 4,
                                  .material_count = 1,
                                  .columns = 2,
                                  .spacing_x = 8,
                                  .spacing_z = 10}};
    REFUSES(dunlin_baked_ground_set_pieces(ground, pieces, 2, square, 4, halves, 6, heights, 4,
                                           NULL, 0),
            DUNLIN_ERROR_INVALID, "4 heights belong to no piece");
    OK(dunlin_baked_ground_set_pieces(ground, pieces, 3, square, 4, halves, 6, heights, 4, &sand,
                                      1));
    REFUSES(edit(ground, pieces[0]), DUNLIN_ERROR_INVALID, "more vertices");
    OK(dunlin_ground_set_baked(world, ground));
    dunlin_baked_ground_destroy(ground);
    return world;
}

static void moving_pieces(void) {
    DunlinWorld *world = cliff();
    DunlinAgentId rider = spawn(world, 0, (DunlinVec3){4, 2, 4});
    DunlinBakedGround *ground;
    OK(dunlin_baked_ground_from_world(world, &ground));
    DunlinGroundEdit lift = {.piece = 1, .type = DUNLIN_EDIT_MOVE, .position = {0, 3, 0}};
    OK(edit(ground, lift));
    HOLDS(is_near(get(world, rider).position, 4, 2, 4));
    OK(dunlin_ground_set_baked(world, ground));
    HOLDS(is_near(get(world, rider).position, 4, 3, 4));

    OK(dunlin_agent_throw(world, rider, AT(0, 4)));
    HOLDS(await(world, DUNLIN_EVENT_FELL).agent == rider);
    HOLDS(get(world, rider).status == DUNLIN_STATUS_FALLING);
    HOLDS(fabsf(await(world, DUNLIN_EVENT_LANDED).time - 4) < 1.1f);

    OK(edit(ground, (DunlinGroundEdit){.piece = 1, .type = DUNLIN_EDIT_REMOVE}));
    OK(dunlin_ground_set_baked(world, ground));
    HOLDS(await(world, DUNLIN_EVENT_ADRIFT).agent == rider);
    REFUSES(edit(ground, lift), DUNLIN_ERROR_INVALID, "no piece 1");
    REFUSES(edit(ground, (DunlinGroundEdit){.type = 99}), DUNLIN_ERROR_INVALID, "99");
    REFUSES(edit(NULL, lift), DUNLIN_ERROR_INVALID, "ground is null");
    REFUSES(dunlin_ground_set_baked(world, NULL), DUNLIN_ERROR_INVALID, "ground is null");
    dunlin_baked_ground_destroy(ground);
    dunlin_baked_ground_destroy(NULL);
    dunlin_world_destroy(world);
}

static void saved_ground(void) {
    DunlinWorld *world = cliff();
    DunlinBakedGround *ground;
    uint32_t length;
    OK(dunlin_baked_ground_from_world(world, &ground));
    OK(dunlin_baked_ground_save(ground, NULL, 0, &length));
    uint8_t *saved = malloc(length);
    OK(dunlin_baked_ground_save(ground, saved, length, &length));
    dunlin_baked_ground_destroy(ground);
    REFUSES(dunlin_baked_ground_load(saved, length - 1, &ground), DUNLIN_ERROR_BAD_SAVE,
            "baked ground");
    OK(dunlin_baked_ground_load(saved, length, &ground));
    OK(dunlin_ground_set_baked(world, ground));

    DunlinAgentId walker = spawn(world, 0, (DunlinVec3){4, 2, 4});
    DunlinTarget below = {.type = DUNLIN_TARGET_POINT, .point = {17, 0, 4}};
    DunlinLinkId link;
    DunlinVec3 end;
    OK(dunlin_agent_link(world, walker, &link, &end));
    HOLDS(link == 0);
    OK(dunlin_agent_set_goal(world, walker, below));
    HOLDS(await(world, DUNLIN_EVENT_LINK).detail == DUNLIN_LINK_FOUND);
    OK(dunlin_agent_link(world, walker, &link, &end));
    HOLDS(link == DUNLIN_LINK_FOUND && end.x > 8);

    DunlinAreaId area;
    SIZED(DunlinArea, sand, .shape = DUNLIN_SHAPE_MATERIAL, .material = 7, .cost = INFINITY);
    HOLDS(ask(world, DUNLIN_NAVMESH_NEAREST, below.point, AT(0, 0), 0.1f).is_hit);
    OK(dunlin_area_add(world, &sand, NULL, 0, NULL, 0, &area));
    HOLDS(!ask(world, DUNLIN_NAVMESH_NEAREST, below.point, AT(0, 0), 0.1f).is_hit);
    sand.material = 65536;
    REFUSES(dunlin_area_add(world, &sand, NULL, 0, NULL, 0, &area), DUNLIN_ERROR_INVALID, "65535");
    free(saved);
    dunlin_baked_ground_destroy(ground);
    dunlin_world_destroy(world);
}

static void navmesh_queries(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_WALLS, "[kinds.a]");
    DunlinObstacleId wall;
    DunlinVec3 points[] = {AT(10, 5), AT(12, 4)}, goals[] = {AT(13, 5), AT(1, 1)}, none = {0};
    SIZED(DunlinObstacle, box, .shape = DUNLIN_SHAPE_TURNED_BOX, .angle = 90);
    OK(dunlin_obstacle_add(world, &box, points, 2, &wall));
    HOLDS(is_near(ask(world, DUNLIN_NAVMESH_NEAREST, AT(9, 5), none, 2).position, 7.5f, 5, 0));
    DunlinContact place = ask(world, DUNLIN_NAVMESH_RANDOM_PLACE, AT(2, 5), none, 100);
    HOLDS(place.is_hit && place.position.x < 8);
    HOLDS(is_near(ask(world, DUNLIN_NAVMESH_RAY, AT(2, 5), AT(18, 5), 0).position, 7.5f, 5, 0));
    HOLDS(is_near(ask(world, DUNLIN_NAVMESH_NEAREST_EDGE, AT(2, 5), none, 3).normal, 1, 0, 0));
    HOLDS(is_near(ask(world, DUNLIN_NAVMESH_SLIDE, AT(6, 5), AT(4, 2), 0).position, 7.5f, 7, 0));
    SIZED(DunlinNavmeshQuery, odd, .type = 99);
    REFUSES(dunlin_navmesh_query(world, &odd, &place), DUNLIN_ERROR_INVALID, "99");

    SIZED(DunlinRoute, route);
    OK(dunlin_navmesh_route_to_any(world, 0, AT(7, 5), goals, 2, &route, NULL, 0, &count));
    HOLDS(count == 2 && route.goal_index == 1);
    OK(dunlin_route_find(world, 0, AT(2, 5), AT(9, 5), &route, NULL, 0, &count));
    HOLDS(fabsf(route.goal_offset - 1.5f) < 0.05f);

    DunlinLinkId link;
    SIZED(DunlinLink, leap, .from = AT(7, 5), .to = AT(13, 5), .crossing = DUNLIN_CROSSING_ARC,
          .width = 2, .is_closed = 1);
    OK(dunlin_link_add(world, &leap, NULL, 0, &link));
    SIZED(DunlinLink, read);
    OK(dunlin_link_get(world, link, &read));
    leap.cost = 1;
    HOLDS(memcmp(&read, &leap, sizeof leap) == 0);
    REFUSES(dunlin_link_get(world, DUNLIN_LINK_FOUND, &read), DUNLIN_ERROR_STALE, "link");
    OK(dunlin_navmesh_has_link(world, 0, link, &flag));
    HOLDS(!flag);
    OK(dunlin_link_set_open(world, link, 1));
    OK(dunlin_navmesh_has_link(world, 0, link, &flag));
    HOLDS(flag);
    REFUSES(dunlin_link_set_open(world, DUNLIN_LINK_FOUND, 0), DUNLIN_ERROR_STALE, "link");
    REFUSES(dunlin_agent_throw(world, spawn(world, 0, AT(1, 1)), none), DUNLIN_ERROR_UNSUPPORTED,
            "3D");
    dunlin_world_destroy(world);
}

static void solids(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN, "");
    DunlinObstacleId id;
    DunlinVec3 ends[] = {{5, 1, 5}, {5, 3, 5}}, corners[] = {{9, 0, 1}, {9, 0, 9}, {12, 0, 5}};
    SIZED(DunlinObstacle, capsule, .shape = DUNLIN_SHAPE_CAPSULE, .radius = 1);
    SIZED(DunlinObstacle, prism, .shape = DUNLIN_SHAPE_PRISM, .bottom = 6, .top = 8);
    OK(dunlin_obstacle_add(world, &capsule, ends, 2, &id));
    OK(dunlin_obstacle_add(world, &prism, corners, 3, &id));
    SIZED(DunlinContact, contact);
    OK(dunlin_cast(world, (DunlinVec3){1, 2, 5}, (DunlinVec3){19, 2, 5}, 0, &contact));
    HOLDS(is_near(contact.position, 4, 2, 5));
    OK(dunlin_cast(world, (DunlinVec3){1, 7, 5}, (DunlinVec3){19, 7, 5}, 0, &contact));
    HOLDS(is_near(contact.position, 9, 7, 5));
    DunlinDebugShape shapes[15];
    OK(dunlin_level_shapes(world, shapes, 15, &count));
    HOLDS(count == 6 + 9 && is_near(shapes[2].points[1], 6, 3, 5) &&
          is_near(shapes[14].points[1], 12, 8, 5));
    dunlin_world_destroy(world);
}

// Each lies in a block of just its old size, so that valgrind sees any access beyond that.
static void *shortened(const void *whole, uint32_t size) {
    uint32_t *block = malloc(size);
    HOLDS(block != NULL);
    memcpy(block, whole, size);
    *block = size;
    return block;
}

static void structs_of_the_first_release(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN, "[kinds.a]");
    DunlinVec3 floor[] = {{0, 0, 0}, {0, 0, 9}, {9, 0, 9}}, from = {1, 0, 3}, to = {1, 0, 7};
    uint32_t indices[] = {0, 1, 2};
    uint64_t id;
    void *old[] = {
        shortened(&(DunlinGround){.radius = 0.5f}, 36),
        shortened(&(DunlinObstacle){.radius = 1}, 28), shortened(&(DunlinArea){.radius = 1}, 16),
        shortened(&(DunlinLink){.to = {-5, 0, 0}}, 40), shortened(&(DunlinRoute){0}, 12)};
    OK(dunlin_ground_set(world, old[0], floor, 3, indices, 3));
    OK(dunlin_obstacle_add(world, old[1], floor, 1, &id));
    OK(dunlin_area_add(world, old[2], floor, 1, NULL, 0, &id));
    OK(dunlin_link_add(world, old[3], NULL, 0, &id));
    OK(dunlin_route_find(world, 0, from, to, old[4], NULL, 0, &count));
    DunlinRoute route = {0};
    memcpy(&route, old[4], 12);
    HOLDS(route.size == 12 && route.length == 4 && route.reaches_goal);
    route.size = 16;
    REFUSES(dunlin_route_find(world, 0, from, to, &route, NULL, 0, &count), DUNLIN_ERROR_INVALID,
            "sizeof");
    for (int nth = 0; nth < 5; nth++) free(old[nth]);
    dunlin_world_destroy(world);
}

static void structs_without_teams(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_OPEN, "[kinds.a]");
    void *old[] = {shortened(&(DunlinSpawn){.tag = 9}, offsetof(DunlinSpawn, team)),
                   shortened(&(DunlinAgent){0}, offsetof(DunlinAgent, team)),
                   shortened(&(DunlinQuery){.radius = 1}, offsetof(DunlinQuery, among))};
    DunlinAgentId agent, found;
    OK(dunlin_agents_spawn(world, old[0], 1, &agent));
    OK(dunlin_agent_get(world, agent, old[1]));
    OK(dunlin_agents_nearest(world, old[2], &found));
    DunlinAgent state = {0};
    memcpy(&state, old[1], offsetof(DunlinAgent, team));
    HOLDS(found == agent && state.tag == 9 && state.size == offsetof(DunlinAgent, team));
    for (int nth = 0; nth < 3; nth++) free(old[nth]);
    dunlin_world_destroy(world);
}

static DunlinAgentId enlist(DunlinWorld *world, DunlinKindId kind, uint32_t team,
                            DunlinVec3 position) {
    SIZED(DunlinSpawn, def, .kind = kind, .position = position, .team = team);
    DunlinAgentId agent;
    OK(dunlin_agents_spawn(world, &def, 1, &agent));
    return agent;
}

static void run(DunlinWorld *world, int ticks) {
    while (ticks--) OK(dunlin_world_step(world, 0.1f));
}

static int is_within(DunlinVec3 point, float x, float y, float within) {
    return hypotf(point.x - x, point.y - y) <= within;
}

static void teams(DunlinSpace space) {
    DunlinWorld *world = create(space, DUNLIN_EDGES_WALLS,
                                space == DUNLIN_SPACE_TILES
                                    ? "kinds = { a = {}, b.behaviors = [{ type = 'chase' }] }"
                                    : "kinds = { a = {}, b.behaviors = [{ type = 'arrive' }] }");
    SIZED(DunlinSpawn, def, .kind = 1, .position = {9, 5, 5}, .team = 1, .holds = 1,
          .goal = {.type = DUNLIN_TARGET_ENEMY});
    DunlinAgentId hunter, found[4], friend = enlist(world, 0, 1, (DunlinVec3){6, 5, 5});
    DunlinAgentId enemy = enlist(world, 0, 0, (DunlinVec3){16, 5, 5});
    OK(dunlin_agents_spawn(world, &def, 1, &hunter));
    OK(dunlin_agent_set_team(world, enemy, 255));
    REFUSES(dunlin_agent_set_team(world, enemy, 256), DUNLIN_ERROR_INVALID, "at most 255");
    run(world, 3);
    DunlinAgent state = get(world, hunter);
    HOLDS(state.team == 1 && state.holds && state.goal.type == DUNLIN_TARGET_ENEMY &&
          state.position.x == 9);
    OK(dunlin_agent_set_hold(world, hunter, 0));
    run(world, 30);
    HOLDS(get(world, hunter).position.x > 13);
    DunlinWhom own = {.side = DUNLIN_SIDE_FRIENDS, .kind_count = 1};
    OK(dunlin_agent_set_goal_among(world, hunter, &own));
    run(world, 40);
    HOLDS(get(world, hunter).position.x < 9 && get(world, hunter).goal.type == DUNLIN_TARGET_OTHER);

    SIZED(DunlinQuery, query, .among = {.side = DUNLIN_SIDE_ENEMIES_OF, .team = 1});
    OK(dunlin_agents_find(world, &query, found, 4, &count));
    HOLDS(count == 1 && found[0] == enemy);
    query.among = (DunlinWhom){.side = DUNLIN_SIDE_TEAM, .team = 1, .kind_count = 1};
    OK(dunlin_agents_find(world, &query, found, 4, &count));
    HOLDS(count == 1 && found[0] == friend);

    DunlinWhom wrong[] = {
        {.side = 5}, {.team = 1}, {.kind_count = 9}, {.kind_count = 1, .kinds = {7}}};
    REFUSES(dunlin_agent_set_goal_among(world, hunter, &wrong[0]), DUNLIN_ERROR_INVALID, "side");
    REFUSES(dunlin_agent_set_goal_among(world, hunter, &wrong[1]), DUNLIN_ERROR_INVALID,
            "names none");
    REFUSES(dunlin_agent_set_goal_among(world, hunter, &wrong[2]), DUNLIN_ERROR_INVALID,
            "at most 8");
    REFUSES(dunlin_agent_set_goal_among(world, hunter, &wrong[3]), DUNLIN_ERROR_STALE, "kind");
    REFUSES(dunlin_agent_set_goal_among(world, hunter, NULL), DUNLIN_ERROR_INVALID, "null");
    dunlin_world_destroy(world);
}

static void attacks(void) {
    DunlinWorld *world = create(
        DUNLIN_SPACE_2D, DUNLIN_EDGES_WALLS,
        "kinds.a = { max_speed = 4, behaviors = [{ type = 'navigate', target = 'enemy' }] }\n"
        "kinds.b = { touch = 'friend', behaviors = [{ type = 'navigate' }] }");
    DunlinAgentId archer = enlist(world, 0, 1, AT(2, 5)), scout = enlist(world, 1, 2, AT(18, 5));
    OK(dunlin_agent_set_range(world, archer, 2, 6));
    OK(dunlin_agent_set_facing(world, archer, AT(0, 3)));
    REFUSES(dunlin_agent_set_range(world, archer, 6, 2), DUNLIN_ERROR_INVALID, "range");
    run(world, 10);
    DunlinVec3 points[4] = {AT(18, 8), AT(12, 8)};
    OK(dunlin_agent_desired_velocity(world, archer, &points[3]));
    HOLDS(is_within(points[3], 4, 0, 0.2f));
    run(world, 60);
    DunlinAgent state = get(world, archer);
    HOLDS(state.status == DUNLIN_STATUS_ARRIVED && is_within(state.position, 12.5f, 5, 1.6f) &&
          is_within(state.heading, 0, 1, 0.05f));
    HOLDS(state.is_ranged && state.min_range == 2 && state.range == 6 && state.facing.y == 1);
    OK(dunlin_agent_reset_range(world, archer));
    OK(dunlin_agent_set_facing(world, archer, AT(0, 0)));
    HOLDS(!get(world, archer).is_ranged && get(world, archer).facing.y == 0);

    DunlinAgentId friend = enlist(world, 1, 2, AT(12, 8));
    OK(dunlin_agent_remove(world, archer));
    OK(dunlin_agent_set_waypoints(world, scout, points, 2, 0));
    OK(dunlin_agent_add_waypoint(world, scout, AT(4, 8)));
    HOLDS(await(world, DUNLIN_EVENT_WAYPOINT).detail == 0);
    OK(dunlin_agent_waypoints(world, scout, points, 4, &count));
    HOLDS(count == 2 && points[0].x == 12 && points[1].x == 4);
    DunlinEvent touch = await(world, DUNLIN_EVENT_TOUCHED);
    HOLDS(touch.agent + touch.other == scout + friend);
    OK(dunlin_agent_set_waypoints(world, scout, points, 2, 1));
    for (uint64_t nth = 0; nth < 3; nth++)
        HOLDS(await(world, DUNLIN_EVENT_WAYPOINT).detail == nth % 2);
    dunlin_world_destroy(world);
}

static void gates(void) {
    DunlinWorld *world;
    OK(dunlin_world_from_text(
        "gates",
        "world = { size = [20, 10], edges = 'walls' }\n"
        "kinds.a.behaviors = [{ type = 'navigate' }]\n"
        "agents = [{ kind = 'a', name = 'Ada', team = 'red', position = [2, 5] }]\n"
        "obstacles = [{ shape = 'box', name = 'gate', min = [9, 0], max = [10, 10] },\n"
        "             { shape = 'box', name = 'keep', min = [15, 3], max = [18, 7] }]",
        &world));
    DunlinAgentId ada;
    DunlinObstacleId gate;
    DunlinWhom red = {.side = DUNLIN_SIDE_TEAM};
    DunlinTarget keep = {.type = DUNLIN_TARGET_OBSTACLE};
    OK(dunlin_agent_named(world, "Ada", &ada));
    OK(dunlin_team_named(world, "red", &red.team));
    OK(dunlin_obstacle_named(world, "gate", &gate));
    OK(dunlin_obstacle_named(world, "keep", &keep.id));
    OK(dunlin_agent_set_goal(world, ada, keep));
    HOLDS(get(world, ada).team == red.team && get(world, ada).goal.id == keep.id);
    await(world, DUNLIN_EVENT_UNREACHABLE);
    OK(dunlin_obstacle_set_open_to(world, gate, &red, 1));
    await(world, DUNLIN_EVENT_ARRIVED);
    HOLDS(is_within(get(world, ada).position, 14.5f, 5, 1));
    OK(dunlin_obstacle_set_open_to(world, gate, NULL, 0));
    OK(dunlin_agent_set_goal(world, ada, GOAL(2, 5)));
    await(world, DUNLIN_EVENT_UNREACHABLE);
    OK(dunlin_obstacle_remove(world, gate));
    OK(dunlin_obstacle_named(world, "gate", &gate));
    OK(dunlin_team_named(world, "blue", &flag));
    HOLDS(gate == 0 && flag == 0);
    dunlin_world_destroy(world);
}

static void blows(void) {
    DunlinWorld *world =
        create(DUNLIN_SPACE_2D, DUNLIN_EDGES_WALLS, "kinds.a = { max_speed = 1, response = 0.25 }");
    DunlinAgentId friend = enlist(world, 0, 1, AT(9, 5)), enemy = enlist(world, 0, 2, AT(11, 5)),
                  struck[2];
    DunlinWhom enemies = {.side = DUNLIN_SIDE_ENEMIES_OF, .team = 1};
    OK(dunlin_blast(world, AT(10, 5), 3, 10, &enemies, struck, 2, &count));
    OK(dunlin_agent_impulse(world, friend, AT(0, 12)));
    run(world, 30);
    HOLDS(count == 1 && struck[0] == enemy && get(world, enemy).position.x > 12);
    HOLDS(is_within(get(world, friend).position, 9, 8, 0.7f));
    REFUSES(dunlin_agent_impulse(world, friend, AT(NAN, 0)), DUNLIN_ERROR_INVALID, "NaN");
    dunlin_world_destroy(world);
}

static void probes(DunlinSpace space) {
    DunlinWorld *world = create(space, DUNLIN_EDGES_OPEN, "kinds.a.radius = 1");
    DunlinAgentId gunner = enlist(world, 0, 1, AT(0, 0)), friend = enlist(world, 0, 1, AT(4, 0));
    DunlinAgentId enemy = enlist(world, 0, 2, AT(12, 0));
    DunlinObstacleId pillar;
    SIZED(DunlinObstacle, ball, .radius = 1);
    OK(dunlin_obstacle_add(world, &ball, &AT(8, 0), 1, &pillar));
    DunlinWhom enemies = {.side = DUNLIN_SIDE_ENEMIES};
    DunlinProbe all[] = {
        {.by = gunner, .vector = AT(20, 0), .radius = 0.5f},
        {.by = gunner, .vector = AT(20, 0), .among = enemies, .max_hits = 2},
        {.shape = DUNLIN_PROBE_BALL, .position = AT(12, 2), .radius = 1.5f},
        {.shape = DUNLIN_PROBE_TURNED_BOX, .position = AT(2, 0), .vector = {3, 1, 1}, .angle = 90},
        {.shape = DUNLIN_PROBE_CONE,
         .position = AT(2, 0),
         .vector = AT(1, 0),
         .radius = 2,
         .angle = 30}};
    DunlinHit hits[8];
    OK(dunlin_probe(world, all, 5, hits, 8, &count));
    HOLDS(count == 5 && hits[0].agent == friend && fabsf(hits[0].distance - 2.5f) < 0.01f);
    HOLDS(is_within(hits[0].position, 2.5f, 0, 0.01f) && is_within(hits[0].normal, -1, 0, 0.01f));
    HOLDS(hits[1].probe == 1 && hits[1].obstacle == pillar && !hits[1].agent &&
          !hits[1].is_behind_wall);
    HOLDS(hits[2].probe == 1 && hits[2].agent == enemy && hits[2].is_behind_wall);
    HOLDS(hits[3].probe == 2 && hits[3].agent == enemy && hits[4].probe == 4 &&
          hits[4].agent == friend);
    all[3].angle = 0;
    OK(dunlin_probe(world, &all[3], 1, NULL, 0, &count));
    HOLDS(count == 2);
    all[0].shape = 4;
    REFUSES(dunlin_probe(world, all, 1, hits, 8, &count), DUNLIN_ERROR_INVALID, "shape");
    dunlin_world_destroy(world);
}

static void fog_and_cover(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_WALLS, "kinds.a.view.range = 12");
    DunlinObstacleId wall;
    SIZED(DunlinObstacle, box, .shape = DUNLIN_SHAPE_BOX);
    OK(dunlin_obstacle_add(world, &box, (DunlinVec3[]){AT(9, 3), AT(10, 7)}, 2, &wall));
    enlist(world, 0, 1, AT(5, 5));
    DunlinFog *fog;
    uint32_t columns, rows;
    uint8_t cells[200];
    OK(dunlin_fog_create(world, AT(0, 0), AT(20, 10), 1, &fog));
    OK(dunlin_fog_size(fog, &columns, &rows));
    OK(dunlin_fog_reveal(world, 1, fog));
    OK(dunlin_fog_read(fog, cells, 200, &count));
    HOLDS(columns == 20 && rows == 10 && count == 200 && cells[5 * 20 + 7] == 1 &&
          cells[5 * 20 + 12] == 0);
    OK(dunlin_fog_read(fog, cells, 3, &count));
    OK(dunlin_fog_is_visible(fog, AT(7, 5), &flag));
    HOLDS(flag && count == 200);
    OK(dunlin_fog_reveal(world, 2, fog));
    OK(dunlin_fog_is_visible(fog, AT(7, 5), &flag));
    HOLDS(!flag);

    DunlinVec3 place;
    OK(dunlin_cover_find(world, 0, AT(8, 1), AT(5, 5), 10, &flag, &place));
    HOLDS(flag);
    OK(dunlin_line_of_sight(world, AT(5, 5), place, &flag));
    HOLDS(!flag);
    OK(dunlin_cover_find(world, 0, AT(2, 2), AT(5, 5), 1, &flag, &place));
    HOLDS(!flag);
    dunlin_world_destroy(world);

    world = create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN, "");
    REFUSES(dunlin_fog_reveal(world, 1, fog), DUNLIN_ERROR_INVALID, "another sort");
    dunlin_fog_destroy(fog);
    dunlin_world_destroy(world);
}

static void fights_on_tiles(void) {
    DunlinWorld *world =
        create(DUNLIN_SPACE_TILES, DUNLIN_EDGES_WALLS,
               "kinds.a = { view.range = 12, behaviors = [{ type = 'chase', style = 'path' }] }");
    for (int y = 0; y < 10; y++) OK(dunlin_tile_set(world, AT(9, y), y == 5, y != 5));
    DunlinWhom first = {.side = DUNLIN_SIDE_TEAM, .team = 1}, anybody = {0};
    OK(dunlin_tile_set_open_to(world, AT(9, 5), &first, 1));
    DunlinVec3 gate;
    OK(dunlin_tile_gates(world, &gate, 1, &count));
    HOLDS(count == 1 && gate.x == 9 && gate.y == 5);
    DunlinAgentId friend = enlist(world, 0, 1, AT(7, 5)), enemy = enlist(world, 0, 2, AT(11, 5));
    OK(dunlin_agent_impulse(world, enemy, AT(-3, 0)));
    HOLDS(get(world, enemy).position.x == 10);
    REFUSES(dunlin_agent_impulse(world, enemy, AT(2, 1)), DUNLIN_ERROR_INVALID, "eight directions");
    OK(dunlin_blast(world, AT(9, 5), 1, 4, &anybody, NULL, 0, &count));
    HOLDS(count == 1 && get(world, enemy).position.x == 14);

    DunlinProbe rays[] = {{.position = AT(2, 2), .vector = AT(4, 2)},
                          {.position = AT(7, 5), .vector = AT(19, 5)}};
    DunlinHit hit;
    OK(dunlin_probe(world, rays, 2, &hit, 1, &count));
    HOLDS(count == 1 && hit.probe == 1 && hit.agent == enemy && hit.distance == 7);
    rays[0].radius = 1;
    REFUSES(dunlin_probe(world, rays, 2, &hit, 1, &count), DUNLIN_ERROR_INVALID, "must be a ray");

    DunlinFog *fog;
    REFUSES(dunlin_fog_create(world, AT(0, 0), AT(20, 10), 2, &fog), DUNLIN_ERROR_INVALID,
            "cells of 1");
    OK(dunlin_fog_create(world, AT(0, 0), AT(20, 10), 1, &fog));
    OK(dunlin_fog_reveal(world, 1, fog));
    DunlinVec3 points[] = {AT(14, 5), AT(11, 0), AT(-1, 0)}, place;
    for (int nth = 0; nth < 3; nth++) {
        OK(dunlin_fog_is_visible(fog, points[nth], &flag));
        HOLDS(flag == (nth == 0));
    }
    dunlin_fog_destroy(fog);
    OK(dunlin_cover_find(world, 0, AT(7, 5), AT(14, 5), 3, &flag, &place));
    HOLDS(flag && place.y != 5);
    REFUSES(dunlin_cover_find(world, 0, AT(6, 5), AT(14, 5), 3, &flag, &place),
            DUNLIN_ERROR_INVALID, "stands on");

    OK(dunlin_agent_set_waypoints(world, friend, &AT(11, 2), 1, 0));
    OK(dunlin_agent_add_waypoint(world, friend, AT(19, 2)));
    OK(dunlin_agent_waypoints(world, friend, points, 3, &count));
    HOLDS(count == 2 && points[1].x == 19);
    run(world, 20);
    HOLDS(is_within(get(world, friend).position, 19, 2, 0));
    OK(dunlin_agent_set_range(world, friend, 0, 4));
    OK(dunlin_agent_set_goal(world, friend, (DunlinTarget){.type = DUNLIN_TARGET_ENEMY}));
    run(world, 10);
    DunlinVec3 stand = get(world, friend).position;
    HOLDS(is_within(stand, 14, 5, 4) && !is_within(stand, 14, 5, 2));
    REFUSES(dunlin_agent_set_goal(world, friend, (DunlinTarget){.type = DUNLIN_TARGET_OBSTACLE}),
            DUNLIN_ERROR_UNSUPPORTED, "2D");
    dunlin_world_destroy(world);
}

static void no_option_is_dropped(void) {
    DunlinWorld *world;
    SIZED(DunlinWorldDef, boxed, .extent = AT(9, 9));
    SIZED(DunlinWorldDef, wrapped, .space = DUNLIN_SPACE_TILES, .edges = DUNLIN_EDGES_WRAP,
          .extent = AT(9, 9));
    SIZED(DunlinWorldDef, square, .moves = DUNLIN_MOVES_FOUR);
    SIZED(DunlinWorldDef, newer, .reserved = 1);
    REFUSES(dunlin_world_create(&boxed, &world), DUNLIN_ERROR_INVALID, "open world");
    REFUSES(dunlin_world_create(&wrapped, &world), DUNLIN_ERROR_INVALID, "cannot wrap");
    REFUSES(dunlin_world_create(&square, &world), DUNLIN_ERROR_INVALID, "only for tiles");
    REFUSES(dunlin_world_create(&newer, &world), DUNLIN_ERROR_INVALID, "reserved");
}

static void mistakes(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_WRAP, "[kinds.a]"), *none = NULL;
    DunlinAgentId agent = spawn(world, 0, AT(1, 1));
    uint64_t before = checksum(world);
    SIZED(DunlinSpawn, def, .kind = 5);
    SIZED(DunlinWorldDef, odd, .edges = DUNLIN_EDGES_WRAP, .extent = {NAN, 1, 1});
    REFUSES(dunlin_world_step(NULL, 1), DUNLIN_ERROR_INVALID, "world is null");
    REFUSES(dunlin_world_checksum(world, NULL), DUNLIN_ERROR_INVALID, "checksum is null");
    REFUSES(dunlin_agents_read(world, NULL, 1, &count), DUNLIN_ERROR_INVALID, "items is null");
    REFUSES(dunlin_agents_spawn(world, NULL, 1, NULL), DUNLIN_ERROR_INVALID, "def is null");
    REFUSES(dunlin_kinds_define(world, NULL), DUNLIN_ERROR_INVALID, "text is null");
    REFUSES(dunlin_kinds_define(world, "\xff"), DUNLIN_ERROR_INVALID, "UTF-8");
    REFUSES(dunlin_kinds_define(world, "[kinds.a]\nmas = 1"), DUNLIN_ERROR_BAD_SCENE, "kinds:2:1");
    REFUSES(dunlin_world_from_file("missing.toml", &none), DUNLIN_ERROR_BAD_SCENE, "missing.toml");
    REFUSES(dunlin_world_from_text("a.toml", "seed = -1", &none), DUNLIN_ERROR_BAD_SCENE, "seed");
    REFUSES(dunlin_world_create(&odd, &none), DUNLIN_ERROR_INVALID, "finite");
    REFUSES(dunlin_world_step(world, NAN), DUNLIN_ERROR_INVALID, "dt");
    REFUSES(dunlin_agent_drive(world, agent, AT(INFINITY, 0)), DUNLIN_ERROR_INVALID, "velocity");
    REFUSES(dunlin_agent_remove(world, 0), DUNLIN_ERROR_STALE, "not in this world");
    REFUSES(dunlin_agent_set_kind(world, agent, UINT32_MAX), DUNLIN_ERROR_STALE, "kind");
    REFUSES(dunlin_agent_set_goal(world, agent, (DunlinTarget){.type = 99}), DUNLIN_ERROR_INVALID,
            "99");
    REFUSES(dunlin_agents_spawn(world, &def, 1, NULL), DUNLIN_ERROR_STALE, "kind 5");
    def.kind = 0;
    REFUSES(dunlin_agents_spawn(world, &def, UINT32_MAX, NULL), DUNLIN_ERROR_INVALID, "limit");
    def.size = 0;
    REFUSES(dunlin_agents_spawn(world, &def, 1, NULL), DUNLIN_ERROR_INVALID, "sizeof");
    OK(dunlin_world_warnings(world, NULL, 0, &count));
    HOLDS(checksum(world) == before && none == NULL && count == 1 &&
          dunlin_simulation_version() > 0);
    OK(dunlin_world_step_scene(world));
    dunlin_world_destroy(world);
    dunlin_world_destroy(NULL);
    dunlin_snapshot_destroy(NULL);
}

static void sleep_and_focus(void) {
    const char *kinds = "kinds.stone = {}\nkinds.hen.behaviors = [{ type = 'wander' }]";
    DunlinVec3 players[] = {AT(-90, 0), AT(40, 0)}, ends[3];
    // With no focus, with the hen outside it, and with the hen near the second player.
    for (uint32_t points = 0; points < 3; points++) {
        DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_OPEN, kinds);
        spawn(world, 0, AT(0, 0));
        DunlinAgentId hen = spawn(world, 1, AT(40, 0));
        OK(dunlin_world_set_focus(world, players, points, 20, 0.25f));
        for (int tick = 0; tick < 40; tick++) OK(dunlin_world_step(world, 0.05f));
        ends[points] = get(world, hen).position;
        OK(dunlin_world_sleepers(world, &count));
        HOLDS(count == 1);
        REFUSES(dunlin_world_set_focus(world, players, 1, 20, 2), DUNLIN_ERROR_INVALID, "interval");
        REFUSES(dunlin_world_set_focus(world, NULL, 1, 20, 0), DUNLIN_ERROR_INVALID, "points");
        dunlin_world_destroy(world);
    }
    HOLDS(ends[0].x != ends[1].x && ends[0].x == ends[2].x);

    DunlinWorld *world = create(DUNLIN_SPACE_TILES, DUNLIN_EDGES_WALLS, "kinds.stone = {}");
    HOLDS(dunlin_world_set_focus(world, players, 1, 20, 0) != DUNLIN_OK);
    OK(dunlin_world_sleepers(world, &count));
    HOLDS(count == 0);
    dunlin_world_destroy(world);
}

static void footprints_and_team_names(void) {
    DunlinWorld *world = create(DUNLIN_SPACE_TILES, DUNLIN_EDGES_WALLS, "kinds.ogre.size = 2");
    DunlinVec3 tiles[5];
    OK(dunlin_agent_footprint(world, spawn(world, 0, AT(3, 4)), tiles, 5, &count));
    HOLDS(count == 4 && tiles[0].x == 3 && tiles[0].y == 4 && tiles[3].x == 4 && tiles[3].y == 5);
    dunlin_world_destroy(world);

    char name[8];
    OK(dunlin_world_from_text("war",
                              "world.size = [9, 9]\nkinds.a = {}\nagents = [{ kind = 'a', team = "
                              "'red' }, { kind = 'a', team = 'blue' }]",
                              &world));
    OK(dunlin_team_name(world, 2, name, sizeof name, &count));
    HOLDS(strcmp(name, "blue") == 0);
    OK(dunlin_team_name(world, 3, name, sizeof name, &count));
    HOLDS(name[0] == 0);
    dunlin_world_destroy(world);
}

static void room_to_stand(void) {
    SIZED(DunlinGround, def, .radius = 0.5f);
    DunlinBakedGround *ground;
    OK(dunlin_baked_ground_create(&def, &ground));
    DunlinGroundEdit piece = {.type = DUNLIN_EDIT_HEIGHTMAP, .height_count = 4, .columns = 2};
    float heights[4] = {0};
    for (int side = 1; side <= 20; side *= 20) {
        piece.spacing_x = piece.spacing_z = side * 0.5f;
        OK(dunlin_baked_ground_set_pieces(ground, &piece, 1, NULL, 0, NULL, 0, heights, 4, NULL,
                                          0));
        HOLDS(dunlin_baked_ground_check_room(ground) ==
              (side == 1 ? DUNLIN_ERROR_INVALID : DUNLIN_OK));
    }
    dunlin_baked_ground_destroy(ground);
}

static void files_from_memory(void) {
    const char *scene = "world = { space = 'tiles', map = '../maps/hall.tmx' }";
    const char *map =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' source='sets/stone.tsx'/>"
        "<layer name='a' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>";
    const char *tileset =
        "<tileset tilewidth='8' tileheight='8'><tile id='0'><properties>"
        "<property name='cost' type='int' value='7'/></properties></tile></tileset>";
    DunlinLoader *loader;
    DunlinWorld *world;
    OK(dunlin_loader_create(&loader));
    OK(dunlin_loader_add_file(loader, "maps/hall.tmx", (const uint8_t *)map, strlen(map)));
    REFUSES(dunlin_loader_load(loader, "scenes/a.toml", scene, &world), DUNLIN_ERROR_BAD_SCENE,
            "stone.tsx is missing");
    REFUSES(dunlin_loader_add_file(loader, "a", NULL, 1), DUNLIN_ERROR_INVALID, "bytes is null");
    OK(dunlin_loader_add_file(loader, "maps/sets/stone.tsx", (const uint8_t *)tileset,
                              strlen(tileset)));
    OK(dunlin_loader_load(loader, "scenes/a.toml", scene, &world));
    dunlin_loader_destroy(loader);
    DunlinTile tile;
    OK(dunlin_tile_get(world, AT(1, 0), &tile));
    HOLDS(tile.cost == 7);
    dunlin_world_destroy(world);
}

int main(void) {
    navigation();
    mesh_tiles();
    shifting();
    sleep_and_focus();
    for (DunlinSpace space = 0; space < 3; space++) senses_and_rollback(space);
    for (DunlinSpace space = 0; space < 3; space++) flagged_zeros(space);
    physics_and_ground();
    level_ground_only();
    moving_pieces();
    saved_ground();
    navmesh_queries();
    solids();
    structs_of_the_first_release();
    structs_without_teams();
    for (DunlinSpace space = 0; space < 3; space++) teams(space);
    attacks();
    gates();
    blows();
    probes(DUNLIN_SPACE_2D);
    probes(DUNLIN_SPACE_3D);
    fog_and_cover();
    fights_on_tiles();
    no_option_is_dropped();
    tiles();
    line_through_a_wall();
    footprints_and_team_names();
    room_to_stand();
    files_from_memory();
    mistakes();
    puts("the tour is done");
    return 0;
}
