// Holds all that a snapshot depends on to stored/fields.txt, which `--write` makes: each field's
// path, type, length, range and choices, the private constants that fields hold, and the hashes
// that name things. docs/snapshots.md says which changes are safe.
#include "common/carnival.h"
#include "jelly/snapshot.h"
#include "vehicle/landing.h"
#include "world/snapshot.h"

#include "kartwheel/kartwheel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIST STORED_DIR "/fields.txt"

// The keys of fields that version 1.0 stored and this one does not. None may be used again.
static const char *const retired[] = {NULL};

enum {
    MOST_ROWS = 4096,
    MOST_TABLES = 64,
    KEY_SIZE = 128,
    WORDS_SIZE = 512
};

// A field, or a constant, which has only `words`.
typedef struct row {
    char key[KEY_SIZE];
    double type, count, flags, min, max;
    // Each choice or value, with a comma after it.
    char words[WORDS_SIZE];
} row;

static row rows[MOST_ROWS];
static size_t row_count;
static int faults;

static void expect(bool holds, const char *key, const char *fault) {
    if (!holds) {
        (void)fprintf(stderr, "%s: %s\n", key, fault);
        faults++;
    }
}

static void require(bool holds, const char *what) {
    expect(holds, what, "failed");
    if (!holds) {
        exit(EXIT_FAILURE);
    }
}

static row *add_row(const char *owner, const char *name) {
    require(row_count < MOST_ROWS, "adding a row");
    row *added = &rows[row_count++];
    (void)snprintf(added->key, KEY_SIZE, "%.48s: %.72s", owner, name);
    return added;
}

static void add_constant(const char *name, uint64_t value) {
    (void)snprintf(add_row("constant", name)->words, WORDS_SIZE, "%" PRIu64 ",", value);
}

static void add_field(const char *owner, const kw_field *field) {
    row *added = add_row(owner, field->path);
    added->type = field->type;
    added->count = field->count;
    added->flags = field->flags;
    added->min = field->min;
    added->max = field->max;
    for (size_t i = 0; field->choices != NULL && field->choices[i] != NULL; i++) {
        size_t used = strlen(added->words);
        (void)snprintf(added->words + used, WORDS_SIZE - used, "%s,", field->choices[i]);
    }
}

// The first item of a list stands for the rest, whose rows come from the same macro.
static bool is_later_item(const char *path) {
    for (const char *at = strchr(path, '['); at != NULL; at = strchr(at + 1, '[')) {
        if (at[1] != '0') {
            return true;
        }
    }
    return false;
}

typedef struct survey {
    const char *kind;
    const kw_field_table *tables[MOST_TABLES];
    size_t count;
} survey;

static void add_table(void *context, const kw_field_table *table) {
    survey *seen = context;
    int namesakes = 0;
    for (size_t i = 0; i < seen->count; i++) {
        namesakes += strcmp(seen->tables[i]->name, table->name) == 0;
    }
    require(seen->count < MOST_TABLES, "adding a table");
    seen->tables[seen->count++] = table;
    char owner[KEY_SIZE];
    (void)snprintf(owner, sizeof owner, "%s %s %d", seen->kind, table->name, namesakes + 1);
    expect(table->count <= KW_MAX_LAYOUT_FIELDS, owner, "it has more rows than a layout holds");
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        uint32_t hash = kw_path_hash(field);
        for (uint32_t k = 0; k < i; k++) {
            expect(kw_path_hash(&table->fields[k]) != hash, field->path,
                   "another path of its table has the same hash");
        }
        if (!is_later_item(field->path)) {
            add_field(owner, field);
        }
    }
}

static void add_worlds(void) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = kw_world_create(&def, NULL);
    require(carnival_build(world, NULL) == KW_OK, "building a world with every model");
    kw_body_def prop = kw_body_defaults();
    prop.motion = KW_MOTION_DYNAMIC;
    kw_item_def item = kw_item_defaults();
    require(kw_body_set_item(world, kw_body_create(world, &prop, NULL, NULL), &item, NULL) == KW_OK,
            "making an item");
    kw_write_world(&(kw_writer){.on_table = add_table, .table_context = &(survey){.kind = "KW3D"}},
                   world);
    kw_world_destroy(world);

    kw_jelly_def jelly_def = kw_jelly_defaults();
    kw_jelly *jelly = kw_jelly_create(&jelly_def, NULL);
    require(jelly != NULL, "making a jelly world");
    kw_jelly_write_world(
        &(kw_writer){.on_table = add_table, .table_context = &(survey){.kind = "KWJY"}}, jelly);
    kw_jelly_destroy(jelly);
}

static void add_geometry(const char *name, kw_geometry *geometry) {
    require(geometry != NULL, name);
    add_constant(name, kw_geometry_hash(geometry));
    kw_geometry_release(geometry);
}

