// The casts: five spheres and five rays for the ground, a bar for what is in the way and a plumb
// for its top. All are far casts, so loose props and other vehicles are never taken for ground.
#include "ship/ship.h"

enum {
    CENTER,
    FRONT,
    REAR,
    LEFT,
    RIGHT,
    PAD_COUNT
};

// Each pad has a ray and then a sphere. A sphere rides over cracks, but it is dear, and at an edge
// it reports a slope that is not there. On smooth ground the rays stand in for them all, and
// with no ground in reach for all but the centre's.
enum {
    RAYS = 0,
    SPHERES = PAD_COUNT
};

// The cosine of the steepest ground.
#define LEAST_LEVEL 0.5f
// Between two pads, ground falls by no more than this slope: beyond it is a hole or a cliff.
#define STEEPEST_FALL 0.5f
// A face is an obstacle, and not a hill to be left to the repulsor, if the cosine between it and
// the course is above the first, or if it closes faster than the second, in m/s.
#define LEAST_BLOCKING 0.4f
#define FASTEST_HILL 16.0f
// The bar is long, and so dear. With nothing in sight, this share of it goes by between two looks.
#define UNSEEN_SHARE 0.1f
// Slower than this, in m/s, it has no course.
#define LEAST_SPEED 2.0f

kw_vec3 kw_ship_zenith(const kw_view *view) {
    const kw_ship_planet_def *planet = &((const kw_ship_def *)view->def)->planet;
    return kw_direction(planet->radius > 0.0f ? kw_offset(planet->center, view->body->state.center)
                                              : kw_neg(view->tick->gravity),
                        KW_UP);
}

float kw_ship_range(const kw_ship_repulsor_def *repulsor, float closing, float seconds) {
    // Of a fall. It covers where the damper begins to act, and the room that the stop needs.
    static const float warning_time = 0.5f;
    return repulsor->height + repulsor->reach + kw_max(closing, 0.0f) * (warning_time + seconds);
}

// A ship that has just been put somewhere knows nothing of the place.
static kw_ship_senses senses_of(const kw_view *view, const kw_ship *ship) {
    if (!view->body->state.fresh) {
        return ship->senses;
    }
    const kw_ship_repulsor_def *repulsor =
        &((const kw_ship_tuning *)view->tuning)->settings.repulsor;
    kw_ship_senses senses = {.normal = kw_ship_zenith(view)};
    float closing = -kw_dot(view->body->state.velocity, senses.normal);
    senses.wanted.range = kw_ship_range(repulsor, closing, view->tick->seconds);
    senses.wanted.spread = repulsor->spread;
    return senses;
}

// From the centre of mass. The cross lies along the course, or along the nose if there is none.
static void place_pads(const kw_view *view, const kw_ship_senses *senses,
                       kw_vec3 starts[PAD_COUNT]) {
    const kw_rigid *body = view->body;
    kw_vec3 half = kw_bounds_half_size(view->chassis->outline);
    kw_vec3 course = kw_flatten(body->state.velocity, senses->normal);
    float speed = kw_length(course);
    kw_vec3 ahead =
        kw_direction(speed > LEAST_SPEED ? course : kw_flatten(body->axes.z, senses->normal),
                     kw_perpendicular(senses->normal));
    kw_vec3 along = kw_scale(ahead, half.z + speed * senses->wanted.spread);
    kw_vec3 across = kw_scale(kw_cross(senses->normal, ahead), half.x);
    starts[CENTER] = kw_rigid_arm(body, KW_ZERO);
    starts[FRONT] = kw_add(starts[CENTER], along);
    starts[REAR] = kw_sub(starts[CENTER], along);
    starts[LEFT] = kw_add(starts[CENTER], across);
    starts[RIGHT] = kw_sub(starts[CENTER], across);
}

static uint32_t sphere_count(const kw_ship_senses *senses) {
    return !senses->smooth ? PAD_COUNT : (senses->covered ? 0 : 1);
}

