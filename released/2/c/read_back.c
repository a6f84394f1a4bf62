// Times reading all agents back beside a step of FLOCK, on one thread.

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "dunlin.h"

enum { TICKS = 21 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static double median(double *times) {
    qsort(times, TICKS, sizeof *times, ascending);
    return times[TICKS / 2];
}

static int measure(uint32_t agents, int only_poses) {
    char text[512];
    double side = sqrt(agents * 3.14159265 * 25 / 20), steps[TICKS], reads[TICKS];
    snprintf(text, sizeof text,
             "world = { size = [%f, %f], edges = 'wrap' }\n"
             "agents = [{ kind = 'bird', count = %u, speed = 2 }]\n"
             "[kinds.bird]\nmax_speed = 4\nmax_force = 8\nview.range = 5\n"
             "behaviors = [{ type = 'separation', radius = 2 }, { type = 'alignment' }, { type = "
             "'cohesion' }]",
             side, side, agents);
    DunlinWorld *world = NULL;
    void *room = calloc(agents, sizeof(DunlinMotion));
    uint32_t count, failed = dunlin_world_from_text("flock", text, &world) ||
                             dunlin_world_set_threads(world, 1);
    for (int tick = 0; tick < TICKS && !failed; tick++) {
        double began = now();
        failed |= dunlin_world_step(world, 1.0f / 60);
        double stepped = now();
        failed |= only_poses ? dunlin_agents_poses(world, room, agents, &count)
                             : dunlin_agents_read(world, room, agents, &count);
        reads[tick] = (now() - stepped) / agents;
        steps[tick] = (stepped - began) / agents;
    }
    if (failed) {
        fprintf(stderr, "%s\n", dunlin_last_error());
    } else {
        double step = median(steps), read = median(reads);
        printf("%u agents: step %.1f ns, %s %.2f ns, %.1f%%\n", agents, step,
               only_poses ? "poses" : "motions", read, 100 * read / step);
    }
    free(room);
    dunlin_world_destroy(world);
    return failed;
}

int main(void) {
    return measure(10000, 1) || measure(10000, 0) || measure(100000, 1) || measure(100000, 0);
}
