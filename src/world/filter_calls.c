// Changing a filter. It lives in a def, so that the def reads back and is saved as it now is.
#include "world/world.h"

#include <string.h>

static kw_status set_vehicle_filter(kw_world *world, kw_vehicle vehicle, kw_filter filter,
                                    kw_error *error) {
    const kw_model *model = kw_world_vehicle(world, vehicle.index)->tuning->model;
    const kw_field_table *table = model->def_fields();
    const kw_field *first = kw_field_find(table, "filter.category", error);
    if (first == NULL) {
        return KW_ERROR_ARGUMENT;
    }
    char *def = kw_allocate(&world->memory, 1, table->def_size, error);
    if (def == NULL) {
        return KW_ERROR_MEMORY;
    }
    kw_status status = kw_world_get_vehicle_def(world, vehicle, model, def, error);
    if (status == KW_OK) {
        memcpy(def + first->offset, &filter, sizeof filter);
        status = kw_world_set_vehicle_def(world, vehicle, model, def, error);
    }
    kw_release(&world->memory, def, 1, table->def_size);
    return status;
}

kw_status kw_body_set_filter(kw_world *world, kw_body body, kw_filter filter, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    kw_vehicle vehicle = kw_party_of(world, body.index).vehicle;
    if (vehicle.generation != 0) {
        return set_vehicle_filter(world, vehicle, filter, error);
    }
    kw_body_def def = kw_world_rigid(world, body.index)->def;
    def.filter = filter;
    return kw_body_set_def(world, body, &def, error);
}
