// A world with its geometry, bodies, water, items, rules, snapshots and recordings.
#include "program.h"

static kw_body add_ball(kw_world *world, double y) {
    kw_body_def def = kw_body_defaults();
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_sphere(0.5f);
    def.mass = 2;
    kw_pose pose = kw_pose_at(0, y, 0, 0);
    return kw_body_create(world, &def, &pose, &error);
}

static kw_body_state read_body(const kw_world *world, kw_body body) {
    kw_body_state state;
    OK(kw_body_read(world, body, &state, &error));
    return state;
}

static void check_and_release(kw_geometry *geometry, int32_t type) {
    kw_geometry_info info;
    OK(kw_geometry_read(geometry, &info, &error));
    EXPECT(info.type == type && kw_shape_geometry(geometry).type == type);
    kw_geometry_release(geometry);
}

static void geometry(void) {
    const kw_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    check_and_release(kw_hull_create(corners, 4, NULL, &error), KW_SHAPE_HULL);
    kw_part part = {.shape = kw_shape_capsule(1, 2), .rotation = {0, 0, 0, 1}};
    check_and_release(kw_compound_create(&part, 1, NULL, &error), KW_SHAPE_COMPOUND);

    kw_mesh_def mesh = kw_mesh_defaults();
    mesh.vertices = corners;
    mesh.vertex_count = 3;
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.triangle_count = 1;
    check_and_release(kw_mesh_create(&mesh, NULL, &error), KW_SHAPE_MESH);

    kw_height_field_def field = kw_height_field_defaults();
    field.columns = field.rows = 2;
    field.heights = (const float[]){0, 1, 0, 1};
    check_and_release(kw_height_field_create(&field, NULL, &error), KW_SHAPE_HEIGHT_FIELD);
}

static void bodies(kw_world *world) {
    kw_world_def world_def;
    OK(kw_world_get_def(world, &world_def, &error));
    world_def.gravity = (kw_vec3){0, 0, 0};
    OK(kw_world_set_def(world, &world_def, &error));

    kw_body ball = add_ball(world, 1);
    kw_body_def def;
    OK(kw_body_get_def(world, ball, &def, &error));
    def.drag = 0;
    OK(kw_body_set_def(world, ball, &def, &error));
    kw_pose pose = kw_pose_at(0, 9, 0, 0);
    const kw_vec3 none = {0, 0, 0};
    OK(kw_body_teleport(world, ball, &pose, &error));
    OK(kw_body_set_velocity(world, ball, (kw_vec3){1, 0, 0}, none, &error));
    OK(kw_body_add_impulse(world, ball, (kw_vec3){2, 0, 0}, none, NULL, &error));
    OK(kw_body_add_force(world, ball, (kw_vec3){120, 0, 0}, none, NULL, &error));
    OK(kw_world_advance(world, 0.02, &error));
    NEAR(read_body(world, ball).velocity.x, 3, 0.01);
    OK(kw_body_display_poses(world, &ball, 1, &pose, &error));
    NEAR(pose.position.y, 9, 1e-6);
    OK(kw_body_destroy(world, ball, &error));
    EXPECT(kw_body_destroy(world, ball, &error) == KW_ERROR_HANDLE);
}

static void queries(kw_world *world) {
    kw_hit hit;
    OK(kw_world_cast_ray(world, (kw_point){0, 2, 0}, (kw_vec3){0, -4, 0}, NULL, &hit, &error));
    NEAR(hit.fraction, 0.5, 1e-4);
    kw_shape drum = kw_shape_cylinder(1, 2);
    kw_pose above = kw_pose_at(0, 2, 0, 0), sunk = kw_pose_at(0, 0, 0, 0);
    kw_query_filter level = {.mask = UINT32_MAX, .level_only = 1};
    OK(kw_world_cast_shape(world, &drum, &above, (kw_vec3){0, -4, 0}, &level, &hit, &error));
    NEAR(hit.fraction, 0.25, 0.01);
    kw_body found;
    uint32_t count;
    OK(kw_world_overlap(world, &drum, &sunk, NULL, &found, 1, &count, &error));
    EXPECT(count == 1 && found.index == hit.body.index);
    kw_drawer drawer = counting_drawer(&count);
    OK(kw_world_draw(world, &drawer, &error));
    EXPECT(count > 0);
}

