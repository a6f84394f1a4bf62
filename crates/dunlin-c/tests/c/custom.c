// Behaviors of the game's own, well made and badly made. It runs under valgrind.

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

#include "support.h"

_Static_assert(sizeof(DunlinMember) == 96 && sizeof(DunlinNeighbor) == 56 &&
                   sizeof(DunlinSteering) == 24,
               "fixed");

static char scene[4096];
static _Thread_local int is_main_thread;
static atomic_int calls_off_main, largest_batch;

// As in moody.rs.
static uint32_t moody(void *user, const DunlinBatch *batch) {
    (void)user;
    calls_off_main += !is_main_thread;
    if ((int)batch->count > largest_batch) largest_batch = batch->count;
    for (uint32_t nth = 0; nth < batch->count; nth++) {
        const DunlinMember *member = &batch->members[nth];
        float later = batch->state[nth] + batch->dt;
        float clock = batch->state[nth] = later < 2 ? later : 0;
        DunlinVec3 here = member->position, random = member->random;
        DunlinSteering *steering = &batch->steerings[nth];
        if (member->neighbor_count == 0) {
            steering->type = DUNLIN_STEERING_PUSH;
            steering->vector = (DunlinVec3){random.x - 0.5f, random.y - 0.5f, random.z - 0.5f};
            continue;
        }
        DunlinVec3 there = batch->neighbors[member->first_neighbor].position;
        DunlinVec3 offset = {there.x - here.x, there.y - here.y, there.z - here.z};
        *steering = clock < 1
                        ? (DunlinSteering){.type = DUNLIN_STEERING_VELOCITY, .vector = offset}
                        : (DunlinSteering){
                              DUNLIN_STEERING_PUSH, {-offset.x, -offset.y, -offset.z}, 1, random.x};
    }
    return 0;
}

static DunlinWorld *load_moody(uint32_t any_thread) {
    SIZED(DunlinBehaviorDef, def, .state_length = 1, .neighbors = 1, .any_thread = any_thread);
    DunlinLoader *loader;
    DunlinWorld *world;
    OK(dunlin_loader_create(&loader));
    OK(dunlin_loader_set_baking_threads(loader, 1));
    OK(dunlin_loader_add_behavior(loader, "moody", &def, moody, NULL));
    OK(dunlin_loader_load(loader, "moody.toml", scene, &world));
    dunlin_loader_destroy(loader);
    return world;
}

static void ends_as_in_rust(DunlinWorld *world) {
    SIZED(DunlinWorldInfo, info);
    OK(dunlin_world_info(world, &info));
    for (; info.ticks < info.scene_ticks; info.ticks++) OK(dunlin_world_step_scene(world));
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum(world));
    HOLDS(strstr(scene, digits) != NULL);
}

static void same_bits_on_any_threads(void) {
    // 0 leaves the count of threads alone.
    const struct { uint32_t any_thread, threads; } runs[] = {{0, 0}, {0, 3}, {1, 3}};
    for (int nth = 0; nth < 3; nth++) {
        DunlinWorld *world = load_moody(runs[nth].any_thread);
        if (runs[nth].threads) OK(dunlin_world_set_threads(world, runs[nth].threads));
        calls_off_main = 0;
        ends_as_in_rust(world);
        HOLDS((calls_off_main > 0) == (runs[nth].any_thread == 1));
        HOLDS(largest_batch >= 4 && largest_batch <= 16);
        dunlin_world_destroy(world);
    }
}

static void state_lasts_through_rollback_and_saves(void) {
    DunlinWorld *world = load_moody(0);
    for (int tick = 0; tick < 10; tick++) OK(dunlin_world_step_scene(world));
    DunlinSnapshot *snapshot;
    OK(dunlin_snapshot_take(world, &snapshot));
    uint32_t length;
    OK(dunlin_world_save(world, NULL, 0, &length));
    uint8_t *saved = malloc(length);
    OK(dunlin_world_save(world, saved, length, &length));
    OK(dunlin_kinds_define(world, scene));
    ends_as_in_rust(world);
    OK(dunlin_snapshot_restore(world, snapshot));
    ends_as_in_rust(world);
    dunlin_world_destroy(world);

    world = load_moody(0);
    OK(dunlin_world_load(world, saved, length));
    ends_as_in_rust(world);
    OK(dunlin_snapshot_restore(world, snapshot));
    ends_as_in_rust(world);
    dunlin_world_destroy(world);

    world = create(DUNLIN_SPACE_3D, DUNLIN_EDGES_OPEN, "kinds.cat = {}");
    uint64_t before = checksum(world);
    HOLDS(dunlin_snapshot_restore(world, snapshot) == DUNLIN_ERROR_BAD_SAVE);
    HOLDS(checksum(world) == before);
    dunlin_world_destroy(world);
    dunlin_snapshot_destroy(snapshot);
    free(saved);
}

