// The chase camera. All of its state is relative to the vehicle, so it does not trail at any speed,
// and it rides with the vehicle through a correction from the network.
#include "race/camera.h"

#include "base/fields.h"
#include "base/float_mode.h"

// Seconds. A longer step, forward or back, is a cut.
#define LONGEST_STEP 1.0f
// What it has given is softened toward its slack, and is itself held within this many slacks.
#define MAX_SLACKS 2.0f
#define WIDENING_FREQUENCY 0.6f
#define MAX_WIDENING 2.0f
// After its return time, e^-3 of a push is left.
#define RETURN_DECAYS 3.0f
#define CRITICAL 1.0f
// The run for each metre of drop below which a line of sight is steep.
#define STEEP 0.25f

// The game holds this between ticks, and may have read it from a file.
#define KW_DEF kw_camera
#define RIG_FIELDS(frame, give, push, widening)                 \
    KW_ROTATION(frame, ""), KW_FLOAT(give, "m", -1e6, 1e6, ""), \
        KW_FLOAT(push, "m", -1e6, 1e6, ""), KW_FLOAT(widening, "", -1e6, 1e6, "")
static const kw_field state_fields[] = {
    KW_PLACE(last.position),
    KW_FLOAT(last.velocity, "m/s", -1e6, 1e6, ""),
    RIG_FIELDS(last.before.frame, last.before.give, last.before.push, last.before.widening),
    RIG_FIELDS(last.now.frame, last.now.give, last.now.push, last.now.widening),
    KW_FLOAT(last.spin, "rad/s", -1e9, 1e9, ""),
    KW_FLOAT(last.give_rate, "m/s", -1e9, 1e9, ""),
    KW_FLOAT(last.widening_rate, "", -1e9, 1e9, ""),
};
static const kw_field_table state_table = KW_TABLE("camera", state_fields, NULL);

static kw_status find_subject(const kw_world *world, kw_vehicle vehicle, kw_subject *subject,
                              kw_error *error) {
    kw_world_def def;
    kw_world_state state;
    KW_TRY(kw_world_get_def(world, &def, error));
    KW_TRY(kw_world_read(world, &state, error));
    *subject = (kw_subject){.world = world,

                            .tick = state.tick,
                            .time = state.time,
                            .tick_seconds = 1.0f / def.tick_hz,
                            .display_lag = state.display_lag};
    return kw_vehicle_read(world, vehicle, &subject->vehicle, error);
}

static float speed_share(const kw_vehicle_state *vehicle) {
    // A boost raises the top speed, and still has to show.
    float top = kw_max(vehicle->limits.top_speed, 1.0f);
    float squared = vehicle->speed * vehicle->speed + vehicle->side_speed * vehicle->side_speed;
    float share = vehicle->speed > 0.0f ? squared / (top * top) : 0.0f;
    return kw_min(share + (vehicle->boost_time > 0.0f ? 1.0f : 0.0f), MAX_WIDENING);
}

static void meet_walls(kw_camera *camera, const kw_subject *subject) {
    kw_camera_rig *rig = &camera->last.now;
    kw_boom boom = kw_place_boom(&camera->def, subject, rig, subject->vehicle.pose.position);
    rig->push = kw_snap3(kw_unrotate(boom.frame, kw_sub(boom.eye, boom.wanted)));
}

static void cut(kw_camera *camera, const kw_subject *subject) {
    kw_quat frame = kw_wanted_frame(&camera->def, subject, subject->vehicle.pose.rotation);
    camera->last.cuts++;
    camera->last.now = (kw_camera_rig){.frame = frame, .widening = speed_share(&subject->vehicle)};
    camera->last.spin = camera->last.give_rate = KW_ZERO;
    camera->last.widening_rate = 0.0f;
    meet_walls(camera, subject);
    camera->last.before = camera->last.now;
}

static void settle(float *value, float *rate, float target, float frequency, float seconds) {
    kw_follower follower = {*value, *rate};
    (void)kw_follower_step(&follower, target, frequency, CRITICAL, seconds, NULL);
    *value = follower.value;
    *rate = follower.rate;
}

