// How long the parts of a play may last.
#ifndef MODEL_FLOWN_DURATIONS_H
#define MODEL_FLOWN_DURATIONS_H

#define MOST_PLAY_TICKS (60 * 120) // the longest T that fields.def allows
#define TOUCH_WINDOW 12            // ticks before T, within which the first touch must come
#define FOLLOWED_TICKS (4 * 120)   // for which a ball is followed, from T

#endif
