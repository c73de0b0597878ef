// Sets of tweaks, and the settings that a build blends from them.
#include "ship/tuning.h"

#include "base/hash.h"

#include <string.h>

#define SETTINGS_START offsetof(kw_ship_def, drive)

_Static_assert(SETTINGS_START + sizeof(kw_ship_settings) == offsetof(kw_ship_def, boost),
               "kw_ship_settings must mirror its stretch of the def");

uint32_t kw_ship_name(const char *name) {
    return name[0] != '\0' ? kw_max_u32((uint32_t)kw_hash_bytes(name, strlen(name)), 1) : 0;
}

static bool is_setting(const kw_field *field) {
    return field->type == KW_FIELD_FLOAT && field->count == 1 && field->offset >= SETTINGS_START &&
           field->offset < SETTINGS_START + sizeof(kw_ship_settings);
}

const kw_field *kw_ship_setting(const char *path, kw_error *error) {
    const kw_field_table *table = kw_ship_fields();
    const kw_field *end = table->fields + table->count;
    for (const kw_field *field = table->fields; field < end; field++) {
        if (is_setting(field) && strcmp(field->path, path) == 0) {
            return field;
        }
    }
    const char *nearest = NULL;
    for (const kw_field *field = table->fields; field < end; field++) {
        if (is_setting(field) && (nearest == NULL || kw_edit_distance(field->path, path) <
                                                         kw_edit_distance(nearest, path))) {
            nearest = field->path;
        }
    }
    kw_error_set(error, KW_ERROR_ARGUMENT,
                 "setting is \"%s\", but must be one number from drive to ecliptic; the nearest "
                 "is \"%s\"",
                 path, nearest != NULL ? nearest : "");
    return NULL;
}

static float *number_at(kw_ship_settings *settings, const kw_ship_change *change) {
    return (float *)(void *)((char *)settings + change->offset);
}

static void apply_set(const kw_ship_change *change, const kw_ship_change *end, uint32_t set,
                      float share, kw_ship_settings *settings) {
    for (; change < end; change++) {
        if (change->set == set) {
            float *number = number_at(settings, change);
            float changed = *number * change->factor + change->term;
            changed = share < 1.0f ? kw_lerp(*number, changed, share) : changed;
            *number = kw_clamp(changed, change->min, change->max);
        }
    }
}

void kw_ship_tweak_settings(const kw_ship_tuning *tuning, uint32_t set, float share,
                            kw_ship_settings *settings) {
    apply_set(tuning->changes, tuning->changes + tuning->change_count, set, share, settings);
}

void kw_ship_tweak_for_node(const kw_ship_tuning *tuning, const kw_ship_node *node,
                            kw_ship_settings *settings) {
    const kw_ship_change *first = &tuning->changes[node->first_change];
    apply_set(first, tuning->changes + node->end_change, first->set, 1.0f, settings);
}

static kw_ship_change change_of(const kw_ship_tweak *tweak) {
    // For a setting that must be above its minimum.
    static const float least_step = 0.001f;
    const kw_field *field = kw_ship_setting(tweak->setting, NULL);
    bool open = (field->flags & KW_FIELD_ABOVE_MIN) != 0;
    return (kw_ship_change){.set = kw_ship_name(tweak->set),
                            .offset = field->offset - (uint32_t)SETTINGS_START,
                            .factor = tweak->multiply ? tweak->value : 0.0f,
                            .term = tweak->multiply ? 0.0f : tweak->value,
                            .min = (float)field->min + (open ? least_step : 0.0f),
                            .max = (float)field->max};
}

// settings = plain + sum of weight * (set(plain) - plain), so the order of the parts is no matter.
void kw_ship_derive_settings(const kw_ship_def *def, kw_ship_tuning *tuning) {
    tuning->change_count = def->tweak_count;
    for (uint32_t i = 0; i < def->tweak_count; i++) {
        tuning->changes[i] = change_of(&def->tweaks[i]);
    }
    kw_ship_settings plain;
    memcpy(&plain, (const char *)def + SETTINGS_START, sizeof plain);
    tuning->settings = plain;

    float total = 0.0f;
    for (uint32_t i = 0; i < def->part_count; i++) {
        total += def->parts[i].weight;
    }
    for (uint32_t i = 0; i < def->part_count; i++) {
        float share = def->parts[i].weight / kw_max(total, 1.0f);
        kw_ship_settings pulled = plain;
        kw_ship_tweak_settings(tuning, kw_ship_name(def->parts[i].set), 1.0f, &pulled);
        for (uint32_t k = 0; k < tuning->change_count; k++) {
            const kw_ship_change *change = &tuning->changes[k];
            float *number = number_at(&tuning->settings, change);
            float step = *number_at(&pulled, change) - *number_at(&plain, change);
            *number = kw_clamp(*number + share * step, change->min, change->max);
            // Several tweaks may name one setting, and its step counts once.
            *number_at(&pulled, change) = *number_at(&plain, change);
        }
    }
}
