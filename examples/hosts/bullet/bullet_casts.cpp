// Answers Kartwheel's casts with Bullet's ray tests and sweeps.
#include "bullet_host.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace {

using Wanted = std::function<bool(const btCollisionObject *)>;
using Found = std::function<void(const btCollisionObject *, btScalar fraction,
                                 const btVector3 &normal, const btVector3 &point)>;

// Each of the three keeps the end of its search where it was, and so hears of every hit.
template <class Callback> class Listener : public Callback {
  public:
    Listener(const Wanted &wanted, const Found &found) : wanted_(wanted), found_(found) {}

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return Callback::needsCollision(proxy) &&
               wanted_(static_cast<const btCollisionObject *>(proxy->m_clientObject));
    }

  protected:
    void tell(const btCollisionObject *object, btScalar fraction, const btVector3 &normal,
              const btVector3 &point) const {
        found_(object, fraction, normal, point);
    }

  private:
    const Wanted &wanted_;
    const Found &found_;
};

btVector3 in_world(const btCollisionObject *object, const btVector3 &normal, bool is_in_world) {
    return is_in_world ? normal : object->getWorldTransform().getBasis() * normal;
}

struct RayListener : Listener<btCollisionWorld::RayResultCallback> {
    using Listener::Listener;
    btScalar addSingleResult(btCollisionWorld::LocalRayResult &hit, bool is_in_world) override {
        tell(hit.m_collisionObject, hit.m_hitFraction,
             in_world(hit.m_collisionObject, hit.m_hitNormalLocal, is_in_world), {0, 0, 0});
        return m_closestHitFraction;
    }
};

struct SweepListener : Listener<btCollisionWorld::ConvexResultCallback> {
    using Listener::Listener;
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &hit, bool is_in_world) override {
        // In spite of its name, the point is in world space.
        tell(hit.m_hitCollisionObject, hit.m_hitFraction,
             in_world(hit.m_hitCollisionObject, hit.m_hitNormalLocal, is_in_world),
             hit.m_hitPointLocal);
        return m_closestHitFraction;
    }
};

// A sweep says nothing of what it starts in and moves out of.
struct OverlapListener : Listener<btCollisionWorld::ContactResultCallback> {
    using Listener::Listener;
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a,
                             int /*part*/, int /*index*/, const btCollisionObjectWrapper *b,
                             int /*part*/, int /*index*/) override {
        if (point.getDistance() >= 0) {
            return 0;
        }
        // The probe is the one that is not in the world.
        if (a->getCollisionObject()->getBroadphaseHandle() == nullptr) {
            tell(b->getCollisionObject(), 0, point.m_normalWorldOnB, point.m_positionWorldOnB);
        } else {
            tell(a->getCollisionObject(), 0, -point.m_normalWorldOnB, point.m_positionWorldOnA);
        }
        return 0;
    }
};

// To Bullet's own ray test a box's edges are round, so the seam between two is a gutter.
void ray_at_box(const btCollisionObject *object, const btVector3 &from, const btVector3 &travel,
                const Found &found) {
    const btTransform &place = object->getWorldTransform();
    btVector3 half =
        static_cast<const btBoxShape *>(object->getCollisionShape())->getHalfExtentsWithMargin();
    btVector3 start = place.invXform(from), way = travel * place.getBasis();
    btScalar enter = 0, leave = 1;
    int face = -1;
    for (int i = 0; i < 3; i++) {
        btScalar speed = std::max(std::abs(way[i]), SIMD_EPSILON);
        btScalar along = way[i] < 0 ? -start[i] : start[i];
        if ((-half[i] - along) / speed > enter) {
            enter = (-half[i] - along) / speed;
            face = i;
        }
        leave = std::min(leave, (half[i] - along) / speed);
    }
    if (face >= 0 && enter <= leave) {
        btVector3 axis = place.getBasis().getColumn(face);
        found(object, enter, way[face] < 0 ? axis : -axis, from + travel * enter);
    }
}

