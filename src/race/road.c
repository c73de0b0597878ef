// The triangles of a track's road and walls.
#include "race/edge.h"

#include "base/fields.h"
#include "base/float_mode.h"

// A twisted strip is two triangles with a crease between. The road is split lengthwise until the
// crease is this shallow, in metres, or until each side has the most strips.
#define MAX_CREASE 0.002f
#define MAX_STRIPS 8.0f
// Rounds off the road's creases, and leaves the foot of a wall sharp.
#define SMOOTH_ANGLE 0.3f
// Twice the area of the smallest triangle worth having, in square metres.
#define MIN_AREA 1e-5f

#define KW_DEF kw_road_def
static const kw_field fields[] = {
    KW_FLOAT(wall_height, "m", 0, 100, "Of the walls along the edges. 0 builds none."),
    KW_UINT(road_surface, 0, UINT16_MAX, "The surface id of the road's triangles."),
    KW_UINT(wall_surface, 0, UINT16_MAX, "The surface id of the walls' triangles."),
};
static const kw_field_table table = KW_TABLE("road", fields, NULL);

const kw_field_table *kw_road_fields(void) {
    return &table;
}

kw_road_def kw_road_defaults(void) {
    return (kw_road_def){.size = sizeof(kw_road_def), .wall_height = 1.5f, .wall_surface = 1};
}

// The game sees only the first member.
typedef struct built_road {
    kw_road road;
    kw_memory memory;
    KW_ARRAY(kw_vec3) vertices;
    kw_index_array indices;
    KW_ARRAY(uint16_t) surfaces;
} built_road;

typedef struct builder {
    built_road *built;
    const kw_track *track;
    const kw_road_def *def;
    // A point for each section.
    kw_point *left, *right;
    // On each side of the centre line.
    uint32_t strips;
} builder;

static uint32_t add_vertex(builder *b, kw_point point) {
    *KW_PUSH(b->built->vertices) = kw_offset(b->built->road.pose.position, point);
    return b->built->vertices.count - 1;
}

// Leaves out a triangle with no area, and one that has folded over to face away from `front`.
static void add_triangle(builder *b, const uint32_t corners[3], kw_vec3 front, uint32_t surface) {
    const kw_vec3 *v = b->built->vertices.items;
    kw_vec3 normal =
        kw_cross(kw_sub(v[corners[1]], v[corners[0]]), kw_sub(v[corners[2]], v[corners[0]]));
    if (kw_dot(normal, front) > MIN_AREA) {
        for (int i = 0; i < 3; i++) {
            *KW_PUSH(b->built->indices) = corners[i];
        }
        *KW_PUSH(b->built->surfaces) = (uint16_t)surface;
    }
}

static void add_quad(builder *b, const uint32_t corners[4], kw_vec3 front, uint32_t surface) {
    add_triangle(b, corners, front, surface);
    add_triangle(b, (uint32_t[]){corners[0], corners[2], corners[3]}, front, surface);
}

static uint32_t strips_needed(const kw_track *track) {
    float worst = 0.0f;
    for (uint32_t i = 0; i < track->pieces; i++) {
        const kw_section *s = &track->sections.items[i];
        // A quad whose fourth corner is h out of the plane of the rest creases by h / 4.
        float twist = fabsf(kw_dot(s[1].across, kw_section_up(s)));
        worst = kw_max(worst, twist * kw_max(s->point.left, s->point.right) / 4.0f);
    }
    return (uint32_t)kw_clamp(ceilf(worst / MAX_CREASE), 1.0f, MAX_STRIPS);
}

// Rows of vertices run from the right edge to the left.
static void add_surface(builder *b) {
    const kw_track *track = b->track;
    uint32_t row = 2 * b->strips + 1;
    for (uint32_t i = 0; i <= track->pieces; i++) {
        kw_point center = track->sections.items[i].point.position;
        add_vertex(b, b->right[i]);
        for (uint32_t k = 1; k + 1 < row; k++) {
            float out = (float)k / (float)b->strips - 1.0f;
            kw_vec3 to_edge = kw_offset(center, out < 0.0f ? b->right[i] : b->left[i]);
            add_vertex(b, kw_move(center, kw_scale(to_edge, fabsf(out))));
        }
        add_vertex(b, b->left[i]);
    }
    for (uint32_t i = 0; i < track->pieces; i++) {
        uint32_t here = i * row, next = kw_track_index(track, i, 1) * row;
        kw_vec3 up = kw_section_up(&track->sections.items[i]);
        for (uint32_t k = 0; k + 1 < row; k++) {
            add_quad(b, (uint32_t[]){here + k, next + k, next + k + 1, here + k + 1}, up,
                     b->def->road_surface);
        }
    }
}

