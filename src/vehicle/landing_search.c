#include "vehicle/landing_search.h"

// How far a chord may stray from the arc, in metres. The fit is done on the arc itself.
#define CHORD_SAG 0.1f
#define MAX_CHORD_TIME 1.0f
// The hull passes surfaces that it leaves or runs along, such as the ramp that it is still over.
#define MIN_APPROACH 0.02f
// The cosine of 30 degrees. Wheels that faced a surface this well can land on it: a loop, a wall.
#define WHEELS_FACING 0.866f
// The cosine of the most that a surface under one wheel, or the fitted plane, may differ from the
// plane that was expected.
#define FIT_AGREEMENT 0.7f
// A fit that moves the landing by more than this, in seconds, has left the ground that it measured.
#define MAX_FIT_SHIFT 0.5f
// A fit that moves the wheels less than this, in metres, would find the same ground again.
#define SAME_GROUND 0.05f
// A deflected arc starts this far off the wall, in metres.
#define WALL_GAP 0.05f

enum {
    // In a round. Near the ground, where the hull is cast, a cast costs many times more.
    NEAR_CHORDS = 2,
    OPEN_CHORDS = KW_LANDING_MAX_CASTS,
    FOOT_COUNT = 4,
    MAX_DEFLECTIONS = 3
};

static bool is_hit(const kw_landing_hit *hit) {
    return hit->cast.fraction <= 1.0f;
}

static kw_vec3 upward(const kw_landing_search *search) {
    return kw_direction(kw_neg(search->arc.gravity), kw_rotate(search->takeoff_rotation, KW_UP));
}

// A chord of dt sags by g dt^2 / 8.
static float chord_time(const kw_arc *arc) {
    float gravity = kw_max(kw_length(arc->gravity), FLT_EPSILON);
    return kw_min(sqrtf(8.0f * CHORD_SAG / gravity), MAX_CHORD_TIME);
}

// One chord is enough for a hop, and for the hull to follow the sphere down to the ground.
static uint32_t chords_in_round(const kw_landing_search *search) {
    bool may_be_a_hop = search->swept == 0.0f && search->hop_time > 0.0f;
    bool just_closed = search->room == KW_ROOM_CLOSED && search->swept == search->found.clear_until;
    if (may_be_a_hop || just_closed) {
        return 1;
    }
    return search->room == KW_ROOM_OPEN ? OPEN_CHORDS : NEAR_CHORDS;
}

static bool casts_hull(const kw_landing_search *search) {
    return search->room != KW_ROOM_OPEN;
}

static bool casts_sphere(const kw_landing_search *search) {
    return search->room != KW_ROOM_CLOSED;
}

static kw_vec3 normal_of(const kw_forecast *forecast) {
    return kw_rotate(forecast->rotation, KW_UP);
}

static void face(kw_landing_search *search, kw_vec3 normal, float time) {
    kw_vec3 over_ground = kw_sub(kw_arc_velocity(&search->arc, time), search->ground_velocity);
    search->found.time = time;
    search->found.rotation =
        kw_landing_rotation(search->takeoff_rotation, upward(search), normal, over_ground);
}

kw_landing_search kw_search_start(kw_arc arc, kw_quat takeoff_rotation, const kw_quat *expected,
                                  float hop_time) {
    kw_landing_search search = {.arc = arc,
                                .takeoff_rotation = takeoff_rotation,
                                .hop_time = hop_time,
                                .stage = KW_SEARCH_SWEEP};
    if (expected != NULL) {
        search.found.rotation = *expected;
    } else {
        face(&search, upward(&search), 0.0f);
    }
    return search;
}

static kw_cast along_chord(const kw_shape *shape, const kw_arc *arc, kw_point origin, float from,
                           float to) {
    return (kw_cast){.shape = shape,
                     .rotation = KW_NO_ROTATION,
                     .start = kw_offset(origin, kw_arc_position(arc, from)),
                     .travel = kw_scale(kw_arc_velocity(arc, 0.5f * (from + to)), to - from)};
}

