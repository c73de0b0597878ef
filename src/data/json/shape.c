// The keys that give a body, or a part of a compound, its shape.
#include "data/json/scene.h"

#include "base/fields.h"
#include "base/rotation.h"

#include <string.h>

typedef struct sizes {
    kw_vec3 box;
    float sphere;
    struct {
        float radius, length;
    } capsule;
    kw_vec3 scale;
    uint32_t surface;
} sizes;

#define KW_DEF sizes

static const kw_field size_rows[] = {
    KW_FLOAT(box, "m", 0.001, 1e6, "A box, by its full sizes."),
    KW_FLOAT(sphere, "m", 0.001, 1e6, "A sphere, by its radius."),
    KW_FLOAT(capsule.radius, "m", 0.001, 1e6, "Of a capsule along the Y axis."),
    KW_FLOAT(capsule.length, "m", 0, 1e6, "Between the centres of a capsule's ends."),
    KW_FLOAT(scale, "", 1e-4, 1e4,
             "Stretches a hull, a mesh or a height field. Equal on all axes for a compound."),
    KW_BITS(surface, "The game's number for what it is made of, added to geometry's own."),
};

static const kw_field_table *size_fields(void) {
    static const kw_field_table table = KW_TABLE("shape", size_rows, NULL);
    return &table;
}

static void size_defaults(void *def) {
    *(sizes *)def = (sizes){kw_splat(1.0f), 0.5f, {0.5f, 1.0f}, kw_splat(1.0f), 0};
}

static const kw_key shape_keys[] = {
    {"hull", KW_EITHER(KW_LIST_OF(KW_LIST_OF(KW_NUMBER)) ", " KW_STRING, KW_FORM("mesh")),
     "The convex hull of a list of points, or of an OBJ given as for `mesh`."},
    {"compound", KW_LIST_OF(KW_FORM("part")), "Up to 256 boxes, spheres, capsules and hulls."},
    {"mesh", KW_EITHER(KW_STRING, KW_FORM("mesh")),
     "A Wavefront OBJ: its path, or an object with options. Not for a dynamic body."},
    {"height_field", KW_FORM("height_field"), "A grid of heights. Not for a dynamic body."},
    {0},
};

const kw_form kw_shape_form = {
    .name = "shape", .fields = size_fields, .defaults = size_defaults, .keys = shape_keys};

typedef struct part_place {
    kw_vec3 position;
    kw_quat rotation;
} part_place;

#undef KW_DEF
#define KW_DEF part_place

static const kw_field part_rows[] = {
    KW_FLOAT(position, "m", -1e6, 1e6, "In the compound's frame."),
    KW_ROTATION(rotation, "In the compound's frame."),
};

static const kw_field_table *part_fields(void) {
    static const kw_field_table table = KW_TABLE("part", part_rows, NULL);
    return &table;
}

static void part_defaults(void *def) {
    *(part_place *)def = (part_place){.rotation = KW_NO_ROTATION};
}

const kw_form kw_part_form = {
    .name = "part",
    .help = "An item of `compound`: one box, sphere, capsule or hull.",
    .fields = part_fields,
    .defaults = part_defaults,
    .shares = {&kw_shape_form},
};

// A compound's parts are shapes, but never compounds: this recurses once.
// NOLINTBEGIN(misc-no-recursion)
static kw_status read_parts(kw_scene *scene, const kw_node *node, kw_part *parts, uint32_t count,
                            kw_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        part_place place;
        part_defaults(&place);
        KW_TRY(kw_read_form(&item, &kw_part_form, &place, error));
        if (kw_member(&item, "compound").value != NULL) {
            return kw_refuse(&item, error, "must be a box, a sphere, a capsule or a hull");
        }
        parts[i] = (kw_part){.offset = place.position, .rotation = place.rotation};
        KW_TRY(kw_read_shape(scene, &item, &parts[i].shape, error));
    }
    kw_error fault;
    kw_geometry *compound = kw_compound_create(parts, count, &scene->def.allocator, &fault);
    return kw_scene_keep(scene, node, compound, &fault, error);
}

