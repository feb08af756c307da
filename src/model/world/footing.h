// What a car's wheels and box are touching.
#ifndef MODEL_WORLD_FOOTING_H
#define MODEL_WORLD_FOOTING_H

#include "model/world/car.h"

#define LEAVING_SPEED 200.0f // uu/s off a surface, which the springs alone do not give a car
#define BOX_CONTACTS 2

// A place where the car may touch a surface, in the body frame.
typedef struct {
    mask touches;
    Vec point, normal;
    wide height; // of a wheel's mount along its ray, or of the box's corner above the surface
} Contact;

typedef struct {
    // Whether any wheel is on a surface, whether enough are to drive and jump, and whether all are.
    mask touching, standing, planted;
    mask leaving;  // the wheels touch, but the car is on its way up from a jump
    mask scraping; // the box touches
    mask snagged;  // a post or the crossbar may be in the box, which this physics cannot settle
    Vec up;        // the mean normal under the wheels, in the world
    Contact wheels[WHEEL_COUNT], box[BOX_CONTACTS];
} Footing;

// The footing of a car that is known to touch nothing.
static const Footing IN_THE_AIR;

// Finds what the car touches. The lanes in `adrift` touch nothing, wherever they are.
void PER_ISA(feel_surfaces)(Footing *footing, const Car *car, const World *world, mask adrift);

// Without an arena there is a floor only for a car that starts just above it.
INLINE mask without_floor(const Car *car, const Arena *arena) {
    return arena->bounded ? (mask){0}
                          : (car->position.z < 0) | (car->position.z > 0.4f * CAR_REACH);
}

// Whether the car is on its wheels to stay.
INLINE mask on_ground(const Footing *footing) {
    return footing->standing & ~footing->leaving;
}

#endif
