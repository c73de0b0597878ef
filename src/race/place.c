// From distances along a track to places in the world, and back.
#include "race/track.h"

#include "base/float_mode.h"
#include "base/rotation.h"

#define MAX_DISTANCE 1e12
#define MAX_OFFSET 1e5
// Roads nearer in height than this, in metres, cross on the level.
#define SAME_LEVEL 1.0f

kw_status kw_check_distance(double distance, const char *name, kw_error *error) {
    return kw_check_number(distance, -MAX_DISTANCE, MAX_DISTANCE, name, error);
}

double kw_track_gap(const kw_track *track, double from, double to) {
    double gap = to - from;
    double length = track->info.length;
    return track->info.closed ? gap - length * floor(gap / length + 0.5) : gap;
}

kw_station kw_track_station(const kw_track *track, double distance) {
    double pieces = track->pieces;
    double at = distance / track->step;
    if (track->info.closed && (at < 0.0 || at >= pieces)) {
        at -= pieces * floor(at / pieces);
    }
    if (at >= pieces) {
        return (kw_station){track->pieces - 1, 1.0f};
    }
    uint32_t piece = at > 0.0 ? (uint32_t)at : 0;
    return (kw_station){piece, kw_max((float)(at - piece), 0.0f)};
}

static double distance_of(const kw_track *track, kw_station station) {
    return (station.piece + (double)station.share) * track->step;
}

kw_section kw_track_blend(const kw_track *track, kw_station station) {
    const kw_section *a = &track->sections.items[station.piece];
    const kw_section *b = a + 1;
    float t = station.share;
    kw_vec3 chord = kw_offset(a->point.position, b->point.position);
    return (kw_section){
        .point = {.position = kw_move(a->point.position, kw_scale(chord, t)),
                  .left = kw_lerp(a->point.left, b->point.left, t),
                  .right = kw_lerp(a->point.right, b->point.right, t),
                  .banking = kw_lerp(a->point.banking, b->point.banking, t)},
        .forward = kw_lerp3(a->forward, b->forward, t),
        .across = kw_lerp3(a->across, b->across, t),
        .curvature = kw_lerp(a->curvature, b->curvature, t),
        .line = kw_lerp(a->line, b->line, t),

    };
}

// How far `point` is ahead of the plane of a section.
static float ahead_of(const kw_track *track, uint32_t index, kw_point point) {
    const kw_section *section = &track->sections.items[index];
    return kw_dot(kw_offset(section->point.position, point), section->forward);
}

// The share comes from the two planes and not from the foot on the chord, which would stall outside
// each joint and jump inside it.
bool kw_track_fix_in(const kw_track *track, uint32_t piece, kw_point point, kw_fix *fix) {
    float past_first = ahead_of(track, piece, point);
    float short_of_second = -ahead_of(track, piece + 1, point);
    float share = past_first <= 0.0f ? 0.0f : 1.0f;
    if (past_first > 0.0f && short_of_second > 0.0f) {
        share = past_first / (past_first + short_of_second);
    }
    fix->station = (kw_station){piece, share};
    fix->distance = distance_of(track, fix->station);

    kw_section section = kw_track_blend(track, fix->station);
    kw_vec3 offset = kw_offset(section.point.position, point);
    fix->offset = kw_dot(offset, section.across) / kw_max(kw_length_squared(section.across), 1e-6f);
    fix->height = kw_dot(offset, kw_direction(kw_section_up(&section), KW_UP));
    fix->outside = kw_max(fix->offset - section.point.left, -fix->offset - section.point.right);
    float past_end = -kw_min(past_first, short_of_second);
    if (past_end > 0.0f) {
        fix->outside = kw_max(fix->outside, past_end);
    }
    return past_end <= 0.0f;
}

// Walks the way that the point lies, which is downhill in distance to it, and never turns round.
kw_fix kw_track_fix(const kw_track *track, kw_point point, const double *hint) {
    uint32_t piece =
        hint != NULL ? kw_track_station(track, *hint).piece : kw_track_nearest_piece(track, point);
    int32_t way = ahead_of(track, piece, point) < 0.0f ? -1 : 1;
    for (uint32_t steps = 0; steps < track->pieces; steps++) {
        bool arrived = way < 0 ? ahead_of(track, piece, point) >= 0.0f
                               : ahead_of(track, piece + 1, point) < 0.0f;
        uint32_t next = kw_track_index(track, piece, way);
        if (arrived || next == piece || next == track->pieces) {
            break;
        }
        piece = next;
    }
    kw_fix fix;
    kw_track_fix_in(track, piece, point, &fix);
    return fix;
}

