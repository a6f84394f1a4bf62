#include <stdio.h>
#include <stdlib.h>

#include "dunlin.h"

static void check(DunlinResult result) {
    if (result != DUNLIN_OK) {
        fprintf(stderr, "%s\n", dunlin_last_error());
        exit(1);
    }
}

int main(void) {
    DunlinWorld *world;
    DunlinWorldDef yard = {.size = sizeof yard, .edges = DUNLIN_EDGES_WALLS, .extent = {80, 60, 0}};
    check(dunlin_world_create(&yard, &world));
    check(dunlin_kinds_define(world, "[kinds.zombie]\n"
                                     "max_speed = 3\n"
                                     "avoid = true\n"
                                     "behaviors = [{ type = 'navigate' }]\n"));

    DunlinSpawn horde = {.size = sizeof horde, .placing = DUNLIN_PLACING_ANYWHERE};
    check(dunlin_kind_named(world, "zombie", &horde.kind));
    horde.goal = (DunlinTarget){.type = DUNLIN_TARGET_POINT, .point = {40, 30, 0}};
    check(dunlin_agents_spawn(world, &horde, 100, NULL));

    DunlinMotion zombies[100];
    uint32_t count, arrived = 0;
    for (int frame = 0; frame < 600; frame++) {
        check(dunlin_world_step(world, 1.0f / 20));
        check(dunlin_agents_read(world, zombies, 100, &count)); // Draw them from this.
    }
    for (uint32_t nth = 0; nth < count; nth++) {
        arrived += zombies[nth].status == DUNLIN_STATUS_ARRIVED;
    }
    printf("%u of %u have arrived\n", arrived, count);
    dunlin_world_destroy(world);
    return arrived > 90 ? 0 : 1;
}
