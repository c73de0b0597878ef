// Jelly bodies and cars, and their scripts.
#include "data/json/jelly.h"

#include "base/fields.h"

typedef struct start {
    kw_point2 position;
    float angle;
    kw_vec2 velocity;
    float spin;
} start;

#define MOTION                                                                         \
    KW_FLOAT(velocity, "m/s", -(double)KW_JELLY_MAX_SPEED, (double)KW_JELLY_MAX_SPEED, \
             "Of all of it, as one piece."),                                           \
        KW_FLOAT(spin, "rad/s", -(double)KW_MAX_SPIN, (double)KW_MAX_SPIN, "Anticlockwise.")

#define KW_DEF start
static const kw_field start_rows[] = {
    KW_DOUBLE(position, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE,
              "Of a shape's origin, or of the middle of the line between a car's axles."),
    KW_FLOAT(angle, "rad", -1e6, 1e6, "Anticlockwise."),
    MOTION,
};

static const kw_field_table *start_fields(void) {
    static const kw_field_table table = KW_TABLE("jelly placement", start_rows, NULL);
    return &table;
}
#undef KW_DEF

#define KW_DEF kw_jelly_motion
static const kw_field motion_rows[] = {MOTION};

static const kw_field_table *motion_fields(void) {
    static const kw_field_table table = KW_TABLE("jelly move", motion_rows, NULL);
    return &table;
}
#undef KW_DEF

static void start_defaults(void *def) {
    *(start *)def = (start){0};
}

static void motion_defaults(void *def) {
    *(kw_jelly_motion *)def = (kw_jelly_motion){0};
}

static void input_defaults(void *def) {
    *(kw_jelly_input *)def = (kw_jelly_input){0};
}

static void body_defaults(void *def) {
    *(kw_jelly_body_def *)def = kw_jelly_body_defaults();
}

static void car_defaults(void *def) {
    *(kw_jelly_car_def *)def = kw_jelly_car_defaults();
}

static const kw_key start_keys[] = {
    {"name", KW_STRING, "In the output and in joints. No two things that move may share one."},
    {0},
};

static const kw_form start_form = {.name = "jelly_placement",
                                   .fields = start_fields,
                                   .defaults = start_defaults,
                                   .keys = start_keys};

static const kw_key cue_keys[] = {KW_TIME_KEY, {0}};

const kw_form kw_jelly_input_form = {
    .name = "jelly_input",
    .help = "An item of a jelly car's `inputs`. It holds until the next; what it leaves out is 0.",
    .fields = kw_jelly_input_fields,
    .defaults = input_defaults,
    .keys = cue_keys,
};

const kw_form kw_jelly_move_form = {
    .name = "jelly_move",
    .help = "An item of `moves`. A kinematic body keeps this motion, and a dynamic one is thrown.",
    .fields = motion_fields,
    .defaults = motion_defaults,
    .keys = cue_keys,
};

static const kw_key body_keys[] = {
    {"moves", KW_LIST_OF(KW_FORM("jelly_move")), "Changes of its velocity, in order of time."},
    {0},
};

const kw_form kw_jelly_body_form = {
    .name = "jelly_body",
    .help = "An item of `jelly.bodies`. It has exactly one shape, and mirrors `kw_jelly_body_def`.",
    .fields = kw_jelly_body_fields,
    .defaults = body_defaults,
    .keys = body_keys,
    .shares = {&start_form, &kw_jelly_shape_form},
};

const kw_form kw_jelly_tuning_form = {
    .name = "jelly_tuning",
    .help = "A jelly car's `tuning`. It mirrors `kw_jelly_car_def`.",
    .fields = kw_jelly_car_fields,
    .defaults = car_defaults,
};

static const kw_key car_keys[] = {
    {"tuning", KW_FORM("jelly_tuning"), "Changes to the preset."},
    {"inputs", KW_LIST_OF(KW_FORM("jelly_input")), "The controls, in order of time."},
    {0},
};

const kw_form kw_jelly_car_form = {
    .name = "jelly_car",
    .help = "An item of `jelly.cars`.",
    .keys = car_keys,
    .shares = {&start_form},
};

static kw_status read_input(const kw_scene *scene, const kw_node *item, void *row,
                            kw_error *error) {
    (void)scene;
    return kw_read_form(item, &kw_jelly_input_form, row, error);
}

static kw_status read_move(const kw_scene *scene, const kw_node *item, void *row, kw_error *error) {
    (void)scene;
    return kw_read_form(item, &kw_jelly_move_form, row, error);
}

// Rows are valid, so these two fail only for a player that is gone.
static kw_status apply_input(kw_scene *scene, uint32_t actor, const void *row, kw_error *error) {
    (void)error;
    const kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    (void)kw_jelly_car_set_input(scene->jelly, cast->players.items[actor - cast->first_actor], row,
                                 NULL);
    return KW_OK;
}

static kw_status apply_move(kw_scene *scene, uint32_t actor, const void *row, kw_error *error) {
    (void)error;
    const kw_jelly_motion *motion = row;
    (void)kw_jelly_body_set_velocity(scene->jelly, scene->actors.items[actor].jelly_body,
                                     motion->velocity, motion->spin, NULL);
    return KW_OK;
}