static void sweep_casts(const kw_landing_tuning *tuning, const kw_landing_search *search,
                        kw_point origin, kw_quat rotation, kw_cast *casts) {
    float step = chord_time(&search->arc);
    float from = search->swept;
    uint32_t count = 0;
    for (uint32_t i = 0; i < chords_in_round(search); i++) {
        if (casts_sphere(search)) {
            casts[count++] = along_chord(&tuning->sphere, &search->arc, origin, from, from + step);
        }
        if (casts_hull(search)) {
            kw_cast hull = along_chord(&tuning->box, &search->arc, origin, from, from + step);
            // Turned to land, a hull that is still on the ramp would start inside it.
            hull.rotation = from == 0.0f ? rotation : search->found.rotation;
            hull.start = kw_add(hull.start, kw_rotate(hull.rotation, tuning->box_center));
            hull.facing = kw_direction(kw_neg(hull.travel), upward(search));
            hull.min_facing = MIN_APPROACH;
            casts[count++] = hull;
        }
        from += step;
    }
}

// The sweep only knows the chord in which the sphere came clear. Cast backwards, it finds the
// moment.
static bool asks_when_room_opens(const kw_landing_search *search) {
    return search->stage == KW_SEARCH_FIT && search->found.clear_from > 0.0f &&
           search->deflections == 0;
}

static void fit_casts(const kw_landing_tuning *tuning, const kw_landing_search *search,
                      kw_point origin, kw_cast *casts) {
    const kw_forecast *found = &search->found;
    kw_vec3 normal = normal_of(found);
    // Ground that moves is measured where it is now.
    kw_vec3 center = kw_add_scaled(kw_offset(origin, kw_arc_position(&search->arc, found->time)),
                                   search->ground_velocity, search->age - found->time);
    float above = tuning->box.box.y, below = tuning->sphere.radius;
    for (uint32_t i = 0; i < FOOT_COUNT; i++) {
        kw_vec3 foot = kw_add(center, kw_rotate(found->rotation, tuning->feet[i]));
        casts[i] = (kw_cast){.rotation = KW_NO_ROTATION,
                             .start = kw_add_scaled(foot, normal, above),
                             .travel = kw_scale(normal, -(above + below)),
                             .facing = normal,
                             .min_facing = FIT_AGREEMENT};
    }
    if (asks_when_room_opens(search)) {
        casts[FOOT_COUNT] = along_chord(&tuning->sphere, &search->arc, origin, found->clear_from,
                                        found->clear_from - chord_time(&search->arc));
    }
}

uint32_t kw_search_cast_count(const kw_landing_search *search) {
    if (search->stage == KW_SEARCH_IDLE) {
        return 0;
    }
    if (search->stage == KW_SEARCH_SWEEP) {
        return (casts_hull(search) && casts_sphere(search) ? 2 : 1) * chords_in_round(search);
    }
    return asks_when_room_opens(search) ? FOOT_COUNT + 1 : FOOT_COUNT;
}

uint32_t kw_search_casts(const kw_landing_tuning *tuning, const kw_landing_search *search,
                         kw_point origin, kw_quat rotation, kw_cast casts[KW_LANDING_MAX_CASTS]) {
    if (search->stage == KW_SEARCH_SWEEP) {
        sweep_casts(tuning, search, origin, rotation, casts);
    } else if (search->stage != KW_SEARCH_IDLE) {
        fit_casts(tuning, search, origin, casts);
    }
    return kw_search_cast_count(search);
}

// When the centre of mass comes down through a plane that began `gap` below it, or `otherwise`.
static float time_down_to(const kw_landing_search *search, kw_vec3 normal, float gap,
                          float otherwise) {
    float rise = kw_dot(kw_sub(search->arc.velocity, search->ground_velocity), normal);
    float pull = -kw_dot(search->arc.gravity, normal);
    // gap + rise t - pull t^2 / 2 = 0, in whichever form does not cancel.
    float arrival_squared = rise * rise + 2.0f * pull * gap;
    if (arrival_squared <= 0.0f) {
        return otherwise;
    }
    float arrival = sqrtf(arrival_squared);
    if (rise <= 0.0f) {
        return 2.0f * gap / (arrival - rise);
    }
    return pull > FLT_EPSILON ? (rise + arrival) / pull : otherwise;
}

