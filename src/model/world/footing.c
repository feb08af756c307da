#include "model/world/footing.h"

#define SAME_FACET 0.1f    // uu along a surface, within which a guess at the facet is good enough
#define CORNER_DOUBT 20.0f // uu by which a corner can be nearer to its own facet than to a wheel's

// A plane in the body frame. A point's height above it is dot(normal, point) + height.
typedef Facet Plane;

INLINE Plane in_body_frame(const Car *car, Facet facet, Vec seen_from) {
    Vec normal = to_body(&car->axes, facet.normal);
    return (Plane){normal, facet.height - dot(normal, seen_from)};
}

// The facet that is nearest to a point of the car.
INLINE Plane plane_at(const Car *car, const Arena *arena, Vec point) {
    Vec place = add(car->position, to_world(&car->axes, point));
    return in_body_frame(car, PER_ISA(nearest_facet)(arena, &place), point);
}

INLINE Contact cast_wheel(const Body *body, Wheel wheel, Plane plane) {
    Vec mount = vec_splat(wheel.ahead, wheel.aside, body->box_above);
    wide ray = (plane.height + dot(mount, plane.normal)) / at_least(plane.normal.z, 1e-6f);
    mask touches = (ray >= 0) & (ray <= ray_length(wheel));
    ray = clamp(ray, 0, ray_length(wheel));
    return (Contact){touches, {mount.x, mount.y, mount.z - ray}, plane.normal, ray};
}

// A ray meets the facet that is nearest to where it ends, so a first guess at that is tried again.
static void find_facets_under_wheels(Plane planes[WHEEL_COUNT], const Car *car, const World *world,
                                     mask by_walls) {
    const Body *body = &world->body;
    Vec treads[WHEEL_COUNT];
    Plane guesses[WHEEL_COUNT];
    for (int i = 0; i < WHEEL_COUNT; i++) {
        Wheel wheel = wheel_of(body, i);
        treads[i] = vec_splat(wheel.ahead, wheel.aside, body->box_above - wheel.rest_length);
        guesses[i] = plane_at(car, &world->arena, treads[i]);
    }
    for (int i = 0; i < WHEEL_COUNT; i++) {
        Vec tread = cast_wheel(body, wheel_of(body, i), guesses[i]).point;
        wide moved = tread.z - treads[i].z, cosine = guesses[i].normal.z;
        mask bent = by_walls & (moved * moved * (1 - cosine * cosine) > SAME_FACET * SAME_FACET);
        if (any_lane(bent))
            guesses[i] = facet_pick(bent, plane_at(car, &world->arena, tread), guesses[i]);
        planes[i] = facet_pick(by_walls, guesses[i], planes[i]);
    }
}

INLINE Contact corner_against(const Body *body, Vec corner, Plane plane) {
    wide height = plane.height + dot(corner, plane.normal);
    return (Contact){height < body->skin, corner, plane.normal, height};
}

// The same for a corner that is rounded off.
INLINE Contact rounded_corner_against(const Body *body, Vec corner, Plane plane) {
    float radius = body->edge_radius;
    Vec inwards = {pick(corner.x > body->box_ahead, splat(-radius), splat(radius)),
                   pick(corner.y > 0, splat(-radius), splat(radius)),
                   pick(corner.z > body->box_above, splat(-radius), splat(radius))};
    return corner_against(body, add_scaled(add(corner, inwards), plane.normal, splat(-radius)),
                          plane);
}

INLINE Contact lower_of(Contact a, Contact b) {
    mask first = a.height < b.height;
    return (Contact){a.touches | b.touches, vec_pick(first, a.point, b.point),
                     vec_pick(first, a.normal, b.normal), wide_min(a.height, b.height)};
}