static void water(kw_world *world) {
    kw_water_def def = kw_water_defaults();
    kw_water sea = kw_water_create(world, &def, &error);
    OK(kw_water_get_def(world, sea, &def, &error));
    def.level = 5;
    OK(kw_water_set_def(world, sea, &def, &error));
    kw_body ball = add_ball(world, 4);
    kw_buoyancy_def buoyancy = kw_buoyancy_defaults();
    OK(kw_body_set_buoyancy(world, ball, &buoyancy, &error));
    OK(kw_body_get_buoyancy(world, ball, &buoyancy, &error));
    run(world, 600);
    NEAR(read_body(world, ball).pose.position.y, 5, 0.1);

    kw_floating_body crate = {.pose = kw_pose_at(0, 5, 0, 0), .gravity = {0, -10, 0}};
    kw_water_sample sample;
    kw_buoyancy_result lift;
    OK(kw_world_sample_water(world, 0, &crate.pose.position, 1, &sample, &error));
    buoyancy.box = (kw_vec3){1, 1, 1};
    OK(kw_buoyancy_evaluate(&buoyancy, &crate, &sample, 0.01f, &lift, &error));
    NEAR(lift.submerged, 0.5, 1e-3);

    def.wave_count = 1;
    def.waves[0] = (kw_wave){.amplitude = 0.5f, .wavelength = 20};
    kw_wave_uniform uniforms[KW_MAX_WAVES];
    OK(kw_water_evaluate(&def, 0, &crate.pose.position, 1, &sample, &error));
    OK(kw_water_uniforms(&def, 0, crate.pose.position, uniforms, &error));
    NEAR(sample.point.y, 5 + uniforms[0].amplitude, 1e-3);
    OK(kw_water_destroy(world, sea, &error));
}

static void items(kw_world *world) {
    kw_body shell = add_ball(world, 0.7);
    kw_item_def item = kw_item_defaults();
    item.hug.height = 0.7f;
    item.hug.speed = 20;
    OK(kw_body_set_item(world, shell, &item, &error));
    OK(kw_body_get_item(world, shell, &item, &error));
    OK(kw_body_set_filter(world, shell, (kw_filter){.category = 2, .mask = UINT32_MAX}, &error));
    run(world, 120);
    NEAR(read_body(world, shell).velocity.z, 20, 1);

    kw_blast_def blast = kw_blast_defaults();
    kw_blast_hit hit;
    uint32_t count;
    OK(kw_world_blast(world, &blast, read_body(world, shell).pose.position, &hit, 1, &count,
                      &error));
    EXPECT(count == 1 && hit.body.index == shell.index);
}

static void count_impact(void *context, kw_world *world, const kw_event *event) {
    (void)world;
    *(int *)context += strcmp(event->rule, "bump") == 0;
}

static void rules(kw_world *world) {
    kw_rule rule = kw_rule_defaults();
    memcpy(rule.name, "bump", sizeof "bump");
    rule.when.source = KW_KIND_VEHICLE;
    rule.when.target = KW_KIND_LOOSE;
    rule.then.callback = 1;
    kw_rule_set set = kw_rule_set_defaults();
    set.scope = KW_SCOPE_MODE;
    set.rules = &rule;
    set.count = 1;
    OK(kw_world_set_rules(world, &set, &error));
    OK(kw_world_get_rules(world, &set, &error));
    OK(kw_world_set_mode(world, "game", &error));
    SAME_TEXT(kw_world_get_mode(world), "game");
    uint32_t count;
    OK(kw_world_check_rules(world, NULL, 0, &count, &error));
    EXPECT(count == 0);
    int impacts = 0;
    kw_rule_hooks hooks = {.on_impact = count_impact, .impact_context = &impacts};
    OK(kw_world_set_rule_hooks(world, &hooks, &error));

    kw_body ball = add_ball(world, 2);
    kw_identity identity = kw_identity_defaults();
    identity.team = 3;
    OK(kw_body_set_identity(world, ball, &identity, &error));
    OK(kw_body_get_identity(world, ball, &identity, &error));
    EXPECT(identity.team == 3);
    add_kart(world, 0);
    uint32_t touches = 0;
    for (int tick = 0; tick < 60; tick++) {
        kw_body_contact contact;
        run(world, 1);
        OK(kw_body_read_contacts(world, ball, &contact, 1, &count, &error));
        touches += count;
    }
    kw_event event;
    EXPECT(touches > 0 && impacts > 0 && kw_world_poll_events(world, &event, 1) == 1);
    SAME_TEXT(kw_event_name(event.type), "collision");
}

static void rollback(kw_world *world) {
    static char snapshot[1 << 16], recording[1 << 17];
    size_t size, recording_size;
    kw_vehicle kart = add_kart(world, 0);
    OK(kw_vehicle_set_input(world, kart, &(kw_input){.throttle = 1}, &error));
    OK(kw_world_save(world, snapshot, sizeof snapshot, &size, &error));
    OK(kw_world_start_recording(world, 0, &error));
    run(world, 30);
    OK(kw_world_save_recording(world, recording, sizeof recording, &recording_size, &error));
    OK(kw_world_stop_recording(world, &error));
    uint64_t hash = kw_world_hash(world);

    kw_difference difference;
    OK(kw_world_compare(world, snapshot, size, &difference, &error));
    EXPECT(difference.found);
    OK(kw_world_restore(world, snapshot, size, NULL, 0, &error));
    run(world, 30);
    EXPECT(kw_world_hash(world) == hash);

    kw_replay replay;
    kw_world_state state;
    OK(kw_replay_open(&replay, recording, recording_size, &error));
    OK(kw_world_play(world, &replay, 20, &error));
    OK(kw_world_read(world, &state, &error));
    EXPECT(state.tick == 20 && !replay.difference.found);
}

void use_world(void) {
    void (*const parts[])(kw_world *) = {bodies, queries, water, items, rules, rollback};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        kw_world *world = flat_world();
        parts[i](world);
        kw_world_destroy(world);
    }
    geometry();
}