// Lands on the plane through `point`, as it is now, unless that is far from what was found before.
static void settle_on(const kw_landing_tuning *tuning, kw_landing_search *search, kw_point point,
                      kw_vec3 normal) {
    kw_forecast *found = &search->found;
    kw_point at_start = kw_move(point, kw_scale(search->ground_velocity, -search->age));
    float height = kw_dot(kw_offset(at_start, search->arc.start), normal);
    float time =
        kw_max(time_down_to(search, normal, height + tuning->feet[0].y, found->time), 0.0f);
    bool moves = !kw_is_zero(search->ground_velocity);
    float most = moves ? tuning->def.look_ahead : MAX_FIT_SHIFT;
    face(search, normal, fabsf(time - found->time) <= most ? time : found->time);
    if (moves) {
        float clear =
            time_down_to(search, normal, height - tuning->sphere.radius, found->clear_until);
        found->clear_until = kw_min(found->clear_until, clear);
    }
}

static void close_room(kw_landing_search *search, float time) {
    if (search->room == KW_ROOM_OPEN) {
        search->found.clear_until = time;
    }
    search->room = KW_ROOM_CLOSED;
}

static void take_sphere(kw_landing_search *search, const kw_landing_hit *hit, float step) {
    if (search->room == KW_ROOM_NOT_YET && hit->cast.fraction > 0.0f) {
        search->room = KW_ROOM_OPEN;
        search->found.clear_from = search->swept;
    }
    if (search->room == KW_ROOM_OPEN && is_hit(hit)) {
        close_room(search, search->swept + hit->cast.fraction * step);
    }
}

static void end_upright(kw_landing_search *search, int32_t type, float time) {
    search->found.type = type;
    search->stage = KW_SEARCH_IDLE;
    face(search, upward(search), time);
}

// Goes on from a wall or a ceiling without the speed into it. The new arc keeps the old clock.
static void deflect(kw_landing_search *search, const kw_landing_hit *hit, float time) {
    kw_vec3 normal = hit->cast.normal;
    float closing = -kw_dot(kw_sub(kw_arc_velocity(&search->arc, time), hit->velocity), normal);
    float push = kw_max(closing, 0.0f);
    search->arc.velocity = kw_add_scaled(search->arc.velocity, normal, push);
    search->arc.start = kw_move(search->arc.start, kw_scale(normal, WALL_GAP - push * time));
    search->swept = time;
    search->deflections++;
}

static bool can_stand_on(const kw_landing_tuning *tuning, const kw_landing_search *search,
                         kw_vec3 normal) {
    return kw_dot(normal, upward(search)) >= tuning->min_level ||
           kw_dot(normal, kw_rotate(search->takeoff_rotation, KW_UP)) >= WHEELS_FACING;
}

static void take_strike(const kw_landing_tuning *tuning, kw_landing_search *search, kw_point origin,
                        const kw_landing_hit *hit, float time) {
    kw_forecast *found = &search->found;
    close_room(search, time);
    if (search->deflections == 0) {
        found->contact_time = time;
    }
    bool stands = can_stand_on(tuning, search, hit->cast.normal);
    if (!stands && search->deflections < MAX_DEFLECTIONS) {
        deflect(search, hit, time);
        return;
    }
    found->surface = hit->cast.surface;
    if (time < search->hop_time) {
        search->stage = KW_SEARCH_IDLE;
    } else if (stands) {
        found->type = KW_LANDING_GROUND;
        found->time = time;
        search->stage = KW_SEARCH_FIT;
        search->ground_velocity = hit->velocity;
        settle_on(tuning, search, kw_move(origin, hit->cast.point), hit->cast.normal);
    } else {
        end_upright(search, KW_LANDING_WALL, time);
    }
}

static void take_sweep(const kw_landing_tuning *tuning, kw_landing_search *search, kw_point origin,
                       const kw_landing_hit *hits) {
    float step = chord_time(&search->arc);
    uint32_t chords = chords_in_round(search);
    bool with_sphere = casts_sphere(search), with_hull = casts_hull(search);
    for (uint32_t i = 0; i < chords; i++) {
        if (with_sphere) {
            take_sphere(search, hits++, step);
        }
        if (with_hull) {
            const kw_landing_hit *hull = hits++;
            if (is_hit(hull)) {
                take_strike(tuning, search, origin, hull,
                            search->swept + hull->cast.fraction * step);
                return;
            }
        } else if (search->room == KW_ROOM_CLOSED) {
            search->swept = search->found.clear_until;
            return;
        }
        search->swept += step;
        float horizon = tuning->def.look_ahead;
        if (search->swept >= horizon) {
            close_room(search, horizon);
            if (search->deflections == 0) {
                search->found.contact_time = horizon;
            }
            end_upright(search, KW_LANDING_VOID, horizon);
            return;
        }
    }
}