void ray(const btCollisionWorld &world, const kw_host_cast &cast, const Wanted &wanted,
         const Found &found) {
    btVector3 from = to_bullet(cast.start.position), travel = to_bullet(cast.travel);
    Wanted left_to_bullet = [&](const btCollisionObject *object) {
        bool is_box = object->getCollisionShape()->getShapeType() == BOX_SHAPE_PROXYTYPE;
        if (is_box && wanted(object)) {
            ray_at_box(object, from, travel, found);
        }
        return !is_box && wanted(object);
    };
    RayListener listener(left_to_bullet, found);
    // Its default, the subsimplex cast, gives only a rough normal.
    listener.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
    world.rayTest(from, from + travel, listener);
}

void sweep(btCollisionWorld &world, btConvexShape &&shape, const kw_host_cast &cast,
           const Wanted &wanted, const Found &found) {
    btTransform from = to_bullet(cast.start);
    btTransform to(from.getBasis(), from.getOrigin() + to_bullet(cast.travel));
    SweepListener swept(wanted, found);
    world.convexSweepTest(&shape, from, to, swept);

    btCollisionObject probe;
    probe.setCollisionShape(&shape);
    probe.setWorldTransform(from);
    OverlapListener overlapped(wanted, found);
    world.contactTest(&probe, overlapped);
}

} // namespace

void BulletHost::answer(const kw_host_cast &cast, uint32_t number) {
    Wanted wanted = [this, &cast](const btCollisionObject *object) {
        kw_body handle = handle_of(object);
        return handle.generation != 0 && handle.index != cast.caster.index &&
               (cast.level_only == 0 || object->isStaticOrKinematicObject());
    };
    Found found = [this, number](const btCollisionObject *object, btScalar fraction,
                                 const btVector3 &normal, const btVector3 &point) {
        if (normal.length2() > SIMD_EPSILON) {
            hits_.push_back({to_point(point), handle_of(object), to_vector(normal.normalized()),
                             std::clamp(static_cast<float>(fraction), 0.0f, 1.0f), 0, number});
        }
    };

    const kw_shape &shape = cast.shape;
    if (cast.is_ray != 0) {
        ray(*this, cast, wanted, found);
    } else if (shape.type == KW_SHAPE_BOX) {
        sweep(*this, btBoxShape(to_bullet(shape.box) / 2), cast, wanted, found);
    } else if (shape.type == KW_SHAPE_SPHERE) {
        sweep(*this, btSphereShape(shape.radius), cast, wanted, found);
    } else if (shape.type == KW_SHAPE_CAPSULE) {
        sweep(*this, btCapsuleShape(shape.radius, shape.length), cast, wanted, found);
    } else {
        btVector3 half_size(shape.radius, shape.length / 2, shape.radius);
        sweep(*this, btCylinderShape(half_size), cast, wanted, found);
    }
}

// Bullet takes the edge between two triangles, or two tiles, for a wall, which would stop a vehicle
// dead on open ground. So a contact is given the face that can be seen at `place` from the chassis.
void BulletHost::take_visible_face(kw_host_contact &contact, const btVector3 &place) {
    // Two shares of the way, the cosine of 8 degrees, and metres.
    const btScalar overshoot = 1.15f, wide = 0.05f, same_face = 0.99f, shallow = 0.02f;
    btVector3 from = links_[contact.a.index].body->getCenterOfMassPosition();
    // Past the place, and a little wide of it, so that it does not strike the very edge.
    btVector3 way = place - from, found = to_bullet(contact.normal);
    btVector3 travel = way * overshoot - found * (wide * way.dot(found));
    kw_host_cast sight{};
    sight.start.position = to_point(from);
    sight.caster = contact.a;
    sight.travel = to_vector(travel);
    sight.is_ray = sight.level_only = 1;
    size_t first = hits_.size();
    answer(sight, 0);
    const kw_host_hit *face = nullptr;
    btScalar separation = 0;
    for (size_t i = first; i < hits_.size(); i++) {
        const kw_host_hit &hit = hits_[i];
        btScalar gap =
            to_bullet(hit.normal).dot(to_bullet(contact.point) - from - travel * hit.fraction);
        // Another body's face that the chassis is through may be one that a rule ignores.
        bool holds = hit.body.index == contact.b.index || gap > -shallow;
        if (holds && (face == nullptr || hit.fraction < face->fraction)) {
            face = &hit;
            separation = gap;
        }
    }
    if (face != nullptr && to_bullet(face->normal).dot(found) < same_face) {
        contact.normal = face->normal;
        contact.separation = static_cast<float>(separation);
    }
    hits_.resize(first);
}
