// The public calls that take an arcade def.
#include "base/float_mode.h"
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

static void scale_def(kw_vehicle_def *def, float factor) {
    kw_suspension_def *suspension = &def->suspension;
    def->mass *= factor * factor * factor;
    def->chassis.size = kw_scale(def->chassis.size, factor);
    def->chassis.center_of_mass = kw_scale(def->chassis.center_of_mass, factor);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        suspension->mounts[i].x *= factor;
        suspension->mounts[i].y *= factor;
    }
    suspension->wheel_radius *= factor;
    suspension->wheel_width *= factor;
    suspension->ride_height *= factor;
    suspension->travel *= factor;
}

kw_status kw_vehicle_resize(kw_world *world, kw_vehicle vehicle, float factor, kw_error *error) {
    kw_vehicle_def def;
    KW_TRY(kw_vehicle_get_def(world, vehicle, &def, error));
    KW_TRY(kw_check_number((double)factor, (double)0.01f, 100.0, "factor", error));
    uint32_t index = kw_world_vehicle(world, vehicle.index)->body;
    kw_float_mode mode = kw_float_mode_enter();
    float clearance = def.suspension.retracted ? 0.0f : def.suspension.ride_height;
    float rise = (factor - 1.0f) * (clearance + 0.5f * def.chassis.size.y);
    scale_def(&def, factor);
    kw_status status = kw_vehicle_set_def(world, vehicle, &def, error);
    if (status == KW_OK) {
        kw_rigid *body = kw_world_rigid(world, index);
        body->state.center = kw_move(body->state.center, kw_scale(body->axes.y, rise));
        kw_bodies_refresh(&world->stage.bodies, index, &world->tick);
    }
    kw_float_mode_leave(mode);
    return status;
}
