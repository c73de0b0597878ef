// From a def to what a tick uses.
#include "ship/tuning.h"

#include "base/hash.h"
#include "vehicle/landing.h"

#include <string.h>

uint32_t kw_ship_find_binding(const kw_ship_kit *kit, const char *name) {
    uint32_t index = 0;
    while (index < kit->count && strcmp(kit->bindings[index].name, name) != 0) {
        index++;
    }
    return index;
}

kw_status kw_ship_bind(const void *def, const void *kit, void *tuning, kw_error *error) {
    const kw_ship_def *ship = def;
    const kw_ship_kit *known = kit;
    kw_ship_tuning *derived = tuning;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ship->behavior_count; i++) {
        const kw_ship_behavior *behavior = &ship->behaviors[i];
        if (behavior->type != KW_SHIP_BEHAVIOR_CUSTOM) {
            continue;
        }
        uint32_t index = known != NULL ? kw_ship_find_binding(known, behavior->name) : 0;
        if (known == NULL || index == known->count) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "behaviors[%u].name is \"%s\", which this world has not met: give it to "
                           "kw_ship_enable first",
                           (unsigned)i, behavior->name);
        }
        derived->nodes[i].custom = count;
        derived->customs[count++] = &known->bindings[index];
    }
    return KW_OK;
}

static void find_changes(const kw_ship_tuning *tuning, uint32_t set, kw_ship_node *node) {
    for (uint32_t k = 0; set != 0 && k < tuning->change_count; k++) {
        if (tuning->changes[k].set == set) {
            node->first_change = node->end_change == 0 ? k : node->first_change;
            node->end_change = k + 1;
        }
    }
}

static void derive_tree(const kw_ship_def *def, kw_ship_tuning *tuning) {
    kw_hasher hasher = {0};
    for (uint32_t i = 0; i < def->behavior_count; i++) {
        const kw_ship_behavior *behavior = &def->behaviors[i];
        uint32_t end = i + 1;
        while (end < def->behavior_count && def->behaviors[end].depth > behavior->depth) {
            end++;
        }
        tuning->nodes[i].end = end;
        for (uint32_t k = i + 1; k < end; k++) {
            tuning->nodes[i].children |= (uint64_t)(def->behaviors[k].depth == behavior->depth + 1)
                                         << k;
        }
        find_changes(tuning, kw_ship_name(behavior->set), &tuning->nodes[i]);
        uint32_t name =
            behavior->type == KW_SHIP_BEHAVIOR_CUSTOM ? kw_ship_name(behavior->name) : 0;
        uint32_t shape[] = {end, (uint32_t)behavior->type, name};
        kw_hash_add(&hasher, shape, sizeof shape);
    }
    tuning->tree = (uint32_t)kw_hash_value(&hasher);
}

// A ship has no wheels. Four pads under the corners of its outline stand for them.
static void derive_pads(const kw_ship_repulsor_def *repulsor, kw_chassis *chassis,
                        kw_landing_hull *hull) {
    static const float pad_radius = 0.05f;
    kw_bounds box = chassis->outline;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        kw_vec2 foot = {i % 2 == 0 ? box.upper.x : box.lower.x,
                        i < KW_WHEEL_REAR_LEFT ? box.upper.z : box.lower.z};
        kw_pose top = {{(double)foot.x, (double)pad_radius, (double)foot.y}, KW_NO_ROTATION};
        chassis->wheels[i] = (kw_visual_wheel){top, top, pad_radius, 0.0f};
        chassis->wheels[i].bottom.position.y -= (double)(repulsor->height + repulsor->reach);
        hull->feet[i] = foot;
    }
}

static void derive_senses(kw_ship_tuning *tuning, kw_chassis *chassis) {
    static const float pad_for_height = 0.25f;
    // In seconds. No recovery lasts so long that ground beyond this would hurry it.
    static const float longest_look = 4.0f;

    const kw_ship_repulsor_def *repulsor = &tuning->settings.repulsor;
    kw_bounds box = chassis->outline;
    kw_vec3 half = kw_bounds_half_size(box);
    tuning->pad = kw_shape_sphere(kw_min(pad_for_height * repulsor->height, half.x));
    tuning->bar = kw_shape_capsule(half.y, 2.0f * kw_max(half.x - half.y, 0.0f));
    tuning->plumb = kw_shape_sphere(half.x);

    kw_landing_hull hull = {
        .lower = box.lower, .upper = box.upper, .center_of_mass = chassis->build.center};
    derive_pads(repulsor, chassis, &hull);
    kw_landing_def landing = kw_landing_default_def();
    landing.look_ahead = longest_look;
    tuning->landing = kw_landing_tune(&landing, &hull);
}

kw_status kw_ship_derive(const void *def, const kw_allocator *allocator, void *tuning,
                         kw_chassis *chassis, kw_error *error) {
    const kw_ship_def *ship = def;
    kw_ship_tuning *derived = tuning;
    KW_TRY(kw_velocity_curve_make(&ship->drive.curve, &derived->drive_curve, error));
    kw_ship_derive_settings(ship, derived);
    derive_tree(ship, derived);
    for (uint32_t i = 0; i < ship->clip_count; i++) {
        derived->clip_names[i] = kw_ship_name(ship->clips[i].name);
    }

    chassis->body = kw_body_defaults();
    chassis->body.motion = KW_MOTION_DYNAMIC;
    chassis->body.friction = ship->friction;
    chassis->body.bounce = ship->bounce;
    chassis->body.angular_drag = 0.0f;
    chassis->body.filter = ship->filter;
    KW_TRY(kw_ship_assemble(ship, allocator, &derived->inertia, chassis, error));
    derive_senses(derived, chassis);
    chassis->floats = true;
    chassis->susceptibility.boost = ship->boost;
    chassis->susceptibility.slipstream = ship->slipstream;
    if (ship->plow.targets != 0) {
        chassis->plow =
            (kw_plow){kw_shape_box(ship->plow.size), ship->plow.offset, ship->plow.targets};
        chassis->build.reach =
            kw_bounds_join(chassis->build.reach,
                           kw_bounds_around(ship->plow.offset, kw_scale(ship->plow.size, 0.5f)));
    }
    return KW_OK;
}