static kw_status add_player(kw_scene *scene, const kw_node *node, kw_jelly_car car, bool moves,
                            kw_error *error) {
    kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    static const kw_row_type inputs = {sizeof(kw_jelly_input), read_input, apply_input};
    static const kw_row_type motions = {sizeof(kw_jelly_motion), read_move, apply_move};
    bool is_car = car.generation != 0;
    kw_node rows = kw_member(node, is_car ? "inputs" : "moves");
    KW_TRY(kw_timeline_read(scene, &cast->timeline, is_car ? &inputs : &motions, &rows,
                            scene->actors.count, error));
    KW_TRY(KW_RESERVE(&scene->memory, cast->players, cast->players.count + 1, error));
    *KW_PUSH(cast->players) = car;

    kw_scene_entry actor = {.section = &kw_jelly_section, .moves = moves};
    KW_TRY(kw_scene_add_actor(scene, node, actor, NULL, error));
    uint32_t index = scene->actors.count - 1;
    const char *name = json_string_value(scene->actors.items[index].name);
    bool taken = json_object_get(cast->names, name) != NULL;
    return kw_put(cast->names, name, taken ? json_null() : json_integer(index), error);
}

kw_status kw_load_jelly_body(kw_scene *scene, const kw_node *node, kw_error *error) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    start at = {0};
    kw_jelly_shape shape;
    KW_TRY(kw_read_form(node, &kw_jelly_body_form, &def, error));
    KW_TRY(kw_read_shared(node, &start_form, &at, error));
    KW_TRY(kw_read_jelly_shape(node, &shape, error));
    bool moves = def.motion != KW_MOTION_STATIC;
    bool thrown = at.velocity.x != 0.0f || at.velocity.y != 0.0f || at.spin != 0.0f;
    if (!moves && (thrown || kw_member(node, "moves").value != NULL)) {
        return kw_refuse(node, error,
                         "is static but has a velocity; make its \"motion\" \"kinematic\" or "
                         "\"dynamic\"");
    }
    kw_error fault;
    kw_jelly_pose pose = {at.position, at.angle};
    kw_jelly_body body = kw_jelly_body_create(scene->jelly, &def, &shape, &pose, &fault);
    if (body.generation == 0) {
        return kw_node_pass_on(node, &fault, error);
    }
    KW_TRY(add_player(scene, node, (kw_jelly_car){0}, moves, error));
    KW_TRY(kw_scene_claim_jelly_body(scene, body, error));
    return thrown ? kw_jelly_body_set_velocity(scene->jelly, body, at.velocity, at.spin, error)
                  : KW_OK;
}

// Moves a part as the whole car does about its place.
static kw_status throw_part(kw_jelly *world, kw_jelly_body part, const start *at, kw_error *error) {
    kw_jelly_body_state state;
    KW_TRY(kw_jelly_body_read(world, part, &state, error));
    kw_vec2 velocity = {at->velocity.x - at->spin * (float)(state.center.y - at->position.y),
                        at->velocity.y + at->spin * (float)(state.center.x - at->position.x)};
    return kw_jelly_body_set_velocity(world, part, velocity, at->spin, error);
}

kw_status kw_load_jelly_car(kw_scene *scene, const kw_node *node, kw_error *error) {
    kw_jelly_car_def def = kw_jelly_car_defaults();
    start at = {0};
    kw_node tuning = kw_member(node, "tuning");
    KW_TRY(kw_check_keys(node, &kw_jelly_car_form, error));
    KW_TRY(kw_read_shared(node, &start_form, &at, error));
    KW_TRY(kw_read_form(&tuning, &kw_jelly_tuning_form, &def, error));
    kw_error fault;
    kw_jelly_car car =
        kw_jelly_car_create(scene->jelly, &def, &(kw_jelly_pose){at.position, at.angle}, &fault);
    if (car.generation == 0) {
        return kw_node_pass_on(node, &fault, error);
    }
    KW_TRY(add_player(scene, node, car, true, error));
    kw_jelly_car_state state;
    KW_TRY(kw_jelly_car_read(scene->jelly, car, &state, error));
    const kw_jelly_body parts[] = {state.chassis, state.tires[0], state.tires[1], state.balloon};
    for (size_t i = 0; i < KW_COUNT_OF(parts); i++) {
        KW_TRY(kw_scene_claim_jelly_body(scene, parts[i], error));
        KW_TRY(kw_node_blame(node, throw_part(scene->jelly, parts[i], &at, error), error));
    }
    return KW_OK;
}

static kw_status save_car(json_t *object, const kw_jelly_car_def *def, int32_t style,
                          kw_error *error) {
    kw_jelly_car_def base = kw_jelly_car_defaults();
    KW_TRY(kw_put(object, "tuning", json_object(), error));
    json_t *tuning = json_object_get(object, "tuning");
    KW_TRY(kw_write_def(tuning, kw_jelly_car_fields(), NULL, def,
                        style == KW_SAVE_WHOLE ? NULL : &base, error));
    if (json_object_size(tuning) == 0) {
        (void)json_object_del(object, "tuning");
    }
    return KW_OK;
}

// One that has been destroyed stays as it was read.
kw_status kw_save_jelly_player(const kw_scene *scene, json_t *jelly, uint32_t player, int32_t style,
                               kw_error *error) {
    const kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    const kw_scene_entry *actor = &scene->actors.items[cast->first_actor + player];
    kw_jelly_car car = cast->players.items[player];
    json_t *list = json_object_get(jelly, car.generation != 0 ? "cars" : "bodies");
    json_t *object = json_array_get(list, actor->item);
    if (car.generation != 0) {
        kw_jelly_car_def def;
        return kw_jelly_car_get_def(scene->jelly, car, &def, NULL) == KW_OK
                   ? save_car(object, &def, style, error)
                   : KW_OK;
    }
    kw_jelly_body_def base = kw_jelly_body_defaults(), def;
    return kw_jelly_body_get_def(scene->jelly, actor->jelly_body, &def, NULL) == KW_OK
               ? kw_write_def(object, kw_jelly_body_fields(), &kw_jelly_body_form, &def,
                              style == KW_SAVE_WHOLE ? NULL : &base, error)
               : KW_OK;
}
