// The arenas' shapes, for programs that draw them or check against them.
#include <string.h>

#include "base/text.h"
#include "config/schema.h"
#include "model/world/arena.h"

#define FURTHEST 10000.0f // uu from the centre spot, which is outside every arena
#define EYE_HEIGHT 256.0f // uu, where a goal is deepest, and from where all of a section is in view
#define HALVINGS 24
#define FIRST_RAYS 64
#define MOST_SPLITS 12
#define STRAIGHT 0.1f // uu by which an outline may cut a bend

static Status find_arena(const char *name, Arena *arena, Error *error) {
    int kind = index_of_name(name, arena_names);
    *arena = arena_of((ArenaKind)(kind < 0 ? ARENA_NONE : kind));
    if (kind < 0)
        return REFUSE(error, NOWHERE, "there is no arena `%s`; use soccar, hoops or none", name);
    return RLREACH_OK;
}

static Facet facet_at(const Arena *arena, const float place[3]) {
    Vec point = vec_splat(place[0], place[1], place[2]);
    return arena->bounded ? PER_ISA(nearest_facet)(arena, &point) : level_facet(arena, point);
}

Status rlreach_arena_sizes(const char *name, float field[3], float goal[3], Error *error) {
    Arena arena;
    TRY(find_arena(name, &arena, error));
    const float walls[] = {arena.side, arena.back, arena.ceiling};
    const float net[] = {GOAL_HALF_WIDTH, GOAL_BACK, GOAL_HEIGHT};
    for (int axis = 0; axis < 3; axis++) {
        field[axis] = walls[axis];
        goal[axis] = arena.has_goals ? net[axis] : 0;
    }
    return RLREACH_OK;
}

Status rlreach_arena_facets(const char *name, size_t count, const float *points, float *facets,
                            Error *error) {
    Arena arena;
    TRY(find_arena(name, &arena, error));
    for (size_t i = 0; i < count; i++) {
        Facet facet = facet_at(&arena, points + 3 * i);
        const float row[] = {facet.normal.x[0], facet.normal.y[0], facet.normal.z[0],
                             facet.height[0]};
        memcpy(facets + 4 * i, row, sizeof row);
    }
    return RLREACH_OK;
}

// An outline is traced by rays from one point in its plane, so it needs no shape of its own.
typedef struct {
    Arena arena;
    float eye[3];
    int across, up; // the plane's axes
    float *points;
    size_t room, count;
} Tracing;

// Where a ray leaves the arena.
typedef struct {
    float angle, place[3];
} Exit;

static Exit cast_ray(const Tracing *tracing, float angle) {
    Exit ray = {angle};
    SinCos way = wide_sincos(splat(angle));
    float inside = 0, outside = 2 * FURTHEST, across = way.cos[0], up = way.sin[0];
    for (int i = 0; i < HALVINGS; i++) {
        float distance = 0.5f * (inside + outside);
        memcpy(ray.place, tracing->eye, sizeof ray.place);
        ray.place[tracing->across] += distance * across;
        ray.place[tracing->up] += distance * up;
        *(facet_at(&tracing->arena, ray.place).height[0] > 0 ? &inside : &outside) = distance;
    }
    return ray;
}

static void keep(Tracing *tracing, const Exit *ray) {
    if (tracing->count < tracing->room)
        memcpy(tracing->points + 3 * tracing->count, ray->place, sizeof ray->place);
    tracing->count++;
}

static bool lies_between(const Tracing *tracing, const Exit *from, const Exit *ray,
                         const Exit *to) {
    int u = tracing->across, v = tracing->up;
    float along_u = to->place[u] - from->place[u], along_v = to->place[v] - from->place[v];
    float aside =
        along_u * (ray->place[v] - from->place[v]) - along_v * (ray->place[u] - from->place[u]);
    return fabsf(aside) <= STRAIGHT * sqrtf(along_u * along_u + along_v * along_v);
}

// Keeps the points after `from`, up to the ray at an angle, and returns the last.
static Exit trace_to(Tracing *tracing, Exit from, float angle) {
    Exit pending[MOST_SPLITS] = {cast_ray(tracing, angle)};
    int splits[MOST_SPLITS] = {1};
    for (int top = 0; top >= 0;) {
        Exit middle = cast_ray(tracing, 0.5f * (from.angle + pending[top].angle));
        if (splits[top] < MOST_SPLITS && !lies_between(tracing, &from, &middle, &pending[top])) {
            splits[top]++;
            splits[top + 1] = splits[top];
            pending[++top] = middle;
        } else {
            from = pending[top--];
            keep(tracing, &from);
        }
    }
    return from;
}

Status rlreach_arena_outline(const char *name, int axis, float at, size_t room, float *points,
                             size_t *count, Error *error) {
    *count = 0;
    if (axis < 0 || axis > 2)
        return REFUSE(error, NOWHERE, "an axis is 0, 1 or 2, for x, y or z, and not %d", axis);
    Tracing tracing = {
        .eye = {0, 0, EYE_HEIGHT}, .across = (axis + 1) % 3, .up = (axis + 2) % 3, .room = room};
    tracing.points = points;
    tracing.eye[axis] = at;
    TRY(find_arena(name, &tracing.arena, error));
    if (!tracing.arena.bounded || !(fabsf(at) < FURTHEST) ||
        facet_at(&tracing.arena, tracing.eye).height[0] <= 0)
        return RLREACH_OK;
    Exit last = cast_ray(&tracing, 0);
    keep(&tracing, &last);
    for (int ray = 1; ray <= FIRST_RAYS; ray++)
        last = trace_to(&tracing, last, (float)ray * (2 * PI / FIRST_RAYS));
    *count = tracing.count;
    return RLREACH_OK;
}
