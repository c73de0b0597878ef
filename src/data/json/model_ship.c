#include "data/json/model.h"

#include "kartwheel/ship.h"

static void fill_preset(int32_t preset, void *def) {
    *(kw_ship_def *)def = kw_ship_preset(preset);
}

static kw_vehicle create(kw_world *world, const void *def, const kw_pose *pose, kw_error *error) {
    return kw_ship_create(world, def, pose, error);
}

static kw_status get_def(const kw_world *world, kw_vehicle vehicle, void *def, kw_error *error) {
    return kw_ship_get_def(world, vehicle, def, error);
}

static kw_status set_def(kw_world *world, kw_vehicle vehicle, const void *def, kw_error *error) {
    return kw_ship_set_def(world, vehicle, def, error);
}

const kw_file_model kw_ship_file_model = {
    .form = {.name = "ship_tuning",
             .help = "The `tuning` of a ship. It mirrors `kw_ship_def`. A list that is given "
                     "replaces the preset's, and its items start from zero.",
             .fields = kw_ship_fields},
    .whole_lists = (const char *const[]){"behaviors", "tweaks", "parts", "clips", NULL},
    .preset_name = kw_ship_preset_name,
    .preset = fill_preset,
    .create = create,
    .get_def = get_def,
    .set_def = set_def,
};