static kw_vec3 course_of(const kw_view *view, const kw_ship_senses *senses) {
    return kw_flatten(view->body->state.velocity, senses->normal);
}

static bool looks_ahead(const kw_view *view, const kw_ship_senses *senses) {
    return senses->wanted.look_time > 0.0f && senses->look_wait == 0.0f &&
           kw_length_squared(course_of(view, senses)) > LEAST_SPEED * LEAST_SPEED;
}

// As wide and as high as the ship. It follows a fall, but counts on no climb.
static kw_cast bar_cast(const kw_view *view, const kw_ship_senses *senses) {
    const kw_ship_tuning *tuning = view->tuning;
    kw_vec3 course = course_of(view, senses);
    kw_vec3 ahead = kw_direction(course, KW_FORWARD);
    float sink = kw_min(kw_dot(view->body->state.velocity, senses->normal), 0.0f);
    kw_vec3 path = kw_scale(kw_add_scaled(course, senses->normal, sink), senses->wanted.look_time);
    return (kw_cast){.shape = &tuning->bar,
                     .rotation = kw_quat_facing(ahead, kw_cross(senses->normal, ahead)),
                     .start = kw_rigid_arm(view->body, kw_bounds_center(view->chassis->outline)),
                     .travel = kw_add_scaled(path, ahead, view->chassis->outline.upper.z),
                     .facing = kw_neg(ahead),
                     .min_facing = kw_min(LEAST_BLOCKING, FASTEST_HILL / kw_length(course))};
}

// Down onto the wall from the highest top that is worth trying for. It straddles the face, so on a
// wall that is higher still it starts in overlap.
static kw_cast plumb_cast(const kw_view *view, const kw_ship_senses *senses) {
    const kw_shape *plumb = &((const kw_ship_tuning *)view->tuning)->plumb;
    kw_vec3 wall = kw_offset(view->body->state.center, senses->wall);
    kw_vec3 ahead = kw_direction(course_of(view, senses), KW_FORWARD);
    float drop =
        kw_max(senses->wanted.look_height - kw_dot(wall, senses->normal), 0.0f) + plumb->radius;
    return (kw_cast){.shape = plumb,
                     .rotation = KW_NO_ROTATION,
                     .start = kw_add_scaled(kw_add_scaled(wall, ahead, 0.5f * plumb->radius),
                                            senses->normal, drop),
                     .travel = kw_scale(senses->normal, -drop)};
}

void kw_ship_probe(const kw_view *view, const kw_ship *ship, kw_probes *probes) {
    const kw_ship_tuning *tuning = view->tuning;
    kw_ship_senses senses = senses_of(view, ship);
    if (senses.wanted.range > 0.0f) {
        kw_vec3 starts[PAD_COUNT];
        place_pads(view, &senses, starts);
        kw_cast pad = {.rotation = KW_NO_ROTATION,
                       .travel = kw_scale(senses.normal, -senses.wanted.range),
                       .facing = kw_ship_zenith(view),
                       .min_facing = LEAST_LEVEL};
        for (uint32_t i = 0; i < SPHERES + sphere_count(&senses); i++) {
            pad.shape = i >= SPHERES ? &tuning->pad : NULL;
            pad.start = starts[i % PAD_COUNT];
            probes->casts[probes->count++] = pad;
        }
    }
    if (looks_ahead(view, &senses)) {
        probes->casts[probes->count++] = bar_cast(view, &senses);
        if (senses.has_wall) {
            probes->casts[probes->count++] = plumb_cast(view, &senses);
        }
    }
    if (!view->body->state.fresh) {
        probes->count +=
            kw_search_casts(&tuning->landing, &ship->recovery.search, view->body->state.center,
                            view->body->state.rotation, &probes->casts[probes->count]);
    }
    probes->far = (1U << probes->count) - 1U;
    probes->unseen = ((const kw_ship_def *)view->def)->plow.targets;
}

