// The search for a flight that arrives, and the record of one. Their batch has FLIGHT_INPUTS and
// F_T_B.
#ifndef MODEL_FLOWN_FLIGHT_SEARCH_H
#define MODEL_FLOWN_FLIGHT_SEARCH_H

#include "model/flown/flight.h"

// Flies each cell whose `reason` is 0, and writes its verdict, miss, boost cost and arrival speed.
// For a batch of one cell, returns the style behind the verdict.
PilotParameters PER_ISA(search_flights)(const Batch *batch, PilotList pilots);

#endif
