// The pile in Box2D, with its recommended step: 60 Hz, 8 velocity and 3 position iterations. A ring
// is 16 touching circles, joined round the rim and to a hub by distance joints.
#include "bench/jelly/pile.h"

#include <box2d/box2d.h>

#include <array>
#include <cmath>
#include <vector>

namespace {

// The circles' centres are inset so that a ring's outside is as wide as the jelly's.
// A bead's radius is sin(pi / 16) of the rim's.
constexpr float bead_share = 0.19509032f;
constexpr float bead_count = PILE_POINTS;
constexpr float rim_radius = PILE_RADIUS / (1.0f + bead_share);

// Box2D asks for no more than half the step rate.
const float spring_hz = 30.0f;
const float damping_ratio = 0.5f;

using ring = std::array<b2Body *, PILE_POINTS>;

struct pile {
    b2World world{b2Vec2(0.0f, -9.81f)};
    std::vector<ring> rings;
};

void add_wall(b2World &world, b2Vec2 center, b2Vec2 half) {
    b2BodyDef def;
    def.position = center;
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y);
    world.CreateBody(&def)->CreateFixture(&box, 0.0f)->SetFriction(0.6f);
}

// With no fixture a body's mass is set by hand, and it costs the collision nothing.
b2Body *add_point(b2World &world, b2Vec2 position) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = position;
    def.fixedRotation = true;
    return world.CreateBody(&def);
}

void join(b2World &world, b2Body *a, b2Body *b) {
    b2DistanceJointDef def;
    def.Initialize(a, b, a->GetPosition(), b->GetPosition());
    def.minLength = 0.0f;
    def.maxLength = FLT_MAX;
    b2LinearStiffness(def.stiffness, def.damping, spring_hz, damping_ratio, a, b);
    world.CreateJoint(&def);
}

ring add_ring(b2World &world, b2Vec2 center, int16 group) {
    const b2MassData mass = {1.0f / (PILE_POINTS + 1), b2Vec2(0.0f, 0.0f), 0.0f};
    b2CircleShape circle;
    circle.m_radius = rim_radius * bead_share;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.friction = 0.6f;
    fixture.filter.groupIndex = group;

    b2Body *hub = add_point(world, center);
    hub->SetMassData(&mass);
    ring beads{};
    for (size_t i = 0; i < beads.size(); i++) {
        b2Rot turn(2.0f * b2_pi * static_cast<float>(i) / bead_count);
        beads[i] = add_point(world, center + rim_radius * turn.GetXAxis());
        beads[i]->CreateFixture(&fixture);
        beads[i]->SetMassData(&mass);
    }
    for (size_t i = 0; i < beads.size(); i++) {
        join(world, beads[i], beads[(i + 1) % beads.size()]);
        join(world, beads[i], hub);
    }
    return beads;
}

void *start(const void *setup) {
    uint32_t count = *static_cast<const uint32_t *>(setup);
    auto *run = new pile;
    run->world.SetAllowSleeping(false);
    run->world.SetContinuousPhysics(false);
    float half = pile_half_width(count);
    add_wall(run->world, b2Vec2(0.0f, -1.0f), b2Vec2(half + 2.0f, 1.0f));
    add_wall(run->world, b2Vec2(-half - 1.0f, 0.0f), b2Vec2(1.0f, PILE_WALL_HEIGHT));
    add_wall(run->world, b2Vec2(half + 1.0f, 0.0f), b2Vec2(1.0f, PILE_WALL_HEIGHT));
    for (uint32_t i = 0; i < count; i++) {
        kw_vec2 at = pile_start(count, i);
        // A ring's own circles do not collide.
        auto group = static_cast<int16>(-1 - static_cast<int>(i));
        run->rings.push_back(add_ring(run->world, b2Vec2(at.x, at.y), group));
    }
    return run;
}

void tick(void *run, uint32_t /*number*/) {
    static_cast<pile *>(run)->world.Step(1.0f / 60.0f, 8, 3);
}

void observe(void *run, uint32_t /*ticks*/, double facts[BENCH_MAX_FACTS]) {
    const std::vector<ring> &rings = static_cast<pile *>(run)->rings;
    const double rest_area = 0.5 * rim_radius * rim_radius * std::sin(2.0 * b2_pi / bead_count);
    const double share = 1.0 / bead_count / static_cast<double>(rings.size());
    facts[PILE_HEIGHT] = facts[PILE_SPEED] = facts[PILE_AREA] = 0.0;
    for (const ring &beads : rings) {
        b2Vec2 velocity(0.0f, 0.0f);
        for (size_t i = 0; i < beads.size(); i++) {
            b2Vec2 next = beads[(i + 1) % beads.size()]->GetPosition();
            facts[PILE_HEIGHT] += share * next.y;
            facts[PILE_AREA] += share * 0.5 * b2Cross(beads[i]->GetPosition(), next) / rest_area;
            velocity += beads[i]->GetLinearVelocity();
        }
        facts[PILE_SPEED] += share * velocity.Length();
    }
}

void stop(void *run) {
    delete static_cast<pile *>(run);
}

} // namespace

const bench_engine pile_box2d = {start, tick, observe, stop};
