// Scripts: lists of rows that each apply at a time.
#ifndef KW_DATA_JSON_TIMELINE_H
#define KW_DATA_JSON_TIMELINE_H

#include "data/json/scene.h"

#define KW_TIME_KEY                                                                         \
    {                                                                                       \
        "time", "{'type': 'number', 'minimum': 0}",                                         \
            "In seconds. The row applies from the first tick that starts at or after this." \
    }

typedef struct kw_row_type {
    size_t size;
    // Reads all but the "time" into a row of zeros.
    kw_status (*read)(const kw_scene *scene, const kw_node *item, void *row, kw_error *error);
    kw_status (*apply)(kw_scene *scene, uint32_t actor, const void *row, kw_error *error);
} kw_row_type;

// One actor's rows, or the scene's if that is KW_NONE, with the tick of each.
typedef struct kw_script {
    const kw_row_type *type;
    uint32_t actor, count;
    uint64_t *ticks;
    char *rows;
} kw_script;

typedef KW_ARRAY(kw_script) kw_timeline;

// Adds the script in `list`, whose rows must be in order of time.
kw_status kw_timeline_read(kw_scene *scene, kw_timeline *timeline, const kw_row_type *type,
                           const kw_node *list, uint32_t actor, kw_error *error);
// Applies the rows of this tick, script by script.
kw_status kw_timeline_play(kw_scene *scene, const kw_timeline *timeline, uint64_t tick,
                           kw_error *error);
void kw_timeline_release(kw_scene *scene, kw_timeline *timeline);

#endif
