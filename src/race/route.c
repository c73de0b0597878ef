// Overtaking. The driver imagines the next few seconds on each of several routes, with its rivals
// going on as they are, and takes the one that gets it furthest. A route that is blocked, tight or
// long loses by just as much as it is slower, so no rule has to say where passing is wise.
#include "race/driver.h"

enum {
    STEPS = 12,
    // Routes on each side of its own line.
    SIDES = 4
};

#define STEP_TIME (KW_HORIZON / STEPS)
// The speed that a route ends at is counted for this much longer, in seconds.
#define EXIT_TIME 1.0f
// What a hazard is taken to cost, in seconds at top speed.
#define HAZARD_TIME 2.0f
// Joining a route takes at least this long, in seconds, and this share of the turn that it has.
#define JOINING_TIME 0.8f
#define JOINING_LOCK 0.6f
// The steepest that a route sets off across the road.
#define MAX_SLOPE 0.5f

// Costs, in lengths of the vehicle: of keeping to an edge and not its own line, of changing its
// mind, of being held up by a rival, and of each step spent wholly inside one.
#define EDGE_COST 0.25f
#define CHANGE_COST 0.1f
#define QUEUE_COST 0.5f
#define CONTACT_COST 2.0f
// And of each radian of a turn that is too tight to steer.
#define EXCESS_COST 10.0f

// Where a rival will be after each step.
typedef struct forecast {
    float aheads[STEPS], offsets[STEPS], speeds[STEPS];
} forecast;

typedef struct outlook {
    const kw_driver *driver;
    const kw_view *view;
    const kw_traffic *traffic;
    forecast forecasts[KW_MAX_RIVALS];
} outlook;

// It is taken to slow for corners as the driver would, and to keep to its side of the line.
static void foresee(const kw_view *view, const kw_rival *rival, const kw_path *line,
                    forecast *seen) {
    float side = kw_side_through(view, rival->offset, rival->ahead);
    float rest = rival->offset - kw_side_offset(view, side, rival->ahead);
    float ahead = rival->ahead, speed = rival->speed;
    for (int i = 0; i < STEPS; i++) {
        float most = kw_min(rival->wanted_speed, kw_along(view, line->speeds, ahead));
        speed = kw_clamp(most, speed - view->braking * STEP_TIME,
                         speed + view->def->vehicle.acceleration * STEP_TIME);
        ahead += speed * STEP_TIME / kw_along(view, line->stretches, ahead);
        seen->aheads[i] = ahead;
        seen->offsets[i] = kw_side_offset(view, side, ahead) + rest;
        seen->speeds[i] = speed;
    }
}

// The driver on its way along a route.
typedef struct ghost {
    float ahead, speed;
    // How squarely it has been held up and has met a hazard, 0 to 1, and its steps in contact.
    float queue, hazard, contact;
} ghost;

// From behind, it is held up by a rival in its way. From alongside, it would hit it.
static void meet(const outlook *o, const kw_path *path, uint32_t index, int step, float was,
                 ghost *g) {
    const kw_driver_def *def = o->view->def;
    const kw_rival *rival = &o->traffic->rivals[index];
    const forecast *seen = &o->forecasts[index];
    float tail = seen->aheads[step] - def->vehicle.length;
    float tail_before = (step > 0 ? seen->aheads[step - 1] : rival->ahead) - def->vehicle.length;
    float following = tail - 2.0f * def->clearance;
    if (g->ahead < following || was > seen->aheads[step] + def->vehicle.length) {
        return;
    }
    float room = rival->breadth + 0.75f * def->clearance;
    float offset = kw_along(o->view, path->offsets, kw_min(g->ahead, seen->aheads[step]));
    float overlap = 1.0f - fabsf(offset - seen->offsets[step]) / room;
    if (overlap <= 0.0f) {
        return;
    }
    if (rival->is_hazard) {
        g->hazard = kw_max(g->hazard, overlap);
    } else if (was <= tail_before) {
        g->ahead = kw_max(following, was);
        g->speed = kw_clamp(seen->speeds[step], 0.0f, g->speed);
        g->queue = kw_max(g->queue, overlap);
    } else {
        g->contact += overlap * (1.0f - (float)step / STEPS);
    }
}

static float goal_worth(const outlook *o, const kw_path *path) {
    float ahead = kw_ahead_of_driver(o->view, o->driver->goal.distance);
    if (ahead < 0.0f || ahead > o->view->fastest * KW_HORIZON) {
        return 0.0f;
    }
    float miss = fabsf(kw_along(o->view, path->offsets, ahead) - o->driver->goal.offset);
    return o->driver->goal.worth * kw_max(1.0f - miss / o->view->def->vehicle.width, 0.0f);
}

