// Wavefront OBJ, and the mesh and the hull that a game would make of it.
#include "fuzz/fuzz.h"

#include "kartwheel/data.h"

// Drops a crate on it, and casts through it.
static void use(kw_geometry *geometry, const kw_allocator *allocator, const kw_error *refusal) {
    if (geometry == NULL) {
        assert_explained(refusal);
        return;
    }
    kw_world_def world_def = kw_world_defaults();
    world_def.allocator = *allocator;
    world_def.max_events = 4;
    kw_world *world = rig_world_from(&world_def);
    kw_body_def def = kw_body_defaults();
    def.shape = kw_shape_geometry(geometry);
    (void)kw_body_create(world, &def, NULL, NULL);
    kw_geometry_release(geometry);
    kw_pose above = kw_pose_at(0.3, 0.45, 0.3, 0.0f);
    rig_box(world, KW_MOTION_DYNAMIC, kw_splat(1.0f), above);
    rig_step(world);
    kw_shape ball = kw_shape_sphere(0.2f);
    kw_hit hit;
    assert_ok(kw_world_cast_shape(world, &ball, &above, kw_v3(1, -5, 2),
                                  &(kw_query_filter){UINT32_MAX, .level_only = 1}, &hit, &error));
    assert_between(hit.fraction, 0.0, 1.0);
    assert_finite_world(world);
    kw_world_destroy(world);
}

static void run(const uint8_t *bytes, size_t size, const kw_allocator *allocator) {
    static const kw_obj_material materials[] = {{"grass", 7}};
    kw_obj_def def = kw_obj_defaults();
    if (size % 2 == 1) {
        def.up = KW_UP_Z;
        def.materials = materials;
        def.material_count = KW_COUNT_OF(materials);
    }
    kw_error error = {0};
    kw_obj *obj = kw_obj_parse(bytes, size, &def, allocator, &error);
    if (obj == NULL) {
        assert_explained(&error);
        return;
    }
    const kw_mesh_def *mesh = &obj->mesh;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        assert_true(mesh->indices[i] < mesh->vertex_count);
    }
    use(kw_mesh_create(mesh, allocator, &error), allocator, &error);
    use(kw_hull_create(mesh->vertices, mesh->vertex_count, allocator, &error), allocator, &error);
    kw_obj_destroy(obj);
}

static blob seed(uint32_t number) {
    static const char *const texts[] = {
        "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 1 -2 1\nf 1 2 3\nf 1 4 2\n",
        ("\xef\xbb\xbf# An arrow\r\nmtllib a.mtl\r\no arrow\r\nv -2 0 -2 1\r\nv 0 0 3.5e0\r\n"
         "v 2 0 -2\r\nv 0 .1 -1\r\nvt 0 0\r\nvn 0 1 0\r\nusemtl grass\r\nf 1/1/1 2/1/1 \\\r\n"
         "3/1/1 4//1\r\nusemtl mud\r\nf -1 -2 -3\r\ns off\r\nl 1 2\r\n"),
        ("v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 -1 0\nv 1 -1 0\nv 1 -1 1\nv 0 -1 1\n"
         "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n")};
    static const char wide[] = "\xff\xfev\0 \0001\0 \0002\0 \0003\0\n\0#\0\x3d\xd8\x97\xde";
    if (number == KW_COUNT_OF(texts)) {
        return blob_copy(wide, sizeof wide - 1);
    }
    return number < KW_COUNT_OF(texts) ? blob_of_text(texts[number]) : (blob){0};
}

const fuzz_target target = {run, seed, .mutations = 1000};
