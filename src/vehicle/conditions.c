#include "vehicle/conditions.h"

#include "base/fields.h"

#define KW_DEF kw_conditions
static const kw_field fields[] = {
    KW_FLOAT(modified.top_speed, "", -1, KW_MAX_FACTOR, ""),
    KW_FLOAT(modified.acceleration, "", -1, KW_MAX_FACTOR, ""),
    KW_FLOAT(modified.grip, "", -1, KW_MAX_FACTOR, ""),
    KW_STATE(boost_time),
    KW_FLAG(boosting, ""),
    KW_FLOAT(draft, "", 0, 1, ""),
    KW_FLOAT(spin_out.left, "", 0, 60, ""),
    KW_FLOAT(spin_out.seconds, "", 0, 60, ""),
    KW_INT(spin_out.turns, -240, 240, ""),
    KW_FLAG(has_own_gravity, ""),
    KW_FLOAT(own_gravity, "", -1000, 1000, ""),
    KW_STATE(magnet_time),
    KW_FLOAT(magnet_up, "", -2, 2, ""),
    KW_STATE(stuck_time),
    KW_STATE(strayed),
    KW_STATE(safe_age),
    KW_STATE(safe_way),
    KW_FLOAT(safe_turn, "", -4, 4, ""),
    KW_PLACE(safe_pose.position),
    KW_FLOAT(safe_pose.rotation, "", -2, 2, ""),
};

const kw_field_table *kw_conditions_fields(void) {
    static const kw_field_table table = KW_TABLE("conditions", fields, NULL);
    return &table;
}

static void add_surfaces(kw_factors *factors, const kw_surfaces *surfaces,
                         const kw_footing *footing) {
    float grip = 0.0f, top_speed = 0.0f, drag = 0.0f, wheels = 0.0f;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        if (kw_footing_touches(footing, i)) {
            const kw_surface_def *surface = kw_surface_of(surfaces, footing->surfaces[i]);
            grip += surface->grip;
            top_speed += surface->top_speed;
            drag += surface->drag;
            wheels += 1.0f;
        }
    }
    if (wheels > 0.0f) {
        factors->grip *= grip / wheels;
        factors->top_speed *= top_speed / wheels;
        factors->drag = drag / wheels;
    }
}

void kw_conditions_factors(const kw_conditions *conditions, const kw_susceptibility *def,
                           const kw_surfaces *surfaces, const kw_footing *footing,
                           kw_factors *factors) {
    factors->top_speed = 1.0f + conditions->modified.top_speed;
    factors->acceleration = 1.0f + conditions->modified.acceleration;
    factors->grip = 1.0f + conditions->modified.grip;
    factors->drag = factors->thrust = 0.0f;
    factors->boosting = false;
    if (conditions->draft > 0.0f) {
        factors->top_speed *= kw_lerp(1.0f, def->slipstream.top_speed, conditions->draft);
    }
    if (conditions->boost_time > 0.0f && conditions->spin_out.left == 0.0f) {
        factors->top_speed *= def->boost.top_speed;
        factors->thrust = def->boost.acceleration;
        factors->boosting = true;
    }
    if (surfaces->count > 0) {
        add_surfaces(factors, surfaces, footing);
    }
}

kw_vec3 kw_conditions_gravity(const kw_conditions *conditions, kw_vec3 world_gravity) {
    kw_vec3 gravity = conditions->has_own_gravity ? conditions->own_gravity : world_gravity;
    // A magnetic track gives weight even in space.
    return conditions->magnet_time > 0.0f
               ? kw_scale(conditions->magnet_up, -kw_max(kw_length(gravity), KW_STANDARD_GRAVITY))
               : gravity;
}

void kw_conditions_feel_ground(kw_conditions *conditions, const kw_susceptibility *def,
                               const kw_surfaces *surfaces, const kw_footing *footing) {
    // Long enough for a hop, in seconds, and short enough that a fall is soon a fall.
    static const float magnet_memory = 0.35f;

    kw_vec3 up = KW_ZERO;
    int magnets = 0;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        if (!kw_footing_touches(footing, i)) {
            continue;
        }
        const kw_surface_def *surface = kw_surface_of(surfaces, footing->surfaces[i]);
        kw_conditions_boost(conditions, surface->boost);
        if (surface->magnetic) {
            up = kw_add(up, footing->normals[i]);
            magnets++;
        }
    }
    // To be captured it must really stand there: a wheel or two may only be clipping an edge.
    if (def->magnetic && magnets >= (conditions->magnet_time > 0.0f ? 2 : 3)) {
        conditions->magnet_up = kw_snap3(kw_direction(up, KW_UP));
        conditions->magnet_time = magnet_memory;
    }
}