// How far to turn about one axis. Past its greatest lag it is towed, but no faster than the vehicle
// itself turns, so a sudden change in what it wants never jerks it.
static float swing(float error, float *rate, float frequency, float max_lag, float towing_rate,
                   float seconds) {
    float turned = 0.0f;
    settle(&turned, rate, error, frequency, seconds);
    float way = kw_sign(error);
    float towed = kw_min(fabsf(error) - max_lag, way * towing_rate * seconds);
    if (towed > 0.0f && towed > way * turned) {
        turned = way * towed;
        *rate = turned / seconds;
    }
    return turned;
}

static void turn_frame(kw_camera *camera, const kw_subject *subject, float seconds) {
    const kw_camera_def *def = &camera->def;
    kw_quat frame = camera->last.now.frame;
    kw_vec3 error =
        kw_unrotate(frame, kw_turn_between(frame, kw_wanted_frame(def, subject, frame)));
    kw_vec3 towing = kw_unrotate(frame, subject->vehicle.angular_velocity);
    kw_vec3 *spin = &camera->last.spin;
    float lag = def->turn.max_lag;
    kw_vec3 turn = {
        swing(error.x, &spin->x, def->turn.tilt_frequency, 0.5f * lag, towing.x, seconds),
        swing(error.y, &spin->y, def->turn.frequency, lag, towing.y, seconds),
        swing(error.z, &spin->z, def->turn.tilt_frequency, lag, towing.z, seconds)};
    camera->last.now.frame = kw_quat_turn(frame, kw_rotate(frame, turn));
}

static void give_way(float *give, float *rate, float frequency, float slack, float seconds) {
    settle(give, rate, 0.0f, frequency, seconds);
    if (fabsf(*give) > MAX_SLACKS * slack) {
        *give = kw_sign(*give) * MAX_SLACKS * slack;
        *rate = 0.0f;
    }
}

// Each velocity is taken in the frame of its own tick, so a steady turn or loop is no change.
static void follow(kw_camera *camera, const kw_subject *subject, float seconds) {
    const kw_camera_def *def = &camera->def;
    kw_vec3 change = kw_sub(kw_unrotate(camera->last.now.frame, subject->vehicle.velocity),
                            kw_unrotate(camera->last.before.frame, camera->last.velocity));
    kw_vec3 *give = &camera->last.now.give, *rate = &camera->last.give_rate;
    *rate = kw_sub(*rate, change);
    float rising = subject->vehicle.medium == KW_MEDIUM_WATER ? def->follow.swell_frequency
                                                              : def->follow.frequency;
    give_way(&give->x, &rate->x, def->follow.frequency, def->follow.slack, seconds);
    give_way(&give->y, &rate->y, rising, def->follow.slack, seconds);
    give_way(&give->z, &rate->z, def->follow.frequency, def->follow.slack, seconds);
}

static void step(kw_camera *camera, const kw_subject *subject, float seconds) {
    kw_camera_rig *rig = &camera->last.now;
    camera->last.before = *rig;
    turn_frame(camera, subject, seconds);
    follow(camera, subject, seconds);
    settle(&rig->widening, &camera->last.widening_rate, speed_share(&subject->vehicle),
           WIDENING_FREQUENCY, seconds);
    rig->push =
        kw_scale(rig->push, kw_exp(-RETURN_DECAYS * seconds / camera->def.walls.return_time));
    meet_walls(camera, subject);
}

static void note_subject(kw_camera *camera, const kw_subject *subject) {
    camera->last.tick = subject->tick;
    camera->last.position = subject->vehicle.pose.position;
    camera->last.velocity = subject->vehicle.velocity;
}

static void catch_up(kw_camera *camera, const kw_subject *subject) {
    float seconds =
        (float)((double)subject->tick - (double)camera->last.tick) * subject->tick_seconds;
    float speed = kw_max(kw_length(camera->last.velocity), kw_length(subject->vehicle.velocity));
    float moved = kw_length(kw_offset(camera->last.position, subject->vehicle.pose.position));
    bool is_replay = seconds < 0.0f;
    if (fabsf(seconds) > LONGEST_STEP ||
        (!is_replay && moved > speed * seconds + camera->def.distance)) {
        cut(camera, subject);
    } else if (seconds > 0.0f) {
        step(camera, subject, seconds);
    } else {
        return;
    }
    note_subject(camera, subject);
}

