// Pairs the pieces of two shapes, merges their patches, and drops the ghosts among them.
#include "geometry/collide.h"

#include "geometry/arrival.h"
#include "geometry/clearance.h"
#include "geometry/patch.h"

// More than are returned, so that ghosts do not crowd out real contacts before they are found.
#define MAX_CONTACTS 24
// kw_manifold::shallow, in metres and as a share of a piece's size.
#define SHALLOW 0.02
#define SHALLOW_SHARE 0.1
// Patches merge if their normals differ by less than this angle, and if that and the step between
// them could misplace a point by no more than MERGE_ERROR metres.
#define MERGE_ANGLE 0.01f
#define MERGE_ERROR 2e-3f

typedef struct contact {
    kw_patch patch;
    uint32_t surface_a, surface_b, piece_a, piece_b;
    float shallow;
} contact;

typedef struct collision {
    const kw_shape *target;
    // Of a, in b's own axes.
    kw_point origin;
    kw_piece_pair pair;
    uint32_t piece_a;
    uint32_t count;
    contact contacts[MAX_CONTACTS];
} collision;

static double shallow_for(double size) {
    return kw_dmin(SHALLOW, SHALLOW_SHARE * size);
}

// The least separation along the travel. The higher it is, the less a contact matters.
static float clearance(const collision *c, const kw_patch *patch) {
    return patch->lowest + kw_min(kw_dot(patch->normal, kw_narrow(c->pair.travel)), 0.0f);
}

static bool can_merge(const collision *c, const contact *into, const kw_patch *patch) {
    const kw_patch *own = &into->patch;
    kw_vec3 turn = kw_sub(patch->normal, own->normal);
    kw_vec3 step = kw_sub(patch->points[0].on_b, own->points[0].on_b);
    return into->piece_a == c->piece_a && into->surface_b == c->pair.b.surface &&
           own->on_face == patch->on_face && kw_length_squared(turn) < MERGE_ANGLE * MERGE_ANGLE &&
           fabsf(kw_dot(turn, kw_narrow(c->pair.travel))) < MERGE_ERROR &&
           (!own->on_face || fabsf(kw_dot(step, own->normal)) < MERGE_ERROR);
}

static uint32_t least_pressing(const collision *c) {
    uint32_t least = 0;
    for (uint32_t i = 1; i < c->count; i++) {
        if (clearance(c, &c->contacts[i].patch) > clearance(c, &c->contacts[least].patch)) {
            least = i;
        }
    }
    return least;
}

// Keeps the patch that has been built in the next free contact. The last is always left free.
static void keep_patch(collision *c, uint32_t piece_b) {
    contact *next = &c->contacts[c->count];
    for (uint32_t i = 0; i < c->count; i++) {
        if (can_merge(c, &c->contacts[i], &next->patch)) {
            kw_patch_merge(&c->contacts[i].patch, &next->patch);
            return;
        }
    }
    next->surface_a = c->pair.a.surface;
    next->surface_b = c->pair.b.surface;
    next->piece_a = c->piece_a;
    next->piece_b = piece_b;
    next->shallow = (float)c->pair.shallow;
    if (++c->count == MAX_CONTACTS) {
        uint32_t least = least_pressing(c);
        c->contacts[least] = c->contacts[--c->count];
    }
}

static void collide_solid(collision *c) {
    kw_point center = kw_dneg(c->origin);
    kw_bounds swept = kw_part_filter(c->target, &c->pair.a, c->pair.travel, c->pair.margin);
    for (uint32_t piece = 0; piece < kw_piece_count(c->target); piece++) {
        if (!kw_piece_may_meet(c->target, piece, center, &swept)) {
            continue;
        }
        kw_convex_from_piece(&c->pair.b, c->target, piece, center, &KW_OWN_AXES);
        if (kw_patch_solids(&c->contacts[c->count].patch, &c->pair)) {
            keep_patch(c, piece);
        }
    }
}

static float collide_triangle(void *context, const kw_triangle *triangle) {
    collision *c = context;
    kw_piece_pair *pair = &c->pair;
    kw_plane plane = {kw_widen(triangle->normal), (double)triangle->offset};
    bool flip = c->target->type == KW_SHAPE_MESH && kw_plane_height(plane, pair->a.center) < 0.0;
    if (flip) {
        plane = (kw_plane){kw_dneg(plane.normal), -plane.offset};
    }
    double closing = kw_dmax(-kw_ddot(plane.normal, pair->travel), 0.0);
    if (kw_convex_height(&pair->a, plane) - closing <= pair->margin) {
        kw_convex_from_triangle(&pair->b, triangle, flip);
        if (kw_patch_triangle(&c->contacts[c->count].patch, pair, c->target, triangle)) {
            keep_patch(c, triangle->index);
        }
    }
    return 1.0f;
}

static void finish_manifold(contact *from, const kw_placed *a, const kw_placed *b,
                            kw_manifold *manifold) {
    kw_patch *patch = &from->patch;
    kw_patch_reduce(patch);
    *manifold = (kw_manifold){.normal = kw_mat3_apply(&b->axes, patch->normal),
                              .point_count = patch->count,
                              .surface_a = from->surface_a,
                              .surface_b = from->surface_b,
                              .piece_a = from->piece_a,
                              .piece_b = from->piece_b,
                              .on_face = patch->on_face,
                              .shallow = from->shallow};
    kw_vec3 b_to_a = kw_offset(b->origin, a->origin);
    for (uint32_t i = 0; i < patch->count; i++) {
        const kw_manifold_point *point = &patch->points[i];
        manifold->points[i] = (kw_manifold_point){
            kw_mat3_apply(&b->axes, point->on_a),
            kw_add(b_to_a, kw_mat3_apply(&b->axes, point->on_b)), point->separation};
    }
}

