// The public calls on vehicles of any model.
#include "world/world.h"

#include "base/fields.h"
#include "base/float_mode.h"

#include <string.h>

static kw_body_def body_def_for(const kw_tuning *tuning, const void *def) {
    kw_body_def body = tuning->chassis.body;
    memcpy(&body.user_data, (const char *)def + tuning->model->user_data_offset,
           sizeof body.user_data);
    return body;
}

static kw_status make_room(kw_world *world, const kw_tuning *tuning, kw_error *error) {
    kw_stage *stage = &world->stage;
    KW_TRY(kw_bodies_reserve(&stage->bodies, &world->memory, kw_pool_next(&stage->bodies.pool) + 1,
                             KW_MOTION_DYNAMIC, 1, error));
    KW_TRY(kw_vehicles_reserve(&stage->vehicles, &world->memory,
                               kw_pool_next(&stage->vehicles.pool) + 1, error));
    return kw_fleet_reserve(&stage->vehicles, &world->memory, tuning, error);
}

static kw_vehicle add_vehicle(kw_world *world, const kw_model *model, const void *def,
                              const kw_pose *pose, kw_error *error) {
    kw_pose start;
    if (kw_require(world, "world", error) != KW_OK ||
        kw_def_validate(model->def_fields(), def, error) != KW_OK ||
        kw_accept_pose(pose, &start, error) != KW_OK) {
        return (kw_vehicle){0};
    }
    kw_tuning *tuning = kw_garage_acquire(&world->garage, &world->memory, model, def, error);
    if (tuning == NULL || make_room(world, tuning, error) != KW_OK) {
        kw_garage_release(&world->garage, &world->memory, tuning);
        return (kw_vehicle){0};
    }
    kw_stage *stage = &world->stage;
    kw_body_def body_def = body_def_for(tuning, def);
    uint32_t body =
        kw_bodies_add(&stage->bodies, &body_def, &tuning->chassis.build, &start, &world->tick);
    uint32_t index = kw_pool_take(&stage->vehicles.pool);
    kw_vehicles_fill(&stage->vehicles, index, tuning, body);
    kw_world_rigid(world, body)->vehicle = index;
    return kw_party_of(world, body).vehicle;
}

kw_vehicle kw_world_add_vehicle(kw_world *world, const kw_model *model, const void *def,
                                const kw_pose *pose, kw_error *error) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_vehicle vehicle = add_vehicle(world, model, def, pose, error);
    kw_float_mode_leave(mode);
    return vehicle;
}

kw_status kw_check_model(const kw_world *world, kw_vehicle vehicle, const kw_model *model,
                         kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    const kw_model *own = kw_world_vehicle(world, vehicle.index)->tuning->model;
    return own == model ? KW_OK
                        : kw_fail(error, KW_ERROR_HANDLE,
                                  "the vehicle is of the %s model, but this call is for the %s one",
                                  own->name, model->name);
}

kw_status kw_world_get_vehicle_def(const kw_world *world, kw_vehicle vehicle, const kw_model *model,
                                   void *def, kw_error *error) {
    KW_TRY(kw_check_model(world, vehicle, model, error));
    KW_TRY(kw_require(def, "def", error));
    const kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    memcpy(def, slot->tuning->def, model->def_fields()->def_size);
    memcpy((char *)def + model->user_data_offset, &kw_world_rigid(world, slot->body)->def.user_data,
           sizeof(uint64_t));
    return KW_OK;
}

static double stop_height(const kw_tuning *tuning) {
    const kw_visual_wheel *wheel = &tuning->chassis.wheels[0];
    return wheel->top.position.y - (double)wheel->radius;
}

kw_status kw_world_set_vehicle_def(kw_world *world, kw_vehicle vehicle, const kw_model *model,
                                   const void *def, kw_error *error) {
    KW_TRY(kw_check_model(world, vehicle, model, error));
    KW_TRY(kw_def_validate(model->def_fields(), def, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_error cause;
    kw_tuning *tuning = kw_garage_acquire(&world->garage, &world->memory, model, def, &cause);
    if (tuning != NULL) {
        kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
        kw_body_def body_def = body_def_for(tuning, def);
        kw_bodies_rebuild(&world->stage.bodies, slot->body, &body_def, &tuning->chassis.build,
                          &world->tick);
        // Springs of another length start from the ground as it is, not from their old gaps.
        if (stop_height(tuning) != stop_height(slot->tuning)) {
            kw_footing_lift(&slot->footing);
        }
        kw_garage_release(&world->garage, &world->memory, slot->tuning);
        slot->tuning = tuning;
    }
    kw_float_mode_leave(mode);
    return tuning != NULL ? KW_OK : kw_fail(error, cause.status, "%s", cause.message);
}

kw_status kw_vehicle_destroy(kw_world *world, kw_vehicle vehicle, kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    kw_world_remove_body(world, kw_world_vehicle(world, vehicle.index)->body);
    return KW_OK;
}

kw_body kw_vehicle_body(const kw_world *world, kw_vehicle vehicle, kw_error *error) {
    if (kw_check_vehicle(world, vehicle, error) != KW_OK) {
        return (kw_body){0};
    }
    return kw_bodies_handle(&world->stage.bodies, kw_world_vehicle(world, vehicle.index)->body);
}

kw_status kw_vehicle_reset(kw_world *world, kw_vehicle vehicle, const kw_pose *pose,
                           kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_body_teleport(world, kw_vehicle_body(world, vehicle, NULL), pose, error));
    uint32_t index = kw_world_vehicle(world, vehicle.index)->body;
    kw_rigid_state *state = &kw_world_rigid(world, index)->state;
    *state = (kw_rigid_state){.center = state->center, .rotation = state->rotation, .fresh = 1};
    kw_end_modifiers(world, vehicle.index, 0);
    kw_vehicles_forget(&world->stage.vehicles, vehicle.index);
    return kw_body_set_velocity(world, kw_vehicle_body(world, vehicle, NULL), KW_ZERO, KW_ZERO,
                                error);
}

kw_status kw_vehicle_set_detail(kw_world *world, kw_vehicle vehicle, int32_t detail,
                                kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_check_number(detail, KW_DETAIL_FULL, KW_DETAIL_UNSEEN, "detail", error));
    kw_world_rigid(world, kw_world_vehicle(world, vehicle.index)->body)->state.detail = detail;
    return KW_OK;
}

