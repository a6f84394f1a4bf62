// Runs a scene file for so many ticks, and prints the checksum that `dunlin run --json` gives.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "dunlin.h"

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: checksum SCENE TICKS\n");
        return 2;
    }
    DunlinWorld *world = NULL;
    uint64_t checksum;
    DunlinResult status = dunlin_world_from_file(arguments[1], &world);
    for (long left = atol(arguments[2]); left > 0 && status == DUNLIN_OK; left--) {
        status = dunlin_world_step_scene(world);
    }
    if (status == DUNLIN_OK && (status = dunlin_world_checksum(world, &checksum)) == DUNLIN_OK) {
        printf("%016" PRIx64 "\n", checksum);
    } else {
        fprintf(stderr, "%s\n", dunlin_last_error());
    }
    dunlin_world_destroy(world);
    return status != DUNLIN_OK;
}
