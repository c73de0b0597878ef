#include "support/ships.h"

#include <math.h>
#include <string.h>

// Of a solid capsule about its own axis, and about one across it through its centre.
typedef struct moments {
    double along, across;
} moments;

static moments capsule_moments(double mass, double radius, double length) {
    double cylinder = mass * length / (length + 4.0 / 3.0 * radius), ends = mass - cylinder;
    double r2 = radius * radius;
    return (moments){cylinder * r2 / 2.0 + ends * 0.4 * r2,
                     cylinder * (length * length / 12.0 + r2 / 4.0) +
                         ends * (0.4 * r2 + length * length / 4.0 + 3.0 / 8.0 * length * radius)};
}

static kw_ship_def bare_hull(void) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    def.part_count = 1;
    def.parts[0] = (kw_ship_part){.name = "hull",
                                  .mass = 600.0f,
                                  .capsule_count = 1,
                                  .capsules = {{{0.0f, 0.0f, -1.5f}, {0.0f, 0.0f, 1.5f}, 0.5f}}};
    return def;
}

// Its centre is 1 m out from its mount, and 0.5 m ahead of it.
static kw_ship_part wing(const char *name, const char *on, kw_vec3 offset) {
    kw_ship_part part = {.type = KW_SHIP_PART_WING,
                         .offset = offset,
                         .mass = 200.0f,
                         .capsule_count = 1,
                         .capsules = {{{0.0f, 0.0f, 0.5f}, {2.0f, 0.0f, 0.5f}, 0.2f}}};
    memcpy(part.name, name, strlen(name));
    memcpy(part.on, on, strlen(on));
    return part;
}

static void attach(flight f, kw_ship_part part) {
    assert_ok(kw_ship_attach(f.world, f.ship, &part, &error));
}

TEST(mass_properties_equal_their_closed_forms) {
    kw_ship_def def = bare_hull();
    flight f = flight_hovering(&def);
    moments hull = capsule_moments(600.0, 0.5, 3.0), spar = capsule_moments(200.0, 0.2, 2.0);
    kw_ship_state state = flight_state(f);
    assert_near(state.inertia[0].x, hull.across, 0.001);
    assert_near(state.inertia[2].z, hull.along, 0.001);

    attach(f, wing("wing", "hull", kw_v3(0.5f, 0.4f, -1.5f)));
    state = flight_state(f);
    // Two bodies d apart add their reduced mass times |d|^2 - d d^T.
    double x = 1.5, y = 0.4, z = -1.0, reduced = 600.0 * 200.0 / 800.0;
    assert_near(state.mass, 800.0, 0.0);
    assert_near3(state.center_of_mass, kw_v3(0.375f, 0.1f, -0.25f), 1e-6);
    assert_near(state.inertia[0].x, hull.across + spar.along + reduced * (y * y + z * z), 0.001);
    assert_near(state.inertia[1].y, hull.across + spar.across + reduced * (x * x + z * z), 0.001);
    assert_near(state.inertia[2].z, hull.along + spar.across + reduced * (x * x + y * y), 0.001);
    assert_near(state.inertia[0].y, -reduced * x * y, 0.001);
    assert_near(state.inertia[0].z, -reduced * x * z, 0.001);
    assert_near(state.inertia[2].y, -reduced * y * z, 0.001);
    kw_world_destroy(f.world);
}

TEST(a_part_shares_its_mass_among_its_capsules_by_volume) {
    kw_ship_def def = bare_hull();
    def.mass = 90.0f;
    def.parts[0].capsule_count = 2;
    def.parts[0].capsules[0] = (kw_ship_capsule){KW_ZERO, KW_ZERO, 0.5f};
    def.parts[0].capsules[1] = (kw_ship_capsule){{0.0f, 0.0f, 1.8f}, {0.0f, 0.0f, 1.8f}, 0.25f};
    flight f = flight_hovering(&def);
    assert_near3(flight_state(f).center_of_mass, kw_v3(0.0f, 0.0f, 0.2f), 1e-6);
    assert_near(flight_state(f).inertia[2].z, 0.4 * (80.0 * 0.25 + 10.0 * 0.0625), 1e-4);
    kw_world_destroy(f.world);
}

TEST(parts_stack_reverse_and_come_off_with_what_they_carry) {
    kw_ship_def def = bare_hull();
    flight f = flight_hovering(&def);
    kw_ship_part inner = wing("inner", "hull", kw_v3(-0.5f, 0.0f, 0.0f));
    inner.mirrored = 1;
    attach(f, inner);
    kw_ship_part outer = wing("outer", "inner", kw_v3(2.0f, 0.0f, 0.0f));
    outer.turn.z = 0.5f * KW_PI;
    attach(f, outer);
    // Their centres are at (-1.5, 0, 0.5) and (-2.5, 1, 0.5), and each is a fifth of the ship.
    assert_near3(flight_state(f).center_of_mass, kw_v3(-0.8f, 0.2f, 0.2f), 1e-5);
    inner.reversed = 1;
    attach(f, inner);
    assert_near3(flight_state(f).center_of_mass, kw_v3(-0.8f, 0.2f, -0.2f), 1e-5);
    assert_ok(kw_ship_detach(f.world, f.ship, "inner", &error));
    assert_near(flight_state(f).mass, 600.0, 0.0);
    kw_world_destroy(f.world);
}

