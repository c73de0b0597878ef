// What a vehicle's casts see when rules ignore some of what they meet.
#include "world/tick.h"

// A cast looks behind this many ignored faces of one body.
enum {
    MOST_FACES = 4
};

// A vehicle, and a body that its casts have met.
typedef struct sighting {
    const kw_world *world;
    const kw_pair *pair;
    const kw_rigid *caster, *other;
    int side;
    // As from kw_ignorable_surfaces.
    uint64_t surfaces;
    kw_acquaintance passing;
    // Worked out for the first hit that needs it.
    bool has_meeting;
    kw_meeting meeting;
    // A face is solid if the cosine of its slope is above this.
    float solid_level;
} sighting;

static void begin(sighting *s, const kw_world *world, const kw_pair *pair, uint32_t caster) {
    s->world = world;
    s->pair = pair;
    s->caster = kw_world_rigid(world, caster);
    s->other = kw_world_rigid(world, kw_pair_other(pair, caster));
    s->side = pair->a == caster ? 0 : 1;
    s->passing = kw_passing_of(world, pair);
    s->surfaces = s->passing.ignoring ? UINT64_MAX : kw_surfaces_screened(world, pair, s->side);
    s->has_meeting = false;
}

static void meet(sighting *s) {
    // Leaves a face on the very bound to the rules.
    static const float rounding = 1e-4f;

    s->meeting = kw_meeting_of(s->world, s->pair);
    s->has_meeting = true;
    bool by_slope = !s->passing.ignoring && s->other->vehicle == KW_NONE;
    float least =
        by_slope ? kw_least_ignored_slope(&s->world->stage.referee.book, &s->meeting) : 0.0f;
    s->solid_level = kw_cos(least) + rounding;
}

// A hit is measured as a contact would be.
static bool is_ignored(sighting *s, const kw_cast_hit *hit) {
    if ((s->surfaces & kw_surface_bit(hit->surface)) == 0) {
        return false;
    }
    if (!s->has_meeting) {
        meet(s);
    }
    if (kw_dot(hit->normal, s->meeting.up) > s->solid_level) {
        return false;
    }
    kw_point point = kw_move(s->caster->state.center, hit->point);
    const kw_vec3 arms[2] = {kw_offset(s->meeting.sides[0].center, point),
                             kw_offset(s->meeting.sides[1].center, point)};
    uint32_t surfaces[2] = {hit->surface, hit->surface};
    surfaces[s->side] = s->caster->def.shape.surface;
    kw_facts facts =
        kw_measure(&s->meeting, s->side == 0 ? hit->normal : kw_neg(hit->normal), arms, surfaces);
    if (kw_holds(&s->passing, &facts)) {
        return true;
    }
    kw_candidate winner = kw_choose_rule(&s->world->stage.referee.book, &s->meeting, &facts);
    return kw_ignores(&winner);
}

// The first hit of a ray that is not ignored.
static bool trace_through(sighting *s, kw_cast ray, kw_cast_hit *hit) {
    // Past an ignored face, in metres.
    static const float step = 1e-3f;

    kw_placed placed = kw_rigid_placed(s->other);
    float length = kw_max(kw_length(ray.travel), step);
    for (int i = 0; i <= MOST_FACES; i++) {
        hit->fraction = KW_CAST_MISS;
        if (kw_cast_against(&placed, s->caster->state.center, &ray, 1, hit) == 0) {
            return false;
        }
        if (!is_ignored(s, hit)) {
            return true;
        }
        float done = hit->fraction + step / length;
        if (done >= 1.0f) {
            return false;
        }
        ray.start = kw_add_scaled(ray.start, ray.travel, done);
        ray.travel = kw_scale(ray.travel, 1.0f - done);
        length *= 1.0f - done;
    }
    return false;
}

// How far the cast's shape reaches from its centre, against `normal`.
static float reach_of(const kw_cast *cast, kw_vec3 normal) {
    if (cast->shape == NULL) {
        return 0.0f;
    }
    kw_quat plane = kw_quat_facing(KW_FORWARD, normal);
    kw_mat3 axes = kw_mat3_from_quat(kw_quat_mul(kw_quat_inverse(plane), cast->rotation));
    return -kw_shape_turned_bounds(cast->shape, &axes).lower.y;
}

