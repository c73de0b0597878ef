// "jelly": a 2D world of soft bodies, that runs one tick for each of the scene's.
#include "data/json/jelly.h"

#include "base/fields.h"
#include "base/rotation.h"

static void fill_defaults(void *def) {
    *(kw_jelly_def *)def = kw_jelly_defaults();
}

// The clock is the scene's.
static const kw_key keys[] = {
    {"materials", KW_LIST_OF(KW_FORM("jelly_materials")), "Pairs with a surface of their own."},
    {"bodies", KW_LIST_OF(KW_FORM("jelly_body")), "The ground, platforms and jellies."},
    {"cars", KW_LIST_OF(KW_FORM("jelly_car")), "Jelly cars."},
    {"joints", KW_LIST_OF(KW_FORM("jelly_joint")), "Welds and pins."},
    {"tick_hz", NULL, NULL},
    {"max_catch_up", NULL, NULL},
    {"clock_mode", NULL, NULL},
    {0},
};

static const kw_form form = {
    .name = "jelly",
    .help = "It mirrors `kw_jelly_def`, and ticks at the rate of `world`.",
    .fields = kw_jelly_fields,
    .defaults = fill_defaults,
    .keys = keys,
};

typedef struct material_pair {
    uint32_t a, b;
    float friction, bounce;
} material_pair;

#define KW_DEF material_pair
static const kw_field pair_rows[] = {
    KW_UINT(a, 0, KW_JELLY_MAX_MATERIALS - 1, "One material."),
    KW_UINT(b, 0, KW_JELLY_MAX_MATERIALS - 1, "The other, or the same."),
    KW_FLOAT(friction, "", 0, 10, "Between the two."),
    KW_FLOAT(bounce, "", 0, 1, "The least share of the closing speed that comes back."),
};

static const kw_field_table *pair_fields(void) {
    static const kw_field_table table = KW_TABLE("jelly materials", pair_rows, NULL);
    return &table;
}

static void pair_defaults(void *def) {
    *(material_pair *)def = (material_pair){.friction = kw_jelly_body_defaults().friction};
}

static const kw_form pair_form = {
    .name = "jelly_materials",
    .help = "An item of `jelly.materials`.",
    .fields = pair_fields,
    .defaults = pair_defaults,
};

static kw_status load_pair(kw_scene *scene, const kw_node *node, kw_error *error) {
    material_pair pair;
    pair_defaults(&pair);
    KW_TRY(kw_read_form(node, &pair_form, &pair, error));
    return kw_jelly_set_material_pair(scene->jelly, pair.a, pair.b, pair.friction, pair.bounce,
                                      error);
}

static kw_status load_list(kw_scene *scene, const kw_node *node, const char *key,
                           kw_status (*load_item)(kw_scene *, const kw_node *, kw_error *),
                           kw_error *error) {
    kw_node list = kw_member(node, key);
    uint32_t count = 0;
    KW_TRY(list.value != NULL ? kw_read_list(&list, 0, KW_MAX_JELLY_ITEMS, &count, error) : KW_OK);
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(&list, i);
        KW_TRY(load_item(scene, &item, error));
    }
    return KW_OK;
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    kw_jelly_def def = kw_jelly_defaults();
    KW_TRY(kw_read_form(node, &form, &def, error));
    def.tick_hz = (float)scene->tick_hz;
    def.allocator = scene->def.allocator;
    kw_error fault;
    scene->jelly = kw_jelly_create(&def, &fault);
    if (scene->jelly == NULL) {
        return kw_node_pass_on(node, &fault, error);
    }
    kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    cast->first_actor = scene->actors.count;
    cast->names = json_object();
    KW_TRY(load_list(scene, node, "materials", load_pair, error));
    KW_TRY(load_list(scene, node, "bodies", kw_load_jelly_body, error));
    KW_TRY(load_list(scene, node, "cars", kw_load_jelly_car, error));
    return load_list(scene, node, "joints", kw_load_jelly_joint, error);
}

static kw_status run(kw_scene *scene, uint64_t tick, kw_error *error) {
    const kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    KW_TRY(kw_timeline_play(scene, &cast->timeline, tick, error));
    return scene->jelly != NULL ? kw_jelly_step(scene->jelly, error) : KW_OK;
}

