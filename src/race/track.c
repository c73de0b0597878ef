// Making a track.
#include "race/track.h"

#include "base/fields.h"
#include "base/float_mode.h"

#define MAX_WIDTH 1000.0
#define MIN_WIDTH 0.1f
#define MAX_BANKING 1.4
// Points nearer than this, in metres, are one point.
#define SAME_POINT 0.01f
// The cosines of the steepest climb, 80 degrees, and of the sharpest turn at one point, 175.
#define STEEPEST 0.1736f
#define SHARPEST (-0.9962f)
// Surveyed points wobble, so curvature is measured over this far each way, in metres.
#define CURVATURE_REACH 4.0

#define KW_DEF kw_track_def
static const kw_field fields[] = {
    KW_FLAG(closed, "Joins the last point to the first."),
    KW_FLOAT(spacing, "m", 0.1, 100, "The longest straight piece that the line is cut into."),
    KW_FLOAT(run_out, "m", 0, 10000, "Room before an open track's start and after its finish."),
    KW_FLOAT(bridge_clearance, "m", 0, 100,
             "Headroom made where it crosses itself. 0 lifts nothing."),
    KW_FLOAT(line_margin, "m", 0, 100, "How far the racing line stays from the edges."),
};
static const kw_field_table table = KW_TABLE("track", fields, NULL);

const kw_field_table *kw_track_fields(void) {
    return &table;
}

kw_track_def kw_track_defaults(void) {
    return (kw_track_def){.size = sizeof(kw_track_def),
                          .closed = 1,
                          .spacing = 2.0f,
                          .run_out = 60.0f,
                          .line_margin = 2.0f};
}

static kw_status check_point(const kw_track_point *point, kw_error *error) {
    KW_TRY(kw_check_point(point->position, "position", error));
    KW_TRY(kw_check_number((double)point->left, 0.0, MAX_WIDTH, "left", error));
    KW_TRY(kw_check_number((double)point->right, 0.0, MAX_WIDTH, "right", error));
    KW_TRY(kw_check_number((double)point->banking, -MAX_BANKING, MAX_BANKING, "banking", error));
    if (point->left + point->right < MIN_WIDTH) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "left and right must add up to 0.1 m or more");
    }
    return KW_OK;
}

static bool is_same_point(const kw_track_point *a, const kw_track_point *b) {
    return kw_length(kw_offset(a->position, b->position)) < SAME_POINT;
}

// Checks the way from the last of `count` points on to `next`.
static kw_status check_step(const kw_track_point *points, uint32_t count,
                            const kw_track_point *next, bool may_loop, kw_error *error) {
    kw_vec3 way = kw_direction(kw_offset(points[count - 1].position, next->position), KW_UP);
    if (!may_loop && kw_length(kw_flatten(way, KW_UP)) < STEEPEST) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "the way to it is steeper than 80 degrees (+Y is up, unless ups are given)");
    }
    if (count > 1) {
        kw_vec3 before = kw_offset(points[count - 2].position, points[count - 1].position);
        if (kw_dot(kw_direction(before, KW_UP), way) < SHARPEST) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "the way to it turns straight back: the points must be in order");
        }
    }
    return KW_OK;
}

// Adds a point to `points`, unless it repeats the one before.
static kw_status take_point(kw_track_point *points, uint32_t *count, const kw_track_point *point,
                            bool may_loop, kw_error *error) {
    KW_TRY(check_point(point, error));
    if (*count > 0) {
        if (is_same_point(&points[*count - 1], point)) {
            return KW_OK;
        }
        KW_TRY(check_step(points, *count, point, may_loop, error));
    }
    points[(*count)++] = *point;
    return KW_OK;
}

// `points` has room for one more than the def's.
static kw_status take_points(const kw_track_def *def, kw_track_point *points, uint32_t *count,
                             kw_error *error) {
    bool may_loop = def->ups != NULL;
    for (uint32_t i = 0; i < def->point_count; i++) {
        kw_status status = take_point(points, count, &def->points[i], may_loop, error);
        if (status != KW_OK) {
            kw_error_prefix(error, "track points[%u]: ", (unsigned)i);
            return status;
        }
    }
    while (def->closed && *count > 1 && is_same_point(&points[*count - 1], &points[0])) {
        --*count;
    }
    uint32_t fewest = def->closed ? 3 : 2;
    if (*count < fewest) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "the track has %u different points; %s one needs at least %u",
                       (unsigned)*count, def->closed ? "a closed" : "an open", (unsigned)fewest);
    }
    points[*count] = points[0];
    if (def->closed && (check_step(points, *count, &points[0], may_loop, error) != KW_OK ||
                        check_step(points, *count + 1, &points[1], may_loop, error) != KW_OK)) {
        kw_error_prefix(error, "the track cannot be closed at points[0]: ");
        return KW_ERROR_ARGUMENT;
    }
    return KW_OK;
}

static void frame_section(kw_track *track, uint32_t index) {
    kw_section *section = &track->sections.items[index];
    kw_vec3 chord = kw_offset(kw_track_section(track, index, -1)->point.position,
                              kw_track_section(track, index, 1)->point.position);
    section->forward = kw_direction(chord, KW_FORWARD);
    kw_section_face(section, KW_UP);
}

