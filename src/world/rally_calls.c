// The public calls that are for rally cars alone.
#include "world/world.h"

#include "base/float_mode.h"
#include "rally/model.h"

kw_vehicle kw_rally_create(kw_world *world, const kw_rally_def *def, const kw_pose *pose,
                           kw_error *error) {
    return kw_world_add_vehicle(world, &kw_rally_model, def, pose, error);
}

kw_status kw_rally_get_def(const kw_world *world, kw_vehicle vehicle, kw_rally_def *def,
                           kw_error *error) {
    return kw_world_get_vehicle_def(world, vehicle, &kw_rally_model, def, error);
}

kw_status kw_rally_set_def(kw_world *world, kw_vehicle vehicle, const kw_rally_def *def,
                           kw_error *error) {
    return kw_world_set_vehicle_def(world, vehicle, &kw_rally_model, def, error);
}

kw_status kw_rally_enable(kw_world *world, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    (void)kw_garage_admit(&world->garage, &kw_rally_model);
    return KW_OK;
}

kw_status kw_rally_read(const kw_world *world, kw_vehicle vehicle, kw_rally_state *state,
                        kw_error *error) {
    KW_TRY(kw_check_model(world, vehicle, &kw_rally_model, error));
    KW_TRY(kw_require(state, "state", error));
    const kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    kw_view view = kw_view_of(world, slot);
    kw_float_mode mode = kw_float_mode_enter();
    *state = kw_rally_report(&view, kw_vehicle_model_state(&world->stage.vehicles, slot));
    kw_float_mode_leave(mode);
    return KW_OK;
}
