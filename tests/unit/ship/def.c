#include "support/ships.h"

#include <math.h>
#include <string.h>

TEST(every_item_of_every_list_is_described) {
    const kw_field_table *table = kw_ship_fields();
    static const char *const last[] = {"behaviors[47].seconds", "tweaks[47].multiply",
                                       "parts[11].capsules[2].radius", "clips[3].keys[7].turn"};
    const size_t ends[] = {offsetof(kw_ship_def, tweaks), offsetof(kw_ship_def, parts),
                           offsetof(kw_ship_def, clips), sizeof(kw_ship_def)};
    for (size_t i = 0; i < KW_COUNT_OF(last); i++) {
        const kw_field *field = kw_field_find(table, last[i], NULL);
        assert_non_null(field);
        assert_between(ends[i] - (field->offset + 4 * field->count), 0, i == 3 ? 4 : 0);
    }
}

static kw_status validate_with(const char *path, const char *text, double number, kw_error *error) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    const kw_field *field = kw_field_find(kw_ship_fields(), path, NULL);
    assert_int_equal(text != NULL ? kw_field_set_text(field, &def, text, NULL)
                                  : kw_field_set(field, &def, &number, 1, NULL),
                     KW_OK);
    return kw_def_validate(kw_ship_fields(), &def, error);
}

TEST(a_fault_in_a_def_is_named) {
    static const struct {
        const char *path, *text;
        double number;
        const char *words;
    } faults[] = {
        {"behaviors[0].depth", NULL, 1, "behaviors[0].depth is 1"},
        {"behaviors[1].type", "thruster", 0, "behaviors[1].type must be sequence, blend or states"},
        {"behaviors[0].type", "blend", 0, "number of children is 3"},
        {"behaviors[2].type", "blend", 0, "behaviors[2].parameter"},
        {"behaviors[7].when", "speed", 0, "only the child of a state machine"},
        {"behaviors[7].type", "custom", 0, "behaviors[7].name is empty"},
        {"behaviors[7].set", "drfit", 0, "the nearest is \"drift\""},
        {"tweaks[0].setting", "repulsor.hieght", 0, "the nearest is \"repulsor.height\""},
        {"tweaks[0].setting", "mass", 0, "tweaks[0].setting is \"mass\""},
        {"tweaks[0].value", NULL, 500, "tweaks[0].value is 500"},
        {"parts[2].name", "hull", 0, "which an earlier part has"},
        {"parts[1].on", "right wing", 0, "parts[1].on"},
        {"parts[0].type", "wing", 0, "no hull"},
        {"parts[0].mass", NULL, 0, "parts[0].mass is 0"},
        {"parts[1].capsules[1].radius", NULL, 0, "parts[1].capsules[1].radius is 0"},
        {"clips[0].keys[1].time", NULL, 0.01, "clips[0].keys[1].time is 0.01"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(faults); i++) {
        assert_refused(validate_with(faults[i].path, faults[i].text, faults[i].number, &error),
                       KW_ERROR_ARGUMENT, faults[i].words);
    }
    kw_ship_def unknown = kw_ship_preset(2);
    assert_refused(kw_def_validate(kw_ship_fields(), &unknown, &error), KW_ERROR_ARGUMENT, "size");
}

TEST(a_bad_call_is_refused_and_changes_nothing) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    flight f = flight_hovering(&def);
    kw_vehicle_def kart_def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = rig_vehicle(f.world, &kart_def, kw_pose_at(9.0, 1.0, 0.0, 0.0f));
    static const char *const sets[] = {"frozen", "tank", "slow", "stalled"};
    for (size_t i = 0; i < KW_COUNT_OF(sets); i++) {
        assert_ok(kw_ship_set_status(f.world, f.ship, sets[i], 1.0f, &error));
    }
    uint64_t hash = kw_world_hash(f.world);
    assert_refused(kw_ship_hit(f.world, kart, KW_UP, NULL, &error), KW_ERROR_HANDLE, "arcade");
    assert_refused(kw_ship_hit(f.world, f.ship, kw_splat(NAN), NULL, &error), KW_ERROR_ARGUMENT,
                   "impulse");
    assert_refused(kw_ship_set_status(f.world, f.ship, "frozn", 1.0f, &error), KW_ERROR_ARGUMENT,
                   "\"frozen\"");
    assert_refused(kw_ship_set_status(f.world, f.ship, "drift", 1.0f, &error), KW_ERROR_CAPACITY,
                   "3 statuses");
    assert_refused(kw_ship_play(f.world, f.ship, "wave", 1.0f, &error), KW_ERROR_ARGUMENT,
                   "\"wave\"");
    assert_refused(kw_ship_play(f.world, f.ship, NULL, 1.0f, &error), KW_ERROR_ARGUMENT, "clip");
    assert_refused(kw_ship_set_parameter(f.world, f.ship, KW_SHIP_PARAM_SPEED, 1.0f, &error),
                   KW_ERROR_ARGUMENT, "parameter");
    assert_refused(kw_ship_enable(f.world, &(kw_ship_custom){.name = "x"}, 1, &error),
                   KW_ERROR_ARGUMENT, "customs[0].update");
    assert_int_equal(kw_world_hash(f.world), hash);
    kw_world_destroy(f.world);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    kw_ship_def def = kw_ship_preset(KW_SHIP_PRESET_SKIMMER);
    kw_status status = KW_ERROR_MEMORY;
    for (size_t nth = 1; status != KW_OK; nth++) {
        test_heap heap = {0};
        kw_world_def world_def = kw_world_defaults();
        world_def.allocator = test_allocator(&heap);
        kw_world *world = rig_world_from(&world_def);
        heap.fail_at = heap.allocations + nth;
        kw_error error = {0};
        kw_vehicle ship = kw_ship_create(world, &def, NULL, &error);
        status =
            ship.generation != 0 ? kw_ship_detach(world, ship, "left wing", &error) : error.status;
        assert_true(status == KW_OK || status == KW_ERROR_MEMORY);
        kw_world_destroy(world);
        assert_int_equal(heap.bytes, 0);
    }
}

