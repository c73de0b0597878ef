// "track": a centre line for drivers to follow, and the road along it.
#include "data/json/track.h"

#include "kartwheel/centerline.h"

extern const kw_section kw_track_section;

typedef KW_ARRAY(kw_point) places;

typedef struct circuit {
    kw_track *track;
    // What the track is made from.
    kw_centerline *file;
    KW_ARRAY(kw_track_point) points;
    KW_ARRAY(kw_vec3) ups;
    places checkpoints, line;
} circuit;

static void track_defaults(void *def) {
    *(kw_track_def *)def = kw_track_defaults();
}

static void road_defaults(void *def) {
    *(kw_road_def *)def = kw_road_defaults();
}

static const kw_key keys[] = {
    {"points", KW_EITHER(KW_LIST_OF(KW_LIST_OF(KW_NUMBER)), KW_STRING),
     "The centre line, as `[x, y, z, left, right]` with an optional banking in radians. Or the "
     "path of a centre-line CSV, whose ends then give the default for `closed`."},
    {"road", KW_EITHER("{'type': 'boolean'}", KW_FORM("road")),
     "The static body `track.road` is built along the line unless this is `false`."},
    {"ups", KW_LIST_OF(KW_LIST_OF(KW_NUMBER)),
     "For loops: the way out of the road at each point, as `[x, y, z]`."},
    {"checkpoints", KW_LIST_OF(KW_LIST_OF(KW_NUMBER)),
     "Places on the road, in order, each of which makes a gate across it."},
    {"line", KW_LIST_OF(KW_LIST_OF(KW_NUMBER)),
     "Places on the road, in order, that the racing line passes over."},
    {"point_count", NULL, NULL},
    {0},
};

static const kw_form track_form = {
    .name = "track",
    .help = "A line to race along. It mirrors `kw_track_def`.",
    .fields = kw_track_fields,
    .defaults = track_defaults,
    .keys = keys,
};

static const kw_form road_form = {
    .name = "road",
    .help = "The triangles along a track. It mirrors `kw_road_def`.",
    .fields = kw_road_fields,
    .defaults = road_defaults,
};

const kw_track *kw_scene_track(const kw_scene *scene) {
    return ((const circuit *)kw_section_state(scene, &kw_track_section))->track;
}

