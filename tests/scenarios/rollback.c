// Each test holds a world that is restored against one that never is.
#include "support/rig.h"

#include "common/carnival.h"
#include "world/snapshot.h"

#include "kartwheel/rally.h"
#include "kartwheel/ship.h"

#include <string.h>

enum {
    TICKS = 3600,
    DEPTH = 8,
    SNAPSHOT_SIZE = 1 << 18,
    EVENT_TYPES = KW_EVENT_BOOST + 1
};

typedef struct saved {
    size_t size;
    unsigned char bytes[SNAPSHOT_SIZE];
} saved;

static kw_world *carnival(void) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = rig_world_from(&def);
    assert_ok(carnival_build(world, &error));
    return world;
}

static void save(const kw_world *world, saved *into) {
    assert_ok(kw_world_save(world, into->bytes, SNAPSHOT_SIZE, &into->size, &error));
}

static void restore(kw_world *world, const saved *from) {
    assert_ok(kw_world_restore(world, from->bytes, from->size, NULL, 0, &error));
}

#define HASH_MEMBER(hasher, member) kw_hash_add(hasher, &(member), sizeof(member))

// Runs a tick, and gives a hash of its events. `counts` may be NULL.
static uint64_t run_tick(kw_world *world, uint32_t counts[EVENT_TYPES]) {
    assert_ok(carnival_script(world, &error));
    rig_step(world);
    kw_hasher hasher = {0};
    kw_event event;
    while (kw_world_poll_events(world, &event, 1) == 1) {
        // No padding lies before the names.
        kw_hash_add(&hasher, &event, offsetof(kw_event, rule));
        kw_hash_add(&hasher, event.rule, strlen(event.rule));
        if (counts != NULL && event.type < EVENT_TYPES) {
            counts[event.type]++;
        }
    }
    return kw_hash_value(&hasher);
}

static void assert_same(const kw_world *world, const saved *expected) {
    kw_difference difference;
    assert_ok(kw_world_compare(world, expected->bytes, expected->size, &difference, &error));
    assert_string_equal(difference.text, "");
}

TEST(rolling_back_8_ticks_at_every_tick_for_3600_ticks_changes_no_bit_and_no_event) {
    kw_world *straight = carnival();
    kw_world *rolled = carnival();
    saved *ring = test_malloc((DEPTH + 2) * sizeof *ring);
    saved *expected = &ring[DEPTH + 1];
    uint64_t events[DEPTH];
    uint32_t counts[EVENT_TYPES] = {0}, drifting = 0, crashing = 0;
    save(rolled, &ring[0]);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        events[tick % DEPTH] = run_tick(straight, counts);
        uint32_t from = tick + 1 > DEPTH ? tick + 1 - DEPTH : 0;
        restore(rolled, &ring[from % (DEPTH + 1)]);
        for (uint32_t again = from; again <= tick; again++) {
            assert_int_equal(run_tick(rolled, NULL), events[again % DEPTH]);
        }
        save(rolled, &ring[(tick + 1) % (DEPTH + 1)]);
        if (kw_world_hash(rolled) != kw_world_hash(straight)) {
            save(straight, expected);
            assert_same(rolled, expected);
            fail();
        }
        kw_world_state state;
        assert_ok(kw_world_read(straight, &state, &error));
        crashing += state.touching_vehicle_pairs > 0;
        drifting += rig_read(straight, (kw_vehicle){0, 1}).drift.side != 0;
    }
    // The scene must have put the snapshots to the test.
    assert_at_least(drifting, 60);
    assert_at_least(crashing, 60);
    const int32_t wanted[] = {KW_EVENT_COLLISION, KW_EVENT_ENTER,       KW_EVENT_EXIT,
                              KW_EVENT_LANDING,   KW_EVENT_WATER_ENTER, KW_EVENT_BOOST};
    for (size_t i = 0; i < KW_COUNT_OF(wanted); i++) {
        assert_at_least(counts[wanted[i]], 10);
    }
    test_free(ring);
    kw_world_destroy(rolled);
    kw_world_destroy(straight);
}

