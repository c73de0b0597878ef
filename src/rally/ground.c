// The wheels on a world's ground: rays find planes, and the kernel meets those.
#include "rally/parts.h"

// The rays of each wheel, in runs of WHEELS.
enum {
    // Down its shock, now and where the tick will take it.
    HERE = 0,
    AHEAD = WHEELS,
    // From inside the chassis to past where it is going, for when those miss: the car is tumbling,
    // or its corner is against a wall at the very edge of the floor.
    ONWARD = 2 * WHEELS,
    RAYS = 3 * WHEELS
};

// A sill is the corner of the chassis above a wheel. The proxy keeps it out of solids.
void kw_rally_probe(const kw_view *view, const void *state, const kw_footing *footing,
                    kw_probes *probes) {
    // A surface that faces the underside less than this is a wall, which the chassis meets first.
    static const float least_facing = 0.2f;
    static const float inset = 2.0f * SKIN;
    const car_tuning *tuning = view->tuning;
    const kw_rigid *body = view->body;
    float seconds = view->tick->seconds;
    kw_vec3 up = body->axes.y;
    // Ground faces this way both for a car on its side and for one that drives up a wall.
    kw_vec3 upward = kw_direction(kw_sub(up, kw_direction(view->tick->gravity, KW_ZERO)), up);
    kw_vec3 drift = kw_add_scaled(body->travel, footing->ground_velocity, -seconds);
    // From the middle of the chassis's height down to the sill, and on to past full droop.
    float rise = tuning->chassis_drop;
    float depth = 2.0f * (tuning->half_size.y - rise + SKIN) + tuning->droop;

    vecs ups = vecs_of(up), sills = kw_rally_chassis_corners(view, 0, 0.0f);
    vecs ways = vecs_add_scaled(vecs_of(drift), kw_wcross(vecs_of(body->state.spin), sills),
                                quad_of(seconds));
    quad climbs = vecs_dot(ways, ups);
    vecs starts = vecs_add(sills, vecs_of(kw_scale(up, rise)));
    vecs drops =
        vecs_scale(ups, quad_sub(quad_lesser(climbs, quad_of(0.0f)), quad_of(rise + depth)));
    kw_rally_aim_rays(&probes->casts[HERE], starts, drops, up, least_facing);
    kw_rally_aim_rays(&probes->casts[AHEAD], vecs_add(starts, vecs_sub_scaled(ways, ups, climbs)),
                      drops, up, least_facing);
    kw_vec3 beyond = kw_add_scaled(kw_scale(up, -depth), upward, -3.0f * inset);
    kw_rally_aim_rays(&probes->casts[ONWARD], kw_rally_chassis_corners(view, 0, inset),
                      vecs_add(ways, vecs_of(beyond)), upward, least_facing);
    probes->count = RAYS;
    kw_rally_probe_fences(view, state, probes);
}

// The top of a ledge that is higher than the sill is no ground: the chassis will hit its side.
static bool is_ground(const kw_answers *answers, int32_t cast, kw_vec3 sill) {
    const kw_cast_hit *hit = &answers->hits[cast];
    return answers->bodies[cast].generation != 0 &&
           kw_dot(kw_sub(sill, hit->point), hit->normal) > -SKIN;
}

static kw_rally_plane plane_of(const kw_view *view, const kw_answers *answers, int32_t cast) {
    const kw_cast_hit *hit = &answers->hits[cast];
    float level = kw_dot(hit->point, hit->normal);
    float roughness = kw_surface_of(view->surfaces, hit->surface)->roughness;
    if (roughness > 0.0f) {
        level += roughness * kw_bump_at(kw_move(view->body->state.center, hit->point));
    }
    return (kw_rally_plane){hit->normal, level, answers->bodies[cast], hit->surface};
}

// The share of the way from one hit to the other at which their planes cross. Over a crest it is
// put off by `step`, so that the wheel has passed it and does not start under the plane beyond.
static float find_crease(const kw_cast_hit *here, const kw_cast_hit *ahead, float step) {
    kw_vec3 way = kw_sub(ahead->point, here->point);
    float over_ahead = -kw_dot(way, ahead->normal);
    float over_here = kw_dot(way, here->normal);
    if (over_ahead * over_here <= 0.0f) {
        return 0.5f;
    }
    return over_ahead / (over_ahead + over_here) + (over_here < 0.0f ? step : 0.0f);
}

static kw_rally_path find_path(const kw_view *view, const kw_answers *answers, int32_t wheel,
                               kw_vec3 sill, float step) {
    int32_t here = HERE + wheel, ahead = AHEAD + wheel;
    bool has_here = is_ground(answers, here, sill);
    bool has_ahead = is_ground(answers, ahead, sill);
    if (!has_ahead) {
        ahead = ONWARD + wheel;
        has_ahead = is_ground(answers, ahead, sill);
    }
    kw_rally_path path = {.crease = 0.0f};
    if (!has_here && !has_ahead) {
        return path;
    }
    path.planes[0] = plane_of(view, answers, has_here ? here : ahead);
    path.planes[1] = plane_of(view, answers, has_ahead ? ahead : here);
    if (has_here && has_ahead) {
        path.crease = find_crease(&answers->hits[here], &answers->hits[ahead], step);
    }
    const kw_ground_motion *motion = &answers->motions[has_here ? here : ahead];
    kw_vec3 swirl = kw_cross(motion->spin, answers->hits[has_here ? here : ahead].point);
    path.velocity = kw_add(motion->velocity, swirl);
    path.acceleration = kw_add(motion->acceleration, kw_cross(motion->spin, swirl));
    return path;
}

