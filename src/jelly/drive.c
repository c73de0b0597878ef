// What a car does in each substep: its motors, its lean and its balloon. Each only adds to the
// points' velocities, within a limit, so that hills and hits are felt.
#include "jelly/world.h"

// Brakes are stronger than the motor, so that they hold on any slope that it can climb.
static const float brake_strength = 2.0f;

// A soft tread creeps, and covers less ground than its spin suggests. The motor makes up for this
// share of its speed, and takes more for a skid.
static const float most_creep = 0.15f;

// In radians a substep. A tyre that turned much further could not grip, so past this it swells.
static const float most_belted_turn = 0.25f;

// The balloon brings the car to its rising speed in about this long, and lifts at most this many
// times the car's weight.
static const float rising_seconds = 0.5f;
static const float most_lift = 2.0f;

// The air slows the balloon's swing, and its drift, at these rates per second.
static const float swing_damping = 20.0f;
static const float drift_damping = 0.3f;

// It stands up on its knot at this rate, so that it does not begin to fill inside the car.
static const float righting_rate = 12.0f;

static kw_jelly_blob *part_of(const kw_jelly_store *store, const kw_jelly_rig *car, int part) {
    return &store->bodies.items[car->parts[part]];
}

float kw_jelly_inflation(const kw_jelly_store *store, const kw_jelly_rig *car) {
    const kw_jelly_blob *balloon = part_of(store, car, KW_JELLY_BALLOON);
    float share = balloon->stowed != 0 ? 0.0f : balloon->scale / car->def.balloon.radius;
    return kw_clamp((share - KW_JELLY_STOWED) / (1.0f - KW_JELLY_STOWED), 0.0f, 1.0f);
}

kw_vec2 kw_jelly_car_velocity(const kw_jelly_store *store, const kw_jelly_rig *car) {
    kw_vec2 velocity = KW_ZERO2;
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        const kw_jelly_blob *body = part_of(store, car, part);
        velocity = kw_add_scaled2(velocity, kw_jelly_bulk_of(store, body).velocity,
                                  body->def.mass / car->def.mass);
    }
    return velocity;
}

uint32_t kw_jelly_grounded(const kw_jelly_store *store, const kw_jelly_rig *car, uint64_t since) {
    uint32_t count = 0;
    for (int part = KW_JELLY_REAR_TYRE; part <= KW_JELLY_FRONT_TYRE; part++) {
        uint64_t touched = part_of(store, car, part)->touched;
        count += touched > 0 && touched >= since;
    }
    return count;
}

// How a soft tyre differs from a hard wheel of its radius, where it meets the ground.
typedef struct footprint {
    // The spin that the ground took from it in the last substep, beyond a hard wheel's.
    float loss;
    // The spin of a hard wheel that would cover the ground as fast.
    float spin;
} footprint;

static footprint footprint_of(const kw_jelly *world, const kw_jelly_blob *tyre,
                              kw_jelly_bulk bulk) {
    const kw_jelly_store *store = &world->store;
    float load = 0.0f;
    float weighted_speed = 0.0f;
    float loss = 0.0f;
    for (uint32_t point = tyre->first; point < tyre->first + tyre->count; point++) {
        const kw_jelly_mass *mass = &store->masses.items[point];
        const kw_jelly_contacts *contacts = &store->contacts.items[point];
        // As it was when the ground pushed, a substep ago.
        kw_vec2 arm = kw_add_scaled2(kw_sub2(mass->local, bulk.center),
                                     kw_sub2(bulk.velocity, mass->velocity), world->h);
        for (uint32_t i = 0; i < contacts->count; i++) {
            const kw_jelly_contact *contact = &contacts->items[i];
            const kw_jelly_blob *ground = &store->bodies.items[contact->body];
            const kw_jelly_mass *edge = &kw_jelly_masses(store, ground)[contact->edge];
            kw_vec2 normal = kw_jelly_normal(ground, edge);
            float torque = contact->push * kw_cross2(arm, normal) +
                           contact->drag * (kw_dot2(arm, normal) + tyre->scale);
            loss -= torque * mass->give / bulk.inertia;
            load += contact->push;
            weighted_speed +=
                contact->push * kw_cross2(kw_sub2(edge->velocity, bulk.velocity), normal);
        }
    }
    // Spin swells a tyre, and a swollen one goes further in a turn.
    float spin = bulk.spin * kw_max(sqrtf(bulk.inertia / (float)tyre->count) / tyre->scale, 1.0f);
    float creep = load > 0.0f ? weighted_speed / load / tyre->scale - spin : 0.0f;
    float most = most_creep * fabsf(spin);
    return (footprint){loss, spin + kw_clamp(creep, -most, most)};
}

// Each tyre must speed up half the car, and its own spin besides, and make up for its softness.
// The chassis feels no reaction, so the throttle does not flip the car.
static void turn_tyre(kw_jelly *world, const kw_jelly_rig *car, const kw_jelly_blob *tyre,
                      kw_jelly_bulk bulk) {
    bool braking = car->input.brake > 0.0f;
    if (!braking && car->input.throttle == 0.0f) {
        return;
    }
    footprint foot = braking ? (footprint){0.0f, bulk.spin} : footprint_of(world, tyre, bulk);
    float radius = tyre->scale;
    float acceleration = car->def.drive.top_speed / car->def.drive.time_to_top_speed;
    acceleration *= braking ? brake_strength * car->input.brake : 1.0f;
    float most = acceleration / radius * (1.0f + 0.5f * car->def.mass / tyre->def.mass) * world->h;
    float target = braking ? 0.0f : -car->input.throttle * car->def.drive.top_speed / radius;
    float change = kw_clamp(target - foot.spin, kw_min(foot.loss - most, 0.0f),
                            kw_max(foot.loss + most, 0.0f));
    kw_jelly_kick(&world->store, tyre, bulk.center, KW_ZERO2, change);
}

