#include "support/tracks.h"

static void add(sketch *drawn, double x, double z, float half_width) {
    assert_true(drawn->count < MAX_SKETCH_POINTS);
    drawn->points[drawn->count++] = (kw_track_point){{x, 0.0, z}, half_width, half_width, 0.0f};
}

static double sine(double angle) {
    return kw_sin((float)angle);
}

static double cosine(double angle) {
    return kw_cos((float)angle);
}

sketch sketch_ring(double radius, float half_width) {
    sketch drawn = {0};
    for (int i = 0; i < 64; i++) {
        double angle = KW_TAU_DOUBLE * i / 64.0;
        add(&drawn, radius * cosine(angle), radius * sine(angle), half_width);
    }
    return drawn;
}

sketch sketch_straight(double length, float half_width) {
    sketch drawn = {.open = true};
    add(&drawn, 0.0, 0.0, half_width);
    add(&drawn, 0.0, length, half_width);
    return drawn;
}

sketch sketch_eight(double size, float half_width) {
    sketch drawn = {0};
    for (int i = 0; i < 128; i++) {
        double angle = KW_TAU_DOUBLE * i / 128.0;
        add(&drawn, size * cosine(angle), size * sine(2.0 * angle) / 2.0, half_width);
    }
    return drawn;
}

sketch sketch_corner(double radius, double angle, float half_width) {
    sketch drawn = {.open = true};
    for (int i = 0; i < 50; i++) {
        add(&drawn, 0.0, 3.0 * i, half_width);
    }
    for (int i = 0; i <= 16; i++) {
        double turned = angle * i / 16.0;
        add(&drawn, radius * (cosine(turned) - 1.0), 150.0 + radius * sine(turned), half_width);
    }
    kw_point exit = drawn.points[drawn.count - 1].position;
    for (int i = 1; i <= 50; i++) {
        add(&drawn, exit.x - 3.0 * i * sine(angle), exit.z + 3.0 * i * cosine(angle), half_width);
    }
    return drawn;
}

sketch sketch_loop(double radius, double shift, float half_width) {
    sketch drawn = {.open = true, .has_ups = true};
    for (int i = -120; i <= 64 + 120; i++) {
        double share = fmin(fmax(i / 64.0, 0.0), 1.0), angle = KW_TAU_DOUBLE * share;
        double straight = 2.0 * (i - 64.0 * share);
        drawn.ups[drawn.count] = kw_v3(0.0f, (float)cosine(angle), (float)-sine(angle));
        add(&drawn, shift * share * share * (3.0 - 2.0 * share), radius * sine(angle) + straight,
            half_width);
        drawn.points[drawn.count - 1].position.y = radius * (1.0 - cosine(angle));
    }
    return drawn;
}

// A sum of circles that turn at whole multiples of one rate.
static sketch sketch_circles(random_source *random, float half_width) {
    static const double rates[] = {1, -1, 2, -2, 3, -4};
    double radii[KW_COUNT_OF(rates)], phases[KW_COUNT_OF(rates)];
    for (size_t k = 0; k < KW_COUNT_OF(rates); k++) {
        radii[k] = k == 0 ? 90.0 : random_between(random, 0.0f, 190.0f) / fabs(rates[k]);
        phases[k] = random_between(random, 0.0f, KW_TAU);
    }
    sketch drawn = {0};
    for (int i = 0; i < 200; i++) {
        double x = 0.0, z = 0.0;
        for (size_t k = 0; k < KW_COUNT_OF(rates); k++) {
            double angle = rates[k] * KW_TAU_DOUBLE * i / 200.0 + phases[k];
            x += radii[k] * cosine(angle);
            z += radii[k] * sine(angle);
        }
        add(&drawn, x, z, half_width);
    }
    return drawn;
}

// Where the points bunch up, the line has come to a cusp.
sketch sketch_random(random_source *random, float half_width) {
    for (;;) {
        sketch drawn = sketch_circles(random, half_width);
        float shortest = FLT_MAX;
        for (uint32_t i = 0; i < drawn.count; i++) {
            kw_point next = drawn.points[(i + 1) % drawn.count].position;
            shortest = kw_min(shortest, kw_length(kw_offset(drawn.points[i].position, next)));
        }
        if (shortest > 1.5f) {
            return drawn;
        }
    }
}

kw_track_def sketch_def(const sketch *drawn) {
    kw_track_def def = kw_track_defaults();
    def.points = drawn->points;
    def.point_count = drawn->count;
    def.ups = drawn->has_ups ? drawn->ups : NULL;
    def.checkpoints = drawn->checkpoints;
    def.checkpoint_count = drawn->checkpoint_count;
    def.closed = !drawn->open;
    def.bridge_clearance = drawn->bridge_clearance;
    return def;
}

kw_track *make_track(sketch drawn) {
    kw_track_def def = sketch_def(&drawn);
    kw_track *track = NULL;
    assert_ok((track = kw_track_create(&def, NULL, &error), error.status));
    return track;
}

kw_track_info info_of(const kw_track *track) {
    kw_track_info info;
    assert_ok(kw_track_read(track, &info, &error));
    return info;
}

kw_track_place place_at(const kw_track *track, double distance) {
    kw_track_place place;
    assert_ok(kw_track_at(track, distance, &place, &error));
    return place;
}

kw_point point_at(const kw_track *track, double distance, float offset, float height) {
    kw_pose pose;
    assert_ok(kw_track_pose(track, distance, offset, height, &pose, &error));
    return pose.position;
}