static kw_status check_camera(const kw_camera *camera, kw_error *error) {
    KW_TRY(kw_require(camera, "camera", error));
    if (camera->def.size == 0) {
        return kw_fail(error, KW_ERROR_STATE, "camera has not been through kw_camera_start");
    }
    KW_TRY(kw_def_validate(kw_camera_fields(), &camera->def, error));
    return kw_fields_check(&state_table, camera, error);
}

kw_status kw_camera_start(kw_camera *camera, const kw_camera_def *def, const kw_world *world,
                          kw_vehicle vehicle, kw_error *error) {
    KW_TRY(kw_require(camera, "camera", error));
    KW_TRY(kw_def_validate(kw_camera_fields(), def, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_subject subject;
    kw_status status = find_subject(world, vehicle, &subject, error);
    if (status == KW_OK) {
        *camera = (kw_camera){.def = *def, .vehicle = vehicle};
        cut(camera, &subject);
        note_subject(camera, &subject);
    }
    kw_float_mode_leave(mode);
    return status;
}

kw_status kw_camera_update(kw_camera *camera, const kw_world *world, kw_error *error) {
    KW_TRY(check_camera(camera, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_subject subject;
    kw_status status = find_subject(world, camera->vehicle, &subject, error);
    if (status == KW_OK) {
        catch_up(camera, &subject);
    }
    kw_float_mode_leave(mode);
    return status;
}

// It turns and then dips from its frame toward the target, and so never rolls. Looking
// straight down, any heading would do, and it keeps near the frame's.
static kw_quat facing_of(const kw_boom *boom) {
    kw_vec3 sight = kw_unrotate(boom->frame, kw_sub(boom->target, boom->eye));
    kw_vec3 heading =
        kw_direction(kw_v3(sight.x, 0.0f, kw_max(sight.z, STEEP * fabsf(sight.y))), KW_FORWARD);
    float yaw = kw_atan2(heading.x, heading.z);
    float dip = kw_atan2(-sight.y, kw_dot(sight, heading));
    kw_quat aim =
        kw_quat_mul(kw_quat_exp(kw_scale(KW_UP, yaw)), kw_quat_exp(kw_scale(KW_LEFT, dip)));
    return kw_quat_normalize(kw_quat_mul(boom->frame, aim));
}

// The game's on_tick runs before each tick, so the camera is one behind the world. A copy takes the
// step that the camera itself will take next.
static kw_status find_view(const kw_camera *original, const kw_world *world, kw_camera_view *view,
                           kw_error *error) {
    kw_subject subject;
    kw_pose shown;
    KW_TRY(find_subject(world, original->vehicle, &subject, error));
    KW_TRY(kw_body_display_poses(world, &subject.vehicle.body, 1, &shown, error));
    kw_camera camera = *original;
    catch_up(&camera, &subject);

    const kw_camera_rig *now = &camera.last.now, *before = &camera.last.before;
    float lag = subject.display_lag;
    kw_camera_rig rig = {kw_quat_blend(now->frame, before->frame, lag),
                         kw_lerp3(now->give, before->give, lag),
                         // A wall's push starts at once, and is no guide to what follows.
                         kw_lerp3(now->push, before->push, kw_max(lag, 0.0f)),
                         kw_lerp(now->widening, before->widening, lag)};
    subject.time -= (double)(lag * subject.tick_seconds);
    kw_boom boom = kw_place_boom(&camera.def, &subject, &rig, shown.position);

    *view = (kw_camera_view){.pose = {kw_move(shown.position, boom.eye), facing_of(&boom)},
                             .target = kw_move(shown.position, boom.target),
                             .field_of_view = camera.def.field_of_view *
                                              (1.0f + camera.def.widening * rig.widening),
                             .clearance = boom.clearance,
                             .distance = kw_length(boom.eye),
                             .cuts = camera.last.cuts};
    return KW_OK;
}

kw_status kw_camera_read(const kw_camera *camera, const kw_world *world, kw_camera_view *view,
                         kw_error *error) {
    KW_TRY(kw_require(view, "view", error));
    KW_TRY(check_camera(camera, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = find_view(camera, world, view, error);
    kw_float_mode_leave(mode);
    return status;
}
