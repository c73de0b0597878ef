#include "bullet_host.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

// The box that has this body's inertia: a box's about X is m (y^2 + z^2) / 12.
kw_vec3 box_with_inertia_of(const btRigidBody &body) {
    const btScalar thinnest = 0.01f;
    btVector3 inertia = body.getLocalInertia() * body.getInvMass();
    btScalar sum = inertia.x() + inertia.y() + inertia.z();
    btVector3 size;
    for (int i = 0; i < 3; i++) {
        size[i] = std::sqrt(std::max(6 * (sum - 2 * inertia[i]), thinnest * thinnest));
    }
    return to_vector(size);
}

// As far as the tick takes it, but not so far that its middle could be through a thin wall.
btVector3 look_ahead(const btRigidBody &body, const btBoxShape &box, btScalar seconds) {
    const btScalar most_of_half_size = 0.9f;
    btVector3 travel = body.getLinearVelocity() * seconds;
    btVector3 local = (travel * body.getWorldTransform().getBasis()).absolute();
    btVector3 shares = local / (box.getHalfExtentsWithMargin() * most_of_half_size);
    return travel / std::max(shares[shares.maxAxis()], btScalar(1));
}

} // namespace

BulletHost::~BulletHost() {
    for (uint32_t slot = 0; slot < links_.size(); slot++) {
        if (links_[slot].chassis != nullptr) {
            drop_link(slot);
        }
    }
}

bool BulletHost::attach(kw_world *world) {
    kw_world_def def;
    kw_host_def host = kw_host_defaults();
    // Bullet's convex sweeps are too rough for wheels: they make level ground feel uneven.
    host.rays_only = 1;
    if (kw_world_get_def(world, &def, &error_) != KW_OK ||
        kw_world_set_host(world, &host, &error_) != KW_OK) {
        return false;
    }
    kw_body_def level = kw_host_body_defaults();
    level_ = kw_body_create(world, &level, nullptr, &error_);
    world_ = world;
    tick_ = 1 / def.tick_hz;
    setGravity(to_bullet(def.gravity));
    return level_.generation != 0;
}

void BulletHost::add_link(kw_body handle, btRigidBody *body, std::unique_ptr<Chassis> chassis) {
    links_.resize(std::max<size_t>(links_.size(), handle.index + 1));
    links_[handle.index] = {handle, body, std::move(chassis)};
    slots_[body] = handle.index;
}

void BulletHost::drop_link(uint32_t slot) {
    Link &link = links_[slot];
    // By its address alone, as the game may have taken it out and deleted it.
    if (m_collisionObjects.findLinearSearch(link.body) < m_collisionObjects.size()) {
        removeRigidBody(link.body);
    }
    slots_.erase(link.body);
    link = {};
}

void BulletHost::drop_the_destroyed() {
    for (uint32_t slot = 0; slot < links_.size(); slot++) {
        kw_body_state state;
        if (links_[slot].body != nullptr &&
            kw_body_read(world_, links_[slot].handle, &state, nullptr) != KW_OK) {
            drop_link(slot);
        }
    }
}

btRigidBody *BulletHost::adopt(kw_vehicle vehicle) {
    kw_body handle = kw_vehicle_body(world_, vehicle, &error_);
    kw_host_build build;
    kw_body_state state;
    if (handle.generation == 0 || kw_host_read_build(world_, handle, &build, &error_) != KW_OK ||
        kw_body_read(world_, handle, &state, &error_) != KW_OK) {
        return nullptr;
    }
    drop_the_destroyed();
    if (handle.index >= links_.size() || links_[handle.index].body == nullptr) {
        auto fresh = std::make_unique<Chassis>();
        fresh->body = std::make_unique<btRigidBody>(0, nullptr, &fresh->shape);
        btRigidBody *made = fresh->body.get();
        add_link(handle, made, std::move(fresh));
    } else {
        removeRigidBody(links_[handle.index].body);
        links_[handle.index].chassis->shape.removeChildShapeByIndex(0);
    }

    // A Bullet body's origin is its centre of mass, so the box is a child that stands off it.
    Chassis &chassis = *links_[handle.index].chassis;
    btVector3 lower = to_bullet(build.lower), upper = to_bullet(build.upper);
    chassis.box = std::make_unique<btBoxShape>((upper - lower) / 2);
    btVector3 offset = (lower + upper) / 2 - to_bullet(build.center_of_mass);
    chassis.shape.addChildShape(btTransform(btQuaternion::getIdentity(), offset),
                                chassis.box.get());

    btRigidBody *body = chassis.body.get();
    body->setMassProps(build.mass, {build.inertia[0].x, build.inertia[1].y, build.inertia[2].z});
    // Landings are planned for a body whose spin is steady, and Bullet's is gyroscopic by default.
    body->setFlags(0);
    body->setActivationState(DISABLE_DEACTIVATION);
    body->setLinearVelocity(to_bullet(state.velocity));
    body->setAngularVelocity(to_bullet(state.angular_velocity));
    body->setCenterOfMassTransform(to_bullet(kw_pose{state.center_of_mass, state.pose.rotation}));
    addRigidBody(body);
    return body;
}

