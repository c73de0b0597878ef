// Keeping the camera out of walls. A ball is swept from just above the vehicle to where the camera
// would be. If it meets a wall the camera slides along that, so that it keeps its height against a
// barrier and its distance inside a loop, and a second sweep sees that the new place is in sight.
#include "race/camera.h"

#include "kartwheel/query.h"
#include "kartwheel/water.h"

// The ball stops this share of its radius short of what it meets.
#define SKIN 0.05f
// Where the ball does not fit at the pivot it is halved, this many times at most, and is then a
// ray.
#define HALVINGS 3
#define SLIDES 2
#define FRAMING 0.35f

typedef struct sweeper {
    const kw_world *world;
    kw_query_filter filter;
    kw_point vehicle;
} sweeper;

// A cast that is refused, at the very edge of the world, meets nothing.
static kw_hit sweep(const sweeper *s, kw_vec3 from, kw_vec3 to, float radius) {
    kw_hit hit = {.fraction = 1.0f};
    kw_pose start = {kw_move(s->vehicle, from), KW_NO_ROTATION};
    if (radius > 0.0f) {
        kw_shape ball = kw_shape_sphere(radius * (1.0f + SKIN));
        (void)kw_world_cast_shape(s->world, &ball, &start, kw_sub(to, from), &s->filter, &hit,
                                  NULL);
    } else {
        (void)kw_world_cast_ray(s->world, start.position, kw_sub(to, from), &s->filter, &hit, NULL);
        hit.fraction *= hit.body.generation != 0 ? 1.0f - SKIN : 1.0f;
    }
    return hit;
}

// Under a low roof the pivot comes down, to leave room for the ball.
static kw_vec3 find_pivot(const sweeper *s, const kw_camera_def *def, kw_vec3 up) {
    float room = def->walls.radius * (1.0f + 2.0f * SKIN);
    float reach = def->look_height + room;
    kw_hit roof = sweep(s, KW_ZERO, kw_scale(up, reach), 0.0f);
    return kw_scale(up, kw_max(roof.fraction * reach - room, 0.0f));
}

// It goes under only with a vehicle that has.
static kw_vec3 above_water(const kw_subject *subject, const sweeper *s, const kw_boom *boom,
                           kw_vec3 eye) {
    kw_point points[2] = {kw_move(s->vehicle, boom->pivot), kw_move(s->vehicle, eye)};
    kw_water_sample water[2];
    if (subject->vehicle.medium == KW_MEDIUM_UNDERWATER ||
        kw_world_sample_water(s->world, subject->time, points, 2, water, NULL) != KW_OK ||
        !water[1].found || (subject->vehicle.medium != KW_MEDIUM_WATER && water[0].depth > 0.0f)) {
        return eye;
    }
    kw_vec3 sky = kw_direction(kw_neg(subject->vehicle.gravity), water[1].normal);
    return kw_add_scaled(eye, sky, kw_max(water[1].depth + boom->clearance, 0.0f));
}

// Sweeps toward `goal`, and takes the place where that stops if it is the nearest yet to `wanted`,
// or is within `favor` of being so.
static kw_hit try_place(const sweeper *s, kw_vec3 goal, kw_vec3 wanted, float favor,
                        kw_boom *boom) {
    kw_hit hit = sweep(s, boom->pivot, goal, boom->clearance);
    kw_vec3 stop = kw_lerp3(boom->pivot, goal, hit.fraction);
    if (kw_length(kw_sub(stop, wanted)) < kw_length(kw_sub(boom->eye, wanted)) + favor) {
        boom->eye = stop;
    }
    return hit;
}

static void clear_walls(const sweeper *s, kw_vec3 up, kw_boom *boom) {
    kw_vec3 wanted = boom->eye, goal = wanted;
    boom->eye = boom->pivot;
    kw_hit hit = try_place(s, goal, wanted, 0.0f, boom);
    for (int i = 0; i <= HALVINGS && hit.fraction <= 0.0f; i++) {
        boom->clearance = i < HALVINGS ? 0.5f * boom->clearance : 0.0f;
        hit = try_place(s, goal, wanted, 0.0f, boom);
    }
    for (int i = 0; i < SLIDES && hit.body.generation != 0; i++) {
        // To just off the wall, so that the next sweep does not graze it.
        float depth = -(1.0f - hit.fraction) * kw_dot(kw_sub(goal, boom->pivot), hit.normal);
        goal = kw_add_scaled(goal, hit.normal, depth + SKIN * boom->clearance);
        hit = try_place(s, goal, wanted, 2.0f * SKIN * boom->clearance, boom);
    }
    // The way that the vehicle came is likely to be open, as under the lip of a tunnel.
    if (hit.body.generation != 0) {
        try_place(s, kw_add(boom->pivot, kw_flatten(kw_sub(wanted, boom->pivot), up)), wanted, 0.0f,
                  boom);
    }
}

// Pushed in or aside, it turns so that the vehicle is no further from the middle of the picture
// than it would have been, or than a share of the field of view.
static void keep_in_picture(const kw_camera_def *def, kw_boom *boom) {
    float usual = kw_angle_between(kw_sub(boom->target, boom->wanted), kw_neg(boom->wanted));
    kw_vec3 sight = kw_sub(boom->target, boom->eye), to_vehicle = kw_neg(boom->eye);
    float excess =
        kw_angle_between(sight, to_vehicle) - kw_max(usual, FRAMING * def->field_of_view);
    if (excess > 0.0f) {
        kw_vec3 axis = kw_direction(kw_cross(sight, to_vehicle), KW_ZERO);
        boom->target = kw_add(boom->eye, kw_rotate(kw_quat_exp(kw_scale(axis, excess)), sight));
    }
}

static kw_vec3 soften(kw_vec3 give, float slack) {
    float axes[3] = {give.x, give.y, give.z};
    for (int i = 0; i < 3; i++) {
        axes[i] = slack > 0.0f
                      ? axes[i] * slack / sqrtf(slack * slack + axes[i] * axes[i] + FLT_MIN)
                      : 0.0f;
    }
    return kw_v3(axes[0], axes[1], axes[2]);
}

kw_boom kw_place_boom(const kw_camera_def *def, const kw_subject *subject, const kw_camera_rig *rig,
                      kw_point vehicle) {
    kw_quat orbit = kw_quat_mul(kw_quat_exp(kw_scale(KW_UP, def->orbit_yaw)),
                                kw_quat_exp(kw_scale(KW_LEFT, def->orbit_pitch)));
    kw_boom boom = {.frame = kw_quat_mul(rig->frame, orbit), .clearance = def->walls.radius};
    kw_vec3 give = kw_rotate(rig->frame, soften(rig->give, def->follow.slack));
    boom.wanted = kw_add(give, kw_rotate(boom.frame, kw_v3(0.0f, def->height, -def->distance)));
    boom.target =
        kw_add(give, kw_rotate(boom.frame, kw_v3(0.0f, def->look_height, def->look_ahead)));
    boom.eye = kw_add(boom.wanted, kw_rotate(boom.frame, rig->push));
    if (def->walls.mask != 0) {
        sweeper s = {subject->world, {.mask = def->walls.mask, .level_only = 1}, vehicle};
        kw_vec3 up = kw_rotate(rig->frame, KW_UP);
        boom.pivot = find_pivot(&s, def, up);
        boom.eye = above_water(subject, &s, &boom, boom.eye);
        clear_walls(&s, up, &boom);
        keep_in_picture(def, &boom);
    }
    return boom;
}
