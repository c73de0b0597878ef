#include "geometry/precise.h"
#include "geometry/store.h"

// Each piece gives its covariance C, the mean of r r^T about its centre. Covariances turn, shift
// and add simply, and the inertia of a unit mass is trace(C) - C.
typedef struct piece {
    kw_vec3 center;
    kw_mat3 covariance;
    float volume;
    float inner_radius;
} piece;

static kw_mat3 outer(kw_vec3 v) {
    return (kw_mat3){kw_scale(v, v.x), kw_scale(v, v.y), kw_scale(v, v.z)};
}

// sum += m * weight
static void accumulate(kw_mat3 *sum, kw_mat3 m, float weight) {
    *sum = (kw_mat3){kw_add_scaled(sum->x, m.x, weight), kw_add_scaled(sum->y, m.y, weight),
                     kw_add_scaled(sum->z, m.z, weight)};
}

static piece box_piece(kw_vec3 size) {
    return (piece){.covariance = kw_mat3_diagonal(kw_scale(kw_mul(size, size), 1.0f / 12.0f)),
                   .volume = size.x * size.y * size.z,
                   .inner_radius = 0.5f * kw_min(size.x, kw_min(size.y, size.z))};
}

static piece cylinder_piece(float radius, float length) {
    float across = radius * radius / 4.0f;
    return (piece){.covariance = kw_mat3_diagonal(kw_v3(across, length * length / 12.0f, across)),
                   .volume = KW_PI * radius * radius * length,
                   .inner_radius = kw_min(radius, 0.5f * length)};
}

// A cylinder, and the two halves of a ball. Each half has its own centre 3/8 of the radius out.
static piece capsule_piece(float radius, float length) {
    piece middle = cylinder_piece(radius, length);
    float ball_volume = 4.0f / 3.0f * KW_PI * radius * radius * radius;
    float across = radius * radius / 5.0f;
    float along = across + length * (length / 4.0f + 3.0f / 8.0f * radius);

    piece whole = {.volume = middle.volume + ball_volume, .inner_radius = radius};
    accumulate(&whole.covariance, middle.covariance, middle.volume / whole.volume);
    accumulate(&whole.covariance, kw_mat3_diagonal(kw_v3(across, along, across)),
               ball_volume / whole.volume);
    return whole;
}

static float hull_thickness(const kw_hull *hull, kw_vec3 scale) {
    kw_point shrink = kw_dreciprocal(kw_widen(scale));
    double least = DBL_MAX;
    for (uint32_t f = 0; f < hull->face_count; f++) {
        kw_point normal = kw_widen(hull->faces[f].normal);
        double lowest = DBL_MAX;
        for (uint32_t v = 0; v < hull->vertex_count; v++) {
            lowest = kw_dmin(lowest, kw_ddot(normal, kw_widen(hull->vertices[v])));
        }
        double depth = (double)hull->faces[f].offset - lowest;
        least = kw_dmin(least, depth / kw_dlength(kw_dmul(normal, shrink)));
    }
    return (float)least;
}

// Integrals of 1, r and r r^T over a volume.
typedef struct moments {
    double volume;
    kw_point first;
    kw_point second[3];
} moments;

// For a tetrahedron with corners 0, a, b and c, whose sum is s, the mean of r is s / 4 and that of
// r r^T is (a a^T + b b^T + c c^T + s s^T) / 20.
static void add_tetrahedron(moments *sum, kw_point a, kw_point b, kw_point c) {
    double volume = kw_ddot(a, kw_dcross(b, c)) / 6.0;
    kw_point terms[] = {a, b, c, kw_dadd(a, kw_dadd(b, c))};
    sum->volume += volume;
    sum->first = kw_dadd_scaled(sum->first, terms[3], volume / 4.0);
    for (size_t i = 0; i < KW_COUNT_OF(terms); i++) {
        kw_point weighted = kw_dscale(terms[i], volume / 20.0);
        sum->second[0] = kw_dadd_scaled(sum->second[0], weighted, terms[i].x);
        sum->second[1] = kw_dadd_scaled(sum->second[1], weighted, terms[i].y);
        sum->second[2] = kw_dadd_scaled(sum->second[2], weighted, terms[i].z);
    }
}

