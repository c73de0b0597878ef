// Taking several vehicles at once changes nothing about any of them.
#include "support/any_model.h"
#include "support/relief.h"
#include "support/sea.h"

#include "world/tick.h"

enum {
    VEHICLES = 23,
    TICKS = 300
};

static float rolling(float x, float z) {
    return 0.4f * kw_sin(0.9f * x) * kw_cos(1.3f * z);
}

static kw_world *hill_world(const kw_geometry *land) {
    kw_world *world = rig_world(60.0f);
    kw_body_def ground = kw_body_defaults();
    ground.shape = kw_shape_geometry(land);
    ground.shape.scale = kw_v3(5.0f, 2.0f, 12.0f);
    rig_body(world, &ground, kw_pose_at(3e4, -20.0, 100.0, 0.0f));
    return world;
}

// Throws the `i`th vehicle of a crowd onto the hills, with its throttle down.
static kw_vehicle throw_in(kw_world *world, const any_def *def, uint32_t i) {
    uint32_t row = i / 5;
    random_source random = {i};
    kw_pose pose = kw_pose_at(3e4 + 12.0 * (i % 5) - 24.0, -16.0, 76.0 + 12.0 * row, (float)i);
    kw_vehicle vehicle;
    assert_ok((vehicle = any_create(world, def, pose, &error), error.status));
    rig_launch(world, vehicle, KW_ZERO, kw_scale(random_direction(&random), 4.0f));
    rig_input(world, vehicle, (kw_input){.throttle = 0.3f, .steer = 0.8f});
    return vehicle;
}

// Of the first `presets`.
static kw_world *thrown_crowd(const kw_geometry *land, uint32_t presets) {
    kw_world *world = hill_world(land);
    for (uint32_t i = 0; i < VEHICLES; i++) {
        any_def def = any_preset(i % presets);
        (void)throw_in(world, &def, i);
    }
    return world;
}

static kw_world *flooded_hills(const kw_geometry *land) {
    kw_world *world = hill_world(land);
    kw_water_def flood = sea_of(0.3f, 9.0f, 1.0f);
    flood.level = -20.0;
    (void)sea_add(world, flood);
    return world;
}

// One that meets the ground, and passes through others like it.
static kw_vehicle throw_in_ghost(kw_world *world, uint32_t i) {
    any_def def = any_preset(i % ANY_PRESETS);
    const double own = 2.0, ground = 1.0;
    assert_ok(
        kw_field_set(kw_field_find(def.fields, "filter.category", NULL), &def.as, &own, 1, &error));
    assert_ok(
        kw_field_set(kw_field_find(def.fields, "filter.mask", NULL), &def.as, &ground, 1, &error));
    return throw_in(world, &def, i);
}

TEST(a_vehicle_has_the_same_bits_alone_and_in_a_crowd) {
    relief hills;
    relief_start(&hills, rolling, 0.0f);
    for (size_t form = 0; form < KW_COUNT_OF(hills.forms); form++) {
        kw_world *crowd = flooded_hills(hills.forms[form]);
        kw_vehicle members[VEHICLES];
        for (uint32_t i = 0; i < VEHICLES; i++) {
            members[i] = throw_in_ghost(crowd, i);
        }
        rig_run(crowd, 5.0f);
        for (uint32_t i = 0; i < VEHICLES; i++) {
            kw_world *world = flooded_hills(hills.forms[form]);
            kw_vehicle vehicle = throw_in_ghost(world, i);
            rig_run(world, 5.0f);
            kw_vehicle_state alone = rig_read(world, vehicle), among = rig_read(crowd, members[i]);
            assert_memory_equal(&alone.pose, &among.pose, sizeof alone.pose);
            assert_memory_equal(&alone.velocity, &among.velocity, sizeof alone.velocity);
            kw_world_destroy(world);
        }
        kw_world_destroy(crowd);
    }
    relief_end(&hills);
}

TEST(eight_lanes_give_the_bits_of_four) {
    relief hills;
    relief_start(&hills, rolling, 0.0f);
    const uint32_t mixes[] = {LAND_PRESETS, ANY_SKIMMER, ANY_PRESETS};
    bool has_avx = true;
    for (size_t mix = 0; mix < KW_COUNT_OF(mixes) && has_avx; mix++) {
        kw_world *eight = thrown_crowd(hills.forms[0], mixes[mix]);
        kw_world *four = thrown_crowd(hills.forms[0], mixes[mix]);
        has_avx = eight->has_avx;
        four->has_avx = false;
        for (int tick = 0; tick < TICKS && has_avx; tick++) {
            rig_step(eight);
            rig_step(four);
            assert_int_equal(kw_world_hash(eight), kw_world_hash(four));
        }
        kw_world_destroy(eight);
        kw_world_destroy(four);
    }
    relief_end(&hills);
    if (!has_avx) {
        skip();
    }
}

// Returns how many pairs with the land have contacts.
static uint32_t check_land_contacts(kw_world *world) {
    assert_ok(kw_sense(world, &error));
    const kw_pair_list *list = &world->scratch.near.list;
    uint32_t touching = 0;
    for (uint32_t i = 0; i < list->pairs.count; i++) {
        const kw_pair *pair = &list->pairs.items[i];
        const kw_rigid *a = kw_world_rigid(world, pair->a), *b = kw_world_rigid(world, pair->b);
        if (!kw_rigid_is_dynamic(b)) {
            const kw_placed placed[2] = {kw_rigid_placed(a), kw_rigid_placed(b)};
            kw_manifold manifolds[KW_MAX_MANIFOLDS];
            assert_int_equal(pair->contact_count,
                             kw_collide_pieces(&placed[0], &placed[1],
                                               kw_path_between(a, b, &world->tick), manifolds));
            touching += pair->contact_count > 0;
        }
    }
    return touching;
}

TEST(boxes_tried_four_at_a_time_have_the_contacts_of_the_full_search) {
    relief hills;
    relief_start(&hills, rolling, 0.0f);
    for (size_t form = 0; form < KW_COUNT_OF(hills.forms); form++) {
        kw_world *world = thrown_crowd(hills.forms[form], ANY_SKIMMER);
        uint32_t touching = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            touching += check_land_contacts(world);
            rig_step(world);
        }
        assert_between(touching, 0.05 * VEHICLES * TICKS, 0.8 * VEHICLES * TICKS);
        kw_world_destroy(world);
    }
    relief_end(&hills);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vehicle_has_the_same_bits_alone_and_in_a_crowd),
        cmocka_unit_test(eight_lanes_give_the_bits_of_four),
        cmocka_unit_test(boxes_tried_four_at_a_time_have_the_contacts_of_the_full_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
