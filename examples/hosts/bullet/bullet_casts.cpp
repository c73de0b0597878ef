// Answers Kartwheel's rays from Bullet's scene.
#include "bullet_host.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace {

using Wanted = std::function<bool(const btCollisionObject *)>;
using Found =
    std::function<void(const btCollisionObject *, btScalar fraction, const btVector3 &normal)>;

// Keeps the end of its search where it was, and so hears of every hit.
class RayListener : public btCollisionWorld::RayResultCallback {
  public:
    RayListener(const btVector3 &from, const btVector3 &travel, Wanted wanted, Found found)
        : from_(from), travel_(travel), wanted_(std::move(wanted)), found_(std::move(found)) {
        m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
    }

    // To Bullet's own test a box's edges are round, so the seam between two is a gutter.
    void test_box(const btCollisionObject *object, const btBoxShape &box) const {
        const btTransform &place = object->getWorldTransform();
        btVector3 half = box.getHalfExtentsWithMargin();
        btVector3 start = place.invXform(from_), way = travel_ * place.getBasis();
        btScalar enter = 0, leave = 1;
        int face = -1;
        for (int i = 0; i < 3; i++) {
            btScalar speed = std::max(std::abs(way[i]), SIMD_EPSILON);
            btScalar along = way[i] < 0 ? -start[i] : start[i];
            btScalar reaches = (-half[i] - along) / speed;
            if (reaches > enter) {
                enter = reaches;
                face = i;
            }
            leave = std::min(leave, (half[i] - along) / speed);
        }
        if (face >= 0 && enter <= leave) {
            btVector3 axis = place.getBasis().getColumn(face);
            found_(object, enter, way[face] < 0 ? axis : -axis);
        }
    }

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const auto *object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
        if (!RayResultCallback::needsCollision(proxy) || !wanted_(object)) {
            return false;
        }
        const btCollisionShape *shape = object->getCollisionShape();
        bool is_box = shape->getShapeType() == BOX_SHAPE_PROXYTYPE;
        if (is_box) {
            test_box(object, *static_cast<const btBoxShape *>(shape));
        }
        return !is_box;
    }

    btScalar addSingleResult(btCollisionWorld::LocalRayResult &hit, bool is_in_world) override {
        const btMatrix3x3 &axes = hit.m_collisionObject->getWorldTransform().getBasis();
        found_(hit.m_collisionObject, hit.m_hitFraction,
               is_in_world ? hit.m_hitNormalLocal : axes * hit.m_hitNormalLocal);
        return m_closestHitFraction;
    }

  private:
    btVector3 from_, travel_;
    Wanted wanted_;
    Found found_;
};

} // namespace

void BulletHost::answer(const kw_host_cast &cast, uint32_t number) {
    btVector3 from = to_bullet(cast.start.position), travel = to_bullet(cast.travel);
    auto wanted = [this, &cast](const btCollisionObject *object) {
        kw_body handle = handle_of(object);
        return handle.generation != 0 && handle.index != cast.caster.index &&
               (cast.level_only == 0 || object->isStaticOrKinematicObject());
    };
    auto found = [this, number](const btCollisionObject *object, btScalar fraction,
                                const btVector3 &normal) {
        if (normal.length2() > SIMD_EPSILON) {
            hits_.push_back({{},
                             handle_of(object),
                             to_vector(normal.normalized()),
                             std::clamp(static_cast<float>(fraction), 0.0f, 1.0f),
                             0,
                             number});
        }
    };
    if (travel.length2() > SIMD_EPSILON) {
        RayListener listener(from, travel, wanted, found);
        rayTest(from, from + travel, listener);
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
