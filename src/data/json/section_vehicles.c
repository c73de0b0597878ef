// "vehicles", of any model.
#include "data/json/scene.h"

#include "kartwheel/vehicle.h"

extern const kw_section kw_vehicles_section;

static const kw_form form = {
    .name = "vehicle",
    .help = "An item of `vehicles`.",
    .shares = {&kw_placement_form, &kw_tuned_form},
    .section_key = kw_vehicle_section_key,
};

static kw_status load_vehicle(kw_scene *scene, const kw_node *node, kw_error *error) {
    kw_placement placement;
    kw_scene_entry actor = {.section = &kw_vehicles_section, .moves = true};
    KW_TRY(kw_read_form(node, &form, NULL, error));
    KW_TRY(kw_read_placement(node, &placement, error));
    KW_TRY(kw_read_tuning(node, &scene->def.allocator, &actor.tuning, error));
    kw_error fault;
    actor.vehicle = kw_tuning_spawn(actor.tuning, scene->world, &placement.pose, &fault);
    if (actor.vehicle.generation == 0) {
        kw_tuning_destroy(actor.tuning);
        return kw_node_pass_on(node, &fault, error);
    }
    actor.body = kw_vehicle_body(scene->world, actor.vehicle, NULL);
    KW_TRY(kw_scene_add_actor(scene, node, actor, &placement, error));
    return kw_load_sections(scene, node, KW_IN_VEHICLE, scene->actors.count - 1, error);
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, KW_MAX_SCENE_VEHICLES, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(load_vehicle(scene, &item, error));
    }
    return KW_OK;
}

// A vehicle that has been destroyed keeps the last tuning that the scene saw.
static kw_status save(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                      kw_error *error) {
    (void)actor;
    for (uint32_t i = 0; i < scene->actors.count; i++) {
        const kw_scene_entry *kept = &scene->actors.items[i];
        if (kept->section == &kw_vehicles_section) {
            json_t *vehicle = json_array_get(json_object_get(object, "vehicles"), kept->item);
            (void)kw_tuning_capture(kept->tuning, scene->world, kept->vehicle, NULL);
            KW_TRY(kw_write_tuning(vehicle, kept->tuning, style, error));
            KW_TRY(kw_save_sections(scene, vehicle, KW_IN_VEHICLE, i, style, error));
        }
    }
    return KW_OK;
}

const kw_section kw_vehicles_section = {
    .key = {"vehicles", KW_LIST_OF(KW_FORM("vehicle")), "Vehicles of any model."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&form, NULL},
    .load = load,
    .save = save,
};