// A bit for each manifold that is hidden by one of `supports`, which is a set of bits too.
static uint32_t find_hidden(const kw_manifold *manifolds, uint32_t count, const kw_placed *b,
                            uint32_t supports) {
    uint32_t hidden = 0;
    for (uint32_t s = 0; s < count; s++) {
        if ((supports >> s & 1U) == 0 || !manifolds[s].on_face) {
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (i != s && (hidden >> i & 1U) == 0 && manifolds[i].piece_a == manifolds[s].piece_a &&
                kw_manifold_is_hidden(&manifolds[i], b, &manifolds[s], b->origin)) {
                hidden |= 1U << i;
            }
        }
    }
    return hidden;
}

static uint32_t finish(collision *c, const kw_placed *a, const kw_placed *b,
                       kw_manifold manifolds[KW_MAX_MANIFOLDS]) {
    if (c->count == 1) {
        finish_manifold(&c->contacts[0], a, b, &manifolds[0]);
        return 1;
    }
    kw_manifold all[MAX_CONTACTS];
    for (uint32_t i = 0; i < c->count; i++) {
        finish_manifold(&c->contacts[i], a, b, &all[i]);
    }
    // The two slopes of a ridge each lie under the other's plane, and both must stay.
    uint32_t suspect = find_hidden(all, c->count, b, ~0U);
    uint32_t hidden = suspect != 0 ? find_hidden(all, c->count, b, ~suspect) : 0;
    for (uint32_t i = c->count; i-- > 0;) {
        if ((hidden >> i & 1U) != 0) {
            c->contacts[i] = c->contacts[--c->count];
            all[i] = all[c->count];
        }
    }
    while (c->count > KW_MAX_MANIFOLDS) {
        uint32_t least = least_pressing(c);
        c->contacts[least] = c->contacts[--c->count];
        all[least] = all[c->count];
    }
    for (uint32_t i = 0; i < c->count; i++) {
        manifolds[i] = all[i];
    }
    return c->count;
}

uint32_t kw_collide_pieces(const kw_placed *a, const kw_placed *b, kw_approach_path path,
                           kw_manifold manifolds[KW_MAX_MANIFOLDS]) {
    collision c;
    c.target = b->shape;
    c.origin = kw_placed_local(b, a->origin);
    c.pair.travel = kw_widen(kw_mat3_unapply(&b->axes, path.travel));
    c.pair.margin = (double)path.margin;
    c.count = 0;
    kw_mat3 axes = kw_axes_within(&b->axes, &a->axes);
    for (c.piece_a = 0; c.piece_a < kw_piece_count(a->shape); c.piece_a++) {
        kw_convex_from_piece(&c.pair.a, a->shape, c.piece_a, kw_widen(KW_ZERO), &axes);
        c.pair.shallow = shallow_for(c.pair.a.size);
        if (kw_shape_is_solid(b->shape)) {
            collide_solid(&c);
        } else {
            kw_visit_nearby(b->shape, c.origin, &c.pair.a, c.pair.travel, c.pair.margin,
                            collide_triangle, &c);
        }
    }
    return c.count > 0 ? finish(&c, a, b, manifolds) : 0;
}

static uint32_t collide_boxes(const kw_placed *a, const kw_placed *b, const kw_approach_path *path,
                              kw_manifold *manifolds) {
    kw_vec3 size = a->shape->box;
    float shallow = (float)shallow_for(0.5 * (double)kw_max(size.x, kw_max(size.y, size.z)));
    kw_patch patch;
    kw_shortcut outcome = kw_patch_boxes(&patch, a, b, path, shallow);
    if (outcome != KW_SHORTCUT_PATCH) {
        return outcome == KW_SHORTCUT_APART ? 0 : kw_collide_pieces(a, b, *path, manifolds);
    }
    kw_patch_reduce(&patch);
    *manifolds = (kw_manifold){.normal = patch.normal,
                               .point_count = patch.count,
                               .surface_a = a->shape->surface,
                               .surface_b = b->shape->surface,
                               .on_face = patch.on_face,
                               .shallow = shallow};
    kw_vec3 b_to_a = kw_offset(b->origin, a->origin);
    for (uint32_t i = 0; i < patch.count; i++) {
        manifolds->points[i] = patch.points[i];
        manifolds->points[i].on_b = kw_add(b_to_a, patch.points[i].on_b);
    }
    return 1;
}

uint32_t kw_collide(const kw_placed *a, const kw_placed *b, const kw_approach_path *path,
                    kw_manifold manifolds[KW_MAX_MANIFOLDS]) {
    if (b->shape->type == KW_SHAPE_BOX && a->shape->type == KW_SHAPE_BOX) {
        return collide_boxes(a, b, path, manifolds);
    }
    if (!kw_shape_is_solid(b->shape) && kw_stays_clear(a, b, path)) {
        return 0;
    }
    return kw_collide_pieces(a, b, *path, manifolds);
}