kw_fix kw_track_fix_start(const kw_track *track, kw_point point) {
    kw_fix nearest = kw_track_fix(track, point, NULL);
    kw_fix on_grid = kw_track_fix(track, point, &track->info.start);
    bool is_level = fabsf(on_grid.height - nearest.height) < SAME_LEVEL;
    return on_grid.outside <= 0.0f && is_level ? on_grid : nearest;
}

static kw_pose pose_on(const kw_section *section, float offset, float height) {
    kw_vec3 up = kw_direction(kw_section_up(section), KW_UP);
    return (kw_pose){kw_move(kw_section_point(section, offset), kw_scale(up, height)),
                     kw_quat_facing(section->forward, up)};
}

static kw_track_place place_of(const kw_track *track, const kw_fix *fix) {
    kw_section section = kw_track_blend(track, fix->station);
    return (kw_track_place){.center = pose_on(&section, 0.0f, 0.0f),
                            .distance = distance_of(track, fix->station),
                            .offset = fix->offset,
                            .height = fix->height,
                            .left = section.point.left,
                            .right = section.point.right,
                            .curvature = section.curvature,
                            .line = section.line};
}

kw_status kw_track_at(const kw_track *track, double distance, kw_track_place *place,
                      kw_error *error) {
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(place, "place", error));
    KW_TRY(kw_check_distance(distance, "distance", error));
    kw_float_mode mode = kw_float_mode_enter();
    *place = place_of(track, &(kw_fix){.station = kw_track_station(track, distance)});
    kw_float_mode_leave(mode);
    return KW_OK;
}

kw_status kw_track_locate(const kw_track *track, kw_point point, const double *hint,
                          kw_track_place *place, kw_error *error) {
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(place, "place", error));
    KW_TRY(kw_check_point(point, "point", error));
    KW_TRY(hint != NULL ? kw_check_distance(*hint, "hint", error) : KW_OK);
    kw_float_mode mode = kw_float_mode_enter();
    kw_fix fix = kw_track_fix(track, point, hint);
    *place = place_of(track, &fix);
    kw_float_mode_leave(mode);
    return KW_OK;
}

static kw_status check_pose_request(const kw_track *track, float height, const kw_pose *pose,
                                    kw_error *error) {
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(pose, "pose", error));
    return kw_check_number((double)height, -MAX_OFFSET, MAX_OFFSET, "height", error);
}

kw_status kw_track_pose(const kw_track *track, double distance, float offset, float height,
                        kw_pose *pose, kw_error *error) {
    KW_TRY(check_pose_request(track, height, pose, error));
    KW_TRY(kw_check_distance(distance, "distance", error));
    KW_TRY(kw_check_number((double)offset, -MAX_OFFSET, MAX_OFFSET, "offset", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_section section = kw_track_blend(track, kw_track_station(track, distance));
    *pose = pose_on(&section, offset, height);
    kw_float_mode_leave(mode);
    return KW_OK;
}

static kw_status place_on_grid(const kw_track *track, uint32_t slot, float gap, float height,
                               kw_pose *pose, kw_error *error) {
    // Half a lap back, progress would take the vehicle to be ahead of the line.
    double room = track->info.closed ? track->info.length / 2.0 : track->info.start;
    double back = (slot + 1.0) * (double)gap;
    if (back + (double)gap > room) {
        return kw_fail(error, KW_ERROR_CAPACITY,
                       "grid slot %u needs %.0f m behind the start line, and the track has %.0f m",
                       (unsigned)slot, back + (double)gap, room);
    }
    kw_section section = kw_track_blend(track, kw_track_station(track, track->info.start - back));
    float from_right = slot % 2 == 0 ? 0.72f : 0.28f;
    *pose =
        pose_on(&section, kw_lerp(-section.point.right, section.point.left, from_right), height);
    return KW_OK;
}

kw_status kw_track_grid(const kw_track *track, uint32_t slot, float gap, float height,
                        kw_pose *pose, kw_error *error) {
    KW_TRY(check_pose_request(track, height, pose, error));
    KW_TRY(kw_check_number((double)gap, 0.1, 1000.0, "gap", error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = place_on_grid(track, slot, gap, height, pose, error);
    kw_float_mode_leave(mode);
    return status;
}
