#include "model/flown/record.h"

#include "model/flown/flight.h"
#include "model/flown/player.h"
#include "model/flown/shot_judge.h"
#include "model/flown/touch.h"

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
    for (int lane = 0; lane < LANES; lane++)
        set_style(&flight, lane, style);

    recording->row_count = recording->clear_rows = 0;
    recording->ball_rows = 0;
    recording->miss = NAN;
    recording->works = false;
    recording->touch_tick = INFINITY;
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

static void add_ball_row(Recording *recording, Vec position) {
    float *row = recording->ball[recording->ball_rows++];
    row[0] = position.x[0];
    row[1] = position.y[0];
    row[2] = position.z[0];
}

// The ball at the play's tick, which is NaN before its track starts.
static void note_ball(Recording *recording, Play *play, const Errand *errand) {
    if (!recording || errand->demand == DEMAND_POINT)
        return;
    bool known = play->tick >= errand->track.first_tick;
    if (known)
        place_ball(play, errand);
    add_ball_row(recording, known ? play->ball.position : vec_splat(NAN, NAN, NAN));
}

// Follows the ball for as long as a shot is judged, or until it is in a goal.
static void follow_ball(Recording *recording, Ball ball, const Errand *errand) {
    const Arena *arena = &errand->world.arena;
    wide radius = splat(errand->ball_radius);
    while (recording->ball_rows <= (size_t)errand->ticks + FOLLOWED_TICKS &&
           !ball_in_goal(arena, ball.position.y, radius)[0]) {
        ball_tick(&ball, arena, errand->start.mutators.gravity, radius);
        add_ball_row(recording, ball.position);
    }
}

static void start_recording(Recording *recording, Play *play, const Errand *errand) {
    recording->row_count = recording->ball_rows = 0;
    add_row(recording, &play->car);
    note_ball(recording, play, errand);
}

static void play_to_the_end(Play *play, const Errand *errand, Recording *recording) {
    while (play->tick < errand->ticks) {
        Controls controls = PER_ISA(play_tick)(play, errand);
        if (!recording)
            continue;
        write_controls(recording->table + (recording->row_count - 1) * RECORDING_WIDTH, controls);
        add_row(recording, &play->car);
        note_ball(recording, play, errand);
    }
}

static void end_recording(Recording *recording, Play play, const Errand *errand) {
    Attempt attempts[LANES];
    PER_ISA(judge_plays)(&play, errand, attempts);
    recording->miss = attempts[0].outcome.miss;
    recording->works = recording->miss <= errand->tolerance;
    recording->clear_rows = recording->row_count;
}

Vec PER_ISA(record_play)(const Errand *errand, const Tactic *tactic, Recording *recording) {
    Attempt attempts[LANES];
    for (int lane = 0; lane < LANES; lane++)
        attempts[lane].tactic = *tactic;
    Play play;
    PER_ISA(start_plays)(&play, errand, attempts);
    if (recording)
        start_recording(recording, &play, errand);
    play_to_the_end(&play, errand, recording);
    if (recording)
        end_recording(recording, play, errand);
    while (follows_through(&play, errand)) {
        PER_ISA(play_tick)(&play, errand);
        if (play.hit[0])
            note_ball(recording, &play, errand);
    }
    if (recording) {
        recording->touch_tick = play.first_touch[0];
        if (play.hit[0])
            follow_ball(recording, play.ball, errand);
    }
    return play.hit_velocity;
}
