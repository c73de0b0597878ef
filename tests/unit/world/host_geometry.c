// The callbacks of a host that supplies the ground: here, one plane through the origin.
#include "support/rig.h"

typedef struct plane {
    kw_body body;
    kw_vec3 normal;
    // What `push` was told, summed.
    kw_vec3 pushed;
    // Spoils the next answers.
    float fraction_error;
    uint32_t extra_hits;
} plane;

static float height_over(const plane *p, kw_point at) {
    return kw_dot(p->normal, kw_offset((kw_point){0.0, 0.0, 0.0}, at));
}

static uint32_t cast(void *context, const kw_host_cast *ray, kw_host_hit *hits) {
    const plane *p = context;
    float height = height_over(p, ray->start.position);
    float closing = -kw_dot(p->normal, ray->travel);
    if (height < 0.0f || height >= closing) {
        return 0;
    }
    hits[0] = (kw_host_hit){
        .body = p->body, .normal = p->normal, .fraction = height / closing + p->fraction_error};
    return 1 + p->extra_hits;
}

// The corners of a box that are near the plane, or will be.
static uint32_t collide(void *context, const kw_host_cast *sweep, kw_host_contact *contacts) {
    const plane *p = context;
    uint32_t count = 0;
    for (unsigned i = 0; i < 8; i++) {
        kw_vec3 side = {i & 1U ? 0.5f : -0.5f, i & 2U ? 0.5f : -0.5f, i & 4U ? 0.5f : -0.5f};
        kw_point corner = kw_move(sweep->start.position,
                                  kw_rotate(sweep->start.rotation, kw_mul(sweep->shape.box, side)));
        float height = height_over(p, corner);
        if (height < 0.05f + kw_length(sweep->travel)) {
            contacts[count++] = (kw_host_contact){.point = corner,
                                                  .a = sweep->caster,
                                                  .b = p->body,
                                                  .normal = p->normal,
                                                  .separation = height};
        }
    }
    return count;
}

static void push(void *context, const kw_host_impulse *impulse) {
    plane *p = context;
    assert_int_equal(impulse->user_data, 77);
    p->pushed = kw_add(p->pushed, impulse->linear);
}

static kw_host_def host_of(plane *p) {
    kw_host_def host = kw_host_defaults();
    host.rays_only = 1;
    host.cast = cast;
    host.push = push;
    host.context = p;
    return host;
}

static kw_world *world_on(plane *p, const kw_host_def *host) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = rig_world_from(&def);
    kw_body_def ground = kw_host_body_defaults();
    ground.user_data = 77;
    p->body = rig_body(world, &ground, kw_pose_at(0.0, 0.0, 0.0, 0.0f));
    assert_ok(kw_world_set_host(world, host, &error));
    return world;
}

TEST(a_crate_holds_or_slides_on_the_hosts_slope_as_its_friction_says) {
    for (int i = 0; i < 4; i++) {
        float angle = (i < 2 ? 25.0f : 40.0f) * DEGREES;
        kw_quat tilt = kw_quat_exp(kw_scale(KW_LEFT, angle));
        plane p = {.normal = kw_rotate(tilt, KW_UP)};
        kw_host_def host = host_of(&p);
        host.collide = i % 2 == 0 ? collide : NULL;
        kw_world *world = world_on(&p, &host);
        kw_pose start = {kw_move((kw_point){0.0, 0.0, 0.0}, kw_scale(p.normal, 0.25f)), tilt};
        kw_body crate = rig_box(world, KW_MOTION_DYNAMIC, kw_v3(1.0f, 0.5f, 1.0f), start);
        rig_run(world, 2.0f);
        float pull = 9.81f * fmaxf(sinf(angle) - 0.6f * cosf(angle), 0.0f);
        kw_point end = rig_read_body(world, crate).pose.position;
        assert_near(rig_distance(start.position, end), 2.0f * pull, 0.002f + 0.02f * pull);
        assert_near(height_over(&p, end), 0.25, 0.002);
        kw_world_destroy(world);
    }
}

TEST(round_props_rest_on_it_at_their_radius_and_roll) {
    plane p = {.normal = KW_UP};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.angular_drag = 0.0f;
    def.shape = kw_shape_sphere(0.4f);
    kw_body ball = rig_body(world, &def, kw_pose_at(0.0, 0.4, 0.0, 0.0f));
    assert_ok(kw_body_set_velocity(world, ball, kw_v3(0.0f, 0.0f, 7.0f), KW_ZERO, &error));
    def.shape = kw_shape_capsule(0.3f, 1.0f);
    kw_pose leaning = {{5.0, 2.0, 0.0}, kw_quat_exp(kw_scale(KW_LEFT, 1.0f))};
    kw_body log = rig_body(world, &def, leaning);
    rig_run(world, 4.0f);
    assert_near(rig_read_body(world, ball).pose.position.y, 0.4, 0.003);
    // A ball that starts by sliding rolls on at five sevenths of its speed.
    assert_near(rig_read_body(world, ball).velocity.z, 5.0, 0.05);
    assert_near(rig_read_body(world, log).pose.position.y, 0.3, 0.003);
    kw_world_destroy(world);
}

