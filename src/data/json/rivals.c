#include "data/json/rivals.h"

kw_status kw_read_rivals(kw_scene *scene, kw_rivals *rivals, kw_error *error) {
    KW_TRY(KW_RESERVE(&scene->memory, *rivals, scene->actors.count, error));
    rivals->count = 0;
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        kw_vehicle vehicle = scene->actors.items[i].vehicle;
        rivals->count +=
            vehicle.generation != 0 &&
            kw_vehicle_read(scene->world, vehicle, &rivals->items[rivals->count], NULL) == KW_OK;
    }
    return KW_OK;
}

uint32_t kw_find_rival(const kw_rivals *rivals, const kw_scene_entry *actor) {
    for (uint32_t i = 0; i < rivals->count; i++) {
        if (rivals->items[i].body.index == actor->body.index) {
            return i;
        }
    }
    return KW_NONE;
}
