// As snapshot.c, for a jelly world.
#include "fuzz/fuzz.h"

#include "support/fair.h"

#include <stdlib.h>

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    kw_jelly_def def = kw_jelly_defaults();
    def.allocator = *allocator;
    def.max_events = 8;
    kw_jelly *world = kw_jelly_create(&def, NULL);
    uint64_t before = kw_jelly_hash(world);
    blob forged = resealed(bytes, size);
    kw_error refusal = {0};
    if (kw_jelly_restore(world, forged.bytes, forged.size, &refusal) != KW_OK) {
        assert_explained(&refusal);
        assert_int_equal(kw_jelly_hash(world), before);
    }
    free(forged.bytes);
    assert_ok(kw_jelly_step(world, &error));
    assert_finite_jelly(world);
    kw_drawer drawer = finite_drawer();
    assert_ok(kw_jelly_draw(world, &drawer, &error));
    (void)kw_jelly_body_destroy(world, (kw_jelly_body){3, 1}, NULL);
    (void)kw_jelly_car_destroy(world, (kw_jelly_car){0, 1}, NULL);
    assert_ok(kw_jelly_step(world, &error));
    free(jelly_snapshot_of(world).bytes);
    kw_jelly_destroy(world);
}

static blob seed(uint32_t number) {
    if (number > 1) {
        return (blob){0};
    }
    kw_jelly_def def = kw_jelly_defaults();
    def.substeps = 4;
    kw_jelly *world = kw_jelly_create(&def, NULL);
    fair_build_jelly(world, number == 1);
    for (int i = 0; i < 20; i++) {
        assert_ok(kw_jelly_step(world, &error));
    }
    blob saved = jelly_snapshot_of(world);
    kw_jelly_destroy(world);
    return saved;
}

const fuzz_target target = {run, seed, .words = true, .mutations = 1000};