TEST(the_host_is_told_of_the_weight_on_its_dynamic_body) {
    plane p = {.normal = KW_UP};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    kw_body_def barge;
    assert_ok(kw_body_get_def(world, p.body, &barge, &error));
    barge.motion = KW_MOTION_DYNAMIC;
    barge.shape = kw_shape_box(kw_splat(10.0f));
    barge.mass = 5000.0f;
    assert_ok(kw_body_set_def(world, p.body, &barge, &error));
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    (void)rig_parked(world, &def);
    kw_host_state still = {.pose = kw_pose_at(0.0, -5.0, 0.0, 0.0f), .body = p.body};
    for (int tick = 0; tick < 120; tick++) {
        p.pushed = tick == 60 ? KW_ZERO : p.pushed;
        assert_ok(kw_host_mirror(world, &still, 1, &error));
        rig_step(world);
    }
    assert_near3(p.pushed, kw_v3(0.0f, -9.81f * def.mass, 0.0f), 0.01f * def.mass);
    kw_world_destroy(world);
}

TEST(the_worlds_own_ramp_stands_on_the_hosts_ground) {
    plane p = {.normal = KW_UP};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    const kw_vec2 profile[] = {{10.0f, 0.0f}, {20.0f, 2.0f}};
    kw_body ramp = rig_strip(world, profile, 2, 10.0f);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = rig_parked(world, &def);
    rig_input(world, kart, (kw_input){.throttle = 1.0f});
    rig_run(world, 1.4f);
    assert_int_equal(rig_read(world, kart).wheels[0].ground.index, ramp.index);
    rig_run(world, 3.0f);
    assert_int_equal(rig_read(world, kart).wheels[0].ground.index, p.body.index);
    assert_int_equal(rig_count_events(world, KW_EVENT_LANDING), 1);
    kw_world_destroy(world);
}

TEST(a_vehicle_falls_through_ground_that_its_filter_does_not_meet) {
    plane p = {.normal = KW_UP};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    def.filter.mask = ~kw_host_body_defaults().filter.category;
    kw_vehicle kart = rig_parked(world, &def);
    rig_run(world, 1.0f);
    assert_near(rig_read(world, kart).velocity.y, -9.81, 0.01);
    kw_world_destroy(world);
}

TEST(a_kart_that_has_long_been_still_falls_when_the_host_takes_the_ground_away) {
    plane p = {.normal = KW_UP};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_vehicle kart = rig_parked(world, &def);
    rig_run(world, 3.0f);
    p.normal = kw_neg(KW_UP);
    rig_run(world, 0.2f);
    assert_at_most(rig_read(world, kart).velocity.y, -1.5);
    kw_world_destroy(world);
}

TEST(a_snapshot_with_the_hosts_contacts_in_it_goes_on_to_the_same_bits) {
    static unsigned char snapshot[1 << 16];
    plane p = {.normal = kw_direction(kw_v3(0.1f, 1.0f, 0.2f), KW_UP)};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    for (int i = 0; i < 3; i++) {
        (void)rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), kw_pose_at(0, 1 + 1.1 * i, 0, 0));
    }
    rig_run(world, 0.8f);
    size_t size;
    assert_ok(kw_world_save(world, snapshot, sizeof snapshot, &size, &error));
    rig_run(world, 1.0f);

    kw_world *other = world_on(&p, &host);
    assert_ok(kw_world_restore(other, snapshot, size, NULL, 0, &error));
    rig_run(other, 1.0f);
    assert_int_equal(kw_world_hash(other), kw_world_hash(world));
    kw_world_destroy(other);
    kw_world_destroy(world);
}

TEST(a_bad_answer_refuses_the_tick_and_changes_nothing) {
    plane p = {.normal = KW_UP};
    kw_host_def host = host_of(&p);
    kw_world *world = world_on(&p, &host);
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    (void)rig_parked(world, &def);
    uint64_t hash = kw_world_hash(world);
    p.fraction_error = NAN;
    assert_refused(kw_world_step(world, &error), KW_ERROR_ARGUMENT, "hits[0]: fraction");
    p.fraction_error = 0.0f;
    p.extra_hits = KW_MAX_HOST_ANSWERS;
    assert_refused(kw_world_step(world, &error), KW_ERROR_ARGUMENT, "cast returned 33");
    p.extra_hits = 0;
    p.body.generation += 2;
    assert_refused(kw_world_step(world, &error), KW_ERROR_HANDLE, "hits[0]");
    assert_int_equal(kw_world_hash(world), hash);

    host.cast = NULL;
    assert_refused(kw_world_set_host(world, &host, &error), KW_ERROR_ARGUMENT, "cast is NULL");
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_holds_or_slides_on_the_hosts_slope_as_its_friction_says),
        cmocka_unit_test(round_props_rest_on_it_at_their_radius_and_roll),
        cmocka_unit_test(the_host_is_told_of_the_weight_on_its_dynamic_body),
        cmocka_unit_test(the_worlds_own_ramp_stands_on_the_hosts_ground),
        cmocka_unit_test(a_vehicle_falls_through_ground_that_its_filter_does_not_meet),
        cmocka_unit_test(a_kart_that_has_long_been_still_falls_when_the_host_takes_the_ground_away),
        cmocka_unit_test(a_snapshot_with_the_hosts_contacts_in_it_goes_on_to_the_same_bits),
        cmocka_unit_test(a_bad_answer_refuses_the_tick_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
