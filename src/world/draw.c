// Debug drawing.
#include "world/tick.h"

#include "kartwheel/pose.h"

enum {
    STATIC_COLOR = 0x808080,
    KINEMATIC_COLOR = 0x4080ff,
    AWAKE_COLOR = 0xffffff,
    ASLEEP_COLOR = 0x607060,
    TRIGGER_COLOR = 0xff40ff,
    BOUNDS_COLOR = 0x406080,
    CONTACT_COLOR = 0xff4040,
    CAST_COLOR = 0xffc020,
    WHEEL_COLOR = 0x40e0e0,
    LOAD_COLOR = 0x40ff40
};

static void draw_arrow(const kw_drawer *drawer, kw_point from, kw_vec3 way, uint32_t color) {
    drawer->line(drawer->context, from, kw_move(from, way), color);
}

static uint32_t color_of(const kw_rigid *body) {
    if (body->def.trigger) {
        return TRIGGER_COLOR;
    }
    if (!kw_rigid_is_dynamic(body)) {
        return body->def.motion == KW_MOTION_STATIC ? STATIC_COLOR : KINEMATIC_COLOR;
    }
    return body->state.asleep ? ASLEEP_COLOR : AWAKE_COLOR;
}

static void draw_bounds(const kw_drawer *drawer, kw_bounds box) {
    kw_shape shape = kw_shape_box(kw_sub(box.upper, box.lower));
    kw_placed placed = {&shape, kw_move((kw_point){0.0, 0.0, 0.0}, kw_bounds_center(box)),
                        kw_mat3_diagonal(kw_splat(1.0f)), NULL};
    kw_shape_draw(&placed, drawer, BOUNDS_COLOR);
}

static void draw_contacts(const kw_world *world, const kw_drawer *drawer) {
    static const float normal_length = 0.3f;
    const kw_pair_list *list = &world->stage.pairs;
    for (uint32_t k = 0; k < list->pairs.count; k++) {
        const kw_pair *pair = &list->pairs.items[k];
        if (!kw_pool_is_live(&world->stage.bodies.pool, pair->a) ||
            kw_world_rigid(world, pair->a)->state.fresh) {
            continue;
        }
        kw_point origin = kw_rigid_origin(kw_world_rigid(world, pair->a));
        for (uint32_t c = 0; c < pair->contact_count; c++) {
            const kw_contact *contact = &list->contacts.items[pair->first_contact + c];
            for (uint32_t i = 0; i < contact->manifold.point_count; i++) {
                if (contact->total_impulses[i] > 0.0f) {
                    draw_arrow(drawer, kw_move(origin, contact->manifold.points[i].on_a),
                               kw_scale(contact->manifold.normal, normal_length), CONTACT_COLOR);
                }
            }
        }
    }
}

// Probing changes nothing, so the casts can be asked for again instead of being kept.
static void draw_casts(const kw_world *world, const kw_vehicle_slot *vehicle,
                       const kw_drawer *drawer) {
    kw_probes probes;
    kw_probe_vehicle(world, vehicle, &probes);
    kw_point center = kw_world_rigid(world, vehicle->body)->state.center;
    for (uint32_t i = 0; i < probes.count; i++) {
        const kw_cast *cast = &probes.casts[i];
        kw_point start = kw_move(center, cast->start);
        draw_arrow(drawer, start, cast->travel, CAST_COLOR);
        if (cast->shape != NULL) {
            kw_placed placed = {cast->shape, start, kw_mat3_from_quat(cast->rotation), NULL};
            kw_shape_draw(&placed, drawer, CAST_COLOR);
        }
    }
}

