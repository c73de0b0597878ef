// Wavefront OBJ. Only "v", "f" and "usemtl" bear on collision; other statements are passed over.
#include "data/number.h"
#include "data/polygon.h"

#include "base/fields.h"
#include "base/float_mode.h"
#include "base/hash.h"

#include <string.h>

#define KW_DEF kw_obj_def

static const char *const up_names[] = {"y", "z", NULL};

static const kw_field fields[] = {
    KW_FLOAT(scale, "m", 1e-6, 1e6, "The length of one of the file's units."),
    KW_CHOICE(up, up_names, "The axis that points up in the file."),
    KW_FLOAT(smooth_angle, "rad", 0, 1.5,
             "Wheels feel a blended normal across edges that bend by less than this."),
};

static const kw_field_table table = KW_TABLE("OBJ", fields, NULL);

const kw_field_table *kw_obj_fields(void) {
    return &table;
}

kw_obj_def kw_obj_defaults(void) {
    return (kw_obj_def){
        .size = sizeof(kw_obj_def), .scale = 1.0f, .smooth_angle = kw_mesh_defaults().smooth_angle};
}

typedef struct owned_obj {
    kw_obj obj;
    kw_memory memory;
    KW_ARRAY(kw_vec3) vertices;
    kw_index_array indices;
    KW_ARRAY(uint16_t) surfaces;
    KW_ARRAY(kw_obj_material) materials;
} owned_obj;

typedef struct reader {
    owned_obj *into;
    const kw_obj_def *def;
    // Of the present face.
    kw_index_array corners;
    // Of the materials' names.
    KW_ARRAY(uint64_t) hashes;
    // Vertices above the present line, which a negative index counts back from.
    uint32_t passed;
    // In the whole file, once the first pass is done.
    uint32_t triangles;
    uint16_t surface;
} reader;

// A backslash and the line break after it are space.
static bool is_space(char c) {
    return (unsigned char)c <= ' ' || c == '\\';
}

// Empty at the end of the statement, or at a comment.
static kw_span take_word(kw_span *rest) {
    while (rest->begin < rest->end && is_space(*rest->begin)) {
        rest->begin++;
    }
    kw_span word = {rest->begin, rest->begin};
    while (word.end < rest->end && !is_space(*word.end) && *word.end != '#') {
        word.end++;
    }
    rest->begin = word.end;
    return word;
}

static kw_status refuse_word(kw_span word, const char *wanted, kw_error *error) {
    if (word.begin == word.end) {
        return kw_fail(error, KW_ERROR_FORMAT, "expected %s, but the line ends", wanted);
    }
    return kw_fail(error, KW_ERROR_FORMAT, "expected %s, but found \"%.*s\"", wanted,
                   kw_span_quoted(word), word.begin);
}

static kw_status read_vertex(reader *from, kw_span rest, kw_error *error) {
    float axes[3];
    for (uint32_t i = 0; i < 3; i++) {
        kw_span word = take_word(&rest);
        double value = 0.0;
        // Some exporters write the decimal comma of the locale that they ran in.
        if (!kw_parse_number(word, '.', &value) && !kw_parse_number(word, ',', &value)) {
            return refuse_word(word, "three numbers after \"v\"", error);
        }
        value *= (double)from->def->scale;
        if (fabs(value) > KW_MAX_COORDINATE) {
            return refuse_word(word, "a coordinate within 1e7 m of zero once it is scaled", error);
        }
        axes[i] = (float)value;
    }
    owned_obj *into = from->into;
    KW_TRY(KW_RESERVE(&into->memory, into->vertices, into->vertices.count + 1, error));
    *KW_PUSH(into->vertices) = from->def->up == KW_UP_Z ? kw_v3(axes[0], axes[2], 0.0f - axes[1])
                                                        : kw_v3(axes[0], axes[1], axes[2]);
    return KW_OK;
}

// "v", "v/vt", "v//vn" or "v/vt/vn".
static kw_status read_corner(reader *from, kw_span word, kw_error *error) {
    const char *slash = memchr(word.begin, '/', (size_t)(word.end - word.begin));
    double number = 0.0;
    if (!kw_parse_number((kw_span){word.begin, slash != NULL ? slash : word.end}, '.', &number) ||
        number != floor(number)) {
        return refuse_word(word, "the number of a vertex after \"f\"", error);
    }
    uint32_t known = number < 0.0 ? from->passed : from->into->vertices.count;
    if (number == 0.0 || fabs(number) > known) {
        return kw_fail(
            error, KW_ERROR_FORMAT,
            "a face uses vertex %.10g, but there are %lu, counted from 1 or back from -1", number,
            (unsigned long)known);
    }
    KW_TRY(KW_RESERVE(&from->into->memory, from->corners, from->corners.count + 1, error));
    *KW_PUSH(from->corners) = (uint32_t)(number < 0.0 ? known + number : number - 1.0);
    return KW_OK;
}

