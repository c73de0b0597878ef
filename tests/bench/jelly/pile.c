#include "base/scalar.h"

#include "bench/jelly/pile.h"

#include "kartwheel/jelly.h"

#include <stdlib.h>

static const float pitch = 1.25f;

float pile_half_width(uint32_t rings) {
    return 0.5f * pitch * (float)rings / PILE_ROWS;
}

// Each is nudged sideways by a step of the golden angle, so that the columns topple.
kw_vec2 pile_start(uint32_t rings, uint32_t ring) {
    uint32_t column = ring % (rings / PILE_ROWS);
    uint32_t row = ring / (rings / PILE_ROWS);
    float nudge = 0.1f * kw_sin(2.4f * (float)(column * PILE_ROWS + row));
    return (kw_vec2){((float)column + 0.5f) * pitch + nudge - pile_half_width(rings),
                     ((float)row + 0.5f) * pitch};
}

typedef struct pile {
    kw_jelly *world;
    kw_jelly_body *rings;
    uint32_t count;
} pile;

static kw_jelly_body add(kw_jelly *world, int32_t motion, const kw_jelly_shape *shape, kw_vec2 at) {
    kw_error error;
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.motion = motion;
    kw_jelly_body body =
        kw_jelly_body_create(world, &def, shape, &(kw_jelly_pose){{at.x, at.y}, 0.0f}, &error);
    bench_require(body.generation != 0, &error);
    return body;
}

static void *start(const void *setup) {
    kw_error error;
    pile *run = bench_allocate(1, sizeof *run);
    run->count = *(const uint32_t *)setup;
    run->rings = bench_allocate(run->count, sizeof *run->rings);
    kw_jelly_def def = kw_jelly_defaults();
    run->world = kw_jelly_create(&def, &error);
    bench_require(run->world != NULL, &error);

    kw_jelly_shape shape;
    float half = pile_half_width(run->count);
    bench_require(kw_jelly_shape_box(&shape, (kw_vec2){2.0f * half + 4.0f, 2.0f}, 0.0f, &error) ==
                      KW_OK,
                  &error);
    (void)add(run->world, KW_MOTION_STATIC, &shape, (kw_vec2){0.0f, -1.0f});
    bench_require(
        kw_jelly_shape_box(&shape, (kw_vec2){2.0f, 2.0f * PILE_WALL_HEIGHT}, 0.0f, &error) == KW_OK,
        &error);
    (void)add(run->world, KW_MOTION_STATIC, &shape, (kw_vec2){-half - 1.0f, 0.0f});
    (void)add(run->world, KW_MOTION_STATIC, &shape, (kw_vec2){half + 1.0f, 0.0f});
    bench_require(kw_jelly_shape_ring(&shape, PILE_RADIUS, PILE_POINTS, &error) == KW_OK, &error);
    for (uint32_t i = 0; i < run->count; i++) {
        run->rings[i] = add(run->world, KW_MOTION_DYNAMIC, &shape, pile_start(run->count, i));
    }
    return run;
}

static void tick(void *run, uint32_t number) {
    (void)number;
    kw_error error;
    bench_require(kw_jelly_step(((pile *)run)->world, &error) == KW_OK, &error);
}

static void observe(void *context, uint32_t ticks, double facts[BENCH_MAX_FACTS]) {
    (void)ticks;
    const pile *run = context;
    facts[PILE_HEIGHT] = facts[PILE_SPEED] = facts[PILE_AREA] = 0.0;
    for (uint32_t i = 0; i < run->count; i++) {
        kw_error error;
        kw_jelly_body_state ring;
        bench_require(kw_jelly_body_read(run->world, run->rings[i], &ring, &error) == KW_OK,
                      &error);
        facts[PILE_HEIGHT] += ring.center.y / run->count;
        facts[PILE_SPEED] += hypot(ring.velocity.x, ring.velocity.y) / run->count;
        facts[PILE_AREA] += (double)(ring.area / ring.rest_area) / run->count;
    }
}

static void stop(void *context) {
    pile *run = context;
    kw_jelly_destroy(run->world);
    free(run->rings);
    free(run);
}

void bench_main(bench_options *options) {
    static const bench_engine kartwheel = {start, tick, observe, stop};
    static const uint32_t counts[] = {200, 100, 300, 1000};
#ifdef BENCH_HAS_BOX2D
    const bench_engine *box2d = &pile_box2d;
#else
    const bench_engine *box2d = NULL;
#endif
    bench_scene scene = {
        .name = "peer",
        .count = counts[0],
        .thing = "ring",
        .facts = {"height", "speed", "area"},
        .contenders = {{"kartwheel", &kartwheel, counts}, {"box2d", box2d, counts}}};
    bench_run(options, &scene);

    // In proportion, 1,000 rings cost 10 times what 100 do.
    scene.name = "growth";
    scene.count = 1;
    scene.thing = "pile";
    scene.contenders[0] = (bench_contender){"1000 rings", &kartwheel, &counts[3]};
    scene.contenders[1] = (bench_contender){"300 rings", &kartwheel, &counts[2]};
    scene.contenders[2] = (bench_contender){"100 rings", &kartwheel, &counts[1]};
    bench_run(options, &scene);
}