kw_status kw_vehicle_read(const kw_world *world, kw_vehicle vehicle, kw_vehicle_state *state,
                          kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_require(state, "state", error));
    const kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    const kw_footing *footing = &slot->footing;
    kw_view view = kw_view_of(world, slot);
    const kw_rigid *body = view.body;
    kw_vec3 slide = kw_sub(body->state.velocity, footing->ground_velocity);
    *state = (kw_vehicle_state){
        .pose = kw_rigid_pose(body),
        .safe_pose = kw_safe_pose(world, slot),
        .user_data = body->def.user_data,
        .body = kw_bodies_handle(&world->stage.bodies, slot->body),
        .input = slot->input,
        .velocity = body->state.velocity,
        .angular_velocity = body->state.spin,
        .speed = kw_dot(slide, body->axes.z),
        .side_speed = kw_dot(slide, body->axes.x),
        .air_time = footing->air_time,
        .detail = body->state.detail,
        .boost_time = slot->conditions.boost_time,
        .spin_out_time = slot->conditions.spin_out.left,
        .slipstream = slot->conditions.draft,
        .stuck_time = slot->conditions.stuck_time,
        .gravity = view.tick->gravity,
        .steer_angle = kw_atan2(footing->steer_slope, 1.0f),
    };
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        bool touches = kw_footing_touches(footing, i);
        kw_vec3 foot = kw_footing_contact(footing, view.chassis->wheels, i);
        state->wheels[i] = (kw_wheel_state){
            .contact = kw_move(body->state.center, kw_rigid_arm(body, foot)),
            .ground = footing->grounds[i],
            .normal = touches ? footing->normals[i] : body->axes.y,
            .compression = footing->compressions[i],
            .steer_angle = view.chassis->wheels[i].steer * state->steer_angle,
            .load = touches ? footing->loads[i] * body->def.mass : 0.0f,
            .surface = touches ? footing->surfaces[i] : 0,
        };
        state->grounded += state->wheels[i].load != 0.0f;
    }
    slot->tuning->model->describe(&view, kw_vehicle_model_state(&world->stage.vehicles, slot),
                                  footing, state);
    return KW_OK;
}

static kw_status check_visual_wheel(const kw_visual_wheel *wheel, kw_error *error) {
    KW_TRY(kw_check_point(wheel->top.position, "top.position", error));
    KW_TRY(kw_check_rotation(wheel->top.rotation, "top.rotation", error));
    KW_TRY(kw_check_point(wheel->bottom.position, "bottom.position", error));
    KW_TRY(kw_check_rotation(wheel->bottom.rotation, "bottom.rotation", error));
    KW_TRY(kw_check_number((double)wheel->radius, 0.001, 1000.0, "radius", error));
    return kw_check_number((double)wheel->steer, -10.0, 10.0, "steer", error);
}

kw_status kw_vehicle_wheel_poses(const kw_world *world, kw_vehicle vehicle,
                                 const kw_visual_wheel *wheels, uint32_t count,
                                 kw_wheel_pose *poses, kw_error *error) {
    KW_TRY(kw_check_vehicle(world, vehicle, error));
    KW_TRY(kw_require(poses, "poses", error));
    const kw_vehicle_slot *slot = kw_world_vehicle(world, vehicle.index);
    const kw_visual_wheel *own = slot->tuning->chassis.wheels;
    if (wheels == NULL) {
        KW_TRY(kw_check_number(count, 0, KW_WHEEL_COUNT, "count, with no wheels given,", error));
    }
    for (uint32_t i = 0; wheels != NULL && i < count; i++) {
        if (check_visual_wheel(&wheels[i], error) != KW_OK) {
            kw_error_prefix(error, "wheels[%u].", (unsigned)i);
            return KW_ERROR_ARGUMENT;
        }
    }
    // A vehicle that is new or asleep has no last tick to be drawn back into.
    const kw_rigid_state *state = &kw_world_rigid(world, slot->body)->state;
    float lag = state->fresh || state->asleep ? 0.0f : world->display_lag;
    for (uint32_t i = 0; i < count; i++) {
        poses[i] = kw_footing_wheel_pose(&slot->footing, own, wheels != NULL ? &wheels[i] : &own[i],
                                         lag, world->tick.seconds);
    }
    return KW_OK;
}