// Before any face is read, so that too many are refused at no cost in memory.
static kw_status count_face(reader *from, kw_span rest, kw_error *error) {
    uint32_t corners = 0;
    for (kw_span word = take_word(&rest); word.begin < word.end; word = take_word(&rest)) {
        corners++;
    }
    if (corners > KW_MAX_OBJ_CORNERS) {
        return kw_fail(error, KW_ERROR_CAPACITY, "a face has more corners than the limit of %d",
                       KW_MAX_OBJ_CORNERS);
    }
    from->triangles += corners > 2 ? corners - 2 : 0;
    if (from->triangles > KW_MAX_TRIANGLES) {
        return kw_fail(error, KW_ERROR_CAPACITY, "there are more triangles than the limit of %d",
                       KW_MAX_TRIANGLES);
    }
    return KW_OK;
}

static kw_status read_face(reader *from, kw_span rest, kw_error *error) {
    from->corners.count = 0;
    for (kw_span word = take_word(&rest); word.begin < word.end; word = take_word(&rest)) {
        KW_TRY(read_corner(from, word, error));
    }
    if (from->corners.count < 3) {
        return KW_OK; // Welding leaves such faces behind, and they have no area.
    }
    owned_obj *into = from->into;
    uint32_t total = into->surfaces.count + from->corners.count - 2;
    KW_TRY(KW_RESERVE(&into->memory, into->indices, 3 * from->triangles, error));
    KW_TRY(KW_RESERVE(&into->memory, into->surfaces, from->triangles, error));
    kw_triangulate(into->vertices.items, from->corners.items, from->corners.count,
                   &into->indices.items[into->indices.count]);
    into->indices.count = 3 * total;
    while (into->surfaces.count < total) {
        *KW_PUSH(into->surfaces) = from->surface;
    }
    return KW_OK;
}

static uint32_t surface_for(const kw_obj_def *def, const char *name, uint32_t ordinal) {
    if (def->materials == NULL) {
        return ordinal + 1;
    }
    for (uint32_t i = 0; i < def->material_count; i++) {
        if (strcmp(def->materials[i].name, name) == 0) {
            return def->materials[i].surface;
        }
    }
    return 0;
}

// A name is the rest of its line: exporters write "Material #25" and "wet road".
static kw_status use_material(reader *from, kw_span name, kw_error *error) {
    owned_obj *into = from->into;
    size_t length = (size_t)(name.end - name.begin);
    uint64_t hash = kw_hash_bytes(name.begin, length);
    uint32_t i = 0;
    while (i < from->hashes.count &&
           (from->hashes.items[i] != hash || !kw_span_is(name, into->materials.items[i].name))) {
        i++;
    }
    if (i == KW_MAX_OBJ_MATERIALS) {
        return kw_fail(error, KW_ERROR_CAPACITY, "there are more materials than the limit of %d",
                       KW_MAX_OBJ_MATERIALS);
    }
    if (i == from->hashes.count) {
        KW_TRY(KW_RESERVE(&into->memory, from->hashes, i + 1, error));
        KW_TRY(KW_RESERVE(&into->memory, into->materials, i + 1, error));
        char *copy = kw_allocate(&into->memory, length + 1, 1, error);
        if (copy == NULL) {
            return KW_ERROR_MEMORY;
        }
        memcpy(copy, name.begin, length);
        *KW_PUSH(from->hashes) = hash;
        *KW_PUSH(into->materials) = (kw_obj_material){copy, surface_for(from->def, copy, i)};
    }
    from->surface = (uint16_t)into->materials.items[i].surface;
    return KW_OK;
}

static kw_status read_statement(reader *from, kw_span keyword, kw_span rest, bool faces,
                                kw_error *error) {
    if (kw_span_is(keyword, "v")) {
        from->passed += faces;
        return faces ? KW_OK : read_vertex(from, rest, error);
    }
    if (faces && kw_span_is(keyword, "usemtl")) {
        return use_material(from, kw_span_trim(rest), error);
    }
    if (kw_span_is(keyword, "f")) {
        return faces ? read_face(from, rest, error) : count_face(from, rest, error);
    }
    return KW_OK;
}

static bool runs_on(kw_span line) {
    line = kw_span_trim(line);
    return line.begin < line.end && line.end[-1] == '\\' &&
           memchr(line.begin, '#', (size_t)(line.end - line.begin)) == NULL;
}

