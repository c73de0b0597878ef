#include "data/json/model.h"

#include "kartwheel/rally.h"

static const char *preset_name(int32_t preset) {
    return preset == 0 ? "rally" : NULL;
}

static void fill_preset(int32_t preset, void *def) {
    (void)preset;
    *(kw_rally_def *)def = kw_rally_defaults();
}

static kw_vehicle create(kw_world *world, const void *def, const kw_pose *pose, kw_error *error) {
    return kw_rally_create(world, def, pose, error);
}

static kw_status get_def(const kw_world *world, kw_vehicle vehicle, void *def, kw_error *error) {
    return kw_rally_get_def(world, vehicle, def, error);
}

static kw_status set_def(kw_world *world, kw_vehicle vehicle, const void *def, kw_error *error) {
    return kw_rally_set_def(world, vehicle, def, error);
}

const kw_file_model kw_rally_file_model = {
    .form = {.name = "rally_tuning",
             .help = "The `tuning` of a rally car. It mirrors `kw_rally_def`.",
             .fields = kw_rally_fields},
    .preset_name = preset_name,
    .preset = fill_preset,
    .create = create,
    .get_def = get_def,
    .set_def = set_def,
};