static kw_status save_pair(const kw_jelly *world, json_t *list, material_pair pair,
                           kw_error *error) {
    KW_TRY(kw_jelly_get_material_pair(world, pair.a, pair.b, &pair.friction, &pair.bounce, error));
    if (pair.friction < 0.0f) {
        return KW_OK;
    }
    json_t *item = json_object();
    if (json_array_append_new(list, item) != 0) {
        return kw_fail(error, KW_ERROR_MEMORY, "out of memory for jelly.materials");
    }
    return kw_write_def(item, pair_fields(), &pair_form, &pair, NULL, error);
}

static kw_status save_pairs(const kw_jelly *world, json_t *jelly, kw_error *error) {
    KW_TRY(kw_put(jelly, "materials", json_array(), error));
    json_t *list = json_object_get(jelly, "materials");
    for (uint32_t a = 0; a < KW_JELLY_MAX_MATERIALS; a++) {
        for (uint32_t b = a; b < KW_JELLY_MAX_MATERIALS; b++) {
            KW_TRY(save_pair(world, list, (material_pair){.a = a, .b = b}, error));
        }
    }
    if (json_array_size(list) == 0) {
        (void)json_object_del(jelly, "materials");
    }
    return KW_OK;
}

static kw_status save(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                      kw_error *error) {
    (void)actor;
    if (scene->jelly == NULL) {
        return KW_OK;
    }
    const kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    json_t *jelly = json_object_get(object, "jelly");
    kw_jelly_def base = kw_jelly_defaults(), def;
    KW_TRY(kw_jelly_get_def(scene->jelly, &def, error));
    KW_TRY(kw_write_def(jelly, kw_jelly_fields(), &form, &def,
                        style == KW_SAVE_WHOLE ? NULL : &base, error));
    KW_TRY(save_pairs(scene->jelly, jelly, error));
    for (uint32_t i = 0; i < cast->players.count; i++) {
        KW_TRY(kw_save_jelly_player(scene, jelly, i, style, error));
    }
    return KW_OK;
}

static kw_status read_actor(const kw_scene *scene, uint32_t index, kw_scene_actor *actor,
                            kw_error *error) {
    const kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    kw_jelly_body_state body;
    KW_TRY(kw_jelly_body_read(scene->jelly, actor->jelly_body, &body, error));
    kw_jelly_car_state car = {.velocity = body.velocity};
    kw_jelly_car handle = cast->players.items[index - cast->first_actor];
    KW_TRY(handle.generation != 0 ? kw_jelly_car_read(scene->jelly, handle, &car, error) : KW_OK);
    kw_sine_cosine half = kw_sin_cos(0.5f * body.pose.angle);
    actor->pose = (kw_pose){{body.pose.position.x, body.pose.position.y, 0.0},
                            {0.0f, 0.0f, half.sine, half.cosine}};
    actor->velocity = kw_v3(car.velocity.x, car.velocity.y, 0.0f);
    actor->angular_velocity = kw_v3(0.0f, 0.0f, body.angular_velocity);
    actor->grounded = (int32_t)car.grounded;
    return KW_OK;
}

static void release(kw_scene *scene) {
    kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    KW_FREE(&scene->memory, cast->players);
    kw_timeline_release(scene, &cast->timeline);
    json_decref(cast->names);
    kw_jelly_destroy(scene->jelly);
    scene->jelly = NULL;
}

const kw_section kw_jelly_section = {
    .key = {"jelly", KW_FORM("jelly"), "A 2D world of soft bodies, in the plane z = 0."},
    .places = KW_IN_SCENE,
    .forms =
        (const kw_form *const[]){&form, &pair_form, &kw_jelly_body_form, &kw_jelly_move_form,
                                 &kw_jelly_car_form, &kw_jelly_tuning_form, &kw_jelly_input_form,
                                 &kw_jelly_joint_form, &kw_jelly_anchor_form, NULL},
    .state_size = sizeof(kw_jelly_cast),
    .load = load,
    .tick = run,
    .save = save,
    .read_actor = read_actor,
    .release = release,
};
