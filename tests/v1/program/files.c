// The readers that need no other library.
#include "program.h"

#include <kartwheel/centerline.h>
#include <kartwheel/data.h>

static void readers(void) {
    size_t size;
    void *bytes = read_stored("ramp.obj", &size);
    kw_obj_def def = kw_obj_defaults();
    OK(kw_def_validate(kw_obj_fields(), &def, &error));
    kw_obj *objs[] = {kw_obj_load(stored_path("ramp.obj"), &def, NULL, &error),
                      kw_obj_parse(bytes, size, &def, NULL, &error)};
    free(bytes);
    bytes = read_stored("hill.csv", &size);
    kw_height_map *maps[] = {kw_height_map_load(stored_path("hill.csv"), NULL, &error),
                             kw_height_map_parse(bytes, size, NULL, &error)};
    free(bytes);
    bytes = read_stored("circuit.csv", &size);
    kw_centerline *lines[] = {kw_centerline_load(stored_path("circuit.csv"), NULL, &error),
                              kw_centerline_parse(bytes, size, NULL, &error)};
    free(bytes);
    for (int i = 0; i < 2; i++) {
        EXPECT(objs[i] != NULL && objs[i]->mesh.triangle_count == 2);
        EXPECT(maps[i] != NULL && maps[i]->columns == 3 && maps[i]->heights[4] == 2);
        EXPECT(lines[i] != NULL && lines[i]->track.point_count == 4 && lines[i]->track.closed);
        kw_obj_destroy(objs[i]);
        kw_height_map_destroy(maps[i]);
        kw_centerline_destroy(lines[i]);
    }
}

void use_files(void) {
    readers();
    const kw_vec3 hubs[] = {{1, 0.4f, 1.5f}, {-1, 0.4f, 1.5f}, {1, 0.4f, -1.5f}, {-1, 0.4f, -1.5f}};
    kw_model_measures model = {.lower = {-1, 0.3f, -2},
                               .upper = {1, 1.5f, 2},
                               .hubs = hubs,
                               .hub_count = 4,
                               .wheel_radius = 0.4f};
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_BUGGY);
    OK(kw_vehicle_fit(&def, &model, NULL, &error));
    NEAR(def.chassis.size.z, 4, 1e-4);

    char text[KW_NUMBER_SIZE];
    EXPECT(kw_print_float(0.1f, text) == 3 && kw_print_double(0.25, text) == 4);
    SAME_TEXT(text, "0.25");
}