// The simulator lets only one corner meet the floor or the ceiling, but a ramp can meet both ends
// of an edge.
static void feel_box_by_walls(Footing *footing, const Car *car, const World *world,
                              const Plane planes[WHEEL_COUNT], Plane around, mask by_walls) {
    const Body *body = &world->body;
    Contact lowest = corner_against(body, lowest_corner(body, around.normal), around);
    footing->snagged = by_walls & (lowest.height < 0) &
                       (goal_rim_distance(&world->arena, car->position) < CAR_REACH);
    for (int i = 0; i < WHEEL_COUNT; i++)
        lowest = lower_of(corner_against(body, lowest_corner(body, planes[i].normal), planes[i]),
                          lowest);
    mask near = by_walls & (lowest.height < CORNER_DOUBT);
    if (!any_lane(near))
        return;
    Vec corners[BOX_CONTACTS] = {lowest.point, {lowest.point.x, -lowest.point.y, lowest.point.z}};
    for (int i = 0; i < BOX_CONTACTS; i++) {
        Contact found =
            rounded_corner_against(body, corners[i], plane_at(car, &world->arena, corners[i]));
        Contact *contact = &footing->box[i];
        wide upness = wide_abs(to_world(&car->axes, found.normal).z);
        mask taken = near & found.touches & (upness < 0.9999f);
        *contact = (Contact){contact->touches | taken, vec_pick(taken, found.point, contact->point),
                             vec_pick(taken, found.normal, contact->normal),
                             pick(taken, found.height, contact->height)};
    }
}

// The mean normal under the wheels that touch, in the world.
INLINE Vec mean_normal(const Footing *footing, const Car *car) {
    Vec sum = vec_splat(0, 0, 0);
    for (int i = 0; i < WHEEL_COUNT; i++)
        sum = add_scaled(sum, footing->wheels[i].normal, as_flag(footing->wheels[i].touches));
    return to_world(&car->axes, unit(sum));
}

INLINE void count_wheels(Footing *footing, const Car *car, Vec level_normal, mask by_walls) {
    wide count = splat(0);
    for (int i = 0; i < WHEEL_COUNT; i++)
        count += as_flag(footing->wheels[i].touches);
    footing->touching = count > 0;
    footing->up = vec_pick(footing->touching, level_normal, vec_splat(0, 0, 0));
    if (any_lane(by_walls))
        footing->up = vec_pick(by_walls, mean_normal(footing, car), footing->up);
    footing->standing = count >= 3;
    footing->planted = count == WHEEL_COUNT;
    footing->leaving = footing->touching &
                       ((car->hold_ticks > 0) | (dot(car->velocity, footing->up) > LEAVING_SPEED));
}

INLINE void touch_nothing(Footing *footing) {
    footing->touching = footing->standing = footing->planted = (mask){0};
    footing->leaving = footing->scraping = footing->snagged = (mask){0};
    footing->up = vec_splat(0, 0, 0);
    for (int i = 0; i < WHEEL_COUNT; i++)
        footing->wheels[i].touches = (mask){0};
}

void PER_ISA(feel_surfaces)(Footing *footing, const Car *car, const World *world, mask adrift) {
    const Body *body = &world->body;
    Facet facet = facet_within(&world->arena, car->position, splat(CAR_REACH));
    mask near = ~adrift & (facet.height < CAR_REACH);
    if (!any_lane(near)) {
        touch_nothing(footing);
        return;
    }
    mask by_walls = near & (room_from_ramps(&world->arena, car->position) < CAR_REACH);
    Plane level = in_body_frame(car, level_facet(&world->arena, car->position), vec_splat(0, 0, 0));
    Plane planes[WHEEL_COUNT];
    for (int i = 0; i < WHEEL_COUNT; i++)
        planes[i] = level;
    if (any_lane(by_walls))
        find_facets_under_wheels(planes, car, world, by_walls);
    for (int i = 0; i < WHEEL_COUNT; i++) {
        footing->wheels[i] = cast_wheel(body, wheel_of(body, i), planes[i]);
        footing->wheels[i].touches &= near;
    }
    count_wheels(footing, car, level_facet(&world->arena, car->position).normal, by_walls);

    footing->box[0] = footing->box[1] =
        corner_against(body, lowest_corner(body, level.normal), level);
    footing->box[0].touches &= near;
    footing->box[1].touches = footing->snagged = (mask){0};
    if (any_lane(by_walls))
        feel_box_by_walls(footing, car, world, planes,
                          in_body_frame(car, facet, vec_splat(0, 0, 0)), by_walls);
    footing->scraping = footing->box[0].touches | footing->box[1].touches;
}
