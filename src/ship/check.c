// The checks on a ship's def that span fields: its tweaks, its tree, its parts and its clips.
#include "ship/tuning.h"

#include <string.h>

typedef kw_status item_check(const kw_ship_def *def, uint32_t index, kw_error *error);

// Messages start with a member's name, and gain the item's path here.
static kw_status check_list(const kw_ship_def *def, const char *list, uint32_t count,
                            item_check *check, kw_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (check(def, i, error) != KW_OK) {
            kw_error_prefix(error, "%s[%u].", list, (unsigned)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

static kw_status check_named(const char *name, const char *what, kw_error *error) {
    return name[0] != '\0'
               ? KW_OK
               : kw_fail(error, KW_ERROR_ARGUMENT, "%s is empty, but must be a name", what);
}

kw_status kw_ship_check_set(const kw_ship_def *def, const char *set, const char *what,
                            kw_error *error) {
    const char *nearest = "";
    for (uint32_t i = 0; i < def->tweak_count; i++) {
        if (strcmp(def->tweaks[i].set, set) == 0) {
            return KW_OK;
        }
    }
    for (uint32_t i = 0; i < def->tweak_count; i++) {
        const char *other = def->tweaks[i].set;
        if (i == 0 || kw_edit_distance(other, set) < kw_edit_distance(nearest, set)) {
            nearest = other;
        }
    }
    return kw_fail(error, KW_ERROR_ARGUMENT,
                   "%s is \"%.64s\", but no tweak belongs to that set; the nearest is \"%s\"", what,
                   set, nearest);
}

static kw_status check_optional_set(const kw_ship_def *def, const char *set, kw_error *error) {
    return set[0] != '\0' ? kw_ship_check_set(def, set, "set", error) : KW_OK;
}

static kw_status check_tweak(const kw_ship_def *def, uint32_t index, kw_error *error) {
    static const double largest_factor = 1000.0;
    const kw_ship_tweak *tweak = &def->tweaks[index];
    KW_TRY(check_named(tweak->set, "set", error));
    const kw_field *field = kw_ship_setting(tweak->setting, error);
    if (field == NULL) {
        return KW_ERROR_ARGUMENT;
    }
    if (tweak->multiply) {
        return kw_check_number((double)tweak->value, 0.0, largest_factor, "value", error);
    }
    return kw_check_number((double)tweak->value, (double)(float)field->min,
                           (double)(float)field->max, "value", error);
}

static uint32_t count_children(const kw_ship_def *def, uint32_t parent) {
    int32_t depth = def->behaviors[parent].depth;
    uint32_t count = 0;
    for (uint32_t i = parent + 1; i < def->behavior_count && def->behaviors[i].depth > depth; i++) {
        count += def->behaviors[i].depth == depth + 1;
    }
    return count;
}

static bool is_a_state(const kw_ship_def *def, uint32_t index) {
    for (uint32_t i = index; i-- > 0;) {
        if (def->behaviors[i].depth < def->behaviors[index].depth) {
            return def->behaviors[i].type == KW_SHIP_BEHAVIOR_STATES;
        }
    }
    return false;
}

static kw_status check_children(const kw_ship_def *def, uint32_t index, kw_error *error) {
    enum {
        MOST_STATES = 32
    };
    uint32_t children = count_children(def, index);
    switch (def->behaviors[index].type) {
    case KW_SHIP_BEHAVIOR_SEQUENCE:
        return KW_OK;
    case KW_SHIP_BEHAVIOR_BLEND:
        return kw_check_number(children, 1, 2, "type is blend, and its number of children", error);
    case KW_SHIP_BEHAVIOR_STATES:
        return kw_check_number(children, 1, MOST_STATES,
                               "type is states, and its number of children", error);
    default:
        return children == 0 ? KW_OK
                             : kw_fail(error, KW_ERROR_ARGUMENT,
                                       "type must be sequence, blend or states, because the next "
                                       "behaviour is deeper");
    }
}

static kw_status check_condition(const kw_ship_def *def, uint32_t index, kw_error *error) {
    const kw_ship_behavior *behavior = &def->behaviors[index];
    if (behavior->when != KW_SHIP_PARAM_NOTHING && !is_a_state(def, index)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "when is given, but only the child of a state machine has a condition");
    }
    if (behavior->between.x > behavior->between.y) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "between is (%g, %g), but must not fall",
                       (double)behavior->between.x, (double)behavior->between.y);
    }
    return KW_OK;
}

static kw_status check_custom(const kw_ship_def *def, uint32_t index, kw_error *error) {
    KW_TRY(check_named(def->behaviors[index].name, "name", error));
    uint32_t count = 0;
    for (uint32_t i = 0; i <= index; i++) {
        count += def->behaviors[i].type == KW_SHIP_BEHAVIOR_CUSTOM;
    }
    return kw_check_number(count, 0, KW_SHIP_MAX_CUSTOM, "type is custom, and the number of those",
                           error);
}