static void add_geometry_hashes(void) {
    const kw_vec3 points[] = {{0, 0, 0},    {0, 0.1f, 2},       {3, 0.2f, 0},
                              {1, 1.7f, 1}, {0.9f, 0.5f, 0.8f}, {2, -1, 2}};
    const uint32_t indices[] = {0, 1, 2, 2, 1, 5};
    const float heights[] = {0, 0.3f, 1, -2, 0.7f, 0};
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = points;
    mesh.vertex_count = KW_COUNT_OF(points);
    mesh.indices = indices;
    mesh.triangle_count = 2;
    add_geometry("the hash of a mesh", kw_mesh_create(&mesh, NULL, NULL));
    kw_height_field_def field = kw_height_field_defaults();
    field.heights = heights;
    field.columns = 3;
    field.rows = 2;
    add_geometry("the hash of a height field", kw_height_field_create(&field, NULL, NULL));
    add_geometry("the hash of a hull", kw_hull_create(points, KW_COUNT_OF(points), NULL, NULL));
    const kw_part parts[] = {{.shape = kw_shape_box((kw_vec3){1, 2, 3}),
                              .offset = {0.5f, 0, 1},
                              .rotation = {0.1f, 0.2f, 0.3f, 0.9f}},
                             {.shape = kw_shape_sphere(0.7f), .rotation = {0, 0, 0, 1}}};
    add_geometry("the hash of a compound", kw_compound_create(parts, 2, NULL, NULL));
}

// Public constants are in names.inc.
static void add_constants(void) {
#define ADD(constant) add_constant(#constant, constant)
    ADD(KW_FLIGHT_NONE), ADD(KW_FLIGHT_DROPPED), ADD(KW_FLIGHT_THROWN);
    ADD(KW_SEARCH_IDLE), ADD(KW_SEARCH_SWEEP), ADD(KW_SEARCH_FIT), ADD(KW_SEARCH_REFIT);
    ADD(KW_ROOM_NOT_YET), ADD(KW_ROOM_OPEN), ADD(KW_ROOM_CLOSED);
    ADD(KW_JELLY_CHASSIS), ADD(KW_JELLY_REAR_TYRE), ADD(KW_JELLY_FRONT_TYRE);
    ADD(KW_JELLY_BALLOON), ADD(KW_MODEL_NAME_SIZE);
    static const char text[] = "Long enough to fill each lane twice, and to leave some bytes over.";
    add_constant("the hash of a text", kw_hash_bytes(text, sizeof text));
    add_constant("the checksum of a text", kw_checksum(text, sizeof text));
}

static void write_list(void) {
    FILE *file = fopen(LIST, "wb");
    require(file != NULL, "opening " LIST);
    for (const row *one = rows; one < rows + row_count; one++) {
        (void)fprintf(file, "%s|%g %g %g %.17g %.17g|%s\n", one->key, one->type, one->count,
                      one->flags, one->min, one->max, one->words);
    }
    require(fclose(file) == 0, "writing " LIST);
}

static row parse(char *line) {
    row old = {0};
    char *next = strchr(line, '|');
    require(next != NULL, "reading " LIST);
    (void)snprintf(old.key, KEY_SIZE, "%.*s", (int)(next++ - line), line);
    double *numbers[] = {&old.type, &old.count, &old.flags, &old.min, &old.max};
    for (size_t i = 0; i < KW_COUNT_OF(numbers); i++) {
        *numbers[i] = strtod(next, &next);
    }
    require(*next++ == '|', "reading " LIST);
    (void)snprintf(old.words, WORDS_SIZE, "%.*s", (int)strcspn(next, "\r\n"), next);
    return old;
}

static void check_row(const row *old) {
    const row *now = rows;
    while (now < rows + row_count && strcmp(now->key, old->key) != 0) {
        now++;
    }
    bool found = now < rows + row_count, is_retired = false;
    for (size_t i = 0; retired[i] != NULL; i++) {
        is_retired = is_retired || strcmp(retired[i], old->key) == 0;
    }
    if (!found || is_retired) {
        expect(is_retired, old->key, "it is gone: keep its stored name, or retire it");
        expect(!found, old->key, "it was retired, and its name cannot be used again");
        return;
    }
    expect(now->type == old->type, old->key, "its type has changed, which needs a new name");
    expect(now->count >= old->count, old->key, "it has become shorter");
    expect(now->min <= old->min && now->max >= old->max &&
               ((uint32_t)now->flags & ~(uint32_t)old->flags) == 0,
           old->key, "its range has become narrower");
    expect(strncmp(now->words, old->words, strlen(old->words)) == 0, old->key,
           "its value, or the order of its choices, has changed");
}

static void check_list(void) {
    FILE *file = fopen(LIST, "rb");
    require(file != NULL, "opening " LIST);
    size_t lines = 0;
    for (char line[2 * WORDS_SIZE]; fgets(line, sizeof line, file) != NULL; lines++) {
        row old = parse(line);
        check_row(&old);
    }
    require(fclose(file) == 0 && lines > 0, "reading " LIST);
}

int main(int argc, char **argv) {
    add_worlds();
    add_geometry_hashes();
    add_constants();
    if (argc == 2 && strcmp(argv[1], "--write") == 0) {
        write_list();
    } else {
        check_list();
    }
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
