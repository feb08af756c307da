// Drives a vector of cars through soccar, and prints the car ticks and the first car's last speed.
// bench_plays.py times it. Its arguments are the ticks and the steering.
#include <stdio.h>
#include <stdlib.h>

#include "model/world/step.h"

int main(int count, char **argv) {
    if (count != 3)
        return EXIT_FAILURE;
    long ticks = strtol(argv[1], NULL, 10);
    const World world = {arena_of(ARENA_SOCCAR), body_of(BODY_OCTANE)};
    const Mutators mutators = {splat(-650), splat(0), splat(0)};
    Controls controls = {.throttle = splat(1), .steer = splat(strtof(argv[2], NULL))};
    Car car = {.position = vec_splat(0, 0, (float)RESTING_HEIGHT),
               .axes = {vec_splat(1, 0, 0), vec_splat(0, 1, 0), vec_splat(0, 0, 1)},
               .tyres.steering.cos = splat(1)};
    // The cars start apart, so that they do not all meet a wall together.
    for (int lane = 0; lane < LANES; lane++)
        car.position.x[lane] = 100.0f * (float)lane;
    for (long tick = 0; tick < ticks; tick++) {
        Footing footing;
        PER_ISA(feel_surfaces)(&footing, &car, &world, (mask){0});
        car_tick(&car, &controls, &footing, &mutators, &world.body);
    }
    printf("%ld %f\n", ticks * LANES, (double)length(car.velocity)[0]);
    return EXIT_SUCCESS;
}
