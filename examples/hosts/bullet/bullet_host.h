// Kartwheel's vehicles in a Bullet world. Copy this folder into your game.
//
// It is a subclass because Bullet has no callback in the right place, which is after it has found
// its contacts and before it solves them. Its pre-tick callback runs before both, its actions run
// after integration, and its contact-added callback cannot drop a contact.
#ifndef BULLET_HOST_H
#define BULLET_HOST_H

#include <btBulletDynamicsCommon.h>
#include <kartwheel/kartwheel.h>

#include <memory>
#include <unordered_map>
#include <vector>

inline btVector3 to_bullet(kw_vec3 v) {
    return {v.x, v.y, v.z};
}

inline btVector3 to_bullet(kw_point p) {
    return {static_cast<btScalar>(p.x), static_cast<btScalar>(p.y), static_cast<btScalar>(p.z)};
}

inline btTransform to_bullet(const kw_pose &pose) {
    const kw_quat &q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

inline kw_vec3 to_vector(const btVector3 &v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline kw_point to_point(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

inline kw_pose to_pose(const btTransform &transform) {
    btQuaternion q = transform.getRotation();
    kw_vec3 axis = to_vector({q.x(), q.y(), q.z()});
    return {to_point(transform.getOrigin()), {axis.x, axis.y, axis.z, static_cast<float>(q.w())}};
}

class BulletHost : public btDiscreteDynamicsWorld {
  public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    BulletHost(const BulletHost &) = delete;
    BulletHost &operator=(const BulletHost &) = delete;
    ~BulletHost() override;

    // Call once. The Kartwheel world needs one substep and must outlive this one, which takes on
    // its gravity. Then step with stepSimulation(frame, most_steps, 1 / tick_hz). Each of these
    // returns false or null if it fails, and error() says why.
    bool attach(kw_world *world);

    // Makes the vehicle's chassis in Bullet. Call it again whenever Kartwheel's side has been
    // reset, teleported, given a velocity or retuned. The chassis goes when the vehicle does.
    btRigidBody *adopt(kw_vehicle vehicle);

    // Gives one of the game's bodies a stand-in. Static bodies need one only for an identity or a
    // surface of their own; a moving body without one is left to Bullet, and wheels pass through
    // it. If the stand-in is destroyed, as by a rule, the body is taken out of the world. Destroy
    // the stand-in before deleting the body.
    kw_body mirror(btRigidBody *body, uint32_t surface = 0);

    // The stand-in of every other static object.
    kw_body level() const {
        return level_;
    }

    // The last failure, of a call above or within a step.
    const kw_error &error() const {
        return error_;
    }

    void performDiscreteCollisionDetection() override;
    void solveConstraints(btContactSolverInfo &info) override;

  protected:
    void integrateTransforms(btScalar seconds) override;

  private:
    struct Chassis {
        std::unique_ptr<btBoxShape> box;
        btCompoundShape shape{false};
        std::unique_ptr<btRigidBody> body;
    };

    struct Link {
        kw_body handle;
        btRigidBody *body;
        // Null for a body of the game's.
        std::unique_ptr<Chassis> chassis;
    };

    // The point of Bullet's behind one of `contacts_`, and how it was before the verdict.
    struct Source {
        btPersistentManifold *manifold;
        int index;
        btManifoldPoint found;
    };

    kw_body handle_of(const btCollisionObject *object) const;
    bool is_chassis(const btCollisionObject *object) const;
    void add_link(kw_body handle, btRigidBody *body, std::unique_ptr<Chassis> chassis);
    void drop_link(uint32_t slot);
    void drop_the_destroyed();
    void read_states();
    void answer(const kw_host_cast &cast, uint32_t number);
    void take_visible_face(kw_host_contact &contact, const btVector3 &place);
    void read_contact(btPersistentManifold *manifold, int index);
    void read_contacts();
    void obey_verdicts();
    void read_impulses();
    void apply(const kw_host_work &work);

    kw_world *world_ = nullptr;
    kw_body level_{};
    kw_error error_{};
    btScalar tick_ = 0;
    bool acted_ = false;
    // By Kartwheel's body slot.
    std::vector<Link> links_;
    std::unordered_map<const btCollisionObject *, uint32_t> slots_;
    std::vector<btVector3> origins_;
    std::vector<kw_host_state> states_;
    std::vector<kw_host_hit> hits_;
    std::vector<kw_host_contact> contacts_;
    std::vector<Source> sources_;
};

#endif
