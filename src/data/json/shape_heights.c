// Height fields, written out or in a file.
#include "data/json/scene.h"

#include "kartwheel/data.h"

enum {
    MOST_SAMPLES = 8193
};

static const double highest = 1e6;

// The grid's size comes from the heights themselves.
static void fill_defaults(void *def) {
    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = 2;
    *(kw_height_field_def *)def = field;
}

static const kw_key keys[] = {
    {"heights", KW_EITHER(KW_LIST_OF(KW_LIST_OF(KW_NUMBER)), KW_STRING),
     "Rows of heights in metres, from the lowest Z, each from the lowest X. Or the path of a CSV "
     "table, or of a binary PGM image whose white is 1 m until the body's `scale` stretches it."},
    {"surfaces", KW_LIST_OF(KW_LIST_OF(KW_NUMBER)),
     "Rows of surfaces, 0 to 65535: one for each cell between the heights."},
    {"columns", NULL, NULL},
    {"rows", NULL, NULL},
    {0},
};

const kw_form kw_height_field_form = {
    .name = "height_field",
    .help = "A grid centred on the body's origin. It mirrors `kw_height_field_def`.",
    .fields = kw_height_field_fields,
    .defaults = fill_defaults,
    .keys = keys,
};

typedef struct grid {
    kw_height_field_def def;
    KW_ARRAY(float) heights;
    KW_ARRAY(uint16_t) surfaces;
    kw_named_file file;
    kw_height_map *map;
} grid;

static kw_status check_length(const kw_node *node, uint32_t wanted, kw_error *error) {
    uint32_t count = 0;
    return kw_read_list(node, wanted, wanted, &count, error);
}

static kw_status read_heights(kw_scene *scene, const kw_node *node, grid *into, kw_error *error) {
    kw_node first = kw_item(node, 0);
    KW_TRY(kw_read_list(node, 2, MOST_SAMPLES, &into->def.rows, error));
    KW_TRY(kw_read_list(&first, 2, MOST_SAMPLES, &into->def.columns, error));
    for (uint32_t z = 0; z < into->def.rows; z++) {
        kw_node row = kw_item(node, z);
        KW_TRY(check_length(&row, into->def.columns, error));
        KW_TRY(KW_RESERVE(&scene->memory, into->heights, (z + 1) * into->def.columns, error));
        for (uint32_t x = 0; x < into->def.columns; x++) {
            kw_node cell = kw_item(&row, x);
            double height = 0.0;
            KW_TRY(kw_read_number(&cell, -highest, highest, &height, error));
            *KW_PUSH(into->heights) = (float)height;
        }
    }
    into->def.heights = into->heights.items;
    return KW_OK;
}

static kw_status load_heights(kw_scene *scene, const kw_node *node, grid *into, kw_error *error) {
    KW_TRY(kw_scene_open_file(scene, node, KW_MAX_HEIGHT_MAP_BYTES, &into->file, error));
    kw_error fault;
    into->map = kw_height_map_parse(into->file.bytes.chars, into->file.bytes.length,
                                    &scene->def.allocator, &fault);
    if (into->map == NULL) {
        return kw_file_pass_on(node, &into->file, &fault, error);
    }
    into->def.columns = into->map->columns;
    into->def.rows = into->map->rows;
    into->def.heights = into->map->heights;
    return KW_OK;
}

static kw_status read_surfaces(kw_scene *scene, const kw_node *node, grid *into, kw_error *error) {
    uint32_t rows = into->def.rows - 1, columns = into->def.columns - 1;
    KW_TRY(check_length(node, rows, error));
    for (uint32_t z = 0; z < rows; z++) {
        kw_node row = kw_item(node, z);
        KW_TRY(check_length(&row, columns, error));
        KW_TRY(KW_RESERVE(&scene->memory, into->surfaces, (z + 1) * columns, error));
        for (uint32_t x = 0; x < columns; x++) {
            kw_node cell = kw_item(&row, x);
            uint32_t surface = 0;
            KW_TRY(kw_read_whole(&cell, UINT16_MAX, &surface, error));
            *KW_PUSH(into->surfaces) = (uint16_t)surface;
        }
    }
    into->def.surfaces = into->surfaces.items;
    return KW_OK;
}

static kw_status read_grid(kw_scene *scene, const kw_node *node, grid *into, kw_error *error) {
    kw_node heights = kw_member(node, "heights"), surfaces = kw_member(node, "surfaces");
    fill_defaults(&into->def);
    KW_TRY(kw_read_form(node, &kw_height_field_form, &into->def, error));
    KW_TRY(json_is_string(heights.value) ? load_heights(scene, &heights, into, error)
                                         : read_heights(scene, &heights, into, error));
    KW_TRY(surfaces.value != NULL ? read_surfaces(scene, &surfaces, into, error) : KW_OK);
    kw_error fault;
    kw_geometry *field = kw_height_field_create(&into->def, &scene->def.allocator, &fault);
    return kw_scene_keep(scene, node, field, &fault, error);
}

kw_status kw_read_height_field(kw_scene *scene, const kw_node *node, kw_error *error) {
    grid read = {0};
    kw_status status = read_grid(scene, node, &read, error);
    kw_height_map_destroy(read.map);
    kw_file_close(&read.file);
    KW_FREE(&scene->memory, read.heights);
    KW_FREE(&scene->memory, read.surfaces);
    return status;
}
