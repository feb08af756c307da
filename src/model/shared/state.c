// What follows from the car's state alone, whatever the model.
#include "model/shared/start.h"
#include "model/shared/tank.h"
#include "model/world/constants.h"

static void velocity_from_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        SinCos yaw = wide_sincos(get(cells, F_YAW));
        put(cells, F_CAR_VX, get(cells, F_SPEED) * yaw.cos);
        put(cells, F_CAR_VY, get(cells, F_SPEED) * yaw.sin);
    }
}

// Near a pitch of 90 degrees the yaw is only rounding, but the roll makes up for it.
static void angles_from_quaternion(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide w = get(cells, F_CAR_QW);
        Vec q = get_vec(cells, F_CAR_QX);
        Vec nose = {w * w + q.x * q.x - q.y * q.y - q.z * q.z, 2 * (q.x * q.y + w * q.z),
                    2 * (q.x * q.z - w * q.y)};
        Vec roof = {2 * (q.x * q.z + w * q.y), 2 * (q.y * q.z - w * q.x),
                    w * w - q.x * q.x - q.y * q.y + q.z * q.z};
        wide yaw = signed_angle(nose.y, nose.x);
        SinCos heading = wide_sincos(yaw);
        Vec level_right = {-heading.sin, heading.cos, splat(0)};
        put(cells, F_PITCH, signed_angle(nose.z, flat_length(nose)));
        put(cells, F_YAW, yaw);
        put(cells, F_ROLL,
            signed_angle(dot(roof, level_right), dot(roof, cross(unit(nose), level_right))));
    }
}

INLINE void feel(Footing *footing, Cells cells, const World *world) {
    Car car = placed_car(cells);
    PER_ISA(feel_surfaces)(footing, &car, world, without_floor(&car, &world->arena));
    footing->leaving |= car.hold_ticks > 0;
}

static void default_on_ground(const Batch *batch) {
    const World world = world_of(batch->settings);
    EACH_VECTOR (cells, batch) {
        Footing footing;
        feel(&footing, cells, &world);
        put(cells, F_ON_GROUND, as_flag(on_ground(&footing)));
    }
}

// Simulators call a car on the ground for a few ticks after it has jumped.
static void given_on_ground(const Batch *batch) {
    const World world = world_of(batch->settings);
    EACH_VECTOR (cells, batch) {
        Footing footing;
        feel(&footing, cells, &world);
        put(cells, F_ON_GROUND, only(~footing.leaving, get(cells, F_ON_GROUND)));
    }
}

static void default_jumps(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_JUMPS, 2 * get(cells, F_ON_GROUND));
}

static void given_jumps(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide in_the_air =
            as_flag((get(cells, F_DODGE_TIME) == 0) & (get(cells, F_JUMP_TIME_LEFT) > 0));
        put(cells, F_JUMPS,
            wide_min(get(cells, F_JUMPS), pick(get(cells, F_ON_GROUND) > 0, splat(2), in_the_air)));
    }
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

#define PLACED_CAR XYZ(F_CAR_X), XYZ(F_CAR_VX), XYZ(F_NOSE_X), XYZ(F_ROOF_X), F_JUMP_TIME

static const Stage stages[] = {
    {angles_from_quaternion,
     WHEN_QUATERNION_GIVEN,
     {F_CAR_QW, XYZ(F_CAR_QX)},
     {F_PITCH, F_YAW, F_ROLL}},
    {velocity_from_speed, WHEN_SPEED_GIVEN, {F_SPEED, F_YAW}, {F_CAR_VX, F_CAR_VY}},
    {nose, 0, {F_PITCH, F_YAW}, {XYZ(F_NOSE_X)}},
    {roof_and_right, 0, {XYZ(F_NOSE_X), F_YAW, F_ROLL}, {XYZ(F_ROOF_X), XYZ(F_RIGHT_X)}},
    {default_on_ground, WHEN_ON_GROUND_AUTO, {PLACED_CAR}, {F_ON_GROUND}},
    {given_on_ground, WHEN_ON_GROUND_GIVEN, {PLACED_CAR, F_ON_GROUND}, {F_ON_GROUND}},
    {default_jumps, WHEN_JUMPS_AUTO, {F_ON_GROUND}, {F_JUMPS}},
    {given_jumps,
     WHEN_JUMPS_GIVEN,
     {F_JUMPS, F_ON_GROUND, F_DODGE_TIME, F_JUMP_TIME_LEFT},
     {F_JUMPS}},
    {coast, 0, {XYZ(F_CAR_X), XYZ(F_CAR_VX), F_T, F_GRAVITY}, {XYZ(F_COAST_X)}},
    {burn_limit, 0, {F_BOOST, F_BOOST_DRAIN}, {F_BURN_LIMIT}},
};
const StageList PER_ISA(state_stages) = STAGE_LIST(stages);
