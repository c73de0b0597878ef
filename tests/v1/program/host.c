// One tick inside another engine.
#include "program.h"

void use_host(void) {
    kw_world_def def = kw_world_defaults();
    def.substeps = 1;
    kw_world *world = kw_world_create(&def, &error);
    kw_host_def host = kw_host_defaults();
    OK(kw_world_set_host(world, &host, &error));
    kw_body_def level = kw_host_body_defaults();
    kw_host_hit hit = {
        .body = kw_body_create(world, &level, NULL, &error), .normal = {0, 1, 0}, .fraction = 0.5f};

    kw_vehicle kart = add_kart(world, 0);
    kw_vehicle_state start = read_vehicle(world, kart);
    kw_host_build build;
    OK(kw_host_read_build(world, start.body, &build, &error));
    NEAR(build.mass, kw_vehicle_preset(KW_PRESET_KART).mass, 0.01);
    kw_host_state state = {.pose = start.pose, .body = start.body, .velocity = {0, 0, 4}};
    OK(kw_host_mirror(world, &state, 1, &error));
    NEAR(read_vehicle(world, kart).velocity.z, 4, 1e-3);

    kw_host_work work;
    OK(kw_host_begin(world, &state, 1, &work, &error));
    EXPECT(work.cast_count >= KW_WHEEL_COUNT);
    OK(kw_host_act(world, &hit, 1, NULL, 0, &work, &error));
    EXPECT(work.impulse_count == 1 && work.impulses[0].linear.y > 0);
    OK(kw_host_end(world, &state, 1, NULL, 0, &work, &error));
    kw_world_destroy(world);
}
