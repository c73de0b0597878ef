#include "data/json/scene.h"

extern const kw_section kw_world_section;
extern const kw_section kw_water_section;
extern const kw_section kw_buoyancy_section;
extern const kw_section kw_rule_sets_section;
extern const kw_section kw_mode_section;
extern const kw_section kw_identity_section;
extern const kw_section kw_rules_section;
extern const kw_section kw_bodies_section;
extern const kw_section kw_track_section;
extern const kw_section kw_route_section;
extern const kw_section kw_pilot_section;
extern const kw_section kw_vehicles_section;
extern const kw_section kw_inputs_section;
extern const kw_section kw_grid_section;
extern const kw_section kw_driver_section;
extern const kw_section kw_camera_section;
extern const kw_section kw_race_section;
extern const kw_section kw_surfaces_section;
extern const kw_section kw_item_section;
extern const kw_section kw_effects_section;
extern const kw_section kw_blasts_section;
extern const kw_section kw_jelly_section;

const kw_section *const kw_sections[] = {
    &kw_world_section,     //
    &kw_water_section,     //
    &kw_buoyancy_section,  //
    &kw_rule_sets_section, //
    &kw_mode_section,      //
    &kw_identity_section,  //
    &kw_rules_section,     //
    &kw_surfaces_section,  //
    &kw_item_section,      //
    &kw_bodies_section,    //
    &kw_route_section,     //
    &kw_pilot_section,     //
    &kw_track_section,     //
    &kw_vehicles_section,  //
    &kw_inputs_section,    //
    &kw_effects_section,   //
    &kw_blasts_section,    //
    &kw_grid_section,      //
    &kw_driver_section,    //
    &kw_camera_section,    //
    &kw_race_section,      //
    &kw_jelly_section,     //
    NULL,
};

static const kw_key *key_in(uint32_t place, uint32_t index) {
    for (const kw_section *const *section = kw_sections; *section != NULL; section++) {
        if (((*section)->places & place) != 0 && index-- == 0) {
            return &(*section)->key;
        }
    }
    return NULL;
}

const kw_key *kw_scene_section_key(uint32_t index) {
    return key_in(KW_IN_SCENE, index);
}

const kw_key *kw_body_section_key(uint32_t index) {
    return key_in(KW_IN_BODY, index);
}

const kw_key *kw_vehicle_section_key(uint32_t index) {
    return key_in(KW_IN_VEHICLE, index);
}

kw_status kw_load_sections(kw_scene *scene, const kw_node *object, uint32_t place, uint32_t actor,
                           kw_error *error) {
    for (const kw_section *const *section = kw_sections; *section != NULL; section++) {
        kw_node node = kw_member(object, (*section)->key.name);
        if (((*section)->places & place) != 0 && (node.value != NULL || (*section)->always)) {
            KW_TRY((*section)->load(scene, &node, actor, error));
        }
    }
    return KW_OK;
}

kw_status kw_save_sections(const kw_scene *scene, json_t *object, uint32_t place, uint32_t actor,
                           int32_t style, kw_error *error) {
    for (const kw_section *const *section = kw_sections; *section != NULL; section++) {
        if (((*section)->places & place) != 0 && (*section)->save != NULL) {
            KW_TRY((*section)->save(scene, object, actor, style, error));
        }
    }
    return KW_OK;
}

void *kw_section_state(const kw_scene *scene, const kw_section *section) {
    uint32_t index = 0;
    while (kw_sections[index] != section) {
        index++;
    }
    return scene->states.items[index];
}