// A wall that faces to the right of the way from its first foot to its second.
static void add_wall(builder *b, const kw_point feet[2], const kw_vec3 ups[2]) {
    uint32_t corners[4];
    corners[0] = add_vertex(b, feet[0]);
    corners[1] = add_vertex(b, feet[1]);
    corners[2] = add_vertex(b, kw_move(feet[1], kw_scale(ups[1], b->def->wall_height)));
    corners[3] = add_vertex(b, kw_move(feet[0], kw_scale(ups[0], b->def->wall_height)));
    kw_vec3 front = kw_direction(kw_cross(kw_offset(feet[0], feet[1]), ups[0]), KW_ZERO);
    add_quad(b, corners, front, b->def->wall_surface);
}

// Along `edge`, from the section `from` to the section `to`.
static void add_edge_wall(builder *b, const kw_point *edge, uint32_t from, uint32_t to) {
    const kw_section *sections = b->track->sections.items;
    kw_point feet[2] = {edge[from], edge[to]};
    if (kw_edge_clip(b->track, kw_min_u32(from, to), b->def->wall_height, feet)) {
        add_wall(b, feet,
                 (kw_vec3[]){kw_section_up(&sections[from]), kw_section_up(&sections[to])});
    }
}

static void add_end_wall(builder *b, uint32_t section, kw_point from, kw_point to) {
    kw_vec3 up = kw_section_up(&b->track->sections.items[section]);
    kw_point feet[2] = {from, to};
    uint32_t piece = kw_min_u32(section, b->track->pieces - 1);
    if (kw_edge_clip(b->track, piece, b->def->wall_height, feet)) {
        add_wall(b, feet, (kw_vec3[]){up, up});
    }
}

static void add_walls(builder *b) {
    uint32_t pieces = b->track->pieces;
    for (uint32_t i = 0; i < pieces; i++) {
        add_edge_wall(b, b->left, i, i + 1);
        add_edge_wall(b, b->right, i + 1, i);
    }
    if (!b->track->info.closed) {
        add_end_wall(b, 0, b->right[0], b->left[0]);
        add_end_wall(b, pieces, b->left[pieces], b->right[pieces]);
    }
}

static kw_status reserve(builder *b, kw_error *error) {
    built_road *built = b->built;
    size_t sections = b->track->sections.count;
    size_t vertices = sections * (2 * b->strips + 1 + 8);
    size_t triangles = sections * (4 * b->strips + 4);
    KW_TRY(KW_RESERVE(&built->memory, built->vertices, vertices, error));
    KW_TRY(KW_RESERVE(&built->memory, built->indices, 3 * triangles, error));
    return KW_RESERVE(&built->memory, built->surfaces, triangles, error);
}

static kw_status build(built_road *built, const kw_track *track, const kw_road_def *def,
                       kw_error *error) {
    builder b = {.built = built, .track = track, .def = def, .strips = strips_needed(track)};
    KW_TRY(reserve(&b, error));
    size_t sections = track->sections.count;
    b.left = kw_allocate(&built->memory, 2 * sections, sizeof(kw_point), error);
    if (b.left == NULL) {
        return KW_ERROR_MEMORY;
    }
    b.right = b.left + sections;
    kw_edge_trace(track, 1.0f, b.left);
    kw_edge_trace(track, -1.0f, b.right);

    kw_point middle = kw_move(track->origin, kw_bounds_center(track->tree.items[1]));
    built->road.pose = (kw_pose){middle, {0.0f, 0.0f, 0.0f, 1.0f}};
    add_surface(&b);
    if (def->wall_height > 0.0f) {
        add_walls(&b);
    }
    kw_release(&built->memory, b.left, 2 * sections, sizeof(kw_point));

    kw_mesh_def *mesh = &built->road.mesh;
    *mesh = kw_mesh_defaults();
    mesh->vertices = built->vertices.items;
    mesh->vertex_count = built->vertices.count;
    mesh->indices = built->indices.items;
    mesh->surfaces = built->surfaces.items;
    mesh->triangle_count = built->surfaces.count;
    mesh->smooth_angle = SMOOTH_ANGLE;
    return KW_OK;
}

kw_road *kw_road_create(const kw_track *track, const kw_road_def *def, kw_error *error) {
    if (kw_require(track, "track", error) != KW_OK ||
        kw_def_validate(&table, def, error) != KW_OK) {
        return NULL;
    }
    kw_memory memory = {.allocator = track->memory.allocator};
    built_road *built = kw_allocate(&memory, 1, sizeof *built, error);
    if (built == NULL) {
        return NULL;
    }
    built->memory = memory;
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = build(built, track, def, error);
    kw_float_mode_leave(mode);
    if (status != KW_OK) {
        kw_road_destroy(&built->road);
        return NULL;
    }
    return &built->road;
}

void kw_road_destroy(kw_road *road) {
    if (road != NULL) {
        built_road *built = (built_road *)road;
        KW_FREE(&built->memory, built->vertices);
        KW_FREE(&built->memory, built->indices);
        KW_FREE(&built->memory, built->surfaces);
        kw_release(&built->memory, built, 1, sizeof *built);
    }
}