// What a game reads must come back too, even where no later tick depends on it.
static uint64_t hash_of_reads(const kw_world *world) {
    kw_hasher hasher = {0};
    for (uint32_t i = 0; i < CARNIVAL_VEHICLES; i++) {
        kw_vehicle vehicle = {i, 1};
        kw_vehicle_state state = rig_read(world, vehicle);
        HASH_MEMBER(&hasher, state.pose);
        HASH_MEMBER(&hasher, state.safe_pose);
        HASH_MEMBER(&hasher, state.user_data);
        // From `body` on it has only 32-bit members.
        kw_hash_add(&hasher, &state.body,
                    offsetof(kw_vehicle_state, limits) + sizeof state.limits -
                        offsetof(kw_vehicle_state, body));
        kw_wheel_pose wheels[KW_WHEEL_COUNT];
        assert_ok(kw_vehicle_wheel_poses(world, vehicle, NULL, KW_WHEEL_COUNT, wheels, &error));
        for (int k = 0; k < KW_WHEEL_COUNT; k++) {
            HASH_MEMBER(&hasher, state.wheels[k]);
            HASH_MEMBER(&hasher, wheels[k].pose);
        }
        kw_body_contact contacts[8];
        uint32_t count = 0;
        assert_ok(kw_body_read_contacts(world, state.body, contacts, 8, &count, &error));
        kw_hash_add(&hasher, contacts, kw_min_u32(count, 8) * sizeof *contacts);
    }
    return kw_hash_value(&hasher);
}

static void hash_line(void *context, kw_point from, kw_point to, uint32_t color) {
    HASH_MEMBER(context, from);
    HASH_MEMBER(context, to);
    HASH_MEMBER(context, color);
}

static uint64_t hash_of_drawing(const kw_world *world) {
    kw_hasher hasher = {0};
    kw_drawer drawer = {hash_line, &hasher, KW_DRAW_VEHICLES | KW_DRAW_CASTS | KW_DRAW_ITEMS};
    assert_ok(kw_world_draw(world, &drawer, &error));
    return kw_hash_value(&hasher);
}

TEST(a_new_world_takes_over_at_any_tick_and_reads_draws_and_goes_on_the_same) {
    enum {
        STINT = 23
    };
    kw_world *straight = carnival();
    saved *state = test_malloc(sizeof *state);
    for (uint32_t tick = 0; tick < TICKS / 2; tick += STINT) {
        kw_world *heir = rig_world(30.0f);
        assert_ok(kw_ship_enable(heir, NULL, 0, &error));
        assert_ok(kw_rally_enable(heir, &error));
        save(straight, state);
        restore(heir, state);
        assert_int_equal(hash_of_reads(heir), hash_of_reads(straight));
        assert_int_equal(hash_of_drawing(heir), hash_of_drawing(straight));
        for (int i = 0; i < STINT; i++) {
            assert_int_equal(run_tick(heir, NULL), run_tick(straight, NULL));
        }
        save(straight, state);
        assert_same(heir, state);
        kw_world_destroy(heir);
    }
    test_free(state);
    kw_world_destroy(straight);
}

// The bytes before `end` that no field covers, apart from what may only align a 64-bit member.
static uint32_t bytes_left_out_before(const kw_field_table *table, uint32_t end) {
    uint32_t left_out = 0;
    for (uint32_t at = 0; at < end;) {
        uint32_t next = end, size = 0;
        bool has_wide = false;
        for (uint32_t i = 0; i < table->count; i++) {
            const kw_field *field = &table->fields[i];
            has_wide = has_wide || field->type == KW_FIELD_DOUBLE || field->type == KW_FIELD_UINT64;
            if (field->offset >= at && field->offset < next) {
                next = field->offset;
                size = kw_field_bytes(field);
            }
        }
        left_out += has_wide && next % 8 == 0 ? next - (at + 7) / 8 * 8 : next - at;
        at = next + size;
    }
    return left_out;
}

static uint32_t bytes_left_out(const kw_field_table *table) {
    return bytes_left_out_before(table, table->def_size);
}

