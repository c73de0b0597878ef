// Tracks whose shapes are known by formula.
#ifndef KW_TESTS_TRACKS_H
#define KW_TESTS_TRACKS_H

#include "support/check.h"

#include "kartwheel/race.h"

enum {
    MAX_SKETCH_POINTS = 512
};

// Points on their way to being a track.
typedef struct sketch {
    kw_track_point points[MAX_SKETCH_POINTS];
    kw_vec3 ups[MAX_SKETCH_POINTS];
    kw_point checkpoints[4];
    uint32_t count, checkpoint_count;
    bool open, has_ups;
    float bridge_clearance;
} sketch;

// About the origin, from (radius, 0, 0) toward +Z, which is a right turn.
sketch sketch_ring(double radius, float half_width);
// An open track from the origin along +Z.
sketch sketch_straight(double length, float half_width);
// A level figure of eight that reaches `size` each way along X, and crosses at the origin at right
// angles, a quarter and three quarters of the way round.
sketch sketch_eight(double size, float half_width);
// An open track: 150 m along +Z from the origin, a right turn through `angle`, and 150 m more.
sketch sketch_corner(double radius, double angle, float half_width);
// An open track along +Z, with an upright loop from the origin that comes down `shift` to the left.
sketch sketch_loop(double radius, double shift, float half_width);
// A closed level line about 1 km long, with bends of all sizes. It often crosses itself.
sketch sketch_random(random_source *random, float half_width);

kw_track_def sketch_def(const sketch *drawn);
kw_track *make_track(sketch drawn);

kw_track_info info_of(const kw_track *track);
kw_track_place place_at(const kw_track *track, double distance);
kw_point point_at(const kw_track *track, double distance, float offset, float height);

#endif