// The plane across the two diagonals, through the wheel that would touch first. With a wheel over
// nothing, the plane that the hull met stands.
static void fit_feet(const kw_landing_tuning *tuning, kw_landing_search *search, kw_point origin,
                     const kw_landing_hit *hits) {
    for (uint32_t i = 0; i < FOOT_COUNT; i++) {
        if (!is_hit(&hits[i])) {
            return;
        }
    }
    kw_vec3 expected = normal_of(&search->found);
    kw_vec3 across = kw_cross(kw_sub(hits[0].cast.point, hits[3].cast.point),
                              kw_sub(hits[1].cast.point, hits[2].cast.point));
    kw_vec3 normal = kw_direction(kw_scale(across, kw_sign(kw_dot(across, expected))), expected);
    if (kw_dot(normal, expected) < FIT_AGREEMENT) {
        return;
    }
    const kw_cast_hit *highest = &hits[0].cast;
    for (uint32_t i = 1; i < FOOT_COUNT; i++) {
        if (kw_dot(kw_sub(hits[i].cast.point, highest->point), normal) > 0.0f) {
            highest = &hits[i].cast;
        }
    }
    search->found.surface = highest->surface;
    settle_on(tuning, search, kw_move(origin, highest->point), normal);
}

// No wheel has moved further than this between two fits.
static float shift_since(const kw_landing_tuning *tuning, const kw_landing_search *search,
                         const kw_forecast *before) {
    const kw_forecast *found = &search->found;
    kw_vec3 over_ground =
        kw_sub(kw_arc_velocity(&search->arc, found->time), search->ground_velocity);
    return kw_length(over_ground) * fabsf(found->time - before->time) +
           tuning->sphere.radius * kw_length(kw_turn_between(before->rotation, found->rotation));
}

void kw_search_take(const kw_landing_tuning *tuning, kw_landing_search *search, kw_point origin,
                    const kw_landing_hit *hits) {
    if (search->stage == KW_SEARCH_SWEEP) {
        take_sweep(tuning, search, origin, hits);
        return;
    }
    if (asks_when_room_opens(search)) {
        float clear_share = kw_min(hits[FOOT_COUNT].cast.fraction, 1.0f);
        search->found.clear_from -= clear_share * chord_time(&search->arc);
    }
    kw_forecast before = search->found;
    fit_feet(tuning, search, origin, hits);
    bool again =
        search->stage == KW_SEARCH_FIT && shift_since(tuning, search, &before) > SAME_GROUND;
    search->stage = again ? KW_SEARCH_REFIT : KW_SEARCH_IDLE;
}

void kw_forecast_age(kw_forecast *forecast, float seconds) {
    forecast->time = kw_max(forecast->time - seconds, 0.0f);
    forecast->contact_time = kw_max(forecast->contact_time - seconds, 0.0f);
    forecast->clear_from = kw_max(forecast->clear_from - seconds, 0.0f);
    forecast->clear_until = kw_max(forecast->clear_until - seconds, 0.0f);
}

kw_forecast kw_search_result(const kw_landing_search *search) {
    kw_forecast result = search->found;
    if (result.type == KW_LANDING_UNKNOWN) {
        return (kw_forecast){0};
    }
    result.contact_time = kw_min(result.contact_time, result.time);
    result.clear_until = kw_min(result.clear_until, result.contact_time);
    if (result.clear_until <= result.clear_from) {
        result.clear_from = 0.0f;
        result.clear_until = 0.0f;
    }
    kw_forecast_age(&result, search->age);
    return result;
}

kw_landing_prediction kw_prediction_of(const kw_landing_tuning *tuning, const kw_forecast *forecast,
                                       kw_point center, kw_vec3 velocity) {
    kw_vec3 normal = normal_of(forecast);
    return (kw_landing_prediction){
        .pose = {kw_move(center, kw_rotate(forecast->rotation, tuning->origin)),
                 forecast->rotation},
        .point = kw_move(center, kw_scale(normal, tuning->feet[0].y)),
        .normal = normal,
        .velocity = velocity,
        .type = forecast->type,
        .surface = forecast->surface,
        .time = forecast->time,
        .contact_time = forecast->contact_time,
        .clear_from = forecast->clear_from,
        .clear_until = forecast->clear_until};
}
