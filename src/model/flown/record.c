// Flies one cell again with the style that the search chose, and writes every tick down.
#include "model/flown/flight_search.h"

static void write_state(Recording *recording, const Flight *flight) {
    const Car *car = &flight->car;
    const Vec vectors[] = {car->position, car->velocity, car->axes.nose, car->axes.roof,
                           to_world(&car->axes, car->spin)};
    float *row = recording->table + recording->row_count++ * RECORDING_WIDTH;
    *row++ = flight->tick[0];
    for (int i = 0; i < CONTROL_COUNT; i++)
        *row++ = 0;
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        *row++ = vectors[i].x[0];
        *row++ = vectors[i].y[0];
        *row++ = vectors[i].z[0];
    }
    *row = car->tank[0];
    if (!flight->touched[0])
        recording->clear_rows = recording->row_count;
}

static void write_controls(Recording *recording, Controls controls) {
    const wide values[CONTROL_COUNT] = {controls.throttle,      controls.pitch,
                                        controls.yaw,           controls.roll,
                                        as_flag(controls.jump), as_flag(controls.boost)};
    for (int i = 0; i < CONTROL_COUNT; i++)
        recording->table[(recording->row_count - 1) * RECORDING_WIDTH + 1 + i] = values[i][0];
}

void PER_ISA(record_flight)(const Batch *batch, const PilotParameters *style,
                            Recording *recording) {
    const Arena arena = arena_of(batch->settings->arena);
    Flight flight;
    TakeOff take_off = start_flight(&flight, (Cells){batch, 0}, &arena);
    for (int i = 0; i < TRAIT_COUNT; i++)
        flight.pilot.traits[i] = splat(style->traits[i]);

    recording->row_count = recording->clear_rows = 0;
    write_state(recording, &flight);
    while (flight.tick[0] < flight.pilot.ticks[0] && recording->row_count < MOST_RECORDED_ROWS) {
        Controls controls;
        if (taking_off(&flight, &take_off)[0]) {
            controls = take_off_tick(&flight, &take_off, &arena);
        } else {
            controls = airborne_controls(&flight, &arena);
            airborne_tick(&flight, &controls, &arena, (mask){-1});
        }
        write_controls(recording, controls);
        write_state(recording, &flight);
    }
}
