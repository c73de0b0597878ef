// What needs no world: poses, clocks, curves, springs, turn plans and field tables.
#include "program.h"

static const float quarter_turn = 1.5707963f;

static void poses(void) {
    kw_pose parent = kw_pose_at(1, 2, 3, quarter_turn), ahead = kw_pose_at(0, 0, 5, 0);
    kw_pose pose = kw_pose_compose(&parent, &ahead);
    float matrix[16];
    kw_pose_matrix(&pose, (kw_point){1, 0, 0}, matrix);
    NEAR(matrix[12], 5, 1e-4);
    kw_quat left = kw_quat_from_axis_angle((kw_vec3){0, 1, 0}, quarter_turn);
    NEAR(kw_quat_rotate(left, (kw_vec3){0, 0, 1}).x, 1, 1e-5);

    kw_conversion unreal;
    OK(kw_conversion_between(KW_SPACE_KARTWHEEL, KW_SPACE_UNREAL, &unreal, &error));
    NEAR(kw_convert_vec3(&unreal, KW_AS_DIRECTION, (kw_vec3){0, 1, 0}).z, 1, 0);
    NEAR(kw_convert_point(&unreal, parent.position).x, 300, 0);
    NEAR(kw_convert_pose(&unreal, &parent).position.y, -100, 0);
    kw_vec3 vertex = {0, 2, 0};
    kw_convert_mesh(&unreal, &vertex, 1, NULL, 0);
    NEAR(vertex.z, 200, 0);

    kw_smoother smoother = kw_smoother_defaults();
    kw_pose drawn = kw_pose_at(0, 0, 6, 0);
    OK(kw_smoother_correct(&smoother, &ahead, &drawn, &error));
    OK(kw_smoother_apply(&smoother, 0.001f, &drawn, &error));
    NEAR(drawn.position.z, 5, 0.1);
}

static void clocks_and_curves(void) {
    kw_clock_def def = kw_clock_defaults();
    kw_clock clock;
    kw_frame frame;
    OK(kw_clock_start(&clock, &def, &error));
    OK(kw_clock_advance(&clock, 0.11, &frame, &error));
    EXPECT(frame.ticks == 6);

    kw_curve level = kw_curve_constant(3), line = {.count = 2, .keys = {{0, 0}, {1, 1}}};
    NEAR(kw_curve_evaluate(&level, 9), 3, 0);
    kw_velocity_curve curve;
    OK(kw_velocity_curve_make(&line, &curve, &error));
    NEAR(kw_velocity_curve_speed(&curve, 0.25f), 0.25, 1e-3);
    NEAR(kw_velocity_curve_time(&curve, 0.5f), 0.5, 1e-3);
    NEAR(kw_velocity_curve_step(&curve, 0.5f, 0.25f), 0.75, 1e-3);
}

static void springs(void) {
    kw_particle ends[2] = {{.mass = 0}, {.position = {0, -2, 0}, .mass = 1}};
    kw_spring spring = {.a = 0, .b = 1, .rest_length = 1};
    kw_follower follower = {.value = 0};
    OK(kw_spring_tune(&spring, ends, 2, 3, 1, &error));
    for (int i = 0; i < 200; i++) {
        OK(kw_particles_step(ends, 2, &spring, 1, (kw_vec3){0, 0, 0}, 0.01f, &error));
        OK(kw_follower_step(&follower, 4, 3, 1, 0.01f, &error));
    }
    NEAR(ends[1].position.y, -1, 0.01);
    NEAR(follower.value, 4, 0.01);
}

static int32_t meet_nothing(void *context, const kw_shape *shape, const kw_pose *pose,
                            kw_vec3 travel, kw_flight_hit *hit) {
    (void)context, (void)shape, (void)pose, (void)travel, (void)hit;
    return 0;
}

static void turn_plans(void) {
    kw_attitude from = {.rotation = {0, 0, 0, 1}}, to = {.rotation = {0, 0.6f, 0, 0.8f}}, end;
    kw_turn_plan plan;
    kw_vec3 acceleration;
    OK(kw_turn_plan_start(&plan, KW_TURN_SMOOTH, &from, &to, 1, &error));
    OK(kw_turn_plan_revise(&plan, &from, &to, 2, &error));
    OK(kw_turn_plan_track(&plan, &from, 100, 0.02f, &acceleration, &error));
    OK(kw_turn_plan_add_turns(&plan, (kw_turns){.flips = 1}, 1, &error));
    OK(kw_turn_plan_sample(&plan, 2, &end, &error));
    NEAR(fabsf(end.rotation.y), 0.6, 0.01);

    kw_flight_def flight = kw_flight_defaults();
    kw_landing_prediction prediction;
    OK(kw_flight_plan(&flight, meet_nothing, NULL, &prediction, &plan, &error));
    EXPECT(prediction.type == KW_LANDING_VOID);
}

static void fields(void) {
    const kw_field_table *tables[] = {kw_blast_fields(),
                                      kw_body_fields(),
                                      kw_buoyancy_fields(),
                                      kw_camera_fields(),
                                      kw_clock_fields(),
                                      kw_driver_fields(),
                                      kw_flight_fields(),
                                      kw_height_field_fields(),
                                      kw_host_fields(),
                                      kw_identity_fields(),
                                      kw_input_fields(),
                                      kw_item_fields(),
                                      kw_jelly_body_fields(),
                                      kw_jelly_car_fields(),
                                      kw_jelly_fields(),
                                      kw_jelly_input_fields(),
                                      kw_mesh_fields(),
                                      kw_pilot_fields(),
                                      kw_progress_fields(),
                                      kw_rally_fields(),
                                      kw_road_fields(),
                                      kw_rule_fields(),
                                      kw_rule_set_fields(),
                                      kw_ship_fields(),
                                      kw_surface_fields(),
                                      kw_track_fields(),
                                      kw_water_fields(),
                                      kw_world_fields(),
                                      NULL};
    for (const kw_field_table **table = tables; *table != NULL; table++) {
        EXPECT(kw_field_find(*table, (*table)->fields[0].path, &error) == (*table)->fields);
    }

    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    const kw_field *speed = kw_field_find(kw_vehicle_fields(), "drive.top_speed", &error);
    const kw_field *probe = kw_field_find(kw_vehicle_fields(), "suspension.probe", &error);
    double numbers[KW_MAX_FIELD_NUMBERS] = {31};
    char text[KW_NAME_SIZE];
    OK(kw_field_set(speed, &def, numbers, 1, &error));
    OK(kw_field_set_text(probe, &def, "axle", &error));
    EXPECT(def.drive.top_speed == 31 && def.suspension.probe == KW_PROBE_AXLE);
    EXPECT(kw_field_get(speed, &def, numbers) == 1);
    kw_field_get_text(probe, &def, text);
    SAME_TEXT(text, "axle");
    def.mass = -1;
    EXPECT(kw_def_validate(kw_vehicle_fields(), &def, &error) == KW_ERROR_ARGUMENT);
}

void use_blocks(void) {
    poses();
    clocks_and_curves();
    springs();
    turn_plans();
    fields();
}