// A member that is added to a struct and not to its table would be missing from snapshots.
TEST(the_tables_cover_every_member_of_every_models_def_and_state) {
    kw_world *world = carnival();
    const kw_model *const *models = world->garage.models;
    for (int i = 0; i < 3; i++) {
        assert_at_most(bytes_left_out(models[i]->def_fields()), sizeof(uint32_t));
    }
    // What lasts only within a tick: two numbers of an arcade vehicle's slide, a ship's events, and
    // the end of a rally car. That also counts repairs at a boundary, which a world has none of.
    assert_at_most(bytes_left_out(models[0]->state_fields()), sizeof(float[2]));
    assert_at_most(bytes_left_out(models[1]->state_fields()), sizeof(uint32_t));
    const kw_field_table *rally = models[2]->state_fields();
    assert_at_most(bytes_left_out_before(rally, rally->fields[rally->count - 1].offset),
                   sizeof(uint32_t));
    const kw_field_table *const states[] = {kw_rigid_state_fields(), kw_input_fields(),
                                            kw_footing_fields(), kw_conditions_fields(),
                                            kw_modifier_fields()};
    for (size_t i = 0; i < KW_COUNT_OF(states); i++) {
        assert_int_equal(bytes_left_out(states[i]), 0);
    }
    // Each of these starts with its size.
    const kw_field_table *const defs[] = {kw_surface_fields(), kw_buoyancy_fields(),
                                          kw_rule_fields(), kw_identity_fields()};
    for (size_t i = 0; i < KW_COUNT_OF(defs); i++) {
        assert_at_most(bytes_left_out(defs[i]), sizeof(uint32_t));
    }
    kw_world_destroy(world);
}

// Makes the snapshot one from a version that had some other field in place of this one.
static void disguise(saved *state, const kw_field_table *table, const char *path) {
    const kw_field *field = kw_field_find(table, path, NULL);
    const uint32_t row[2] = {kw_path_hash(field), kw_field_bytes(field)};
    size_t content = state->size - sizeof(uint64_t);
    for (size_t at = 0; at + sizeof row <= content; at++) {
        state->bytes[at] ^= memcmp(&state->bytes[at], row, sizeof row) == 0;
    }
    uint64_t checksum = kw_checksum(state->bytes, content);
    memcpy(&state->bytes[content], &checksum, sizeof checksum);
}

TEST(a_field_that_an_older_snapshot_lacks_takes_its_default) {
    kw_world *world = rig_world(60.0f);
    kw_vehicle_def kart = kw_vehicle_preset(KW_PRESET_KART);
    kw_ship_def ship = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    kw_rally_def rally = kw_rally_defaults();
    kart.filter.mask = ship.filter.mask = rally.filter.mask = 5;
    kart.mass = 777.0f;
    kw_vehicle vehicles[] = {kw_vehicle_create(world, &kart, NULL, NULL),
                             kw_ship_create(world, &ship, NULL, NULL),
                             kw_rally_create(world, &rally, NULL, NULL)};
    saved *state = test_malloc(sizeof *state);
    save(world, state);
    disguise(state, kw_vehicle_fields(), "filter.mask");
    disguise(state, kw_world_fields(), "sleeping");
    kw_difference difference;
    assert_refused(kw_world_compare(world, state->bytes, state->size, &difference, &error),
                   KW_ERROR_FORMAT, "other fields");
    restore(world, state);
    kw_world_def def;
    assert_ok(kw_world_get_def(world, &def, &error));
    assert_ok(kw_vehicle_get_def(world, vehicles[0], &kart, &error));
    assert_ok(kw_ship_get_def(world, vehicles[1], &ship, &error));
    assert_ok(kw_rally_get_def(world, vehicles[2], &rally, &error));
    assert_int_equal(def.sleeping, 1);
    assert_int_equal(kart.filter.mask & ship.filter.mask & rally.filter.mask, UINT32_MAX);
    assert_near(kart.mass, 777.0, 0.0);
    test_free(state);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            rolling_back_8_ticks_at_every_tick_for_3600_ticks_changes_no_bit_and_no_event),
        cmocka_unit_test(a_new_world_takes_over_at_any_tick_and_reads_draws_and_goes_on_the_same),
        cmocka_unit_test(the_tables_cover_every_member_of_every_models_def_and_state),
        cmocka_unit_test(a_field_that_an_older_snapshot_lacks_takes_its_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