static bool is_hit(const kw_answers *answers, uint32_t cast) {
    return answers->hits[cast].fraction <= 1.0f;
}

static kw_vec3 mean_face(const kw_view *view, const kw_answers *answers) {
    kw_vec3 sum = KW_ZERO;
    for (uint32_t i = RAYS + CENTER; i <= RAYS + REAR; i++) {
        sum = kw_add(sum, is_hit(answers, i) ? answers->hits[i].normal : kw_ship_zenith(view));
    }
    return kw_direction(sum, KW_UP);
}

// How far down a pad's sphere goes, and the cast that says so.
typedef struct footfall {
    float depth;
    uint32_t cast;
} footfall;

static footfall footfall_of(const kw_ship_senses *senses, const kw_answers *answers, uint32_t cast,
                            float radius) {
    const kw_cast_hit *hit = &answers->hits[cast];
    float depth = kw_min(hit->fraction, 1.0f) * senses->wanted.range;
    if (cast < SPHERES && is_hit(answers, cast)) {
        depth -= radius / kw_max(kw_dot(hit->normal, senses->normal), LEAST_LEVEL);
    }
    return (footfall){kw_max(depth, 0.0f), cast};
}

// Returns whether the ground is smooth: rays and spheres agree, and no ray has found a crack or a
// step.
static bool find_footfalls(const kw_ship_senses *senses, const kw_answers *answers, float radius,
                           footfall falls[PAD_COUNT]) {
    // As shares of a sphere's radius.
    static const float most_error = 0.05f, most_bend = 0.5f;

    bool smooth = true;
    uint32_t nearest = CENTER;
    for (uint32_t i = 0; i < PAD_COUNT; i++) {
        footfall ray = falls[i] = footfall_of(senses, answers, RAYS + i, radius);
        if (i < sphere_count(senses)) {
            falls[i] = footfall_of(senses, answers, SPHERES + i, radius);
            smooth = smooth && fabsf(falls[i].depth - ray.depth) <= most_error * radius;
        }
        nearest = falls[i].depth < falls[nearest].depth ? i : nearest;
    }
    for (uint32_t i = sphere_count(senses); i < PAD_COUNT; i++) {
        if (!is_hit(answers, RAYS + i) && is_hit(answers, falls[nearest].cast)) {
            falls[i] = falls[nearest];
            smooth = false;
        }
    }
    for (uint32_t i = FRONT; i < PAD_COUNT; i += 2) {
        float bend = 0.5f * (falls[i].depth + falls[i + 1].depth) - falls[CENTER].depth;
        smooth = smooth && fabsf(bend) <= most_bend * radius;
    }
    return smooth;
}

// Works on where the spheres' centres stop, which on a plane is that plane raised by their radius.
static kw_ship_ground fit_ground(const kw_view *view, const kw_ship_senses *senses,
                                 const kw_answers *answers, const footfall falls[PAD_COUNT]) {
    uint32_t nearest = CENTER;
    for (uint32_t i = FRONT; i < PAD_COUNT; i++) {
        nearest = falls[i].depth < falls[nearest].depth ? i : nearest;
    }
    uint32_t cast = falls[nearest].cast;
    if (!is_hit(answers, cast)) {
        return (kw_ship_ground){0};
    }
    kw_vec3 up = senses->normal;
    kw_vec3 starts[PAD_COUNT], stops[PAD_COUNT];
    place_pads(view, senses, starts);
    float least = falls[nearest].depth;
    kw_vec3 mean = KW_ZERO;
    for (uint32_t i = 0; i < PAD_COUNT; i++) {
        kw_vec3 apart = kw_sub(starts[i], starts[nearest]);
        float depth = kw_min(falls[i].depth, least + STEEPEST_FALL * kw_length(apart));
        stops[i] = kw_add_scaled(starts[i], up, -depth);
        mean = kw_add_scaled(mean, stops[i], 1.0f / PAD_COUNT);
    }
    kw_vec3 lie = kw_direction(
        kw_cross(kw_sub(stops[FRONT], stops[REAR]), kw_sub(stops[LEFT], stops[RIGHT])), up);
    // A step tilts the fit, and a pebble tilts a face. Neither alone is a ramp to be thrown by.
    kw_vec3 faces = mean_face(view, answers);
    kw_vec3 normal = kw_dot(faces, up) > kw_dot(lie, up) ? faces : lie;
    // A hollow lifts it early, and a hump is not cut off.
    kw_vec3 highest = kw_dot(kw_sub(mean, stops[CENTER]), up) > 0.0f ? mean : stops[CENTER];
    float radius = ((const kw_ship_tuning *)view->tuning)->pad.radius;
    return (kw_ship_ground){
        .found = true,
        .body = answers->bodies[cast],
        .point = kw_move(view->body->state.center, kw_add_scaled(highest, normal, -radius)),
        .normal = normal,
        .lie = lie,
        .velocity = answers->motions[cast].velocity,
        .surface = answers->hits[cast].surface};
}

