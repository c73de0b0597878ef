// The game that the manual's C blocks are taken from: all that they use and do not declare.
#ifndef KW_TESTS_DOCS_GAME_H
#define KW_TESTS_DOCS_GAME_H

#include <kartwheel/centerline.h>
#include <kartwheel/data.h>
#include <kartwheel/kartwheel.h>
#include <kartwheel/scene_race.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RACERS = 8,
    WINDOW = 8,
    SHELL = 1
};

typedef struct game {
    kw_track *track;
    kw_body level;
    kw_vehicle vehicles[RACERS];
    kw_driver drivers[RACERS];
} game;

typedef struct my_hit {
    kw_vec3 normal;
    float fraction;
} my_hit;

typedef struct saved_tick {
    void *bytes;
    size_t size;
} saved_tick;

extern game *g;
extern kw_error error;
extern kw_world *world, *ghost_world;
extern kw_vehicle kart, car, vehicle;
extern kw_vehicle_def vehicle_def;
extern kw_vehicle_state state, field[RACERS];
extern kw_input input;
extern kw_event event;
extern kw_body crate, ghost_body, *bodies;
extern kw_pose start, pose, *before, *after;
extern kw_point camera_position;
extern kw_quat rotation;
extern kw_vec3 camera_forward, lower, upper, angular_velocity, *hubs, *vertices;
extern kw_track *track;
extern kw_track_point *points;
extern kw_progress progress[RACERS];
extern kw_pilot pilot;
extern kw_camera camera;
extern kw_smoother *smoothers;
extern kw_jelly_picture picture;
extern kw_host_state *states;
extern kw_host_hit *hits;
extern kw_host_contact *contacts;
extern kw_host_work work;
extern const kw_geometry **level;
extern const kw_fixed *heights;
extern saved_tick ring[WINDOW];
extern void *bytes, *buffer, *my_level;
extern size_t size, capacity;
extern uint16_t *surfaces;
extern uint32_t *indices, vertex_count, triangle_count, level_count, state_count, hit_count;
extern uint32_t contact_count, count, slot, self, wrong, now;
extern uint64_t tick, lap_start;
extern double frame_seconds;
extern float stick_x, speed, top, seconds, time_to_top, wind;

kw_flight_cast my_cast;
int my_ray_cast(game *in, kw_point origin, kw_vec3 travel, my_hit *hit);
void apply_angular_acceleration(kw_vec3 acceleration);
void draw_marker(kw_point point, kw_vec3 normal);
void run_tick(uint32_t number);
void show(const char *message);
void simulate(float substep);

#endif
