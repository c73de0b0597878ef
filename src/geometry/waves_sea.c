// Water in its place: bounds, the current and the game's own heights, for samples and casts.
#include "geometry/waves.h"

// The game's heights are asked for at a spot, a step along X and along Z from it, and a moment on.
enum {
    HERE,
    ALONG_X,
    ALONG_Z,
    LATER,
    SPOTS_FOR_A_SAMPLE
};

static const float step_length = 1.0f / 32.0f;
static const float step_time = 1.0f / 256.0f;

kw_sea kw_sea_of(const kw_water_def *def) {
    kw_sea sea = {.def = *def, .waves = kw_waves_of(def)};
    sea.axes = kw_mat3_from_quat(kw_quat_normalize(def->rotation));
    sea.still = def->heights == NULL && def->current.x == 0.0f && def->current.y == 0.0f;
    sea.highest = def->heights != NULL ? INFINITY : 0.0f;
    for (uint32_t i = 0; i < def->wave_count; i++) {
        sea.highest += def->waves[i].amplitude;
        sea.still = sea.still && def->waves[i].amplitude + def->waves[i].steepness == 0.0f;
    }
    return sea;
}

static double along(kw_vec3 axis, kw_point offset) {
    return (double)axis.x * offset.x + (double)axis.y * offset.y + (double)axis.z * offset.z;
}

kw_point kw_sea_local(const kw_sea *sea, kw_point point) {
    kw_point origin = sea->def.position;
    kw_point offset = {point.x - origin.x, point.y - origin.y, point.z - origin.z};
    return (kw_point){along(sea->axes.x, offset), along(sea->axes.y, offset) - sea->def.level,
                      along(sea->axes.z, offset)};
}

static bool is_within(double distance, float limit) {
    return limit == 0.0f || distance <= (double)limit;
}

static bool covers(const kw_water_def *def, kw_point local) {
    return is_within(2.0 * fabs(local.x), def->width) &&
           is_within(2.0 * fabs(local.z), def->length) && is_within(-local.y, def->depth);
}

static void add_own_heights(const kw_water_def *def, double time, const kw_point *locals,
                            uint32_t count, kw_swell *swells) {
    static const float tallest = 1e6f;
    kw_water_spot spots[KW_SEA_BATCH][SPOTS_FOR_A_SAMPLE] = {{{0}}};
    float heights[KW_SEA_BATCH][SPOTS_FOR_A_SAMPLE] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        double x = locals[i].x, z = locals[i].z;
        spots[i][HERE] = (kw_water_spot){x, z, time};
        spots[i][ALONG_X] = (kw_water_spot){x + (double)step_length, z, time};
        spots[i][ALONG_Z] = (kw_water_spot){x, z + (double)step_length, time};
        spots[i][LATER] = (kw_water_spot){x, z, time + (double)step_time};
    }
    def->heights(def->heights_context, (const kw_water_spot *)spots, SPOTS_FOR_A_SAMPLE * count,
                 (float *)heights);
    for (uint32_t i = 0; i < count; i++) {
        const float *h = heights[i];
        if (!(fabsf(h[HERE]) + fabsf(h[ALONG_X]) + fabsf(h[ALONG_Z]) + fabsf(h[LATER]) < tallest)) {
            continue;
        }
        swells[i].height += h[HERE];
        swells[i].slope.x += (h[ALONG_X] - h[HERE]) / step_length;
        swells[i].slope.y += (h[ALONG_Z] - h[HERE]) / step_length;
        swells[i].velocity.y += (h[LATER] - h[HERE]) / step_time;
    }
}

static kw_water_sample sample_of(const kw_sea *sea, kw_point point, double height,
                                 const kw_swell *swell) {
    kw_vec2 flow = sea->def.current;
    kw_vec3 up = sea->axes.y;
    double depth = (double)swell->height - height;
    kw_vec3 current = kw_mat3_apply(&sea->axes, kw_v3(flow.x, 0.0f, flow.y));
    // The current runs along the surface, and so up the face of a wave.
    float climb = flow.x * swell->slope.x + flow.y * swell->slope.y;
    kw_vec3 normal = kw_direction(kw_v3(-swell->slope.x, 1.0f, -swell->slope.y), KW_UP);
    return (kw_water_sample){
        .point = {point.x + (double)up.x * depth, point.y + (double)up.y * depth,
                  point.z + (double)up.z * depth},
        .normal = kw_mat3_apply(&sea->axes, normal),
        .velocity =
            kw_add_scaled(kw_add(kw_mat3_apply(&sea->axes, swell->velocity), current), up, climb),
        .current = current,
        .depth = (float)depth,
        .swell = swell->height,
        .surface = sea->def.surface,
        .found = 1,
    };
}

