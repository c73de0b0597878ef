// The crowd in Bullet, with btRaycastVehicle as Bullet's own vehicle sample tunes it.
#include "bench/crowd.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

namespace {

constexpr float engine_force = 2500.0f;
constexpr float suspension_rest_length = 0.6f;
// Above the floor of the box, which then rides 0.38 m off the ground.
constexpr float mount_height = 0.45f;
// The share of a sideways force's lever that rolls the car.
constexpr float roll_influence = 0.1f;
// Above the highest hill and, negated, below the lowest dip: Bullet centres a height field on it.
constexpr float height_bound = 3.0f;

// Bullet's allocator takes no context, and is not told the size of what it frees.
std::size_t bytes_held = 0;

union block_header {
    std::size_t size;
    std::max_align_t alignment;
};

void *counted_allocate(std::size_t size) {
    auto *header = static_cast<block_header *>(std::malloc(sizeof(block_header) + size));
    if (header == nullptr) {
        return nullptr;
    }
    header->size = size;
    bytes_held += size;
    return header + 1;
}

void counted_free(void *block) {
    block_header *header = static_cast<block_header *>(block) - 1;
    bytes_held -= header->size;
    std::free(header);
}

btRaycastVehicle::btVehicleTuning sample_tuning() {
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = 20.0f;
    tuning.m_suspensionDamping = 2.3f;
    tuning.m_suspensionCompression = 4.4f;
    tuning.m_frictionSlip = 1000.0f;
    return tuning;
}

btVector3 inertia_of(const btCollisionShape &shape) {
    btVector3 inertia;
    shape.calculateLocalInertia(CAR_MASS, inertia);
    return inertia;
}

class car {
  public:
    car(btDynamicsWorld &home, btCollisionShape &shape, btVehicleRaycaster &rays, kw_point at)
        : world(home), chassis(CAR_MASS, nullptr, &shape, inertia_of(shape)),
          vehicle(sample_tuning(), &chassis, &rays) {
        btVector3 position(btScalar(at.x), btScalar(at.y) + CAR_DROP, btScalar(at.z));
        chassis.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), position));
        chassis.setActivationState(DISABLE_DEACTIVATION);
        vehicle.setCoordinateSystem(0, 1, 2);
        for (float z : {CAR_WHEELBASE / 2, -CAR_WHEELBASE / 2}) {
            for (float x : {CAR_TRACK / 2, -CAR_TRACK / 2}) {
                vehicle
                    .addWheel({x, mount_height, z}, {0, -1, 0}, {-1, 0, 0}, suspension_rest_length,
                              CAR_WHEEL_RADIUS, sample_tuning(), z > 0)
                    .m_rollInfluence = roll_influence;
            }
        }
        world.addRigidBody(&chassis);
        world.addAction(&vehicle);
    }

    car(const car &) = delete;
    car &operator=(const car &) = delete;

    ~car() {
        world.removeAction(&vehicle);
        world.removeRigidBody(&chassis);
    }

    void drive(float steer) {
        constexpr float km_h_in_a_m_s = 3.6f;
        bool slow = vehicle.getCurrentSpeedKmHour() < CAR_TOP_SPEED * km_h_in_a_m_s;
        for (int wheel : {KW_WHEEL_FRONT_LEFT, KW_WHEEL_FRONT_RIGHT}) {
            // Bullet's positive angles turn left.
            vehicle.setSteeringValue(-steer * CAR_FULL_LOCK, wheel);
        }
        for (int wheel : {KW_WHEEL_REAR_LEFT, KW_WHEEL_REAR_RIGHT}) {
            vehicle.applyEngineForce(slow ? engine_force : 0.0f, wheel);
        }
    }

    void observe(crowd_car &seen) const {
        const btVector3 &velocity = chassis.getLinearVelocity();
        seen.speed = std::hypot(velocity.x(), velocity.z());
        seen.uprightness = chassis.getWorldTransform().getBasis()[1].y();
        seen.airborne = true;
        for (int wheel = 0; wheel < vehicle.getNumWheels(); wheel++) {
            seen.airborne =
                seen.airborne && vehicle.getWheelInfo(wheel).m_wheelsSuspensionForce <= 0;
        }
    }

  private:
    btDynamicsWorld &world;
    btRigidBody chassis;
    btRaycastVehicle vehicle;
};