static kw_status read_point(const kw_node *node, kw_track_point *point, kw_error *error) {
    uint32_t count = 0;
    double n[6] = {0};
    KW_TRY(kw_read_list(node, 5, 6, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(kw_read_number(&item, -KW_MAX_COORDINATE, KW_MAX_COORDINATE, &n[i], error));
    }
    *point = (kw_track_point){{n[0], n[1], n[2]}, (float)n[3], (float)n[4], (float)n[5]};
    return KW_OK;
}

static kw_status read_file(kw_scene *scene, const kw_node *node, circuit *state, kw_error *error) {
    kw_named_file file;
    kw_status status = kw_scene_open_file(scene, node, KW_MAX_CENTERLINE_BYTES, &file, error);
    if (status == KW_OK) {
        kw_error fault;
        state->file =
            kw_centerline_parse(file.bytes.chars, file.bytes.length, &scene->def.allocator, &fault);
        status = state->file != NULL ? KW_OK : kw_file_pass_on(node, &file, &fault, error);
    }
    kw_file_close(&file);
    return status;
}

static kw_status read_points(kw_scene *scene, const kw_node *node, circuit *state,
                             kw_track_def *def, kw_error *error) {
    if (json_is_string(node->value)) {
        KW_TRY(read_file(scene, node, state, error));
        *def = state->file->track;
        return KW_OK;
    }
    KW_TRY(kw_read_list(node, 2, KW_MAX_TRACK_POINTS, &def->point_count, error));
    KW_TRY(KW_RESERVE(&scene->memory, state->points, def->point_count, error));
    def->points = state->points.items;
    for (uint32_t i = 0; i < def->point_count; i++) {
        kw_node item = kw_item(node, i);
        KW_TRY(read_point(&item, KW_PUSH(state->points), error));
    }
    return KW_OK;
}

static kw_status read_places(kw_scene *scene, kw_node node, uint32_t most, places *list,
                             kw_error *error) {
    uint32_t count = 0;
    KW_TRY(node.value != NULL ? kw_read_list(&node, 0, most, &count, error) : KW_OK);
    KW_TRY(KW_RESERVE(&scene->memory, *list, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(&node, i);
        double n[3];
        KW_TRY(kw_read_numbers(&item, 3, n, error));
        *KW_PUSH(*list) = (kw_point){n[0], n[1], n[2]};
    }
    return KW_OK;
}

static kw_status read_guides(kw_scene *scene, const kw_node *node, circuit *state,
                             kw_track_def *def, kw_error *error) {
    KW_TRY(read_places(scene, kw_member(node, "checkpoints"), KW_MAX_CHECKPOINTS,
                       &state->checkpoints, error));
    KW_TRY(read_places(scene, kw_member(node, "line"), KW_MAX_TRACK_POINTS, &state->line, error));
    def->checkpoints = state->checkpoints.items;
    def->checkpoint_count = state->checkpoints.count;
    def->line = state->line.items;
    def->line_count = state->line.count;

    kw_node ups = kw_member(node, "ups");
    uint32_t count = 0;
    KW_TRY(ups.value != NULL ? kw_read_list(&ups, def->point_count, def->point_count, &count, error)
                             : KW_OK);
    KW_TRY(KW_RESERVE(&scene->memory, state->ups, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(&ups, i);
        double n[3];
        KW_TRY(kw_read_numbers(&item, 3, n, error));
        *KW_PUSH(state->ups) = (kw_vec3){(float)n[0], (float)n[1], (float)n[2]};
    }
    def->ups = count > 0 ? state->ups.items : NULL;
    return KW_OK;
}

static kw_status build_road(kw_scene *scene, const kw_node *node, const kw_track *track,
                            kw_error *error) {
    kw_road_def def = kw_road_defaults();
    KW_TRY(json_is_true(node->value) ? KW_OK : kw_read_form(node, &road_form, &def, error));
    kw_error fault;
    kw_road *road = kw_road_create(track, &def, &fault);
    if (road == NULL) {
        return kw_node_pass_on(node, &fault, error);
    }
    kw_pose pose = road->pose;
    kw_geometry *mesh = kw_mesh_create(&road->mesh, &scene->def.allocator, &fault);
    kw_road_destroy(road);
    KW_TRY(kw_scene_keep(scene, node, mesh, &fault, error));
    kw_body_def body = kw_body_defaults();
    body.shape = kw_shape_geometry(mesh);
    kw_scene_entry actor = {.section = &kw_track_section};
    actor.body = kw_body_create(scene->world, &body, &pose, &fault);
    return actor.body.generation != 0 ? kw_scene_add_actor(scene, node, actor, NULL, error)
                                      : kw_node_pass_on(node, &fault, error);
}

static kw_status load(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    circuit *state = kw_section_state(scene, &kw_track_section);
    kw_node points = kw_member(node, "points"), road = kw_member(node, "road");
    kw_track_def def = kw_track_defaults();
    KW_TRY(kw_check_keys(node, &track_form, error));
    KW_TRY(read_points(scene, &points, state, &def, error));
    KW_TRY(read_guides(scene, node, state, &def, error));
    KW_TRY(kw_read_shared(node, &track_form, &def, error));
    kw_error fault;
    state->track = kw_track_create(&def, &scene->def.allocator, &fault);
    if (state->track == NULL) {
        return kw_node_pass_on(node, &fault, error);
    }
    return json_is_false(road.value) ? KW_OK : build_road(scene, &road, state->track, error);
}

static void release(kw_scene *scene) {
    circuit *state = kw_section_state(scene, &kw_track_section);
    kw_track_destroy(state->track);
    kw_centerline_destroy(state->file);
    KW_FREE(&scene->memory, state->points);
    KW_FREE(&scene->memory, state->ups);
    KW_FREE(&scene->memory, state->checkpoints);
    KW_FREE(&scene->memory, state->line);
}

const kw_section kw_track_section = {
    .key = {"track", KW_FORM("track"), "A circuit or a stage, with its road."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&track_form, &road_form, NULL},
    .state_size = sizeof(circuit),
    .load = load,
    .release = release,
};