static bool is_in_the_way(const kw_view *view, const kw_ship_senses *senses) {
    kw_vec3 ahead = kw_direction(course_of(view, senses), KW_FORWARD);
    kw_vec3 ledge = kw_offset(view->body->state.center, senses->ledge);
    float radius = view->chassis->build.radius;
    return kw_dot(ledge, ahead) > -radius &&
           fabsf(kw_dot(ledge, kw_cross(senses->normal, ahead))) < radius;
}

static uint32_t find_ledge(const kw_view *view, kw_ship_senses *senses, const kw_answers *answers,
                           uint32_t bar) {
    kw_point center = view->body->state.center;
    uint32_t plumb = bar + 1, count = senses->has_wall ? 2 : 1;
    if (senses->has_wall && is_hit(answers, plumb) && answers->hits[plumb].fraction > 0.0f) {
        kw_vec3 rise = kw_sub(answers->hits[plumb].point, kw_offset(center, senses->wall));
        senses->ledge =
            kw_move(senses->wall, kw_scale(senses->normal, kw_dot(rise, senses->normal)));
        senses->has_ledge = 1;
    }
    senses->has_ledge = senses->has_ledge && is_in_the_way(view, senses);
    senses->has_wall = is_hit(answers, bar);
    bool is_clear = !senses->has_wall && !senses->has_ledge;
    senses->look_wait = is_clear ? UNSEEN_SHARE * senses->wanted.look_time : 0.0f;
    if (senses->has_wall) {
        senses->wall = kw_move(center, answers->hits[bar].point);
    }
    return count;
}

uint32_t kw_ship_sense(kw_ship_tick *tick, const kw_answers *answers) {
    const kw_view *view = tick->view;
    kw_ship_senses *senses = &tick->ship->senses;
    *senses = senses_of(view, tick->ship);
    uint32_t count = 0;
    if (senses->wanted.range > 0.0f) {
        footfall falls[PAD_COUNT];
        count = SPHERES + sphere_count(senses);
        senses->smooth = find_footfalls(senses, answers, tick->tuning->pad.radius, falls);
        senses->covered = 1;
        for (uint32_t i = 0; i < PAD_COUNT; i++) {
            senses->covered = senses->covered && is_hit(answers, RAYS + i);
        }
        tick->ground = fit_ground(view, senses, answers, falls);
    }
    if (looks_ahead(view, senses)) {
        count += find_ledge(view, senses, answers, count);
    } else {
        senses->has_wall = 0;
        senses->has_ledge = 0;
    }
    senses->look_wait = kw_max(senses->look_wait - tick->now.seconds, 0.0f);
    senses->normal = tick->ground.found ? tick->ground.normal : tick->now.zenith;
    return count;
}
