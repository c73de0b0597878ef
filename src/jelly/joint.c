// Pin joints. A weld is a pin whose anchors have one point each.
#include "jelly/world.h"

#include "base/float_mode.h"

#include <inttypes.h>

// The share of a joint's gap that one substep closes.
static const float closing_share = 0.3f;

// Joints that cannot all be met, as on a chain that is too short, would pull harder for ever.
static const float leak = 0.002f;

static bool has_body(const kw_jelly_anchor *anchor) {
    return anchor->body.generation != 0;
}

// An anchor's points, with the body's centre spelt out.
typedef struct grip {
    const kw_jelly_anchor *anchor;
    kw_jelly_mass *masses;
    uint32_t count;
} grip;

static grip grip_of(const kw_jelly_store *store, const kw_jelly_anchor *anchor) {
    if (!has_body(anchor)) {
        return (grip){anchor, NULL, 0};
    }
    const kw_jelly_blob *body = &store->bodies.items[anchor->body.index];
    return (grip){anchor, kw_jelly_masses(store, body),
                  anchor->count > 0 ? anchor->count : body->count};
}

static kw_jelly_mass *mass_of(grip held, uint32_t i) {
    return &held.masses[held.anchor->count > 0 ? held.anchor->points[i] : i];
}

static float weight_of(grip held, uint32_t i) {
    return held.anchor->count > 0 ? held.anchor->weights[i] : 1.0f / (float)held.count;
}

kw_jelly_mass kw_jelly_anchor_mass(const kw_jelly_store *store, const kw_jelly_hinge *joint,
                                   int side) {
    grip held = grip_of(store, &joint->anchors[side]);
    kw_jelly_mass mean = {.position = joint->place};
    for (uint32_t i = 0; i < held.count; i++) {
        const kw_jelly_mass *mass = mass_of(held, i);
        float weight = weight_of(held, i);
        mean.local = kw_add_scaled2(mean.local, mass->local, weight);
        mean.velocity = kw_add_scaled2(mean.velocity, mass->velocity, weight);
        mean.give += weight * weight * mass->give;
    }
    if (held.count > 0) {
        mean.position = kw_move2(held.masses[0].position, mean.local);
    }
    return mean;
}

// The first anchor takes the impulse, and the second its opposite.
static void apply(kw_jelly_store *store, const kw_jelly_hinge *joint, kw_vec2 impulse) {
    for (int side = 0; side < 2; side++) {
        grip held = grip_of(store, &joint->anchors[side]);
        for (uint32_t i = 0; i < held.count; i++) {
            kw_jelly_mass *mass = mass_of(held, i);
            mass->velocity =
                kw_add_scaled2(mass->velocity, impulse, weight_of(held, i) * mass->give);
        }
        impulse = kw_scale2(impulse, -1.0f);
    }
}

void kw_jelly_warm_joints(kw_jelly_store *store) {
    for (uint32_t i = 0; i < store->joint_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->joint_pool, i)) {
            apply(store, &store->joints.items[i], store->joints.items[i].impulse);
        }
    }
}

static void solve_joint(kw_jelly *world, kw_jelly_hinge *joint) {
    kw_jelly_mass a = kw_jelly_anchor_mass(&world->store, joint, 0);
    kw_jelly_mass b = kw_jelly_anchor_mass(&world->store, joint, 1);
    if (a.give + b.give == 0.0f) {
        return;
    }
    kw_vec2 closing = kw_scale2(kw_offset2(a.position, b.position), closing_share / world->h);
    kw_vec2 lacking =
        kw_add2(kw_sub2(b.velocity, a.velocity), kw_limit2(closing, world->def.push_out_speed));
    kw_vec2 impulse = kw_add_scaled2(joint->impulse, lacking, kw_reduced_mass(a.give, b.give));
    impulse = kw_snap2(kw_scale2(impulse, 1.0f - leak));
    apply(&world->store, joint, kw_sub2(impulse, joint->impulse));
    joint->impulse = impulse;
}

void kw_jelly_solve_joints(kw_jelly *world) {
    for (uint32_t i = 0; i < world->store.joint_pool.generations.count; i++) {
        if (kw_pool_is_live(&world->store.joint_pool, i)) {
            solve_joint(world, &world->store.joints.items[i]);
        }
    }
}

static int side_of(const kw_jelly_hinge *joint, uint32_t body) {
    return joint->anchors[0].body.index != body;
}

bool kw_jelly_are_joined(const kw_jelly_store *store, uint32_t a, uint32_t b) {
    for (uint32_t i = store->bodies.items[a].first_joint; i != KW_NONE;) {
        const kw_jelly_hinge *joint = &store->joints.items[i];
        const kw_jelly_anchor *far = &joint->anchors[1 - side_of(joint, a)];
        if (has_body(far) && far->body.index == b) {
            return true;
        }
        i = joint->next[side_of(joint, a)];
    }
    return false;
}

void kw_jelly_relax_joints(kw_jelly_store *store, uint32_t body) {
    for (uint32_t i = store->bodies.items[body].first_joint; i != KW_NONE;) {
        kw_jelly_hinge *joint = &store->joints.items[i];
        joint->impulse = KW_ZERO2;
        i = joint->next[side_of(joint, body)];
    }
}

void kw_jelly_link_joint(kw_jelly_store *store, uint32_t index) {
    kw_jelly_hinge *joint = &store->joints.items[index];
    for (int side = 0; side < 2 && has_body(&joint->anchors[side]); side++) {
        kw_jelly_blob *body = &store->bodies.items[joint->anchors[side].body.index];
        joint->next[side] = body->first_joint;
        body->first_joint = index;
    }
}

