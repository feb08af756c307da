// What follows from the car's state alone, whatever the model.
#include "model/core/cells.h"
#include "model/shared/tank.h"
#include "model/world/constants.h"

static void velocity_from_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        SinCos yaw = wide_sincos(get(cells, F_YAW));
        put(cells, F_CAR_VX, get(cells, F_SPEED) * yaw.cos);
        put(cells, F_CAR_VY, get(cells, F_SPEED) * yaw.sin);
    }
}

static void default_on_ground(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_ON_GROUND, as_flag(get(cells, F_CAR_Z) < ON_GROUND_BELOW));
}

static void default_jumps(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_JUMPS, 2 * get(cells, F_ON_GROUND));
}

static void nose(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        SinCos pitch = wide_sincos(get(cells, F_PITCH)), yaw = wide_sincos(get(cells, F_YAW));
        put_vec(cells, F_NOSE_X, (Vec){pitch.cos * yaw.cos, pitch.cos * yaw.sin, pitch.sin});
    }
}

static void roof_and_right(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        SinCos yaw = wide_sincos(get(cells, F_YAW)), roll = wide_sincos(get(cells, F_ROLL));
        Vec forward = get_vec(cells, F_NOSE_X), level_right = {-yaw.sin, yaw.cos, splat(0)};
        Vec roof = add_scaled(scale(cross(forward, level_right), roll.cos), level_right, roll.sin);
        put_vec(cells, F_ROOF_X, roof);
        put_vec(cells, F_RIGHT_X, cross(roof, forward));
    }
}

static void coast(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = get(cells, F_T);
        Vec mean_velocity = get_vec(cells, F_CAR_VX);
        mean_velocity.z += 0.5f * get(cells, F_GRAVITY) * T;
        put_vec(cells, F_COAST_X, add_scaled(get_vec(cells, F_CAR_X), mean_velocity, T));
    }
}

static void burn_limit(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_BURN_LIMIT, tank_seconds(get(cells, F_BOOST), get(cells, F_BOOST_DRAIN)));
}

static const Stage stages[] = {
    {velocity_from_speed, WHEN_SPEED_GIVEN, {F_SPEED, F_YAW}, {F_CAR_VX, F_CAR_VY}},
    {default_on_ground, WHEN_ON_GROUND_AUTO, {F_CAR_Z}, {F_ON_GROUND}},
    {default_jumps, WHEN_JUMPS_AUTO, {F_ON_GROUND}, {F_JUMPS}},
    {nose, 0, {F_PITCH, F_YAW}, {XYZ(F_NOSE_X)}},
    {roof_and_right, 0, {XYZ(F_NOSE_X), F_YAW, F_ROLL}, {XYZ(F_ROOF_X), XYZ(F_RIGHT_X)}},
    {coast, 0, {XYZ(F_CAR_X), XYZ(F_CAR_VX), F_T, F_GRAVITY}, {XYZ(F_COAST_X)}},
    {burn_limit, 0, {F_BOOST, F_BOOST_DRAIN}, {F_BURN_LIMIT}},
};
const StageList PER_ISA(state_stages) = STAGE_LIST(stages);