void kw_rally_find_paths(const kw_view *view, const kw_answers *answers, kw_footing *footing,
                         kw_rally_car *car) {
    kw_rally_scratch *scratch = &car->scratch;
    float step = scratch->pace.seconds / view->tick->seconds;
    kw_vec3 sum = KW_ZERO;
    float found = 0.0f;
    // The last is room for the float that is spilt.
    kw_vec3 sills[WHEELS + 1];
    kw_wide3_scatter(sills, sizeof *sills, kw_rally_chassis_corners(view, 0, 0.0f), quad_of(0.0f));
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        kw_rally_path *path = &scratch->paths[wheel];
        *path = find_path(view, answers, wheel, sills[wheel], step);
        scratch->pushes[wheel] = 0.0f;
        scratch->pushers[wheel] = -1;
        sum = kw_add(sum, path->velocity);
        found += path->planes[0].body.generation != 0 ? 1.0f : 0.0f;
    }
    scratch->drag = KW_ZERO;
    if (found > 0.0f) {
        footing->ground_velocity = kw_snap3(kw_scale(sum, 1.0f / found));
    }
    scratch->pace.ground_velocity = footing->ground_velocity;
    kw_rally_find_fences(view, answers, RAYS, car);
}

// A wheel is a point, so a kerb would fling it up. It is set on top instead, as far as its shock
// allows, and the shock's spring does the lifting.
static void mount_step(const car_tuning *tuning, car_state *lattice, const contact *touch) {
    float depth = -gap_of(lattice, touch);
    if (depth <= 0.0f) {
        return;
    }
    kw_vec3 up = top_axes(lattice).up;
    float facing = kw_dot(touch->normal, up);
    float room =
        shock_length(lattice, up, touch->point) - (2.0f * tuning->half_size.y - tuning->bump);
    if (facing > ROLLING_COSINE && room > 0.0f) {
        kw_vec3 *wheel = &lattice->position[touch->point];
        *wheel = kw_add_scaled(*wheel, up, kw_min(depth / facing, room));
    }
}

void kw_rally_step_over_ground(const kw_view *view, const car_tuning *tuning, kw_rally_car *car,
                               int32_t number) {
    kw_rally_scratch *scratch = &car->scratch;
    float elapsed = (float)number * scratch->pace.seconds;
    float middle = elapsed + 0.5f * scratch->pace.seconds;
    float share = (elapsed + scratch->pace.seconds) / view->tick->seconds;
    contact contacts[WHEELS];
    int32_t chosen[WHEELS];
    int32_t count = 0;
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        const kw_rally_path *path = &scratch->paths[wheel];
        chosen[wheel] = share > path->crease ? 1 : 0;
        const kw_rally_plane *plane = &path->planes[chosen[wheel]];
        if (plane->body.generation != 0) {
            contacts[count] =
                (contact){.point = wheel,
                          .normal = plane->normal,
                          .level = plane->level + kw_dot(path->velocity, plane->normal) * elapsed,
                          .velocity = kw_add_scaled(path->velocity, path->acceleration, middle),
                          .grip = scratch->factors.grip};
            mount_step(tuning, &car->lattice, &contacts[count++]);
        }
    }
    substep_car(tuning, &scratch->pace, &car->lattice, &scratch->input, contacts, count);
    for (const contact *touch = contacts; touch < contacts + count; touch++) {
        if (touch->push > 0.0f) {
            scratch->pushes[touch->point] += touch->push;
            scratch->drag = kw_add(scratch->drag, touch->drag);
            scratch->pushers[touch->point] = chosen[touch->point];
        }
    }
}

void kw_rally_settle_wheels(const kw_view *view, const kw_rally_car *car, kw_footing *footing) {
    const kw_rally_scratch *scratch = &car->scratch;
    // From an impulse on one point to an acceleration of the whole car.
    float per_impulse = 1.0f / ((float)POINTS * view->tick->seconds);
    kw_vec3 up = top_axes(&car->lattice).up;
    kw_footing_lift(footing);
    for (int32_t wheel = 0; wheel < WHEELS; wheel++) {
        if (scratch->pushers[wheel] >= 0) {
            const kw_rally_plane *plane = &scratch->paths[wheel].planes[scratch->pushers[wheel]];
            footing->grounds[wheel] = plane->body;
            footing->normals[wheel] = plane->normal;
            footing->surfaces[wheel] = plane->surface;
        }
        footing->loads[wheel] = scratch->pushes[wheel] * per_impulse;
        footing->compressions[wheel] = shock_compression(view->tuning, &car->lattice, up, wheel);
        footing->roll_speeds[wheel] = car->lattice.tread[wheel];
    }
    footing->traction = kw_snap3(kw_scale(scratch->drag, per_impulse));
}