static void draw_wheels(const kw_view *view, const kw_footing *footing, const kw_drawer *drawer) {
    static const float width_for_radius = 0.6f;

    const kw_visual_wheel *own = view->chassis->wheels;
    kw_pose chassis = kw_rigid_pose(view->body);
    for (int i = 0; i < KW_WHEEL_COUNT && own[i].radius > 0.0f; i++) {
        kw_wheel_pose wheel = kw_footing_wheel_pose(footing, own, &own[i], 0.0f, 0.0f);
        kw_pose hub = kw_pose_compose(&chassis, &wheel.pose);
        kw_mat3 axes = kw_mat3_from_quat(hub.rotation);
        kw_shape tire = kw_shape_cylinder(own[i].radius, width_for_radius * own[i].radius);
        kw_placed placed = {&tire, hub.position, {axes.z, axes.x, axes.y}, NULL};
        kw_shape_draw(&placed, drawer, WHEEL_COLOR);
        drawer->line(drawer->context, kw_pose_compose(&chassis, &own[i].top).position,
                     kw_pose_compose(&chassis, &own[i].bottom).position, WHEEL_COLOR);
    }
}

static void draw_forces(const kw_view *view, const kw_footing *footing, const kw_drawer *drawer) {
    // A force is drawn this long, in metres, for each m/s^2.
    static const float load_scale = 0.2f;

    const kw_visual_wheel *own = view->chassis->wheels;
    for (int i = 0; i < KW_WHEEL_COUNT && own[i].radius > 0.0f; i++) {
        if (kw_footing_touches(footing, i)) {
            kw_vec3 foot = kw_rigid_arm(view->body, kw_footing_contact(footing, own, i));
            draw_arrow(drawer, kw_move(view->body->state.center, foot),
                       kw_scale(footing->normals[i], load_scale * footing->loads[i]), LOAD_COLOR);
        }
    }
    draw_arrow(drawer, view->body->state.center, kw_scale(footing->traction, load_scale),
               LOAD_COLOR);
}

static void draw_vehicle(const kw_world *world, const kw_vehicle_slot *vehicle,
                         const kw_drawer *drawer) {
    kw_view view = kw_view_of(world, vehicle);
    if ((drawer->layers & KW_DRAW_WHEELS) != 0) {
        draw_wheels(&view, &vehicle->footing, drawer);
    }
    if ((drawer->layers & KW_DRAW_FORCES) != 0) {
        draw_forces(&view, &vehicle->footing, drawer);
    }
    const kw_model *model = vehicle->tuning->model;
    if ((drawer->layers & KW_DRAW_MODELS) != 0 && model->draw != NULL) {
        model->draw(&view, kw_vehicle_model_state(&world->stage.vehicles, vehicle), drawer);
    }
}

static void draw_body(const kw_world *world, uint32_t index, const kw_drawer *drawer) {
    const kw_rigid *body = kw_world_rigid(world, index);
    uint32_t layer = body->def.motion == KW_MOTION_STATIC ? KW_DRAW_STATIC : KW_DRAW_MOVING;
    if ((drawer->layers & layer) != 0) {
        kw_placed placed = kw_rigid_placed(body);
        kw_shape_draw(&placed, drawer, color_of(body));
    }
    if ((drawer->layers & KW_DRAW_BOUNDS) != 0) {
        draw_bounds(drawer, world->stage.bodies.broad.proxies.items[index].tight);
    }
    if (body->vehicle != KW_NONE && (drawer->layers & KW_DRAW_CASTS) != 0) {
        draw_casts(world, kw_world_vehicle(world, body->vehicle), drawer);
    }
    if (body->vehicle != KW_NONE && (drawer->layers & KW_DRAW_VEHICLES) != 0) {
        draw_vehicle(world, kw_world_vehicle(world, body->vehicle), drawer);
    }
}

kw_status kw_world_draw(const kw_world *world, const kw_drawer *drawer, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(drawer, "drawer", error));
    if (drawer->line == NULL) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "drawer.line is NULL");
    }
    for (uint32_t i = 0; i < kw_bodies_slots(&world->stage.bodies); i++) {
        if (kw_pool_is_live(&world->stage.bodies.pool, i)) {
            draw_body(world, i, drawer);
        }
    }
    if ((drawer->layers & KW_DRAW_ITEMS) != 0) {
        kw_draw_items(world, drawer);
    }
    if ((drawer->layers & KW_DRAW_WATER) != 0) {
        kw_draw_waters(world, drawer);
    }
    if ((drawer->layers & KW_DRAW_CONTACTS) != 0) {
        draw_contacts(world, drawer);
        kw_draw_rules(world, drawer);
    }
    return KW_OK;
}