void kw_jelly_remove_joint(kw_jelly_store *store, uint32_t index) {
    const kw_jelly_hinge *joint = &store->joints.items[index];
    for (int side = 0; side < 2 && has_body(&joint->anchors[side]); side++) {
        uint32_t body = joint->anchors[side].body.index;
        uint32_t *link = &store->bodies.items[body].first_joint;
        while (*link != index) {
            link = &store->joints.items[*link].next[side_of(&store->joints.items[*link], body)];
        }
        *link = joint->next[side];
        store->bodies.items[body].travel = KW_JELLY_DUE;
    }
    kw_pool_free(&store->joint_pool, index);
}

static kw_status check_anchor(const kw_jelly_store *store, const kw_jelly_anchor *anchor,
                              double least_weight, kw_error *error) {
    KW_TRY(kw_pool_check(&store->body_pool, anchor->body.index, anchor->body.generation,
                         "jelly body", error));
    KW_TRY(
        kw_check_number(anchor->count, 0, KW_JELLY_MAX_ANCHOR_POINTS, "an anchor's count", error));
    uint32_t last = store->bodies.items[anchor->body.index].count - 1;
    for (uint32_t i = 0; i < anchor->count; i++) {
        KW_TRY(kw_check_number(anchor->points[i], 0, last, "an anchor's point", error));
        KW_TRY(kw_check_number((double)anchor->weights[i], least_weight, 1e6, "an anchor's weight",
                               error));
        for (uint32_t j = 0; j < i; j++) {
            if (anchor->points[j] == anchor->points[i]) {
                return kw_fail(error, KW_ERROR_ARGUMENT, "an anchor has point %" PRIu32 " twice",
                               anchor->points[i]);
            }
        }
    }
    return KW_OK;
}

kw_status kw_jelly_check_anchors(const kw_jelly_store *store, const kw_jelly_anchor anchors[2],
                                 double least_weight, kw_error *error) {
    KW_TRY(check_anchor(store, &anchors[0], least_weight, error));
    if (!has_body(&anchors[1])) {
        return KW_OK;
    }
    KW_TRY(check_anchor(store, &anchors[1], least_weight, error));
    return anchors[0].body.index != anchors[1].body.index
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT, "a joint's two anchors are on the same body");
}

static kw_jelly_anchor normalised(const kw_jelly_anchor *anchor) {
    if (!has_body(anchor)) {
        return (kw_jelly_anchor){0};
    }
    kw_jelly_anchor clean = {.body = anchor->body, .count = anchor->count};
    float total = 0.0f;
    for (uint32_t i = 0; i < anchor->count; i++) {
        total += anchor->weights[i];
    }
    for (uint32_t i = 0; i < anchor->count; i++) {
        clean.points[i] = anchor->points[i];
        clean.weights[i] = anchor->weights[i] / total;
    }
    return clean;
}

uint32_t kw_jelly_add_joint(kw_jelly_store *store, const kw_jelly_anchor anchors[2]) {
    uint32_t index = kw_pool_take(&store->joint_pool);
    kw_jelly_hinge *joint = &store->joints.items[index];
    *joint = (kw_jelly_hinge){.anchors = {normalised(&anchors[0]), normalised(&anchors[1])}};
    joint->place = kw_jelly_anchor_mass(store, joint, 0).position;
    kw_jelly_link_joint(store, index);
    if (has_body(&anchors[1])) {
        kw_jelly_forget_contacts(store, anchors[1].body.index);
    }
    return index;
}

kw_jelly_joint kw_jelly_pin_create(kw_jelly *world, const kw_jelly_anchor *a,
                                   const kw_jelly_anchor *b, kw_error *error) {
    static const float least_weight = 1e-6f;
    if (kw_require(world, "world", error) != KW_OK || kw_require(a, "anchor a", error) != KW_OK ||
        kw_require(b, "anchor b", error) != KW_OK) {
        return (kw_jelly_joint){0};
    }
    kw_jelly_store *store = &world->store;
    const kw_jelly_anchor anchors[2] = {has_body(a) ? *a : *b, has_body(a) ? *b : *a};
    if (kw_jelly_check_anchors(store, anchors, (double)least_weight, error) != KW_OK ||
        kw_jelly_reserve(store, &world->memory, (kw_jelly_room){.joints = 1}, error) != KW_OK) {
        return (kw_jelly_joint){0};
    }
    kw_float_mode mode = kw_float_mode_enter();
    uint32_t index = kw_jelly_add_joint(store, anchors);
    kw_float_mode_leave(mode);
    return (kw_jelly_joint){index, store->joint_pool.generations.items[index]};
}

kw_jelly_joint kw_jelly_weld_create(kw_jelly *world, kw_jelly_body a, uint32_t point_a,
                                    kw_jelly_body b, uint32_t point_b, kw_error *error) {
    return kw_jelly_pin_create(world, &(kw_jelly_anchor){a, 1, {point_a}, {1.0f}},
                               &(kw_jelly_anchor){b, 1, {point_b}, {1.0f}}, error);
}

kw_status kw_jelly_joint_destroy(kw_jelly *world, kw_jelly_joint joint, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_pool_check(&world->store.joint_pool, joint.index, joint.generation, "jelly joint",
                         error));
    kw_jelly_remove_joint(&world->store, joint.index);
    return KW_OK;
}