kw_body BulletHost::mirror(btRigidBody *body, uint32_t surface) {
    kw_body_def def = kw_host_body_defaults();
    if (body->isKinematicObject()) {
        def.motion = KW_MOTION_KINEMATIC;
    } else if (!body->isStaticObject()) {
        def.motion = KW_MOTION_DYNAMIC;
        def.mass = static_cast<float>(body->getMass());
        def.shape = kw_shape_box(box_with_inertia_of(*body));
    }
    def.shape.surface = surface;
    def.friction = static_cast<float>(body->getFriction());
    def.bounce = static_cast<float>(body->getRestitution());
    kw_pose pose = to_pose(body->getWorldTransform());
    drop_the_destroyed();
    kw_body handle = kw_body_create(world_, &def, &pose, &error_);
    if (handle.generation != 0) {
        add_link(handle, body, nullptr);
    }
    return handle;
}

// Null for what vehicles do not meet, or meet without Kartwheel's knowing.
kw_body BulletHost::handle_of(const btCollisionObject *object) const {
    if (!object->hasContactResponse()) {
        return {};
    }
    auto found = slots_.find(object);
    if (found != slots_.end()) {
        return links_[found->second].handle;
    }
    return object->isStaticObject() && !object->isKinematicObject() ? level_ : kw_body{};
}

bool BulletHost::is_chassis(const btCollisionObject *object) const {
    auto found = slots_.find(object);
    return found != slots_.end() && links_[found->second].chassis != nullptr;
}

void BulletHost::read_states() {
    states_.clear();
    for (const Link &link : links_) {
        const btRigidBody *body = link.body;
        if (body != nullptr && (body->isKinematicObject() || !body->isStaticObject())) {
            states_.push_back({to_pose(body->getWorldTransform()), link.handle,
                               to_vector(body->getLinearVelocity()),
                               to_vector(body->getAngularVelocity())});
        }
    }
}

// Bullet finds a contact only once it has happened. So each chassis is looked at where it is about
// to be, and read_contacts measures the gaps from where it is.
void BulletHost::performDiscreteCollisionDetection() {
    drop_the_destroyed();
    origins_.clear();
    for (Link &link : links_) {
        if (link.chassis != nullptr) {
            btVector3 &origin = link.body->getWorldTransform().getOrigin();
            origins_.push_back(origin);
            origin += look_ahead(*link.body, *link.chassis->box, tick_);
        }
    }
    btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
    auto origin = origins_.begin();
    for (Link &link : links_) {
        if (link.chassis != nullptr) {
            link.body->getWorldTransform().setOrigin(*origin++);
        }
    }
}

void BulletHost::read_contact(btPersistentManifold *manifold, int index) {
    const btCollisionObject *a = manifold->getBody0(), *b = manifold->getBody1();
    btManifoldPoint &point = manifold->getContactPoint(index);
    btVector3 on_a = point.m_positionWorldOnA = a->getWorldTransform()(point.m_localPointA);
    btVector3 on_b = point.m_positionWorldOnB = b->getWorldTransform()(point.m_localPointB);
    btVector3 normal = point.m_normalWorldOnB;
    point.m_distance1 = (on_a - on_b).dot(normal);

    // The chassis is `a`, since only its own point is where the two will meet.
    if (!is_chassis(a)) {
        std::swap(a, b);
        std::swap(on_a, on_b);
        normal = -normal;
    }
    kw_host_contact contact{};
    contact.a = handle_of(a);
    contact.b = handle_of(b);
    contact.point = to_point(on_a);
    contact.normal = to_vector(normal);
    contact.separation = static_cast<float>(point.m_distance1);
    if (contact.a.generation == 0 || contact.b.generation == 0) {
        return;
    }
    if (b->isStaticObject()) {
        take_visible_face(contact, on_b);
    }
    contacts_.push_back(contact);
    sources_.push_back({manifold, index, point});
}

