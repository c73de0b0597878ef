#include "bullet_host.h"
#include "hosts/engine.h"

#include <deque>
#include <map>

namespace {

// Before the world, so that it is destroyed after it.
struct Scenery {
    std::deque<btBoxShape> boxes;
    std::deque<btTriangleMesh> triangles;
    std::deque<btBvhTriangleMeshShape> meshes;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
};

} // namespace

struct engine : Scenery {
    BulletHost bullet{&dispatcher, &broad_phase, &solver, &configuration};
    kw_world *world = nullptr;
    btScalar tick = 0;
    std::map<uint32_t, btRigidBody *> by_slot;
    std::map<btRigidBody *, btVector3> platforms;
};

int32_t engine_substeps(float /*tick_hz*/) {
    return 1;
}

int engine_finds_what_rays_miss() {
    return 1;
}

engine *engine_create(kw_world *world) {
    auto host = std::make_unique<engine>();
    kw_world_def def;
    if (kw_world_get_def(world, &def, nullptr) != KW_OK || !host->bullet.attach(world)) {
        return nullptr;
    }
    host->world = world;
    host->tick = 1 / def.tick_hz;
    return host.release();
}

void engine_destroy(engine *host) {
    delete host;
}

kw_body engine_add_box(engine *host, const kw_body_def *def, kw_pose pose, kw_vec3 velocity) {
    btBoxShape &shape = host->boxes.emplace_back(to_bullet(def->shape.box) / 2);
    btScalar mass = def->motion == KW_MOTION_DYNAMIC ? def->mass : 0;
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody &body = host->bodies.emplace_back(mass, nullptr, &shape, inertia);
    body.setCenterOfMassTransform(to_bullet(pose));
    body.setFriction(def->friction);
    body.setRestitution(def->bounce);
    body.setLinearVelocity(to_bullet(velocity));
    if (def->motion == KW_MOTION_KINEMATIC) {
        body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        body.setActivationState(DISABLE_DEACTIVATION);
        host->platforms[&body] = to_bullet(velocity);
    }
    host->bullet.addRigidBody(&body);
    kw_body handle = host->bullet.mirror(&body, def->shape.surface);
    host->by_slot[handle.index] = &body;
    return handle;
}

void engine_add_mesh(engine *host, const kw_mesh_def *mesh) {
    btTriangleMesh &triangles = host->triangles.emplace_back();
    for (const uint32_t *i = mesh->indices; i < mesh->indices + 3 * mesh->triangle_count; i += 3) {
        triangles.addTriangle(to_bullet(mesh->vertices[i[0]]), to_bullet(mesh->vertices[i[1]]),
                              to_bullet(mesh->vertices[i[2]]));
    }
    btBvhTriangleMeshShape &shape = host->meshes.emplace_back(&triangles, true);
    host->bullet.addRigidBody(&host->bodies.emplace_back(0, nullptr, &shape));
}

void engine_adopt(engine *host, kw_vehicle vehicle) {
    host->by_slot[kw_vehicle_body(host->world, vehicle, nullptr).index] =
        host->bullet.adopt(vehicle);
}

kw_status engine_step(engine *host, kw_error *error) {
    // Bullet works out a kinematic body's velocity from how it was moved.
    for (auto &[body, velocity] : host->platforms) {
        body->getWorldTransform().getOrigin() += velocity * host->tick;
    }
    host->bullet.stepSimulation(host->tick, 0);
    *error = host->bullet.error();
    return error->status;
}

kw_host_state engine_read(const engine *host, kw_body body) {
    const btRigidBody *own = host->by_slot.at(body.index);
    return {to_pose(own->getWorldTransform()), body, to_vector(own->getLinearVelocity()),
            to_vector(own->getAngularVelocity())};
}

int engine_holds(const engine *host, kw_body body) {
    return host->by_slot.at(body.index)->isInWorld() ? 1 : 0;
}