// The ground's shape, and the arrays that it goes on reading.
class terrain {
  public:
    explicit terrain(const crowd_setup &setup) : ground(crowd_make_ground(&setup)) {
        int side = static_cast<int>(ground.samples);
        if (setup.mesh) {
            triangles = std::make_unique<btTriangleIndexVertexArray>(
                static_cast<int>(ground.triangles), reinterpret_cast<int *>(ground.indices),
                int{3 * sizeof(uint32_t)}, side * side, &ground.vertices->x, int{sizeof(kw_vec3)});
            surface = std::make_unique<btBvhTriangleMeshShape>(triangles.get(), true);
        } else {
            surface = std::make_unique<btHeightfieldTerrainShape>(
                side, side, ground.heights, -height_bound, height_bound, 1, false);
            surface->setLocalScaling({CROWD_CELL, 1.0f, CROWD_CELL});
        }
    }

    terrain(const terrain &) = delete;
    terrain &operator=(const terrain &) = delete;

    ~terrain() {
        crowd_free_ground(&ground);
    }

    btCollisionShape *shape() {
        return surface.get();
    }

  private:
    crowd_ground ground;
    std::unique_ptr<btTriangleIndexVertexArray> triangles;
    std::unique_ptr<btCollisionShape> surface;
};

class crowd_run {
  public:
    explicit crowd_run(const crowd_setup &setup)
        : ground(setup), ground_body(0.0f, nullptr, ground.shape()), seen(setup.cars) {
        world.setGravity({0.0f, -CROWD_GRAVITY, 0.0f});
        // Spares Bullet the bounds of the ground, which never moves.
        world.setForceUpdateAllAabbs(false);
        world.addRigidBody(&ground_body);
        // The centre of mass is at the floor of the box.
        chassis.addChildShape(btTransform(btQuaternion::getIdentity(), {0, CAR_HEIGHT / 2, 0}),
                              &box);

        bytes_without_cars = bytes_held;
        for (uint32_t i = 0; i < setup.cars; i++) {
            cars.push_back(std::make_unique<car>(world, chassis, rays, crowd_start(&setup, i)));
        }
    }

    void tick(uint32_t number) {
        for (uint32_t i = 0; i < cars.size(); i++) {
            cars[i]->drive(crowd_steer(i, number));
        }
        // With no substeps this is exactly one step, of this length.
        world.stepSimulation(1.0f / CROWD_TICK_HZ, 0);
    }

    void observe(uint32_t ticks, double *facts) {
        for (std::size_t i = 0; i < cars.size(); i++) {
            cars[i]->observe(seen[i]);
        }
        std::size_t bytes = bytes_held - bytes_without_cars + cars.size() * sizeof(car);
        crowd_tally(seen.data(), static_cast<uint32_t>(seen.size()), touching_pairs(),
                    static_cast<double>(bytes), ticks, facts);
    }

  private:
    // Pairs of cars that pushed on each other.
    uint32_t touching_pairs() const {
        uint32_t count = 0;
        for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
            const btPersistentManifold &pair = *dispatcher.getManifoldByIndexInternal(i);
            btScalar impulse = 0;
            for (int point = 0; point < pair.getNumContacts(); point++) {
                impulse += pair.getContactPoint(point).getAppliedImpulse();
            }
            if (impulse > 0 && pair.getBody0() != &ground_body && pair.getBody1() != &ground_body) {
                count++;
            }
        }
        return count;
    }

    // Each member outlives those below it, which refer to it.
    terrain ground;
    btRigidBody ground_body;
    btBoxShape box{{CAR_WIDTH / 2, CAR_HEIGHT / 2, CAR_LENGTH / 2}};
    // With one child, a tree would only slow it.
    btCompoundShape chassis{false};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    btDefaultVehicleRaycaster rays{&world};
    std::vector<std::unique_ptr<car>> cars;
    std::vector<crowd_car> seen;
    std::size_t bytes_without_cars = 0;
};

void *start(const void *setup) {
    btAlignedAllocSetCustom(counted_allocate, counted_free);
    return new crowd_run(*static_cast<const crowd_setup *>(setup));
}

void tick(void *run, uint32_t number) {
    static_cast<crowd_run *>(run)->tick(number);
}

void observe(void *run, uint32_t ticks, double *facts) {
    static_cast<crowd_run *>(run)->observe(ticks, facts);
}

void stop(void *run) {
    delete static_cast<crowd_run *>(run);
}

} // namespace

const bench_engine crowd_bullet = {start, tick, observe, stop};