void BulletHost::read_contacts() {
    contacts_.clear();
    sources_.clear();
    for (int m = 0; m < getDispatcher()->getNumManifolds(); m++) {
        btPersistentManifold *manifold = getDispatcher()->getManifoldByIndexInternal(m);
        bool judged = is_chassis(manifold->getBody0()) || is_chassis(manifold->getBody1());
        for (int i = 0; judged && i < manifold->getNumContacts(); i++) {
            read_contact(manifold, i);
        }
    }
}

void BulletHost::obey_verdicts() {
    // No point could close this gap in a step, so Bullet's solver leaves it alone. Taking the point
    // out instead would renumber its manifold.
    const btScalar out_of_reach = 1000;

    for (size_t i = 0; i < contacts_.size(); i++) {
        const kw_host_verdict &verdict = contacts_[i].verdict;
        btPersistentManifold &manifold = *sources_[i].manifold;
        btManifoldPoint &point = manifold.getContactPoint(sources_[i].index);
        if (verdict.ignored != 0 || verdict.solved != 0) {
            point.m_appliedImpulse = point.m_appliedImpulseLateral1 = 0;
            point.m_appliedImpulseLateral2 = 0;
        }
        if (verdict.ignored != 0) {
            point.m_distance1 = out_of_reach;
            point.m_combinedRestitution = 0;
            continue;
        }
        btVector3 normal = to_bullet(verdict.normal);
        point.m_normalWorldOnB = is_chassis(manifold.getBody0()) ? normal : -normal;
        point.m_distance1 = verdict.separation;
        point.m_combinedFriction = verdict.friction;
        point.m_combinedRestitution = verdict.bounce;
    }
}

// Manifolds outlast the step, so each point is also put back as it was found.
void BulletHost::read_impulses() {
    for (size_t i = 0; i < contacts_.size(); i++) {
        const Source &source = sources_[i];
        btManifoldPoint &point = source.manifold->getContactPoint(source.index);
        contacts_[i].impulse = std::max(static_cast<float>(point.m_appliedImpulse), 0.0f);
        point.m_normalWorldOnB = source.found.m_normalWorldOnB;
        point.m_distance1 = source.found.m_distance1;
    }
}

// As velocities and not as forces, which Bullet keeps through all the steps of a frame.
void BulletHost::apply(const kw_host_work &work) {
    for (uint32_t i = 0; i < work.impulse_count; i++) {
        const kw_host_impulse &impulse = work.impulses[i];
        uint32_t slot = impulse.body.index;
        btRigidBody *body = slot < links_.size() ? links_[slot].body : nullptr;
        if (body != nullptr) {
            if (!body->isActive()) {
                // Bullet gives gravity once a frame, and only to those that are awake.
                body->applyGravity();
            }
            body->activate();
            body->setLinearVelocity(body->getLinearVelocity() + to_bullet(impulse.velocity_change));
            body->setAngularVelocity(body->getAngularVelocity() + to_bullet(impulse.spin_change));
        }
    }
}

void BulletHost::solveConstraints(btContactSolverInfo &info) {
    const btScalar same_step = 1e-3f;
    acted_ = false;
    kw_host_work work;
    read_states();
    if (std::abs(info.m_timeStep - tick_) > same_step * tick_) {
        error_.status = KW_ERROR_STATE;
        (void)std::snprintf(error_.message, sizeof error_.message,
                            "Bullet's step is %g s, but must be the attached world's tick of %g s",
                            static_cast<double>(info.m_timeStep), static_cast<double>(tick_));
    } else if (kw_host_begin(world_, states_.data(), static_cast<uint32_t>(states_.size()), &work,
                             &error_) == KW_OK) {
        // The world's `on_tick` may have destroyed something.
        drop_the_destroyed();
        hits_.clear();
        for (uint32_t i = 0; i < work.cast_count; i++) {
            answer(work.casts[i], i);
        }
        read_contacts();
        acted_ =
            kw_host_act(world_, hits_.data(), static_cast<uint32_t>(hits_.size()), contacts_.data(),
                        static_cast<uint32_t>(contacts_.size()), &work, &error_) == KW_OK;
    }
    if (acted_) {
        apply(work);
        obey_verdicts();
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

void BulletHost::integrateTransforms(btScalar seconds) {
    if (acted_) {
        read_impulses();
    }
    btDiscreteDynamicsWorld::integrateTransforms(seconds);
    if (!acted_) {
        return;
    }
    read_states();
    kw_host_work work;
    if (kw_host_end(world_, states_.data(), static_cast<uint32_t>(states_.size()), contacts_.data(),
                    static_cast<uint32_t>(contacts_.size()), &work, &error_) == KW_OK) {
        drop_the_destroyed();
        apply(work);
    }
}
