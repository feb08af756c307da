#include "model/flown/record.h"

#include "model/flown/flight.h"

// Adds a row for the first lane's car, as yet with no controls.
static float *add_row(Recording *recording, const Car *car) {
    const Vec vectors[] = {car->position, car->velocity, car->axes.nose, car->axes.roof,
                           to_world(&car->axes, car->spin)};
    float *row = recording->table + recording->row_count * RECORDING_WIDTH, *cell = row;
    *cell++ = (float)recording->row_count++;
    for (int i = 0; i < 6; i++)
        *cell++ = 0;
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        *cell++ = vectors[i].x[0];
        *cell++ = vectors[i].y[0];
        *cell++ = vectors[i].z[0];
    }
    *cell = car->tank[0];
    row[FLIGHT_WIDTH] = row[FLIGHT_WIDTH + 1] = 0;
    return row;
}

static void write_controls(float row[], Controls controls) {
    const wide values[] = {controls.throttle, controls.pitch,         controls.yaw,
                           controls.roll,     as_flag(controls.jump), as_flag(controls.boost)};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        row[1 + i] = values[i][0];
    row[FLIGHT_WIDTH] = controls.steer[0];
    row[FLIGHT_WIDTH + 1] = as_flag(controls.handbrake)[0];
}

void PER_ISA(record_flight)(const Batch *batch, const PilotParameters *style,
                            Recording *recording) {
    const World world = world_of(batch->settings);
    Flight flight;
    TakeOff take_off;
    start_flight(&flight, &take_off, (Cells){batch, 0}, &world);
    for (int i = 0; i < TRAIT_COUNT; i++)
        flight.pilot.traits[i] = splat(style->traits[i]);

    recording->row_count = recording->clear_rows = 0;
    recording->miss = NAN;
    for (;;) {
        float *row = add_row(recording, &flight.car);
        if (!flight.touched[0])
            recording->clear_rows = recording->row_count;
        if (flight.tick[0] >= flight.pilot.ticks[0] || recording->row_count == MOST_RECORDED_ROWS)
            return;
        Controls controls;
        if (taking_off(&flight, &take_off)[0]) {
            controls = take_off_tick(&flight, &take_off, &world);
        } else {
            controls = controls_pick(flight.tick < take_off.delay, take_off.last,
                                     airborne_controls(&flight, &world));
            airborne_tick(&flight, &controls, &world, (mask){-1});
        }
        write_controls(row, controls);
    }
}

void PER_ISA(record_play)(const Errand *errand, const Tactic *tactic, Recording *recording) {
    Attempt attempts[LANES];
    for (int lane = 0; lane < LANES; lane++)
        attempts[lane].tactic = *tactic;
    Play play;
    PER_ISA(start_plays)(&play, errand, attempts);
    recording->row_count = 0;
    float *row = add_row(recording, &play.car);
    while (play.tick < errand->ticks && recording->row_count < MOST_RECORDED_ROWS) {
        write_controls(row, PER_ISA(play_tick)(&play, errand));
        row = add_row(recording, &play.car);
    }
    PER_ISA(judge_plays)(&play, errand, attempts);
    recording->miss = attempts[0].outcome.miss;
    recording->clear_rows = recording->row_count;
}