// Replaces an ignored hit with what lies behind it in the same body. A shape would meet the ignored
// faces all the way through them, so a ray finds the ground, and the shape lands on its plane.
static bool look_behind(sighting *s, const kw_cast *cast, kw_cast_hit *hit) {
    if (kw_shape_is_solid(&s->other->def.shape) && s->other->def.shape.type != KW_SHAPE_COMPOUND) {
        return false;
    }
    kw_cast ray = *cast;
    ray.shape = NULL;
    ray.travel = kw_add_scaled(cast->travel, s->meeting.up, -reach_of(cast, s->meeting.up));
    if (!trace_through(s, ray, hit)) {
        return false;
    }
    float reach = reach_of(cast, hit->normal);
    float gap = kw_dot(kw_sub(cast->start, hit->point), hit->normal) - reach;
    float closing = -kw_dot(cast->travel, hit->normal);
    hit->fraction = gap > 0.0f ? gap / kw_max(closing, gap) : 0.0f;
    kw_vec3 center = kw_add_scaled(cast->start, cast->travel, hit->fraction);
    hit->point = kw_add(hit->point, kw_flatten(kw_sub(center, hit->point), hit->normal));
    return true;
}

bool kw_is_hit_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                       const kw_cast_hit *hit) {
    sighting s;
    begin(&s, world, pair, caster);
    return is_ignored(&s, hit);
}

uint32_t kw_cast_past_ignored(const kw_world *world, const kw_pair *pair, uint32_t caster,
                              const kw_cast *casts, uint32_t count, kw_cast_hit *hits) {
    kw_cast_hit found[KW_MAX_CASTS];
    for (uint32_t i = 0; i < count; i++) {
        found[i].fraction = hits[i].fraction;
    }
    kw_placed placed = kw_rigid_placed(kw_world_rigid(world, kw_pair_other(pair, caster)));
    uint32_t replaced =
        kw_cast_against(&placed, kw_world_rigid(world, caster)->state.center, casts, count, found);
    if (replaced == 0) {
        return 0;
    }
    sighting s;
    begin(&s, world, pair, caster);
    for (uint32_t i = 0; i < count; i++) {
        if ((replaced >> i & 1U) == 0) {
            continue;
        }
        if (!is_ignored(&s, &found[i]) ||
            (look_behind(&s, &casts[i], &found[i]) && found[i].fraction < hits[i].fraction)) {
            hits[i] = found[i];
        } else {
            replaced &= ~(1U << i);
        }
    }
    return replaced;
}

enum {
    MOST_PASSED = 8
};

typedef struct sieve {
    kw_body_test *wanted;
    const void *context;
    uint32_t passed[MOST_PASSED];
    uint32_t count;
} sieve;

static bool is_not_passed(const void *context, const kw_rigid *body, uint32_t index) {
    const sieve *s = context;
    for (uint32_t i = 0; i < s->count; i++) {
        if (s->passed[i] == index) {
            return false;
        }
    }
    return s->wanted(s->context, body, index);
}

// Returns whether a rule ignores the hit. It is then replaced by what lies behind it, or a miss.
static bool passes_far_hit(const kw_world *world, uint32_t caster, uint32_t ground,
                           const kw_cast *cast, kw_cast_hit *hit) {
    const kw_pair *near = kw_find_pair(&world->scratch.near, caster, ground);
    if (near != NULL ? !near->screened
                     : !kw_may_ignore(&world->stage.referee.book, caster, ground)) {
        return false;
    }
    kw_pair apart = {.a = caster, .b = ground};
    sighting s;
    begin(&s, world, near != NULL ? near : &apart, caster);
    if (!is_ignored(&s, hit)) {
        return false;
    }
    if (!look_behind(&s, cast, hit)) {
        hit->fraction = KW_CAST_MISS;
    }
    return true;
}

// Takes the first thing that a cast met, and leaves the first that is not ignored.
static void go_past_ignored(const kw_world *world, uint32_t caster, const kw_cast *cast, sieve *s,
                            kw_cast_hit *hit, uint32_t *nearest) {
    kw_point origin = kw_world_rigid(world, caster)->state.center;
    uint32_t ground = *nearest;
    kw_cast_hit found = *hit;
    *nearest = KW_NONE;
    *hit = (kw_cast_hit){.fraction = KW_CAST_MISS};
    while (ground != KW_NONE) {
        bool passed = passes_far_hit(world, caster, ground, cast, &found);
        if (found.fraction < hit->fraction) {
            *hit = found;
            *nearest = ground;
        }
        s->passed[s->count++] = ground;
        ground = passed && s->count < MOST_PASSED
                     ? kw_cast_through_world(world, origin, cast, is_not_passed, s, &found)
                     : KW_NONE;
    }
}

void kw_cast_far(const kw_world *world, uint32_t caster, const kw_cast *casts, uint32_t count,
                 kw_body_test *wanted, const void *context, kw_cast_hit *hits, uint32_t *nearest) {
    kw_point origin = kw_world_rigid(world, caster)->state.center;
    kw_cast_bundle(world, origin, casts, count, true, wanted, context, hits, nearest);
    for (uint32_t i = 0; i < count; i++) {
        if (nearest[i] != KW_NONE) {
            sieve s = {.wanted = wanted, .context = context};
            go_past_ignored(world, caster, &casts[i], &s, &hits[i], &nearest[i]);
        }
    }
}
