// The search for a flight that arrives.
#ifndef MODEL_SEARCH_H
#define MODEL_SEARCH_H

#include "model/flight.h"

// Flies each of the batch's cells whose `reason` is 0, and writes its verdict, miss, boost cost and
// arrival speed. The batch must have FLIGHT_INPUTS and F_T_B. `chosen`, if given, receives the
// index of the style behind each verdict.
void PER_ISA(search_flights)(const Batch *batch, Roster roster, uint8_t *chosen);

#endif
