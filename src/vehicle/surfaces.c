#include "vehicle/surfaces.h"

#include "base/fields.h"

#include <string.h>

static const kw_surface_def road = {.size = sizeof road, .grip = 1.0f, .top_speed = 1.0f};

#define KW_DEF kw_surface_def
static const kw_field fields[] = {
    KW_FLOAT(grip, "", 0, 10, "Factor on the tyres' grip."),
    KW_FLOAT(top_speed, "", 0, 10, "Factor on top speed."),
    KW_FLOAT(drag, "m/s^2", 0, 1000,
             "More speed lost each second while coasting or above that top speed."),
    KW_FLOAT(roughness, "m", 0, 1, "Height of the bumps that wheels feel, from trough to crest."),
    KW_FLOAT(boost, "s", 0, 60, "Boost for a vehicle that touches it, or enters a trigger of it."),
    KW_FLAG(magnetic, "It becomes the way down for a vehicle that stands on it."),
    KW_FLAG(unsafe, "It is never taken as a place to respawn."),
};

const kw_field_table *kw_surface_fields(void) {
    static const kw_field_table table = KW_TABLE("surface", fields, NULL);
    return &table;
}

kw_surface_def kw_surface_defaults(void) {
    return road;
}

// Where the id is, or would go.
static uint32_t place_of(const kw_surfaces *surfaces, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = surfaces->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (surfaces->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_at(const kw_surfaces *surfaces, uint32_t place, uint32_t id) {
    return place < surfaces->count && surfaces->items[place].id == id;
}

const kw_surface_def *kw_surface_of(const kw_surfaces *surfaces, uint32_t id) {
    uint32_t place = place_of(surfaces, id);
    return is_at(surfaces, place, id) ? &surfaces->items[place].def : &road;
}

kw_status kw_surfaces_set(kw_surfaces *surfaces, kw_memory *memory, uint32_t id,
                          const kw_surface_def *def, kw_error *error) {
    uint32_t place = place_of(surfaces, id);
    if (!is_at(surfaces, place, id)) {
        KW_TRY(KW_RESERVE(memory, *surfaces, surfaces->count + 1, error));
        memmove(&surfaces->items[place + 1], &surfaces->items[place],
                (surfaces->count++ - place) * sizeof(kw_surface));
    }
    surfaces->items[place] = (kw_surface){id, *def};
    return KW_OK;
}

float kw_bump_at(kw_point place) {
    // Waves of 0.8 to 1.7 m, in turns a metre. No two are parallel or in step, so that ground at
    // any slope is bumpy in every direction, and the bumps do not repeat.
    static const kw_point waves[] = {
        {0.53, 0.31, 0.97}, {-0.71, 0.43, 0.37}, {0.13, -0.53, -0.23}, {1.03, 0.61, -0.29}};
    float sum = 0.0f;
    for (size_t i = 0; i < KW_COUNT_OF(waves); i++) {
        double turns = waves[i].x * place.x + waves[i].y * place.y + waves[i].z * place.z;
        sum += kw_sin((float)(KW_TAU_DOUBLE * (turns - floor(turns))));
    }
    const size_t count = KW_COUNT_OF(waves);
    return 0.5f * sum / (float)count;
}
