#include "fuzz/targets/calls/calls.h"

#include "kartwheel/camera.h"
#include "kartwheel/pilot.h"

static void cast(session *s) {
    kw_shape shape = some_shape(s);
    kw_pose pose = some_pose(s);
    kw_vec3 travel = dice_wild_vector(&s->dice, 20.0f);
    kw_hit hit = {0};
    (void)kw_world_cast_ray(s->world, pose.position, travel, NULL, &hit, NULL);
    assert_between(hit.fraction * kw_length(hit.normal), 0.0, 1.01);
    (void)kw_world_cast_shape(s->world, &shape, &pose, travel, NULL, &hit, &s->error);
    assert_between(hit.fraction * kw_length(hit.normal), 0.0, 1.01);
    kw_body found[2];
    uint32_t count = 0;
    (void)kw_world_overlap(s->world, &shape, &pose, NULL, found, KW_COUNT_OF(found), &count, NULL);
}

static void draw(session *s) {
    kw_drawer drawer = finite_drawer();
    assert_ok(kw_world_draw(s->world, &drawer, &error));
}

static void inspect(session *s) {
    kw_rule_finding findings[2];
    kw_body_contact contacts[2];
    uint32_t count = 0;
    (void)kw_world_check_rules(s->world, findings, KW_COUNT_OF(findings), &count, NULL);
    (void)kw_body_read_contacts(s->world, some_body(s), contacts, KW_COUNT_OF(contacts), &count,
                                NULL);
    kw_difference difference;
    (void)kw_world_compare(s->world, s->saved.bytes, s->saved.size, &difference, NULL);
    kw_point point = some_point(s);
    kw_water_sample sample = {0};
    (void)kw_world_sample_water(s->world, dice_wild(&s->dice, 100.0f), &point, 1, &sample,
                                &s->error);
    assert_between(sample.depth + kw_length(sample.velocity), -FLT_MAX, FLT_MAX);
}

static void film(session *s) {
    kw_camera_def def = kw_camera_defaults(kw_splat(1.0f));
    edit(s, kw_camera_fields(), &def);
    kw_camera camera;
    if (kw_camera_start(&camera, &def, s->world, some_vehicle(s), &s->error) == KW_OK) {
        kw_camera_view view;
        assert_ok(kw_camera_update(&camera, s->world, &error));
        assert_ok(kw_camera_read(&camera, s->world, &view, &error));
        assert_near(kw_quat_dot(view.pose.rotation, view.pose.rotation), 1.0, 1e-3);
        assert_between(view.pose.position.y + view.distance, -DBL_MAX, DBL_MAX);
    }
}

static void ask_a_pilot(session *s) {
    kw_pilot_def def = kw_pilot_defaults();
    edit(s, kw_pilot_fields(), &def);
    kw_waypoint waypoint = {some_point(s), 1.0f};
    kw_vehicle_state field[2] = {0};
    (void)kw_vehicle_read(s->world, some_vehicle(s), &field[0], NULL);
    (void)kw_vehicle_read(s->world, some_vehicle(s), &field[1], NULL);
    kw_pilot pilot;
    kw_input input = {0};
    if (kw_pilot_start(&pilot, &def, field[0].pose.position, &s->error) == KW_OK) {
        (void)kw_pilot_update(&pilot, &(kw_route){&waypoint, 1, 0}, field, KW_COUNT_OF(field), 0,
                              0.1f, &input, &s->error);
    }
    assert_ok(kw_def_validate(kw_input_fields(), &input, &error));
}

void look(session *s) {
    static move *const moves[] = {cast, cast, draw, inspect, film, ask_a_pilot};
    moves[dice_below(&s->dice, KW_COUNT_OF(moves))](s);
}