static kw_status read_compound(kw_scene *scene, const kw_node *node, kw_error *error) {
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 1, KW_MAX_COMPOUND_PARTS, &count, error));
    kw_part *parts = kw_allocate(&scene->memory, count, sizeof *parts, error);
    kw_status status =
        parts != NULL ? read_parts(scene, node, parts, count, error) : KW_ERROR_MEMORY;
    kw_release(&scene->memory, parts, count, sizeof *parts);
    return status;
}

typedef struct shape_kind {
    const char *key;
    // NULL for a shape that has no geometry.
    kw_status (*build)(kw_scene *scene, const kw_node *node, kw_error *error);
} shape_kind;

static const shape_kind kinds[] = {
    {"box", NULL},
    {"sphere", NULL},
    {"capsule", NULL},
    {"hull", kw_read_hull},
    {"mesh", kw_read_mesh},
    {"height_field", kw_read_height_field},
    {"compound", read_compound},
};

static kw_status find_kind(const kw_node *node, const shape_kind **found, kw_error *error) {
    *found = NULL;
    for (size_t i = 0; i < KW_COUNT_OF(kinds); i++) {
        kw_node member = kw_member(node, kinds[i].key);
        if (member.value != NULL && *found != NULL) {
            return kw_refuse(&member, error, "is a second shape, beside \"%s\"; use a \"compound\"",
                             (*found)->key);
        }
        *found = member.value != NULL ? &kinds[i] : *found;
    }
    return *found != NULL ? KW_OK
                          : kw_refuse(node, error,
                                      "has no shape, but needs one of: box, sphere, capsule, hull, "
                                      "compound, mesh, height_field");
}

// Shapes that are written alike share their geometry, so a tile's file is read only once.
static kw_status find_geometry(kw_scene *scene, const kw_node *node, const shape_kind *kind,
                               kw_text *label, kw_shape *shape, kw_error *error) {
    kw_text_add(label, kind->key);
    kw_json_print(label, node->value, true);
    KW_TRY(kw_text_status(label, error));
    if (json_object_get(scene->shapes, label->chars) == NULL) {
        KW_TRY(kind->build(scene, node, error));
        KW_TRY(kw_put(scene->shapes, label->chars, json_integer(scene->geometry.count - 1), error));
    }
    json_int_t index = json_integer_value(json_object_get(scene->shapes, label->chars));
    *shape = kw_shape_geometry(scene->geometry.items[index]);
    return KW_OK;
}

static kw_shape plain_shape(const char *key, const sizes *given) {
    if (strcmp(key, "box") == 0) {
        return kw_shape_box(given->box);
    }
    return strcmp(key, "sphere") == 0
               ? kw_shape_sphere(given->sphere)
               : kw_shape_capsule(given->capsule.radius, given->capsule.length);
}

kw_status kw_read_shape(kw_scene *scene, const kw_node *node, kw_shape *shape, kw_error *error) {
    sizes given;
    size_defaults(&given);
    const shape_kind *kind = NULL;
    KW_TRY(kw_read_shared(node, &kw_shape_form, &given, error));
    KW_TRY(find_kind(node, &kind, error));
    kw_node source = kw_member(node, kind->key), scale = kw_member(node, "scale");
    if (kind->build != NULL) {
        kw_text label = {.memory = &scene->memory};
        kw_status status = find_geometry(scene, &source, kind, &label, shape, error);
        kw_text_free(&label);
        KW_TRY(status);
        shape->scale = given.scale;
    } else if (scale.value != NULL) {
        return kw_refuse(&scale, error, "does not apply to a %s; give its size", kind->key);
    } else {
        *shape = plain_shape(kind->key, &given);
    }
    shape->surface = given.surface;
    return KW_OK;
}
// NOLINTEND(misc-no-recursion)