static void measure_section(kw_track *track, uint32_t index) {
    kw_section *section = &track->sections.items[index];

    double reach = CURVATURE_REACH / track->step + 0.5;
    uint32_t steps = kw_min_u32(kw_max_u32((uint32_t)reach, 1), track->pieces / KW_PIECE_GROUP);
    section->curvature = kw_curvature_through(
        kw_track_section(track, index, -(int32_t)steps)->point.position, section->point.position,
        kw_track_section(track, index, (int32_t)steps)->point.position, kw_section_up(section));
}

static kw_status lay_out(kw_track *track, const kw_track_point *points, uint32_t count,
                         const kw_track_def *def, kw_error *error) {
    KW_TRY(kw_track_cut(track, points, count, def->spacing, error));
    track->origin = points[0].position;
    for (uint32_t i = 0; i <= track->pieces; i++) {
        frame_section(track, i);
    }
    KW_TRY(kw_track_take_ups(track, def, error));
    for (uint32_t i = 0; i <= track->pieces; i++) {
        measure_section(track, i);
    }
    return kw_track_build_tree(track, error);
}

static kw_status lay_out_def(kw_track *track, const kw_track_def *def, kw_error *error) {
    size_t room = (size_t)def->point_count + 1;
    kw_track_point *points = kw_allocate(&track->memory, room, sizeof *points, error);
    if (points == NULL) {
        return KW_ERROR_MEMORY;
    }
    uint32_t count = 0;
    kw_status status = take_points(def, points, &count, error);
    if (status == KW_OK) {
        status = lay_out(track, points, count, def, error);
    }
    kw_release(&track->memory, points, room, sizeof *points);
    return status;
}

// Ramps lengthen the line, so its sections are spaced out evenly again.
static kw_status lay_out_again(kw_track *track, const kw_track_def *def, kw_error *error) {
    uint32_t count = track->pieces + (track->info.closed ? 0 : 1);
    kw_track_point *points = kw_allocate(&track->memory, count, sizeof *points, error);
    if (points == NULL) {
        return KW_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = track->sections.items[i].point;
    }
    kw_status status = lay_out(track, points, count, def, error);
    kw_release(&track->memory, points, count, sizeof *points);
    return status;
}

static kw_status build(kw_track *track, const kw_track_def *def, kw_error *error) {
    kw_track_info *info = &track->info;
    info->closed = def->closed;
    KW_TRY(lay_out_def(track, def, error));
    if (def->bridge_clearance > 0.0f) {
        KW_TRY(kw_track_raise_bridges(track, def->bridge_clearance, error));
    }
    if (info->bridges > 0) {
        KW_TRY(lay_out_again(track, def, error));
    }
    kw_track_smooth_line(track, def->line_margin);
    info->start = def->closed ? 0.0 : (double)kw_min(def->run_out, (float)(info->length / 4.0));
    info->finish = info->length - info->start;
    KW_TRY(kw_track_take_line(track, def, error));
    return kw_track_take_checkpoints(track, def, error);
}

static kw_status check_def(const kw_track_def *def, kw_error *error) {
    KW_TRY(kw_def_validate(&table, def, error));
    KW_TRY(kw_require(def->points, "track points", error));
    KW_TRY(kw_check_number(def->checkpoint_count, 0, KW_MAX_CHECKPOINTS, "track checkpoint_count",
                           error));
    KW_TRY(def->checkpoint_count > 0 ? kw_require(def->checkpoints, "track checkpoints", error)
                                     : KW_OK);
    KW_TRY(kw_check_number(def->line_count, 0, KW_MAX_TRACK_POINTS, "track line_count", error));
    KW_TRY(def->line_count > 0 ? kw_require(def->line, "track line", error) : KW_OK);
    if (def->ups != NULL && def->bridge_clearance > 0.0f) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "track bridge_clearance is %g; with ups it must be 0",
                       (double)def->bridge_clearance);
    }
    return kw_check_number(def->point_count, 2, KW_MAX_TRACK_POINTS, "track point_count", error);
}

kw_track *kw_track_create(const kw_track_def *def, const kw_allocator *allocator, kw_error *error) {
    kw_memory memory;
    if (check_def(def, error) != KW_OK || kw_memory_start(&memory, allocator, error) != KW_OK) {
        return NULL;
    }
    kw_track *track = kw_allocate(&memory, 1, sizeof *track, error);
    if (track == NULL) {
        return NULL;
    }
    track->memory = memory;
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = build(track, def, error);
    kw_float_mode_leave(mode);
    if (status != KW_OK) {
        kw_track_destroy(track);
        return NULL;
    }
    return track;
}

void kw_track_destroy(kw_track *track) {
    if (track != NULL) {
        KW_FREE(&track->memory, track->sections);
        KW_FREE(&track->memory, track->tree);
        kw_release(&track->memory, track, 1, sizeof *track);
    }
}

kw_status kw_track_read(const kw_track *track, kw_track_info *info, kw_error *error) {
    KW_TRY(kw_require(track, "track", error));
    KW_TRY(kw_require(info, "info", error));
    *info = track->info;
    return KW_OK;
}