// A tyre is belted: it is given the pull toward its centre that its spin needs, so it does not
// swell.
static void belt_tyre(kw_jelly *world, const kw_jelly_blob *tyre, kw_jelly_bulk bulk) {
    kw_jelly_mass *masses = kw_jelly_masses(&world->store, tyre);
    float turn = kw_min(fabsf(bulk.spin) * world->h, most_belted_turn);
    float pull = turn * turn / world->h;
    for (uint32_t i = 0; i < tyre->count; i++) {
        masses[i].velocity =
            kw_add_scaled2(masses[i].velocity, kw_sub2(bulk.center, masses[i].local), pull);
    }
}

// Turns the whole car about its centre of mass, which leaves its flight as it was. The tyres are
// carried round, and keep their own spin.
static void lean(kw_jelly *world, const kw_jelly_rig *car) {
    kw_jelly_store *store = &world->store;
    const kw_jelly_blob *chassis = part_of(store, car, KW_JELLY_CHASSIS);
    kw_jelly_bulk bulks[KW_JELLY_CAR_PARTS];
    kw_vec2 places[KW_JELLY_CAR_PARTS];
    kw_vec2 center = KW_ZERO2;
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        const kw_jelly_blob *body = part_of(store, car, part);
        bulks[part] = kw_jelly_bulk_of(store, body);
        places[part] = kw_add2(kw_offset2(chassis->origin, body->origin), bulks[part].center);
        center = kw_add_scaled2(center, places[part], body->def.mass / car->def.mass);
    }
    float most = car->def.lean.spin / car->def.lean.time * world->h;
    float lacking = car->input.lean * car->def.lean.spin - bulks[KW_JELLY_CHASSIS].spin;
    float spin = kw_clamp(lacking, -most, most);
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        kw_jelly_kick(store, part_of(store, car, part), bulks[part].center,
                      kw_scale2(kw_left2(kw_sub2(places[part], center)), spin),
                      part == KW_JELLY_CHASSIS ? spin : 0.0f);
    }
}

static void fly_balloon(kw_jelly *world, const kw_jelly_rig *car) {
    kw_jelly_store *store = &world->store;
    const kw_jelly_blob *balloon = part_of(store, car, KW_JELLY_BALLOON);
    float inflation = kw_jelly_inflation(store, car);
    kw_vec2 up = kw_direction2(kw_scale2(world->def.gravity, -1.0f), kw_v2(0.0f, 1.0f));
    kw_vec2 change = KW_ZERO2;
    if (inflation > 0.0f) {
        float gravity = kw_length2(world->def.gravity);
        kw_vec2 velocity = kw_jelly_car_velocity(store, car);
        float lacking = car->def.balloon.rise_speed - kw_dot2(velocity, up);
        float lift = kw_clamp(gravity + lacking / rising_seconds, 0.0f, most_lift * gravity);
        kw_vec2 pull = kw_add_scaled2(kw_scale2(up, lift), kw_left2(up),
                                      -drift_damping * kw_cross2(up, velocity));
        change = kw_scale2(pull, inflation * car->def.mass / balloon->def.mass * world->h);
    }
    kw_jelly_bulk bulk = kw_jelly_bulk_of(store, balloon);
    kw_vec2 knot = kw_jelly_masses(store, balloon)[KW_JELLY_KNOT].local;
    float tilt = kw_cross2(up, kw_direction2(kw_sub2(bulk.center, knot), up));
    kw_jelly_kick(store, balloon, bulk.center, change,
                  (-righting_rate * tilt - bulk.spin) * kw_min(swing_damping * world->h, 1.0f));
}

void kw_jelly_drive_cars(kw_jelly *world) {
    kw_jelly_store *store = &world->store;
    for (uint32_t i = 0; i < store->car_pool.generations.count; i++) {
        if (!kw_pool_is_live(&store->car_pool, i)) {
            continue;
        }
        const kw_jelly_rig *car = &store->cars.items[i];
        for (int part = KW_JELLY_REAR_TYRE; part <= KW_JELLY_FRONT_TYRE; part++) {
            const kw_jelly_blob *tyre = part_of(store, car, part);
            kw_jelly_bulk bulk = kw_jelly_bulk_of(store, tyre);
            belt_tyre(world, tyre, bulk);
            turn_tyre(world, car, tyre, bulk);
        }
        if (car->input.lean != 0.0f && kw_jelly_grounded(store, car, store->tick - 1) == 0) {
            lean(world, car);
        }
        fly_balloon(world, car);
    }
}

void kw_jelly_stow_balloons(kw_jelly_store *store) {
    for (uint32_t i = 0; i < store->car_pool.generations.count; i++) {
        if (!kw_pool_is_live(&store->car_pool, i)) {
            continue;
        }
        const kw_jelly_rig *car = &store->cars.items[i];
        kw_jelly_blob *balloon = part_of(store, car, KW_JELLY_BALLOON);
        int32_t stowed = car->input.balloon == 0 && kw_jelly_inflation(store, car) == 0.0f;
        if (stowed != balloon->stowed) {
            balloon->stowed = stowed;
            kw_jelly_forget_contacts(store, car->parts[KW_JELLY_BALLOON]);
        }
    }
}
