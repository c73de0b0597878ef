// From parts to one rigid body: its compound shape, its centre of mass and its inertia.
#include "ship/tuning.h"

#include <string.h>

enum {
    MOST_CAPSULES = KW_SHIP_MAX_PARTS * KW_SHIP_MAX_CAPSULES
};

// The axes may be a reflection, which a capsule does not mind.
typedef struct frame {
    kw_vec3 origin;
    kw_mat3 axes;
} frame;

typedef struct assembly {
    uint32_t count;
    kw_part pieces[MOST_CAPSULES];
    float masses[MOST_CAPSULES];
} assembly;

uint32_t kw_ship_find_part(const kw_ship_def *def, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strncmp(def->parts[i].name, name, KW_SHIP_NAME_SIZE) == 0) {
            return i;
        }
    }
    return KW_NONE;
}

static kw_vec3 place_in(const frame *outer, kw_vec3 point) {
    return kw_add(outer->origin, kw_mat3_apply(&outer->axes, point));
}

static frame frame_of(const kw_ship_def *def, uint32_t index) {
    frame whole = {KW_ZERO, kw_mat3_diagonal(kw_splat(1.0f))};
    for (; index != KW_NONE; index = kw_ship_find_part(def, index, def->parts[index].on)) {
        const kw_ship_part *part = &def->parts[index];
        kw_mat3 turned = kw_mat3_from_quat(kw_quat_exp(part->turn));
        kw_mat3 swapped = kw_mat3_diagonal(
            kw_v3(part->mirrored ? -1.0f : 1.0f, 1.0f, part->reversed ? -1.0f : 1.0f));
        frame own = {part->offset, kw_mat3_mul(&turned, &swapped)};
        whole = (frame){place_in(&own, whole.origin), kw_mat3_mul(&own.axes, &whole.axes)};
    }
    return whole;
}

kw_vec3 kw_ship_mount(const kw_ship_def *def, uint32_t part) {
    return frame_of(def, part).origin;
}

static kw_part piece_of(const frame *place, const kw_ship_capsule *capsule) {
    kw_vec3 from = place_in(place, capsule->from), to = place_in(place, capsule->to);
    kw_vec3 along = kw_direction(kw_sub(to, from), KW_UP);
    return (kw_part){kw_shape_capsule(capsule->radius, kw_length(kw_sub(to, from))),
                     kw_lerp3(from, to, 0.5f), kw_quat_facing(kw_perpendicular(along), along)};
}

static void add_part(const kw_ship_def *def, uint32_t index, assembly *ship) {
    const kw_ship_part *part = &def->parts[index];
    frame place = frame_of(def, index);
    float volumes[KW_SHIP_MAX_CAPSULES];
    float volume = 0.0f;
    for (uint32_t i = 0; i < part->capsule_count; i++) {
        ship->pieces[ship->count + i] = piece_of(&place, &part->capsules[i]);
        volumes[i] = kw_shape_mass(&ship->pieces[ship->count + i].shape).volume;
        volume += volumes[i];
    }
    for (uint32_t i = 0; i < part->capsule_count; i++) {
        ship->masses[ship->count++] = part->mass * (volumes[i] / volume);
    }
}

// A unit mass at `arm` adds |arm|^2 - arm arm^T to its own inertia.
static kw_mat3 inertia_at(const kw_part *piece, kw_vec3 arm) {
    kw_mat3 axes = kw_mat3_from_quat(piece->rotation);
    kw_mat3 upright = kw_shape_mass(&piece->shape).inertia;
    kw_mat3 own = kw_mat3_rotate(&upright, &axes);
    kw_mat3 far = kw_mat3_diagonal(kw_splat(kw_length_squared(arm)));
    return (kw_mat3){kw_add(own.x, kw_add_scaled(far.x, arm, -arm.x)),
                     kw_add(own.y, kw_add_scaled(far.y, arm, -arm.y)),
                     kw_add(own.z, kw_add_scaled(far.z, arm, -arm.z))};
}

// A needle's inertia about its own axis is lost in the rounding of the other two.
static kw_mat3 inverse_of(kw_mat3 inertia) {
    static const float least_share = 1e-4f;
    float least = least_share * (inertia.x.x + inertia.y.y + inertia.z.z);
    inertia.x.x += least;
    inertia.y.y += least;
    inertia.z.z += least;
    return kw_mat3_inverse(&inertia);
}

kw_status kw_ship_assemble(const kw_ship_def *def, const kw_allocator *allocator, kw_mat3 *inertia,
                           kw_chassis *chassis, kw_error *error) {
    assembly ship = {0};
    float mass = 0.0f;
    for (uint32_t i = 0; i < def->part_count; i++) {
        add_part(def, i, &ship);
        mass += def->parts[i].mass;
    }
    kw_geometry *geometry = kw_compound_create(ship.pieces, ship.count, allocator, error);
    if (geometry == NULL) {
        return KW_ERROR_MEMORY;
    }
    chassis->body.shape = kw_shape_geometry(geometry);
    chassis->body.mass = def->mass > 0.0f ? def->mass : mass;
    chassis->outline = kw_shape_bounds(&chassis->body.shape);

    kw_build build = {.reach = chassis->outline, .inner_radius = FLT_MAX};
    for (uint32_t i = 0; i < ship.count; i++) {
        build.center = kw_add_scaled(build.center, ship.pieces[i].offset, ship.masses[i] / mass);
    }
    *inertia = (kw_mat3){0};
    for (uint32_t i = 0; i < ship.count; i++) {
        const kw_part *piece = &ship.pieces[i];
        kw_vec3 arm = kw_sub(piece->offset, build.center);
        kw_mat3 more = inertia_at(piece, arm);
        float share = ship.masses[i] / mass;
        *inertia = (kw_mat3){kw_add_scaled(inertia->x, more.x, share),
                             kw_add_scaled(inertia->y, more.y, share),
                             kw_add_scaled(inertia->z, more.z, share)};
        kw_vec3 half = kw_scale(kw_rotate(piece->rotation, KW_UP), 0.5f * piece->shape.length);
        float far_end = kw_max(kw_length(kw_add(arm, half)), kw_length(kw_sub(arm, half)));
        build.radius = kw_max(build.radius, far_end + piece->shape.radius);
        build.inner_radius = kw_min(build.inner_radius, piece->shape.radius);
    }
    build.inverse_inertia = inverse_of(*inertia);
    chassis->build = build;
    return KW_OK;
}
