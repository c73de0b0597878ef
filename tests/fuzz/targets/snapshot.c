// Snapshots whose checksums are right and whose content may not be. One that is accepted must run.
#include "fuzz/fuzz.h"

#include "support/fair.h"

#include <stdlib.h>

static const fair_geometry *geometry(void) {
    static fair_geometry made;
    if (made.items[0] == NULL) {
        made = fair_geometry_create(NULL);
    }
    return &made;
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    enum {
        TICKS = 3
    };
    kw_world_def def = kw_world_defaults();
    def.allocator = *allocator;
    def.max_events = 8;
    kw_world *world = rig_world_from(&def);
    any_enable(world);
    uint64_t before = kw_world_hash(world);
    blob forged = resealed(bytes, size);
    kw_error refusal = {0};
    if (kw_world_restore(world, forged.bytes, forged.size, geometry()->items, FAIR_GEOMETRIES,
                         &refusal) != KW_OK) {
        assert_explained(&refusal);
        assert_int_equal(kw_world_hash(world), before);
    }
    free(forged.bytes);
    for (int i = 0; i < TICKS; i++) {
        (void)kw_world_step(world, NULL);
    }
    assert_finite_bodies(world);
    (void)kw_vehicle_destroy(world, vehicle_in_slot(world, 0), NULL);
    (void)kw_body_destroy(world, body_in_slot(world, 0), NULL);
    (void)kw_world_step(world, NULL);
    free(snapshot_of(world).bytes);
    kw_world_destroy(world);
}

// Each part of the fair, on the ground and then later, when much of it is in the air.
static blob seed(uint32_t number) {
    static const uint32_t parts[] = {FAIR_LAND | FAIR_PROPS,  FAIR_SEA_AND_AIR, FAIR_SHIP,
                                     FAIR_RALLY | FAIR_PROPS, FAIR_RULES,       FAIR_ITEMS};
    if (number >= 2 * KW_COUNT_OF(parts)) {
        return (blob){0};
    }
    kw_world *world = rig_world(60.0f);
    fair_build(world, geometry(), parts[number / 2]);
    fair_run(world, number % 2 == 0 ? 15 : 50);
    blob saved = snapshot_of(world);
    kw_world_destroy(world);
    return saved;
}

const fuzz_target target = {run, seed, .words = true, .mutations = 1000};
