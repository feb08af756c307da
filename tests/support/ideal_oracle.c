#include "support/ideal_oracle.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    double x, y, z;
} Point;

static Point point_at(const double *values) {
    return (Point){values[0], values[1], values[2]};
}

static void store(double *values, Point point) {
    memcpy(values, &point, sizeof point);
}

static Point moved(Point from, double times, Point step) {
    return (Point){from.x + times * step.x, from.y + times * step.y, from.z + times * step.z};
}

static double inner(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double wedge(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static double norm(Point a) {
    return sqrt(inner(a, a));
}

static Point normed(Point a) {
    return norm(a) > 0 ? moved((Point){0}, 1 / norm(a), a) : a;
}

static Point flat(Point a) {
    return normed((Point){a.x, a.y, 0});
}

static Point clamped_approach(IdealCase *one, const char *aim, Point d) {
    double end = strstr(aim, "orange") ? 1 : -1, side = strstr(aim, "away") ? -end : end;
    Point target = point_at(&one->at[F_TARGET_X]);
    Point s = normed(moved((Point){800 * side, 5213 * end, 321.3875}, -1, target));
    Point e = normed(moved((Point){-800 * side, 5213 * end, 321.3875}, -1, target));
    bool past = wedge(s, d) > 0, short_of = wedge(e, d) < 0;
    double lean = inner(flat(s), flat(d)) - inner(flat(e), flat(d));
    one->closest_turn = fmin(fmin(fabs(wedge(s, d)), fabs(wedge(e, d))), fabs(lean));
    if (wedge(s, e) >= 0 ? past && short_of : past || short_of)
        return d;
    return lean >= 0 ? s : e;
}

static void solve_shot(IdealCase *one, const char *aim) {
    double *at = one->at;
    Point car = point_at(&at[F_CAR_X]), target = point_at(&at[F_TARGET_X]);
    Point c = moved(target, -1, car), approach = norm(c) > 0 ? normed(c) : (Point){1, 0, 0};
    Point contact = target, steer = target;
    one->closest_turn = 1;
    if (strcmp(aim, "none") != 0) {
        bool aimed = strcmp(aim, "any") != 0 && norm(flat(c)) > 0;
        approach = aimed ? clamped_approach(one, aim, approach) : approach;
        contact = moved(target, -at[F_BALL_RADIUS], approach);
        double theta = atan2(fabs(wedge(c, approach)), c.x * approach.x + c.y * approach.y);
        steer = moved(contact, 2560 * theta * (wedge(c, approach) >= 0 ? 1 : -1),
                      normed((Point){c.y, -c.x, 0}));
    }
    store(&at[F_APPROACH_X], approach);
    store(&at[F_CONTACT_X], contact);
    store(&at[F_STEER_X], steer);
    at[F_REQUIRED_SPEED] = at[F_T] > 0 ? norm(moved(steer, -1, car)) / at[F_T] : INFINITY;
}

static void solve_turn(double *at, Point gap) {
    double p = at[F_PITCH], y = at[F_YAW], r = at[F_ROLL];
    Point F = {cos(p) * cos(y), cos(p) * sin(y), sin(p)};
    Point U = {-cos(r) * cos(y) * sin(p) - sin(r) * sin(y),
               -cos(r) * sin(y) * sin(p) + sin(r) * cos(y), cos(p) * cos(r)};
    Point R = {U.y * F.z - U.z * F.y, U.z * F.x - U.x * F.z, wedge(U, F)};
    Point face = norm(gap) > 0 ? normed(gap) : F;
    double up = inner(face, U), right = inner(face, R), off = hypot(up, right);
    double angle = atan2(off, inner(face, F));
    double alpha = off < 1e-4 ? 12 : off / fmax(fabs(up) / 12, fabs(right) / 9);
    store(&at[F_FACE_X], face);
    at[F_TURN_ANGLE] = angle;
    at[F_TURN_TIME] =
        angle * alpha <= 5.5 * 5.5 ? 2 * sqrt(angle / alpha) : angle / 5.5 + 5.5 / alpha;
}

static int fails(IdealCase *one, double value, double limit, int reason) {
    one->closest_call = fmin(one->closest_call, fabs(value - limit) / fmax(1, fabs(limit)));
    return value > limit ? reason : 0;
}

void solve_in_doubles(IdealCase *one, const char *aim) {
    solve_shot(one, aim);
    double *at = one->at, T = at[F_T], drain = at[F_BOOST_DRAIN];
    double limit = at[F_MARGIN] * at[F_BOOST_ACCEL];
    Point velocity = point_at(&at[F_CAR_VX]), down = {0, 0, at[F_GRAVITY]};
    Point gap = moved(point_at(&at[F_CONTACT_X]), -1, point_at(&at[F_CAR_X]));
    gap = moved(moved(gap, -T, velocity), -T * T / 2, down);
    gap = norm(gap) < 0.01 ? (Point){0} : gap;
    solve_turn(at, gap);

    at[F_T_B_MIN] = drain > 0 ? fmax(at[F_TURN_TIME], T - at[F_BOOST] / drain) : at[F_TURN_TIME];
    at[F_T_B_MAX] = T - sqrt(2 * norm(gap) / limit);
    one->closest_call = 1;
    double t_b = at[F_T_B];
    if (isnan(t_b))
        t_b = fails(one, at[F_T_B_MIN], at[F_T_B_MAX], 1) || at[F_T_B_MIN] >= T ? at[F_TURN_TIME]
                                                                                : at[F_T_B_MIN];
    double w = T - t_b;
    one->gap = norm(gap);
    one->burn = w;
    at[F_ACCEL] = w > 0 ? 2 * norm(gap) / (w * w) : INFINITY;
    at[F_ARRIVAL_SPEED] = norm(moved(moved(velocity, T, down), w > 0 ? 2 / w : 0, gap));
    at[F_BOOST_COST] = drain * fmax(w, 0);

    bool in_goal = strcmp(aim, "none") != 0 && fabs(at[F_TARGET_Y]) >= 5213;
    double top = at[F_BOOST] > 0 || drain == 0 ? 2300 : 1410;
    fails(one, w, 0, 0);
    at[F_REASON] = (w <= 0 ? 1 : fails(one, at[F_ACCEL], limit, 2)) +
                   fails(one, at[F_BOOST_COST], at[F_BOOST] + 0.001, 4) +
                   fails(one, at[F_TURN_TIME], t_b + 0.001, 8) + (in_goal ? 32 : 0);
    at[F_FEASIBLE] = at[F_REASON] == 0;
    at[F_DRIVABLE] = !fails(one, at[F_REQUIRED_SPEED], top, 1) && !in_goal;
}