static piece hull_piece(const kw_hull *hull, kw_vec3 scale) {
    // About a vertex, so that a hull far from its own origin loses nothing.
    kw_point apex = kw_dmul(kw_widen(hull->vertices[0]), kw_widen(scale));
    kw_point at[KW_MAX_HULL_VERTICES];
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        at[v] = kw_dsub(kw_dmul(kw_widen(hull->vertices[v]), kw_widen(scale)), apex);
    }
    moments sum = {0};
    for (uint32_t f = 0; f < hull->face_count; f++) {
        const uint8_t *loop = &hull->loops[hull->faces[f].first];
        for (uint32_t k = 2; k < hull->faces[f].count; k++) {
            add_tetrahedron(&sum, at[loop[0]], at[loop[k - 1]], at[loop[k]]);
        }
    }
    double density = 1.0 / sum.volume;
    kw_point mean = kw_dscale(sum.first, density);
    kw_mat3 covariance = {
        kw_narrow(kw_dadd_scaled(kw_dscale(sum.second[0], density), mean, -mean.x)),
        kw_narrow(kw_dadd_scaled(kw_dscale(sum.second[1], density), mean, -mean.y)),
        kw_narrow(kw_dadd_scaled(kw_dscale(sum.second[2], density), mean, -mean.z))};
    return (piece){kw_narrow(kw_dadd(apex, mean)), covariance, (float)sum.volume,
                   0.5f * hull_thickness(hull, scale)};
}

static piece convex_piece(const kw_shape *shape) {
    switch (shape->type) {
    case KW_SHAPE_BOX:
        return box_piece(shape->box);
    case KW_SHAPE_SPHERE:
        return capsule_piece(shape->radius, 0.0f);
    case KW_SHAPE_CAPSULE:
        return capsule_piece(shape->radius, shape->length);
    case KW_SHAPE_CYLINDER:
        return cylinder_piece(shape->radius, shape->length);
    default:
        return hull_piece(shape->geometry->hull, shape->scale);
    }
}

// Pieces with shares p and q, whose centres are d apart, have the covariance p Cp + q Cq + p q d
// d^T.
static piece join(piece a, piece b) {
    piece whole = {.volume = a.volume + b.volume,
                   .inner_radius = kw_min(a.inner_radius, b.inner_radius)};
    float share_a = a.volume / whole.volume, share_b = b.volume / whole.volume;
    whole.center = kw_lerp3(a.center, b.center, share_b);
    accumulate(&whole.covariance, a.covariance, share_a);
    accumulate(&whole.covariance, b.covariance, share_b);
    accumulate(&whole.covariance, outer(kw_sub(b.center, a.center)), share_a * share_b);
    return whole;
}

static piece part_piece(const kw_shape *compound, uint32_t index) {
    const kw_compound_part *part = &compound->geometry->parts[index];
    kw_shape shape = kw_part_shape(compound, index);
    piece own = convex_piece(&shape);
    own.center =
        kw_add_scaled(kw_mat3_apply(&part->axes, own.center), part->offset, compound->scale.x);
    own.covariance = kw_mat3_rotate(&own.covariance, &part->axes);
    return own;
}

static piece compound_piece(const kw_shape *compound) {
    piece whole = part_piece(compound, 0);
    for (uint32_t i = 1; i < compound->geometry->count; i++) {
        whole = join(whole, part_piece(compound, i));
    }
    return whole;
}

kw_mass_properties kw_shape_mass(const kw_shape *shape) {
    if (!kw_shape_is_solid(shape)) {
        return (kw_mass_properties){0};
    }
    piece whole = kw_shape_is_convex(shape) ? convex_piece(shape) : compound_piece(shape);
    const kw_mat3 *c = &whole.covariance;
    kw_mat3 inertia = {{c->y.y + c->z.z, -c->x.y, -c->x.z},
                       {-c->x.y, c->x.x + c->z.z, -c->y.z},
                       {-c->x.z, -c->y.z, c->x.x + c->y.y}};
    return (kw_mass_properties){whole.center, inertia, whole.volume, whole.inner_radius};
}