void kw_sea_sample(const kw_sea *sea, kw_water handle, double time, const kw_point *points,
                   const float *reaches, uint32_t count, kw_water_sample *samples) {
    uint32_t chosen[KW_SEA_BATCH], near = 0;
    kw_point locals[KW_SEA_BATCH];
    kw_water_spot spots[KW_SEA_BATCH];
    kw_swell swells[KW_SEA_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        kw_point local = kw_sea_local(sea, points[i]);
        if (covers(&sea->def, local) &&
            (reaches == NULL || local.y < (double)(sea->highest + reaches[i]))) {
            spots[near] = (kw_water_spot){local.x, local.z, time};
            locals[near] = local;
            chosen[near++] = i;
        }
    }
    if (near == 0) {
        return;
    }
    kw_waves_swells(&sea->waves, spots, near, swells);
    if (sea->def.heights != NULL) {
        add_own_heights(&sea->def, time, locals, near, swells);
    }
    for (uint32_t k = 0; k < near; k++) {
        kw_water_sample *kept = &samples[chosen[k]];
        if (!kept->found || swells[k].height - (float)locals[k].y > kept->depth) {
            *kept = sample_of(sea, points[chosen[k]], locals[k].y, &swells[k]);
            kept->water = handle;
        }
    }
}

// The point of a cast's shape that is nearest the water, from the shape's origin. A flat face
// gives its middle.
static kw_vec3 keel_of(const kw_cast *cast, kw_vec3 up) {
    if (cast->shape == NULL) {
        return KW_ZERO;
    }
    kw_mat3 turned = kw_mat3_from_quat(cast->rotation);
    kw_mat3 heights = {kw_scale(KW_UP, kw_dot(turned.x, up)), kw_scale(KW_UP, kw_dot(turned.y, up)),
                       kw_scale(KW_UP, kw_dot(turned.z, up))};
    return kw_scale(up, kw_shape_turned_bounds(cast->shape, &heights).lower.y);
}

// The way is sampled at a few points, and the surface taken as flat between two of them.
bool kw_sea_cast(const kw_sea *sea, double time, kw_point origin, const kw_cast *cast,
                 kw_cast_hit *hit) {
    enum {
        PIECES = 6
    };
    static const float reaches[PIECES + 1] = {0};

    kw_vec3 start = kw_add(cast->start, keel_of(cast, sea->axes.y));
    kw_point points[PIECES + 1];
    kw_water_sample samples[PIECES + 1] = {0};
    for (int i = 0; i <= PIECES; i++) {
        points[i] = kw_move(origin, kw_add_scaled(start, cast->travel, (float)i / PIECES));
    }
    kw_sea_sample(sea, (kw_water){0}, time, points, reaches, PIECES + 1, samples);
    for (int i = 0; i <= PIECES; i++) {
        const kw_water_sample *under = &samples[i];
        if (!(under->depth > 0.0f) || kw_dot(under->normal, cast->facing) < cast->min_facing) {
            continue;
        }
        float closing = -kw_dot(cast->travel, under->normal) / PIECES;
        float sunk = under->depth * kw_dot(under->normal, sea->axes.y);
        float back = closing > sunk ? sunk / closing : 1.0f;
        float fraction = kw_max((float)i - back, 0.0f) / PIECES;
        if (fraction >= hit->fraction) {
            return false;
        }
        kw_vec3 keel = kw_add_scaled(start, cast->travel, fraction);
        float height = kw_dot(kw_sub(keel, kw_offset(origin, under->point)), under->normal);
        *hit = (kw_cast_hit){.fraction = fraction,
                             .point = kw_add_scaled(keel, under->normal, -height),
                             .normal = under->normal,
                             .surface = sea->def.surface};
        return true;
    }
    return false;
}
