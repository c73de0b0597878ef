#include "data/json/model.h"

#include "kartwheel/arcade.h"

static void fill_preset(int32_t preset, void *def) {
    *(kw_vehicle_def *)def = kw_vehicle_preset(preset);
}

static kw_vehicle create(kw_world *world, const void *def, const kw_pose *pose, kw_error *error) {
    return kw_vehicle_create(world, def, pose, error);
}

static kw_status get_def(const kw_world *world, kw_vehicle vehicle, void *def, kw_error *error) {
    return kw_vehicle_get_def(world, vehicle, def, error);
}

static kw_status set_def(kw_world *world, kw_vehicle vehicle, const void *def, kw_error *error) {
    return kw_vehicle_set_def(world, vehicle, def, error);
}

const kw_file_model kw_arcade_file_model = {
    .form = {.name = "arcade_tuning",
             .help = "The `tuning` of an arcade vehicle. It mirrors `kw_vehicle_def`.",
             .fields = kw_vehicle_fields},
    .preset_name = kw_vehicle_preset_name,
    .preset = fill_preset,
    .create = create,
    .get_def = get_def,
    .set_def = set_def,
};