static kw_status check_behavior(const kw_ship_def *def, uint32_t index, kw_error *error) {
    const kw_ship_behavior *behavior = &def->behaviors[index];
    int32_t deepest = index > 0 ? def->behaviors[index - 1].depth + 1 : 0;
    KW_TRY(kw_check_number(behavior->depth, 0, deepest, "depth", error));
    KW_TRY(check_optional_set(def, behavior->set, error));
    KW_TRY(check_children(def, index, error));
    KW_TRY(check_condition(def, index, error));
    bool blends = behavior->type == KW_SHIP_BEHAVIOR_BLEND;
    if ((blends || behavior->type == KW_SHIP_BEHAVIOR_CONSTANT) &&
        behavior->parameter == KW_SHIP_PARAM_NOTHING) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "parameter is nothing, but a blend or a constant needs one");
    }
    if (blends && behavior->span.x == behavior->span.y) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "span is (%g, %g), but a blend's ends must differ",
                       (double)behavior->span.x, (double)behavior->span.y);
    }
    return behavior->type == KW_SHIP_BEHAVIOR_CUSTOM ? check_custom(def, index, error) : KW_OK;
}

static kw_status check_mounting(const kw_ship_def *def, uint32_t index, kw_error *error) {
    const char *on = def->parts[index].on;
    uint32_t carrier = kw_ship_find_part(def, index, on);
    if (on[0] != '\0' && (carrier == KW_NONE || def->parts[carrier].type == KW_SHIP_PART_WEAPON)) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "on is \"%s\", but must be empty or name an earlier hull or wing", on);
    }
    return KW_OK;
}

static kw_status check_part(const kw_ship_def *def, uint32_t index, kw_error *error) {
    const kw_ship_part *part = &def->parts[index];
    KW_TRY(check_named(part->name, "name", error));
    if (kw_ship_find_part(def, index, part->name) != KW_NONE) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "name is \"%s\", which an earlier part has",
                       part->name);
    }
    KW_TRY(check_mounting(def, index, error));
    KW_TRY(check_optional_set(def, part->set, error));
    KW_TRY(kw_check_number((double)part->mass, (double)0.001f, 1e7, "mass", error));
    KW_TRY(kw_check_number(part->capsule_count, 1, KW_SHIP_MAX_CAPSULES, "capsule_count", error));
    for (uint32_t i = 0; i < part->capsule_count; i++) {
        if (kw_check_number((double)part->capsules[i].radius, (double)0.01f, 50.0, "radius",
                            error) != KW_OK) {
            kw_error_prefix(error, "capsules[%u].", (unsigned)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    return KW_OK;
}

static kw_status check_clip(const kw_ship_def *def, uint32_t index, kw_error *error) {
    static const float least_gap = 0.001f;
    const kw_ship_clip *clip = &def->clips[index];
    KW_TRY(check_named(clip->name, "name", error));
    for (uint32_t i = 0; i < index; i++) {
        if (strcmp(def->clips[i].name, clip->name) == 0) {
            return kw_fail(error, KW_ERROR_ARGUMENT, "name is \"%s\", which an earlier clip has",
                           clip->name);
        }
    }
    KW_TRY(kw_check_number(clip->key_count, 1, KW_SHIP_MAX_KEYS, "key_count", error));
    for (uint32_t i = 0; i < clip->key_count; i++) {
        float earliest = (i > 0 ? clip->keys[i - 1].time : 0.0f) + least_gap;
        if (clip->keys[i].time < earliest) {
            return kw_fail(error, KW_ERROR_ARGUMENT, "keys[%u].time is %g, but must be at least %g",
                           (unsigned)i, (double)clip->keys[i].time, (double)earliest);
        }
    }
    return KW_OK;
}

static kw_status check_whole(const kw_ship_def *def, kw_error *error) {
    if (def->mass != 0.0f) {
        KW_TRY(kw_check_number((double)def->mass, (double)0.001f, 1e9, "mass, unless it is 0,",
                               error));
    }
    if (kw_is_zero(kw_direction(def->planet.ecliptic, KW_ZERO))) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "planet.ecliptic is zero, but must be a direction");
    }
    for (uint32_t i = 0; i < def->part_count; i++) {
        if (def->parts[i].type == KW_SHIP_PART_HULL) {
            return KW_OK;
        }
    }
    return kw_fail(error, KW_ERROR_ARGUMENT, "parts has no hull, but a ship needs one");
}

kw_status kw_ship_check(const void *record, kw_error *error) {
    const kw_ship_def *def = record;
    KW_TRY(check_list(def, "tweaks", def->tweak_count, check_tweak, error));
    KW_TRY(check_list(def, "behaviors", def->behavior_count, check_behavior, error));
    KW_TRY(check_list(def, "parts", def->part_count, check_part, error));
    KW_TRY(check_list(def, "clips", def->clip_count, check_clip, error));
    return check_whole(def, error);
}