TEST(the_shape_follows_the_parts) {
    for (int winged = 0; winged < 2; winged++) {
        kw_ship_def def = bare_hull();
        def.look_ahead.time = 0.0f;
        flight f = flight_cruising(&def);
        rig_box(f.world, KW_MOTION_STATIC, kw_v3(0.5f, 40.0f, 0.5f),
                kw_pose_at(2.2, 0.0, 100.0, 0.0f));
        attach(f, wing("wing", "hull", kw_v3(0.5f, 0.0f, 0.0f)));
        assert_ok(winged ? KW_OK : kw_ship_detach(f.world, f.ship, "wing", &error));
        rig_run(f.world, 2.0f);
        assert_int_equal(rig_count_events(f.world, KW_EVENT_COLLISION) > 0, winged);
        kw_world_destroy(f.world);
    }
}

TEST(a_lopsided_ship_is_nudged_and_flies_on_straight) {
    for (int preset = 0; preset < 2; preset++) {
        kw_ship_def def = kw_ship_preset(preset);
        flight f = flight_cruising(&def);
        kw_vehicle_state before = flight_run(f, (kw_input){.throttle = 1.0f}, 1.0f);
        assert_ok(kw_ship_detach(f.world, f.ship, "right wing", &error));
        attach(f, wing("second", "left wing", kw_v3(1.0f, 0.3f, 0.0f)));
        attach(f, wing("third", "second", kw_v3(2.0f, 0.3f, 0.0f)));
        assert_near3(flight_read(f).velocity, before.velocity, 1e-4);
        assert_at_most(rig_distance(flight_read(f).pose.position, before.pose.position), 1e-5);
        assert_at_least(flight_state(f).center_of_mass.x, 0.5);
        rig_run(f.world, 0.15f);
        assert_at_least(kw_length(flight_state(f).turn), 0.02);

        kw_vehicle_state end = flight_run(f, (kw_input){.throttle = 1.0f}, 10.0f);
        assert_near(end.pose.position.x, 0.0, 0.02);
        assert_near(end.pose.position.y, def.repulsor.height, 0.02);
        assert_near3(nose_of(end), KW_FORWARD, 1e-4);
        assert_near3(roof_of(end), KW_UP, 1e-4);
        kw_world_destroy(f.world);
    }
}

TEST(settings_blend_by_the_weights_of_the_build) {
    static const struct {
        float motorcycle, tank, factor;
    } builds[] = {{1.0f, 0.0f, 1.5f},
                  {0.0f, 1.0f, 0.55f},
                  {0.2f, 0.0f, 1.1f},
                  {3.0f, 1.0f, 0.75f * 1.5f + 0.25f * 0.55f}};
    for (size_t i = 0; i < KW_COUNT_OF(builds); i++) {
        kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
        memcpy(def.parts[1].set, "motorcycle", sizeof "motorcycle");
        memcpy(def.parts[2].set, "tank", sizeof "tank");
        def.parts[1].weight = builds[i].motorcycle;
        def.parts[2].weight = builds[i].tank;
        flight f = flight_hovering(&def);
        kw_vehicle_state end = flight_run(f, (kw_input){.steer = -1.0f}, 3.0f);
        assert_near(end.angular_velocity.y, builds[i].factor * def.steering.yaw_rate, 0.005);
        kw_world_destroy(f.world);
    }
}

TEST(a_part_that_is_refused_changes_nothing) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_STARFIGHTER);
    flight f = flight_hovering(&def);
    uint64_t hash = kw_world_hash(f.world);
    kw_ship_part part = wing("fin", "left gun", KW_ZERO);
    assert_refused(kw_ship_attach(f.world, f.ship, &part, &error), KW_ERROR_ARGUMENT,
                   "parts[5].on is \"left gun\"");
    assert_refused(kw_ship_detach(f.world, f.ship, "tail", &error), KW_ERROR_ARGUMENT, "\"tail\"");
    assert_refused(kw_ship_detach(f.world, f.ship, "hull", &error), KW_ERROR_ARGUMENT, "no ship");
    assert_int_equal(kw_world_hash(f.world), hash);

    part = wing("a", "", KW_ZERO);
    for (uint32_t i = def.part_count; i < KW_SHIP_MAX_PARTS; i++, part.name[0]++) {
        attach(f, part);
    }
    assert_refused(kw_ship_attach(f.world, f.ship, &part, &error), KW_ERROR_CAPACITY, "12 parts");
    kw_world_destroy(f.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_properties_equal_their_closed_forms),
        cmocka_unit_test(a_part_shares_its_mass_among_its_capsules_by_volume),
        cmocka_unit_test(parts_stack_reverse_and_come_off_with_what_they_carry),
        cmocka_unit_test(the_shape_follows_the_parts),
        cmocka_unit_test(a_lopsided_ship_is_nudged_and_flies_on_straight),
        cmocka_unit_test(settings_blend_by_the_weights_of_the_build),
        cmocka_unit_test(a_part_that_is_refused_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