// Every single number outside the lists goes to one end of its range, or stays.
static kw_ship_def extreme_def(random_source *random) {
    kw_ship_def def = kw_ship_preset((int32_t)random_below(random, 2));
    const kw_field_table *table = kw_ship_fields();
    for (const kw_field *field = table->fields; field->offset < offsetof(kw_ship_def, behaviors);
         field++) {
        uint32_t pick = random_below(random, 6);
        if (field->type == KW_FIELD_FLOAT && field->count == 1 && pick < 2) {
            (void)kw_field_set(field, &def, pick == 0 ? &field->min : &field->max, 1, NULL);
        }
    }
    return def;
}

TEST(no_valid_def_leads_to_a_state_that_a_snapshot_would_refuse) {
    enum {
        ROOM = 65536
    };
    void *snapshot = test_malloc(ROOM);
    random_source random = {11};
    for (int i = 0; i < 100; i++) {
        kw_ship_def def = extreme_def(&random);
        flight f = {rig_world(i % 2 == 0 ? 60.0f : 10.0f), {0}};
        rig_floor(f.world);
        f.ship = ship_add(f.world, &def, kw_pose_at(0.0, 3.0, 0.0, 0.0f));
        for (uint32_t button = 0; button < 7; button++) {
            kw_vec3 sticks = random_direction(&random);
            flight_hit(f, kw_scale(sticks, (float)(button * button)), KW_LEFT);
            flight_run(f,
                       (kw_input){.throttle = 1.0f,
                                  .steer = sticks.x,
                                  .pitch = sticks.y,
                                  .roll = sticks.z,
                                  .buttons = (uint32_t)KW_SHIP_BUTTON_FLY << button},
                       0.3f);
        }
        size_t size = 0;
        assert_ok(kw_world_save(f.world, snapshot, ROOM, &size, &error));
        assert_ok(kw_world_restore(f.world, snapshot, size, NULL, 0, &error));
        kw_world_destroy(f.world);
    }
    test_free(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_of_every_list_is_described),
        cmocka_unit_test(a_fault_in_a_def_is_named),
        cmocka_unit_test(a_bad_call_is_refused_and_changes_nothing),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(no_valid_def_leads_to_a_state_that_a_snapshot_would_refuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