// Vertices have a pass of their own, because a face may use one that comes later.
static kw_status read_pass(reader *from, kw_span text, bool faces, kw_error *error) {
    kw_span line;
    for (unsigned long number = 1; kw_span_take_line(&text, &line); number++) {
        kw_span keyword = take_word(&line);
        bool holds_numbers = kw_span_is(keyword, "v") || kw_span_is(keyword, "f");
        for (kw_span last = line; holds_numbers && runs_on(last) && kw_span_take_line(&text, &last);
             number++) {
            line.end = last.end;
        }
        kw_status status = read_statement(from, keyword, line, faces, error);
        if (status != KW_OK) {
            kw_error_prefix(error, "line %lu: ", number);
            return status;
        }
    }
    return KW_OK;
}

static kw_status read_obj(owned_obj *into, kw_span text, const kw_obj_def *def, kw_error *error) {
    reader from = {.into = into, .def = def};
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = read_pass(&from, text, false, error);
    status = status == KW_OK ? read_pass(&from, text, true, error) : status;
    kw_float_mode_leave(mode);
    KW_FREE(&into->memory, from.corners);
    KW_FREE(&into->memory, from.hashes);
    if (status == KW_OK && into->surfaces.count == 0) {
        return kw_fail(error, KW_ERROR_FORMAT,
                       "expected a Wavefront OBJ, but found no face, such as \"f 1 2 3\"");
    }
    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = into->vertices.items;
    mesh.vertex_count = into->vertices.count;
    mesh.indices = into->indices.items;
    mesh.surfaces = into->surfaces.items;
    mesh.triangle_count = into->surfaces.count;
    mesh.smooth_angle = def->smooth_angle;
    into->obj = (kw_obj){mesh, into->materials.items, into->materials.count};
    return status;
}

static kw_status check_def(const kw_obj_def *def, kw_error *error) {
    KW_TRY(kw_def_validate(&table, def, error));
    for (uint32_t i = 0; i < def->material_count; i++) {
        KW_TRY(kw_require(def->materials, "materials", error));
        KW_TRY(kw_require(def->materials[i].name, "a material's name", error));
        KW_TRY(kw_check_number(def->materials[i].surface, 0, UINT16_MAX, "a material's surface",
                               error));
    }
    return KW_OK;
}

kw_obj *kw_obj_parse(const void *text, size_t size, const kw_obj_def *def,
                     const kw_allocator *allocator, kw_error *error) {
    kw_obj_def defaults = kw_obj_defaults();
    def = def != NULL ? def : &defaults;
    kw_memory memory;
    if (check_def(def, error) != KW_OK || kw_memory_start(&memory, allocator, error) != KW_OK) {
        return NULL;
    }
    owned_obj *made = kw_allocate(&memory, 1, sizeof *made, error);
    if (made == NULL) {
        return NULL;
    }
    made->memory = memory;
    kw_text clean = {.memory = &made->memory};
    kw_status status = kw_text_parse(&clean, text, size, KW_MAX_OBJ_BYTES, error);
    status = status == KW_OK ? read_obj(made, kw_text_span(&clean), def, error) : status;
    kw_text_free(&clean);
    if (status != KW_OK) {
        kw_obj_destroy(&made->obj);
        return NULL;
    }
    return &made->obj;
}

kw_obj *kw_obj_load(const char *path, const kw_obj_def *def, const kw_allocator *allocator,
                    kw_error *error) {
    kw_memory memory;
    kw_text bytes = {.memory = &memory};
    kw_obj *obj = NULL;
    if (kw_memory_start(&memory, allocator, error) == KW_OK &&
        kw_text_read_bytes(&bytes, path, KW_MAX_OBJ_BYTES, error) == KW_OK) {
        obj = kw_obj_parse(bytes.chars, bytes.length, def, allocator, error);
        kw_error_prefix(obj == NULL ? error : NULL, "%s: ", kw_path_quoted(path));
    }
    kw_text_free(&bytes);
    return obj;
}

void kw_obj_destroy(kw_obj *obj) {
    owned_obj *owner = (owned_obj *)obj;
    if (owner == NULL) {
        return;
    }
    for (uint32_t i = 0; i < owner->materials.count; i++) {
        const char *name = owner->materials.items[i].name;
        kw_release(&owner->memory, (void *)name, strlen(name) + 1, 1);
    }
    KW_FREE(&owner->memory, owner->materials);
    KW_FREE(&owner->memory, owner->vertices);
    KW_FREE(&owner->memory, owner->indices);
    KW_FREE(&owner->memory, owner->surfaces);
    kw_release(&owner->memory, owner, 1, sizeof *owner);
}
