#include "program.h"

#include <stdio.h>

kw_error error;

void expect(int holds, const char *claim, const char *file, int line) {
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: %s does not hold. The last error: %s\n", file, line, claim,
                      error.message);
        exit(EXIT_FAILURE);
    }
}

kw_world *flat_world(void) {
    kw_world_def def = kw_world_defaults();
    kw_world *world = kw_world_create(&def, &error);
    kw_body_def floor = kw_body_defaults();
    floor.shape = kw_shape_box((kw_vec3){1000, 1, 1000});
    kw_pose pose = kw_pose_at(0, -0.5, 0, 0);
    EXPECT(kw_body_create(world, &floor, &pose, &error).generation);
    return world;
}

kw_vehicle add_kart(kw_world *world, double x) {
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose pose = kw_pose_at(x, def.suspension.ride_height + def.chassis.size.y / 2, 0, 0);
    kw_vehicle kart = kw_vehicle_create(world, &def, &pose, &error);
    EXPECT(kart.generation);
    return kart;
}

kw_vehicle_state read_vehicle(const kw_world *world, kw_vehicle vehicle) {
    kw_vehicle_state state;
    OK(kw_vehicle_read(world, vehicle, &state, &error));
    return state;
}

void run(kw_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        OK(kw_world_step(world, &error));
    }
}

static void count_line(void *context, kw_point from, kw_point to, uint32_t color) {
    (void)from, (void)to, (void)color;
    ++*(uint32_t *)context;
}

kw_drawer counting_drawer(uint32_t *count) {
    *count = 0;
    return (kw_drawer){.line = count_line, .context = count, .layers = KW_DRAW_ALL};
}

const char *stored_path(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", STORED_DIR, name);
    return path;
}

void *read_stored(const char *name, size_t *size) {
    const size_t room = (size_t)1 << 20;
    void *bytes = malloc(room);
    FILE *file = fopen(stored_path(name), "rb");
    EXPECT(bytes != NULL && file != NULL);
    *size = fread(bytes, 1, room, file);
    EXPECT(*size < room && fclose(file) == 0);
    return bytes;
}
