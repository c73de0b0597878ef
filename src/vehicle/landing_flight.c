// The landing planner for a game's own bodies: every round of one search, over the game's casts.
#include "vehicle/landing.h"

#include "base/float_mode.h"

#define MIN_HULL_SIZE 0.001f
#define MAX_SPEED 2000.0

static kw_status check_hull(const void *def, kw_error *error) {
    const kw_landing_hull *hull = &((const kw_flight_def *)def)->hull;
    kw_vec3 size = kw_sub(hull->upper, hull->lower);
    if (kw_min(size.x, kw_min(size.y, size.z)) >= MIN_HULL_SIZE) {
        return KW_OK;
    }
    return kw_fail(error, KW_ERROR_ARGUMENT,
                   "hull.upper less hull.lower is (%g, %g, %g), but each must be at least %g",
                   (double)size.x, (double)size.y, (double)size.z, (double)MIN_HULL_SIZE);
}

#define KW_DEF kw_flight_def
static const kw_field fields[] = {
    KW_LANDING_DEF_ROWS(landing),
    KW_FLOAT(hull.lower, "m", -1000, 1000, "A corner of the box round chassis and wheels."),
    KW_FLOAT(hull.upper, "m", -1000, 1000, "The opposite corner."),
    KW_FLOAT(hull.center_of_mass, "m", -1000, 1000, "The point that follows the arc."),
    KW_FLOAT(hull.feet, "m", -1000, 1000, "Where the four wheels stand, each as (x, z)."),
    KW_DOUBLE(pose.position, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE, "Of the body."),
    KW_ROTATION(pose.rotation, "Of the body."),
    KW_ROTATION(takeoff_rotation, "As it left the ground."),
    KW_FLOAT(velocity, "m/s", -MAX_SPEED, MAX_SPEED, "Of the centre of mass."),
    KW_FLOAT(angular_velocity, "rad/s", -400, 400, "In world axes."),
    KW_FLOAT(gravity, "m/s^2", -1000, 1000, "In any direction."),
    KW_FLOAT(step, "s", 0, 1, "Of the game's integrator, or 0 for a parabola.")};
static const kw_field_table table = KW_TABLE("flight", fields, check_hull);

const kw_field_table *kw_flight_fields(void) {
    return &table;
}

kw_flight_def kw_flight_defaults(void) {
    return (kw_flight_def){
        .size = sizeof(kw_flight_def),
        .landing = kw_landing_default_def(),
        .hull = {.lower = {-1.0f, -0.7f, -2.0f},
                 .upper = {1.0f, 0.5f, 2.0f},
                 .feet = {{0.8f, 1.4f}, {-0.8f, 1.4f}, {0.8f, -1.4f}, {-0.8f, -1.4f}}},
        .pose.rotation = KW_NO_ROTATION,
        .takeoff_rotation = KW_NO_ROTATION,
        .gravity = {0.0f, -KW_STANDARD_GRAVITY, 0.0f}};
}

typedef struct caster {
    kw_flight_cast *cast;
    void *context;
    // The game's own, which its callback runs in.
    kw_float_mode mode;
} caster;

static kw_status check_hit(const kw_flight_hit *hit, kw_error *error) {
    KW_TRY(kw_check_number((double)hit->fraction, 0.0, 1.0, "hit.fraction", error));
    KW_TRY(kw_check_point(hit->point, "hit.point", error));
    KW_TRY(kw_check_vector(hit->velocity, MAX_SPEED, "hit.velocity", error));
    KW_TRY(kw_check_vector(hit->normal, KW_MAX_COORDINATE, "hit.normal", error));
    if (kw_is_zero(kw_direction(hit->normal, KW_ZERO))) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "hit.normal is zero, but must have a direction");
    }
    return KW_OK;
}

static kw_status answer(const caster *game, const kw_cast *cast, kw_point origin,
                        kw_landing_hit *hit, kw_error *error) {
    kw_pose pose = {kw_move(origin, cast->start), cast->rotation};
    kw_flight_hit found = {0};
    kw_float_mode_leave(game->mode);
    int32_t has_hit = game->cast(game->context, cast->shape, &pose, cast->travel, &found);
    (void)kw_float_mode_enter();

    *hit = (kw_landing_hit){.cast.fraction = KW_CAST_MISS};
    if (!has_hit) {
        return KW_OK;
    }
    KW_TRY(check_hit(&found, error));
    kw_vec3 normal = kw_direction(found.normal, KW_UP);
    if (kw_dot(normal, cast->facing) >= cast->min_facing) {
        hit->cast = (kw_cast_hit){.fraction = found.fraction,
                                  .point = kw_offset(origin, found.point),
                                  .normal = normal,
                                  .surface = found.surface};
        hit->velocity = found.velocity;
    }
    return KW_OK;
}

static kw_status predict(const kw_flight_def *flight, const caster *game,
                         kw_landing_prediction *prediction, kw_turn_plan *plan, kw_error *error) {
    kw_landing_tuning tuning = kw_landing_tune(&flight->landing, &flight->hull);
    kw_quat rotation = kw_quat_normalize(flight->pose.rotation);
    kw_point origin =
        kw_move(flight->pose.position, kw_rotate(rotation, flight->hull.center_of_mass));
    kw_arc arc = kw_arc_stepped(origin, flight->velocity, flight->gravity, flight->step);
    kw_landing_search search =
        kw_search_start(arc, kw_quat_normalize(flight->takeoff_rotation), NULL, 0.0f);
    // Each round uses up chords of a finite horizon, the room, a deflection or one of the two fits.
    while (search.stage != KW_SEARCH_IDLE) {
        kw_cast casts[KW_LANDING_MAX_CASTS];
        kw_landing_hit hits[KW_LANDING_MAX_CASTS];
        uint32_t count = kw_search_casts(&tuning, &search, origin, rotation, casts);
        for (uint32_t i = 0; i < count; i++) {
            KW_TRY(answer(game, &casts[i], origin, &hits[i], error));
        }
        kw_search_take(&tuning, &search, origin, hits);
    }
    kw_forecast found = kw_search_result(&search);
    *prediction = kw_prediction_of(&tuning, &found, kw_arc_position(&search.arc, found.time),
                                   kw_arc_velocity(&search.arc, found.time));
    if (plan != NULL) {
        *plan = kw_landing_first_plan(&flight->landing, &found,
                                      (kw_attitude){rotation, flight->angular_velocity});
    }
    return KW_OK;
}

kw_status kw_flight_plan(const kw_flight_def *flight, kw_flight_cast *cast, void *context,
                         kw_landing_prediction *prediction, kw_turn_plan *plan, kw_error *error) {
    KW_TRY(kw_def_validate(&table, flight, error));
    KW_TRY(kw_require(prediction, "prediction", error));
    if (cast == NULL) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "cast is NULL");
    }
    caster game = {cast, context, kw_float_mode_enter()};
    kw_status status = predict(flight, &game, prediction, plan, error);
    kw_float_mode_leave(game.mode);
    return status;
}
