// Bridges, where a track crosses itself with too little headroom.
//
// A deck is a run of sections that share their ground with a distant part of the track. Ramps stop
// short of every other deck, so no bridge disturbs another crossing. A crossing with no room for
// ramps on either leg is left as it is.
#include "race/track.h"

// Metres of ramp for each metre of rise. The steepest slope is 1.5 over this: 6% if there is room,
// and 25% at worst.
#define EASY_RAMP 25.0f
#define SHORTEST_RAMP 6.0f
// Room beside each road for its walls, in metres.
#define VERGE 1.0f
// A leg lower than the other by more than this, in metres, stays underneath.
#define LEVEL 0.01f

// How one section stands to the distant road on the same ground.
typedef struct overlap {
    const kw_track *track;
    uint32_t index;
    bool shared, crosses_on_top;
    // The least height of this road over the other.
    float headroom;
} overlap;

static float reach_of(const kw_section *section) {
    return kw_max(section->point.left, section->point.right) + VERGE;
}

// How far banking lifts or drops an edge.
static float tilt_of(const kw_section *section) {
    return fabsf(section->across.y) * reach_of(section);
}

static void note_piece(void *context, uint32_t piece) {
    overlap *found = context;
    const kw_track *track = found->track;
    const kw_section *own = &track->sections.items[found->index];
    const kw_section *other = &track->sections.items[piece];
    kw_vec3 between = kw_offset(other->point.position, own->point.position);
    float reach = reach_of(own) + reach_of(other) + (float)track->step;
    // The way round a half circle is pi / 2 times the way across, so twice as far is no mere bend.
    double along = fabs(kw_track_gap(track, found->index * track->step, piece * track->step));
    if (kw_length(kw_flatten(between, KW_UP)) > reach || along < (double)(2.0f * reach)) {
        return;
    }
    found->shared = true;
    found->headroom = kw_min(found->headroom, between.y - tilt_of(own) - tilt_of(other));
    kw_vec2 shares;
    if (kw_plan_crossing(own[0].point.position, own[1].point.position, other[0].point.position,
                         other[1].point.position, &shares)) {
        float own_climb = kw_offset(own[0].point.position, own[1].point.position).y;
        float other_climb = kw_offset(other[0].point.position, other[1].point.position).y;
        found->crosses_on_top |= between.y + own_climb * shares.x - other_climb * shares.y > -LEVEL;
    }
}

static overlap overlap_at(const kw_track *track, uint32_t index) {
    overlap found = {.track = track, .index = index, .headroom = FLT_MAX};
    const kw_section *section = &track->sections.items[index];
    float reach = reach_of(section) + VERGE + (float)track->step;
    kw_track_visit(track, section->point.position, reach, note_piece, &found);
    return found;
}

// The steps, up to `most`, that a ramp may take from `end` before it meets a deck or the track's
// own end. `shared` has an entry for each section.
static int32_t ramp_room(const kw_track *track, const bool *shared, uint32_t end, int32_t way,
                         int32_t most) {
    int32_t steps = 0;
    for (uint32_t at = end; steps < most; steps++) {
        uint32_t next = kw_track_index(track, at, way);
        if (next == at || shared[next]) {
            break;
        }
        at = next;
    }
    return steps;
}

static void lift(kw_track *track, uint32_t index, int32_t steps, float rise) {
    track->sections.items[kw_track_index(track, index, steps)].point.position.y += (double)rise;
    if (track->info.closed) {
        track->sections.items[track->pieces].point = track->sections.items[0].point;
    }
}

static void lift_ramp(kw_track *track, uint32_t end, int32_t way, int32_t steps, float rise) {
    for (int32_t i = 1; i < steps; i++) {
        float t = 1.0f - (float)i / (float)steps;
        lift(track, end, way * i, rise * t * t * (3.0f - 2.0f * t));
    }
}

// Lifts the deck that starts at `first`, if it is the upper leg of a crossing and is too low.
static void raise_deck(kw_track *track, const bool *shared, uint32_t first, float clearance) {
    float headroom = FLT_MAX;
    bool crosses_on_top = false;
    int32_t length = 0;
    for (; shared[kw_track_index(track, first, length)]; length++) {
        overlap found = overlap_at(track, kw_track_index(track, first, length));
        headroom = kw_min(headroom, found.headroom);
        crosses_on_top |= found.crosses_on_top;
    }
    float rise = clearance - headroom;
    if (!crosses_on_top || rise <= 0.0f) {
        return;
    }
    uint32_t last = kw_track_index(track, first, length - 1);
    float step = (float)track->step;
    int32_t wanted =
        (int32_t)kw_min(EASY_RAMP * kw_max(rise, clearance) / step + 1.0f, (float)track->pieces);
    int32_t up = ramp_room(track, shared, first, -1, wanted);
    int32_t down = ramp_room(track, shared, last, 1, wanted);
    if ((float)(up < down ? up : down) * step < SHORTEST_RAMP * rise) {
        return;
    }
    for (int32_t i = 0; i < length; i++) {
        lift(track, first, i, rise);
    }
    lift_ramp(track, first, -1, up, rise);
    lift_ramp(track, last, 1, down, rise);
    track->info.bridges++;
}

kw_status kw_track_raise_bridges(kw_track *track, float clearance, kw_error *error) {
    bool *shared = kw_allocate(&track->memory, track->sections.count, sizeof *shared, error);
    if (shared == NULL) {
        return KW_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < track->pieces; i++) {
        shared[i] = overlap_at(track, i).shared;
    }
    // From the end, so that of two level legs the later is lifted, and the grid stays level if the
    // crossing is just after the start.
    for (uint32_t i = track->pieces; i-- > 0;) {
        if (shared[i] && !shared[kw_track_index(track, i, -1)]) {
            raise_deck(track, shared, i, clearance);
        }
    }
    kw_release(&track->memory, shared, track->sections.count, sizeof *shared);
    return KW_OK;
}
