// A kart in a Bullet world: it speeds up, scatters a stack of Bullet's crates and meets a wall.
#include "bullet_host.h"

#include <cstdio>
#include <deque>

namespace {

const float tick_hz = 120.0f;

int fail(const kw_error &error) {
    (void)std::fprintf(stderr, "in_bullet: %s\n", error.message);
    return 1;
}

// Returns how many collisions there were.
int print_events(kw_world *world) {
    int collisions = 0;
    kw_event event;
    while (kw_world_poll_events(world, &event, 1) == 1) {
        if (event.type == KW_EVENT_COLLISION) {
            collisions++;
            std::printf("       hit body %u at %.1f m/s with %.0f N s %s\n",
                        static_cast<unsigned>(event.target.body.index), event.speed, event.impulse,
                        event.rule);
        }
    }
    return collisions;
}

int play(kw_world *world) {
    btBoxShape floor({100, 1, 100}), wall({20, 2, 1}), crate({0.4f, 0.4f, 0.4f});
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    BulletHost bullet(&dispatcher, &broad_phase, &solver, &configuration);
    if (!bullet.attach(world)) {
        return fail(bullet.error());
    }

    auto add = [&](btCollisionShape &shape, btScalar mass, const btVector3 &at) {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody &body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), at));
        bullet.addRigidBody(&body);
        return &body;
    };
    add(floor, 0, {0, -1, 0});
    add(wall, 0, {0, 2, 70});
    for (int i = 0; i < 3; i++) {
        btRigidBody *body = add(crate, 8, {0, 0.4f + 0.8f * static_cast<float>(i), 25});
        if (bullet.mirror(body).generation == 0) {
            return fail(bullet.error());
        }
    }

    kw_error error;
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose start = kw_pose_at(0.0, 0.5, 0.0, 0.0f);
    kw_vehicle kart = kw_vehicle_create(world, &def, &start, &error);
    kw_input input{};
    input.throttle = 1.0f;
    if (kart.generation == 0 || kw_vehicle_set_input(world, kart, &input, &error) != KW_OK) {
        return fail(error);
    }
    const btRigidBody *chassis = bullet.adopt(kart);

    const int frames_a_second = 30, most_steps = 8;
    int collisions = 0;
    for (int frame = 1; frame <= 6 * frames_a_second && bullet.error().status == KW_OK; frame++) {
        bullet.stepSimulation(1.0f / frames_a_second, most_steps, 1.0f / tick_hz);
        collisions += print_events(world);
        if (frame % frames_a_second == 0) {
            std::printf("%2d s   %5.1f m   %5.1f m/s\n", frame / frames_a_second,
                        chassis->getCenterOfMassPosition().z(), chassis->getLinearVelocity().z());
        }
    }
    if (bullet.error().status != KW_OK) {
        return fail(bullet.error());
    }
    return collisions > 0 ? 0 : 1;
}

} // namespace

int main() {
    kw_error error;
    kw_world_def def = kw_world_defaults();
    def.tick_hz = tick_hz;
    def.substeps = 1;
    kw_world *world = kw_world_create(&def, &error);
    int status = world != nullptr ? play(world) : fail(error);
    kw_world_destroy(world);
    return status;
}
