// The styles that a search tries, in order.
#ifndef MODEL_ROSTER_H
#define MODEL_ROSTER_H

#include "model/style.h"

// clang-format off
static const Style styles[] = {
    {0, 0, {.97f, .06f, 1.19f, .31f, 2, 4.44f, .73f, .92f, 1.11f, .56f, .22f, .15f, -.06f, 0, 140, .92f}},
    {.1f, .1f, {.75f, -.86f, 1.04f, .42f, 2.45f, 3.8f, .94f, .33f, .12f, 1, .3f, .29f, .06f, 0, 132, .98f}},
    {.1f, .1f, {.99f, .18f, 1.34f, .29f, 3.44f, 3.6f, 1.44f, -.26f, -.38f, 0, 0, 0, -.25f, 0, 151, 2}},
    {.1f, .1f, {.97f, -.28f, .98f, .31f, -2.13f, -.11f, .6f, .87f, -.31f, 1.78f, .42f, -.26f, .07f, .25f, 205, .91f}},
    {.1f, .1f, {.9f, -.15f, .95f, .4f, -1.77f, 4, -.27f, .17f, -1.36f, -1.16f, 0, -.17f, -.29f, 0, 171, .93f}},
};
// clang-format on

#define ROSTER ((Roster){styles, sizeof styles / sizeof *styles})

#endif
