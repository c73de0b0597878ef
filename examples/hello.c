// The smallest Kartwheel program: a kart on a floor, at full throttle and then turning right.
#include <kartwheel/kartwheel.h>

#include <stdio.h>

static int fail(kw_world *world, const kw_error *error) {
    (void)fprintf(stderr, "hello: %s\n", error->message);
    kw_world_destroy(world);
    return 1;
}

int main(void) {
    kw_error error;
    kw_world_def world_def = kw_world_defaults();
    kw_world *world = kw_world_create(&world_def, &error);
    if (world == NULL) {
        return fail(world, &error);
    }

    kw_body_def floor = kw_body_defaults();
    floor.shape = kw_shape_box((kw_vec3){1000.0f, 1.0f, 1000.0f});
    kw_pose floor_pose = kw_pose_at(0.0, -0.5, 0.0, 0.0f);
    if (kw_body_create(world, &floor, &floor_pose, &error).generation == 0) {
        return fail(world, &error);
    }

    // Say what the kart should do, and it does: 28 m/s after 3 s.
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.drive.top_speed = 28.0f;
    def.drive.time_to_top_speed = 3.0f;
    float resting_height = def.suspension.ride_height + def.chassis.size.y / 2.0f;
    kw_pose start = kw_pose_at(0.0, resting_height, 0.0, 0.0f);
    kw_vehicle kart = kw_vehicle_create(world, &def, &start, &error);
    if (kart.generation == 0) {
        return fail(world, &error);
    }

    // A game's loop: set the controls, advance by the frame's length, read what to draw.
    for (int frame = 1; frame <= 300; frame++) {
        kw_input input = {.throttle = 1.0f, .steer = frame > 180 ? 0.3f : 0.0f};
        kw_vehicle_state state;
        if (kw_vehicle_set_input(world, kart, &input, &error) != KW_OK ||
            kw_world_advance(world, 1.0 / 60.0, &error) != KW_OK ||
            kw_vehicle_read(world, kart, &state, &error) != KW_OK) {
            return fail(world, &error);
        }
        if (frame % 30 == 0) {
            printf("%.1f s: %4.1f m/s at x %6.1f, z %5.1f\n", frame / 60.0, state.speed,
                   state.pose.position.x, state.pose.position.z);
        }
    }
    kw_world_destroy(world);
    return 0;
}
