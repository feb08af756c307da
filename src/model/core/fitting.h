// A fit runs a build of its own, in which it can set the constants that are declared with this.
#ifndef MODEL_CORE_FITTING_H
#define MODEL_CORE_FITTING_H

#ifdef RLREACH_FITTING
#define SET_BY_FIT __attribute__((weak, visibility("default")))
#else
#define SET_BY_FIT static const
#endif

#endif
