#include "hosts/engine.h"
#include "ode_links.h"
#include "support/check.h"

#include <stdlib.h>

enum {
    MOST_BODIES = 64,
    MOST_POINTS = 8
};

struct engine {
    kw_world *world;
    dWorldID ode_world;
    dSpaceID space;
    dJointGroupID contacts;
    dTriMeshDataID mesh;
    ode_host *adapter;
    // By slot.
    dGeomID geoms[MOST_BODIES];
};

int32_t engine_substeps(float tick_hz) {
    (void)tick_hz;
    return 1;
}

int engine_finds_what_rays_miss(void) {
    return 1;
}

static bool is_dynamic(dGeomID geom) {
    return dGeomGetBody(geom) != NULL && !dBodyIsKinematic(dGeomGetBody(geom));
}

static void near_callback(void *data, dGeomID a, dGeomID b) {
    const engine *host = data;
    dContact found[MOST_POINTS] = {0};
    bool moves = is_dynamic(a) || is_dynamic(b);
    int count = moves ? dCollide(a, b, MOST_POINTS, &found[0].geom, sizeof *found) : 0;
    for (int i = 0; i < count; i++) {
        found[i].surface = (dSurfaceParameters){.mode = dContactApprox1, .mu = 0.6f};
        dJointAttach(dJointCreateContact(host->ode_world, host->contacts, &found[i]),
                     dGeomGetBody(a), dGeomGetBody(b));
    }
}

engine *engine_create(kw_world *world) {
    dInitODE();
    engine *host = calloc(1, sizeof *host);
    assert_non_null(host);
    *host = (engine){.world = world,
                     .ode_world = dWorldCreate(),
                     .space = dSimpleSpaceCreate(NULL),
                     .contacts = dJointGroupCreate(0),
                     .mesh = dGeomTriMeshDataCreate()};
    ode_host_def def = {world, host->ode_world, host->space, near_callback, host};
    host->adapter = ode_host_create(&def, NULL);
    assert_non_null(host->adapter);
    return host;
}

void engine_destroy(engine *host) {
    ode_host_destroy(host->adapter);
    dJointGroupDestroy(host->contacts);
    dSpaceDestroy(host->space);
    dGeomTriMeshDataDestroy(host->mesh);
    dWorldDestroy(host->ode_world);
    free(host);
    dCloseODE();
}

kw_body engine_add_box(engine *host, const kw_body_def *def, kw_pose pose, kw_vec3 velocity) {
    kw_vec3 size = def->shape.box;
    dGeomID geom = dCreateBox(host->space, size.x, size.y, size.z);
    if (def->motion != KW_MOTION_STATIC) {
        dBodyID body = dBodyCreate(host->ode_world);
        dMass mass;
        dMassSetBoxTotal(&mass, def->mass, size.x, size.y, size.z);
        dBodySetMass(body, &mass);
        if (def->motion == KW_MOTION_KINEMATIC) {
            dBodySetKinematic(body);
        }
        dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
        dGeomSetBody(geom, body);
    }
    kw_quat q = pose.rotation;
    dGeomSetPosition(geom, (dReal)pose.position.x, (dReal)pose.position.y, (dReal)pose.position.z);
    dGeomSetQuaternion(geom, (dQuaternion){q.w, q.x, q.y, q.z});
    kw_body_def material = kw_host_body_defaults();
    material.friction = def->friction;
    material.bounce = def->bounce;
    material.shape.surface = def->shape.surface;
    kw_body handle = ode_host_mirror(host->adapter, geom, &material, NULL);
    assert_at_most(handle.index, MOST_BODIES - 1);
    host->geoms[handle.index] = geom;
    return handle;
}

void engine_add_mesh(engine *host, const kw_mesh_def *mesh) {
    dGeomTriMeshDataBuildSingle(host->mesh, mesh->vertices, sizeof(kw_vec3),
                                (int)mesh->vertex_count, mesh->indices,
                                3 * (int)mesh->triangle_count, 3 * sizeof(uint32_t));
    (void)dCreateTriMesh(host->space, host->mesh, NULL, NULL, NULL);
}

void engine_adopt(engine *host, kw_vehicle vehicle) {
    dBodyID chassis = ode_host_adopt(host->adapter, vehicle, NULL);
    assert_non_null(chassis);
    host->geoms[kw_vehicle_body(host->world, vehicle, NULL).index] = dBodyGetFirstGeom(chassis);
}

kw_status engine_step(engine *host, kw_error *error) {
    kw_status status = ode_host_step(host->adapter, error);
    dJointGroupEmpty(host->contacts);
    return status;
}

kw_host_state engine_read(const engine *host, kw_body body) {
    dBodyID own = dGeomGetBody(host->geoms[body.index]);
    return (kw_host_state){ode_pose(own), body, ode_vector(dBodyGetLinearVel(own)),
                           ode_vector(dBodyGetAngularVel(own))};
}

int engine_holds(const engine *host, kw_body body) {
    return dGeomIsEnabled(host->geoms[body.index]);
}
