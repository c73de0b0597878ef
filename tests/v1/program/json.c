// Defs, vehicles, rules and scenes as JSON.
#include "program.h"

#ifdef KW_HAS_JSON
#include <kartwheel/scene_race.h>

static char text[1 << 20];

static void defs_and_rules(kw_world *world) {
    static const char heavy[] = "{\"mass\": 77}";
    size_t size;
    kw_body_def base = kw_body_defaults(), def = base;
    OK(kw_def_from_json(kw_body_fields(), &def, heavy, strlen(heavy), &error));
    OK(kw_def_to_json(kw_body_fields(), &def, &base, text, sizeof text, &size, &error));
    EXPECT(def.mass == 77 && strstr(text, "77"));

    kw_rule_set set = kw_rule_set_defaults();
    set.scope = KW_SCOPE_MODE;
    OK(kw_rules_to_json(&set, KW_SAVE_WHOLE, text, sizeof text, &size, &error));
    OK(kw_rules_from_json(world, (kw_body){0, 0}, text, strlen(text), &error));
    OK(kw_world_set_mode(world, set.name, &error));

    OK(kw_json_schema(text, sizeof text, &size, &error));
    EXPECT(strstr(text, "top_speed"));
    OK(kw_json_reference(text, sizeof text, &size, &error));
    EXPECT(strstr(text, "top_speed"));
}

static void tunings(kw_world *world) {
    kw_tuning *buggy = kw_tuning_create("buggy", NULL, &error);
    kw_vehicle vehicle = kw_tuning_spawn(buggy, world, NULL, &error);
    kw_tuning *loaded = kw_tuning_load(stored_path("scene.json"), NULL, &error);
    size_t size;
    OK(kw_tuning_save(loaded, KW_SAVE_OVERRIDES, text, sizeof text, &size, &error));
    kw_tuning *parsed = kw_tuning_parse(text, strlen(text), NULL, &error);
    OK(kw_tuning_apply(parsed, world, vehicle, &error));
    kw_vehicle_def def;
    OK(kw_vehicle_get_def(world, vehicle, &def, &error));
    EXPECT(def.drive.top_speed == 21);
    kw_tuning_destroy(buggy);
    kw_tuning_destroy(loaded);
    kw_tuning_destroy(parsed);
}

static kw_scene_actor find_actor(const kw_scene *scene, const char *name) {
    kw_scene_actor actor = {.name = ""};
    for (uint32_t i = 0; strcmp(actor.name, name) != 0; i++) {
        OK(kw_scene_read_actor(scene, i, &actor, &error));
    }
    return actor;
}

// Runs and destroys any form of the stored scene.
static void play(kw_scene *scene) {
    EXPECT(scene != NULL);
    kw_scene_info info;
    OK(kw_scene_read(scene, &info, &error));
    EXPECT(info.ticks == 180 && info.jelly != NULL);
    run(info.world, (int)info.ticks);
    OK(kw_scene_read(scene, &info, &error));

    const char *const driven[] = {"kart", "boat", "plane", "ship", "rally", "wobbler", NULL};
    for (const char *const *name = driven; *name != NULL; name++) {
        kw_vec3 velocity = find_actor(scene, *name).velocity;
        EXPECT(fabsf(velocity.x) + fabsf(velocity.z) > 1);
    }
    kw_scene_actor kart = find_actor(scene, "kart");
    SAME_TEXT(kw_scene_name(scene, kart.body), "kart");
    SAME_TEXT(kw_scene_jelly_name(scene, find_actor(scene, "wobbler").jelly_body), "wobbler");
    EXPECT(kw_scene_camera(scene, kart.vehicle) != NULL);
    kw_scene_racer leader;
    OK(kw_scene_read_racer(scene, 0, &leader, &error));
    EXPECT(leader.progress.def.laps == 2);
    kw_scene_destroy(scene);
}

void use_json(void) {
    kw_world *world = flat_world();
    defs_and_rules(world);
    tunings(world);
    kw_world_destroy(world);

    kw_scene_def def = kw_scene_defaults();
    kw_scene *scene = kw_scene_load(stored_path("scene.json"), &def, &error);
    size_t size;
    OK(kw_scene_save(scene, KW_SAVE_PACKED, NULL, text, sizeof text, &size, &error));
    EXPECT(kw_scene_file(scene, 2) != NULL && kw_scene_file(scene, 3) == NULL);
    play(scene);
    play(kw_scene_parse(text, strlen(text), NULL, NULL, &error));
    play(kw_scene_load(stored_path("whole.json"), NULL, &error));
}
#endif