// A plane whose first kind has `behaviors`, among which `own` may be.
static DunlinWorld *with_own(DunlinSteer steer, void *user, const char *behaviors) {
    DunlinWorld *world = create(DUNLIN_SPACE_2D, DUNLIN_EDGES_OPEN, "kinds.subject = {}");
    SIZED(DunlinBehaviorDef, def, .state_length = 2, .neighbors = 2);
    OK(dunlin_behavior_define(world, "own", &def, steer, user));
    char text[300];
    snprintf(text, sizeof text, "kinds.subject.behaviors = [%s]\nkinds.stone.radius = 0.25",
             behaviors);
    OK(dunlin_kinds_define(world, text));
    return world;
}

// Asks for the steering that `user` points to.
static uint32_t constant(void *user, const DunlinBatch *batch) {
    for (uint32_t nth = 0; nth < batch->count; nth++)
        batch->steerings[nth] = *(DunlinSteering *)user;
    return 0;
}

// How fast an agent goes east after a few steps.
static float eastward(DunlinSteering steering, const char *behaviors) {
    DunlinWorld *world = with_own(constant, &steering, behaviors);
    DunlinAgentId agent = spawn(world, 0, AT(0, 0));
    for (int step = 0; step < 30; step++) OK(dunlin_world_step(world, 0.1f));
    float speed = get(world, agent).velocity.x;
    dunlin_world_destroy(world);
    return speed;
}

#define WEST "{ type = 'match_velocity', velocity = [-1, 0] }"

static void blends_by_weight_and_priority(void) {
    DunlinSteering east = {.type = DUNLIN_STEERING_VELOCITY, .vector = {1, 0, 0}};
    HOLDS(fabsf(eastward(east, "{ type = 'own' }, " WEST)) < 0.01f);
    HOLDS(fabsf(eastward(east, "{ type = 'own', weight = 3 }, " WEST) - 0.5f) < 0.01f);
    HOLDS(eastward(east, "{ type = 'own', priority = 1 }, " WEST) > 0.8f);
    HOLDS(eastward(east, "{ type = 'own', priority = -1, weight = 9 }, " WEST) < -0.8f);
    east.weight = 3;
    HOLDS(fabsf(eastward(east, "{ type = 'own' }, " WEST) - 0.5f) < 0.01f);
    east.weight = 0, east.has_weight = 1;
    HOLDS(eastward(east, "{ type = 'own' }, " WEST) < -0.99f);
}

static void another_worlds_snapshot_runs_our_callback(void) {
    DunlinSteering east = {.type = DUNLIN_STEERING_VELOCITY, .vector = {1, 0, 0}}, west = east;
    west.vector.x = -1;
    DunlinWorld *first = with_own(constant, &east, "{ type = 'own' }");
    DunlinWorld *second = with_own(constant, &west, "{ type = 'own' }");
    DunlinAgentId agent = spawn(first, 0, AT(0, 0));
    DunlinSnapshot *snapshot;
    OK(dunlin_snapshot_take(first, &snapshot));
    dunlin_world_destroy(first);
    OK(dunlin_snapshot_restore(second, snapshot));
    OK(dunlin_world_step(second, 0.1f));
    HOLDS(get(second, agent).velocity.x < 0);
    dunlin_snapshot_destroy(snapshot);
    dunlin_world_destroy(second);
}

typedef struct {
    DunlinWorld *world;
    DunlinMember member;
    DunlinNeighbor nearest;
    DunlinContact ahead;
} Notes;

// Notes what it is told, and tries the world's own calls.
static uint32_t nosy(void *user, const DunlinBatch *batch) {
    Notes *notes = user;
    notes->member = batch->members[0];
    notes->nearest = batch->neighbors[0];
    OK(dunlin_obstacles_cast(batch->obstacles, notes->member.position, AT(20, 2), 0,
                             &notes->ahead));
    REFUSES(dunlin_world_step(notes->world, 1), DUNLIN_ERROR_INVALID, "only its batch");
    REFUSES(dunlin_agent_remove(notes->world, notes->member.agent), DUNLIN_ERROR_INVALID,
            "only its batch");
    dunlin_world_destroy(notes->world);
    return 0;
}

static void is_told_its_surroundings_and_cannot_touch_the_world(void) {
    Notes notes = {.ahead = {.size = sizeof notes.ahead}};
    DunlinWorld *world = notes.world =
        with_own(nosy, &notes, "{ type = 'own', of = 'stone', speed = 0.5 }");
    DunlinAgentId agent = spawn(world, 0, AT(1, 2));
    OK(dunlin_agent_set_tag(world, agent, 77));
    OK(dunlin_agent_set_goal(world, agent, GOAL(8, 9)));
    DunlinAgentId nearest = 0;
    for (int x = 4; x >= 2; x--) nearest = spawn(world, 1, AT(x, 2));
    SIZED(DunlinObstacle, wall, .shape = DUNLIN_SHAPE_BOX);
    DunlinObstacleId obstacle;
    OK(dunlin_obstacle_add(world, &wall, (DunlinVec3[]){AT(10, 0), AT(11, 5)}, 2, &obstacle));
    OK(dunlin_world_step(world, 0.1f));

    DunlinMember told = notes.member;
    HOLDS(told.agent == agent && told.tag == 77 && told.position.y == 2 && told.max_speed == 0.5f);
    HOLDS(told.has_goal && told.goal.x == 8 && told.goal.y == 9 && told.neighbor_count == 2);
    HOLDS(notes.nearest.agent == nearest && notes.nearest.kind == 1 &&
          notes.nearest.radius == 0.25f);
    HOLDS(notes.ahead.obstacle == obstacle && fabsf(notes.ahead.distance - 9) < 0.01f);
    HOLDS(get(world, agent).position.x == 1);
    dunlin_world_destroy(world);
}

