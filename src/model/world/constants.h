// The game's constants that several models share. Lengths are uu, times s and angles rad.
#ifndef MODEL_WORLD_CONSTANTS_H
#define MODEL_WORLD_CONSTANTS_H

#define TICK_RATE 120.0f                       // per s
#define TOP_SPEED 2300.0f                      // uu/s
#define THROTTLE_TOP_SPEED 1410.0f             // uu/s, without boost
#define TOP_SPIN 5.5f                          // rad/s
#define GROUND_BOOST_SHARE (2975.0f / 3175.0f) // of the boost's acceleration in the air
#define RESTING_HEIGHT 17.01                   // of an Octane's centre
#define BALL_RADIUS 91.25f
#define GOAL_MOUTH 5124.25f // |y| that a ball must wholly pass to be in a goal

// The textbook's figures, which `ideal` keeps.
#define TEXTBOOK_BALL_RADIUS 92.75
#define GOAL_LINE 5213.0f    // where a soccar ball is wholly in the goal
#define AIM_POST_X 800.0f    // a ball's radius inside the real post
#define AIM_POST_Z 321.3875f // half the goal's height

// Checks forgive this much, so that round numbers do not flicker between verdicts.
#define BOOST_SLACK 0.001f
#define TURN_SLACK 0.001f   // s
#define HEADING_SLACK 0.35f // rad by which a drive may end off its approach
#define LEAST_GAP 0.01f     // uu; anything less is rounding

#endif
