#include "data/json/timeline.h"

// Reads a row's "time" over that of the row before, which it may not precede.
static kw_status read_time(const kw_node *row, double *time, kw_error *error) {
    kw_node node = kw_member(row, "time");
    double earlier = *time;
    *time = 0.0;
    KW_TRY(node.value != NULL ? kw_read_number(&node, 0.0, KW_MAX_SECONDS, time, error) : KW_OK);
    return *time >= earlier ? KW_OK : kw_expected(&node, "no earlier than the row before", error);
}

kw_status kw_timeline_read(kw_scene *scene, kw_timeline *timeline, const kw_row_type *type,
                           const kw_node *list, uint32_t actor, kw_error *error) {
    uint32_t count = 0;
    KW_TRY(list->value != NULL ? kw_read_list(list, 0, KW_MAX_JSON_VALUES, &count, error) : KW_OK);
    if (count == 0) {
        return KW_OK;
    }
    KW_TRY(KW_RESERVE(&scene->memory, *timeline, timeline->count + 1, error));
    kw_script *script = KW_PUSH(*timeline);
    *script =
        (kw_script){type, actor, count, kw_allocate(&scene->memory, count, sizeof(uint64_t), error),
                    kw_allocate(&scene->memory, count, type->size, error)};
    if (script->ticks == NULL || script->rows == NULL) {
        return KW_ERROR_MEMORY;
    }
    double time = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(list, i);
        KW_TRY(type->read(scene, &item, script->rows + i * type->size, error));
        KW_TRY(read_time(&item, &time, error));
        script->ticks[i] = kw_scene_tick_at(scene, time);
    }
    return KW_OK;
}

// A search and not a cursor, so that a script follows a world that is rolled back.
static uint32_t first_row_from(const kw_script *script, uint64_t tick) {
    uint32_t begin = 0, end = script->count;
    while (begin < end) {
        uint32_t middle = begin + (end - begin) / 2;
        if (script->ticks[middle] < tick) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return begin;
}

kw_status kw_timeline_play(kw_scene *scene, const kw_timeline *timeline, uint64_t tick,
                           kw_error *error) {
    for (uint32_t i = 0; i < timeline->count; i++) {
        const kw_script *script = &timeline->items[i];
        for (uint32_t row = first_row_from(script, tick);
             row < script->count && script->ticks[row] == tick; row++) {
            KW_TRY(script->type->apply(scene, script->actor,
                                       script->rows + row * script->type->size, error));
        }
    }
    return KW_OK;
}

void kw_timeline_release(kw_scene *scene, kw_timeline *timeline) {
    for (uint32_t i = 0; i < timeline->count; i++) {
        kw_script *script = &timeline->items[i];
        kw_release(&scene->memory, script->ticks, script->count, sizeof(uint64_t));
        kw_release(&scene->memory, script->rows, script->count, script->type->size);
    }
    KW_FREE(&scene->memory, *timeline);
}
