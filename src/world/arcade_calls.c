// The public calls that take an arcade def.
#include "world/world.h"

#include "arcade/arcade.h"

kw_vehicle kw_vehicle_create(kw_world *world, const kw_vehicle_def *def, const kw_pose *pose,
                             kw_error *error) {
    return kw_world_add_vehicle(world, &kw_arcade_model, def, pose, error);
}

kw_status kw_vehicle_get_def(const kw_world *world, kw_vehicle vehicle, kw_vehicle_def *def,
                             kw_error *error) {
    return kw_world_get_vehicle_def(world, vehicle, &kw_arcade_model, def, error);
}

kw_status kw_vehicle_set_def(kw_world *world, kw_vehicle vehicle, const kw_vehicle_def *def,
                             kw_error *error) {
    return kw_world_set_vehicle_def(world, vehicle, &kw_arcade_model, def, error);
}
