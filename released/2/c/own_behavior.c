#include <stdio.h>

#include "dunlin.h"

// Runs east for a second, then rests for one.
static uint32_t dash(void *user, const DunlinBatch *batch) {
    (void)user;
    for (uint32_t nth = 0; nth < batch->count; nth++) {
        float *clock = &batch->state[nth];
        *clock = *clock < 2 ? *clock + batch->dt : 0;
        batch->steerings[nth].type = DUNLIN_STEERING_VELOCITY;
        batch->steerings[nth].vector.x = *clock < 1 ? batch->members[nth].max_speed : 0;
    }
    return 0;
}

int main(void) {
    DunlinWorld *world = NULL;
    DunlinWorldDef plane = {.size = sizeof plane};
    DunlinBehaviorDef def = {.size = sizeof def, .state_length = 1};
    DunlinSpawn hare = {.size = sizeof hare};
    DunlinAgentId id;
    DunlinAgent agent = {.size = sizeof agent};
    int failed = dunlin_world_create(&plane, &world) ||
                 dunlin_behavior_define(world, "dash", &def, dash, NULL) ||
                 dunlin_kinds_define(world, "kinds.hare.behaviors = [{ type = 'dash' }]") ||
                 dunlin_agents_spawn(world, &hare, 1, &id) || dunlin_world_step(world, 0.1f) ||
                 dunlin_agent_get(world, id, &agent);
    puts(failed ? dunlin_last_error() : "the hare is off");
    dunlin_world_destroy(world);
    return failed || agent.velocity.x <= 0;
}