// Goes east at the count of its steps, in tenths. An agent whose tag is from 1 to 4 goes wrong in
// that way.
static uint32_t faulty(void *user, const DunlinBatch *batch) {
    (void)user;
    for (uint32_t nth = 0; nth < batch->count; nth++) {
        float steps = ++batch->state[2 * nth];
        DunlinSteering *steering = &batch->steerings[nth];
        *steering =
            (DunlinSteering){.type = DUNLIN_STEERING_VELOCITY, .vector = {steps / 10, 0, 0}};
        uint64_t tag = batch->members[nth].tag;
        if (tag == 1) return 1;
        if (tag == 2) steering->vector.y = NAN;
        if (tag == 3) steering->type = 99;
        if (tag == 4) batch->state[2 * nth + 1] = INFINITY;
    }
    return 0;
}

static void a_fault_is_its_agents_alone(void) {
    enum { AGENTS = 9 };
    DunlinWorld *worlds[2];
    DunlinAgentId agents[AGENTS];
    for (int is_faulty = 0; is_faulty < 2; is_faulty++) {
        DunlinWorld *world = worlds[is_faulty] = with_own(faulty, NULL, "{ type = 'own' }");
        for (int nth = 0; nth < AGENTS; nth++) {
            agents[nth] = spawn(world, 0, AT(nth, 0));
            OK(dunlin_agent_set_tag(world, agents[nth], is_faulty && nth % 2 ? nth / 2 + 1 : 0));
        }
        for (int step = 0; step < 3; step++) OK(dunlin_world_step(world, 0.1f));
    }
    DunlinEvent events[AGENTS];
    uint32_t count;
    OK(dunlin_events_read(worlds[1], events, AGENTS, &count));
    HOLDS(count == 4);
    for (uint32_t nth = 0; nth < count; nth++) {
        HOLDS(events[nth].type == DUNLIN_EVENT_FAULT && get(worlds[1], events[nth].agent).tag != 0);
    }
    for (int nth = 0; nth < AGENTS; nth++) {
        float sound = get(worlds[0], agents[nth]).velocity.x;
        HOLDS(sound > 0 && get(worlds[1], agents[nth]).velocity.x == (nth % 2 ? 0 : sound));
    }
    dunlin_world_destroy(worlds[0]);
    dunlin_world_destroy(worlds[1]);
}

static void bad_definitions(void) {
    DunlinWorld *world = with_own(faulty, NULL, "");
    SIZED(DunlinBehaviorDef, def, .state_length = 64);
    REFUSES(dunlin_behavior_define(world, "OWN", &def, faulty, NULL), DUNLIN_ERROR_INVALID,
            "already");
    REFUSES(dunlin_behavior_define(world, "", &def, faulty, NULL), DUNLIN_ERROR_INVALID, "empty");
    REFUSES(dunlin_behavior_define(world, "new", &def, NULL, NULL), DUNLIN_ERROR_INVALID,
            "steer is null");
    def.state_length++;
    REFUSES(dunlin_behavior_define(world, "new", &def, faulty, NULL), DUNLIN_ERROR_INVALID, "64");
    REFUSES(dunlin_kinds_define(world, "kinds.a.behaviors = [{ type = 'new' }]"),
            DUNLIN_ERROR_BAD_SCENE, "new");
    dunlin_world_destroy(world);

    world = create(DUNLIN_SPACE_TILES, DUNLIN_EDGES_WALLS, "kinds.subject = {}");
    REFUSES(dunlin_behavior_define(world, "new", &def, faulty, NULL), DUNLIN_ERROR_UNSUPPORTED,
            "2D and 3D");
    dunlin_world_destroy(world);
}

int main(void) {
    is_main_thread = 1;
    FILE *file = fopen("crates/dunlin-c/tests/moody.toml", "r");
    if (!file) return perror("run it in the root of the repository"), 1;
    HOLDS(fread(scene, 1, sizeof scene - 1, file) > 0);
    fclose(file);

    blends_by_weight_and_priority();
    another_worlds_snapshot_runs_our_callback();
    is_told_its_surroundings_and_cannot_touch_the_world();
    a_fault_is_its_agents_alone();
    bad_definitions();
    same_bits_on_any_threads();
    state_lasts_through_rollback_and_saves();
    puts("the game's own behaviors steer");
    return 0;
}