// In metres gained.
static float worth_of(const outlook *o, const kw_driver_route *route, const kw_path *path) {
    const kw_view *view = o->view;
    ghost g = {.speed = kw_max(view->speed, 0.0f)};
    for (int step = 0; step < STEPS; step++) {
        float was = g.ahead;
        float driven = kw_min(g.speed + view->def->vehicle.acceleration * STEP_TIME,
                              kw_max(view->top_speed, g.speed));
        g.speed = kw_min(driven, kw_along(view, path->speeds, was + g.speed * STEP_TIME));
        g.ahead += g.speed * STEP_TIME / kw_along(view, path->stretches, was);
        for (uint32_t i = 0; i < o->traffic->count; i++) {
            meet(o, path, i, step, was, &g);
        }
    }
    float cost = EDGE_COST * fabsf(route->side) + QUEUE_COST * g.queue + CONTACT_COST * g.contact +
                 EXCESS_COST * path->excess;
    return g.ahead + g.speed * EXIT_TIME - g.hazard * HAZARD_TIME * view->top_speed -
           cost * view->def->vehicle.length + goal_worth(o, path);
}

// Where a route must begin so as to make no kink: an offset, and its slope along the road.
typedef struct outset {
    float offset, slope;
} outset;

static kw_driver_route route_to(const kw_view *view, outset from, float side) {
    float half = 0.5f * view->spacing;
    float slope =
        (kw_side_offset(view, side, half) - kw_side_offset(view, side, -half)) / view->spacing;
    kw_driver_route route = {.side = side,
                             .shift = from.offset - kw_side_offset(view, side, 0.0f),
                             .slope = from.slope - slope,
                             .from = view->fix.distance};
    // The cubic's greatest curvature is about 6 shift / length^2.
    float speed = kw_max(view->speed, 0.0f);
    float radius = kw_max(view->turn_radius, speed * speed / view->grip) / JOINING_LOCK;
    route.length = kw_max(kw_max(sqrtf(6.0f * fabsf(route.shift) * radius), speed * JOINING_TIME),
                          view->def->vehicle.length);
    return route;
}

// Routes set off from its path, unless it has been knocked off that or has stopped.
static bool find_outset(const kw_view *view, const kw_path *path, outset *from) {
    float half = 0.5f * view->spacing;
    from->offset = kw_along(view, path->offsets, 0.0f);
    from->slope = (kw_along(view, path->offsets, half) - kw_along(view, path->offsets, -half)) /
                  view->spacing;
    if (fabsf(from->offset - view->fix.offset) < view->def->vehicle.width &&
        view->speed > KW_STANDSTILL) {
        return true;
    }
    kw_vec3 course =
        view->speed > KW_CRAWL ? kw_direction(view->self->velocity, view->nose) : view->nose;
    from->offset = view->fix.offset;
    from->slope = kw_clamp(kw_dot(course, view->road.across), -MAX_SLOPE, MAX_SLOPE);
    return false;
}

typedef struct choice {
    kw_driver_route route;
    kw_path *path;
    float worth;
} choice;

static void consider(const outlook *o, kw_driver_route route, choice *best) {
    kw_path path;
    kw_trace_path(o->view, &route, &path);
    float worth = worth_of(o, &route, &path);
    if (worth > best->worth) {
        best->route = route;
        best->worth = worth;
        *best->path = path;
    }
}

void kw_choose_route(kw_driver *driver, const kw_view *view, const kw_traffic *traffic,
                     kw_path *path) {
    kw_driver_route *route = &driver->last.route;
    outset from;
    bool is_on_path = find_outset(view, path, &from);
    if (driver->last.detours > 0) {
        // It must be across by the time its nose is there, however tight that makes the turn.
        if (!is_on_path || route->side != driver->last.detour) {
            float length = view->def->vehicle.length;
            *route = route_to(view, from, driver->last.detour);
            route->length = kw_clamp(kw_ahead_of_driver(view, driver->last.block) - length, length,
                                     route->length);
            kw_trace_path(view, route, path);
        }
        return;
    }
    if (!is_on_path) {
        *route = route_to(view, from, route->side);
        kw_trace_path(view, route, path);
    } else if (-kw_ahead_of_driver(view, route->from) > route->length) {
        *route = (kw_driver_route){.side = route->side, .length = 1.0f, .from = view->fix.distance};
    }
    float to_goal = kw_ahead_of_driver(view, driver->goal.distance);
    bool has_goal =
        driver->goal.worth > 0.0f && to_goal > 0.0f && to_goal < view->fastest * KW_HORIZON;
    if (traffic->count == 0 && !has_goal) {
        if (route->side != 0.0f) {
            *route = route_to(view, from, 0.0f);
            kw_trace_path(view, route, path);
        }
        return;
    }

    outlook o = {.driver = driver, .view = view, .traffic = traffic};
    kw_path line;
    kw_trace_path(view, &(kw_driver_route){.length = 1.0f}, &line);
    for (uint32_t i = 0; i < traffic->count; i++) {
        foresee(view, &traffic->rivals[i], &line, &o.forecasts[i]);
    }
    choice best = {*route, path,
                   worth_of(&o, route, path) + CHANGE_COST * view->def->vehicle.length};
    for (int i = -SIDES; i <= SIDES; i++) {
        consider(&o, route_to(view, from, (float)i / SIDES), &best);
    }
    if (has_goal) {
        consider(&o, route_to(view, from, kw_side_through(view, driver->goal.offset, to_goal)),
                 &best);
    }
    *route = best.route;
}
