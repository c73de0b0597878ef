// "world": its def, and the callback that runs the scene's script.
#include "data/json/scene.h"

static void fill_defaults(void *def) {
    *(kw_world_def *)def = kw_world_defaults();
}

static const kw_form form = {
    .name = "world",
    .help = "It mirrors `kw_world_def`.",
    .fields = kw_world_fields,
    .defaults = fill_defaults,
};

static void run_script(void *context, kw_world *world, uint64_t tick) {
    kw_scene *scene = context;
    if (scene->def.on_tick != NULL) {
        scene->def.on_tick(scene->def.tick_context, world, tick);
    }
    for (const kw_section *const *section = kw_sections; *section != NULL; section++) {
        if ((*section)->tick != NULL) {
            (void)(*section)->tick(scene, tick,
                                   scene->failure.status == KW_OK ? &scene->failure : NULL);
        }
    }
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    kw_world_def def = kw_world_defaults();
    KW_TRY(kw_read_form(node, &form, &def, error));
    def.allocator = scene->def.allocator;
    def.parallel_for = scene->def.parallel_for;
    def.parallel_context = scene->def.parallel_context;
    def.on_tick = run_script;
    def.tick_context = scene;
    kw_error fault;
    scene->tick_hz = (double)def.tick_hz;
    scene->world = kw_world_create(&def, &fault);
    return scene->world != NULL ? KW_OK : kw_node_pass_on(node, &fault, error);
}

static kw_status save(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                      kw_error *error) {
    (void)actor;
    kw_world_def def = kw_world_defaults(), base = def;
    KW_TRY(kw_world_get_def(scene->world, &def, error));
    KW_TRY(kw_put(object, "world", json_object(), error));
    json_t *world = json_object_get(object, "world");
    KW_TRY(kw_write_def(world, kw_world_fields(), NULL, &def, style == KW_SAVE_WHOLE ? NULL : &base,
                        error));
    if (json_object_size(world) == 0) {
        (void)json_object_del(object, "world");
    }
    return KW_OK;
}

const kw_section kw_world_section = {
    .key = {"world", KW_FORM("world"), "The clock, gravity and the solver."},
    .places = KW_IN_SCENE,
    .always = true,
    .forms = (const kw_form *const[]){&form, NULL},
    .load = load,
    .save = save,
};
