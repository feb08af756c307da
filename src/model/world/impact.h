// A collision of two rigid bodies at a point, as the game's physics engine settles it: by pushing
// along the normal and against the sliding in turn, a few times over.
#ifndef MODEL_WORLD_IMPACT_H
#define MODEL_WORLD_IMPACT_H

#include "model/world/wheels.h"

#define LEAST_BOUNCE_SPEED 10.0f // uu/s; a slower impact does not bounce
#define OVERLAP_MENDED 0.8f      // the share of an overlap by which a tick moves the bodies apart

// Settles what the box touches. The car's velocity and spin have the tick's `pull` yet to come,
// which this changes. It also moves the car out of any overlap, and sets its `scrape`.
void PER_ISA(collide_box)(Car *car, Gain *pull, const Footing *footing, const Body *body);

#endif
