// The kernel's arithmetic, for any number of lanes. kernel.c and kernel_avx.c each compile it.
#ifndef KW_VEHICLE_KERNEL_STEPS_H
#define KW_VEHICLE_KERNEL_STEPS_H

#include "vehicle/kernel_batch.h"

_Static_assert(offsetof(kw_rows, kick) % (KW_SQUARE * sizeof(float)) == 0,
               "kw_rows must be a whole number of squares wide: pad it");
_Static_assert(sizeof(kw_rows_result) % (KW_SQUARE * sizeof(float)) == 0, "as for kw_rows");
_Static_assert(sizeof(kw_motion) % (KW_SQUARE * sizeof(float)) == 0, "as for kw_rows");

typedef struct wide_motion {
    kw_wide3 velocity, spin, moved, turned;
} wide_motion;

// The length of a substep, and the time from the start of the tick to the start of this one.
typedef struct moment {
    kw_wide length, elapsed;
} moment;

// Each wheel relative to its plane, along the normal.
typedef struct wheel_motion {
    kw_wide risen[KW_WHEEL_COUNT];
    // The least that any would have left before its bump stop, if it went on through the substep.
    kw_wide least_room;
} wheel_motion;

static inline kw_wide zero(void) {
    return kw_wide_of(0.0f);
}

static inline kw_wide wheel_speed(const kw_row_batch *batch, int i, const wide_motion *body) {
    kw_wide own = kw_wadd(kw_wdot(batch->wheels[i].normal, body->velocity),
                          kw_wdot(batch->wheels[i].lever, body->spin));
    return kw_wsub(own, batch->rows.wheels.ground_speed[i]);
}

static inline kw_wide wheel_rise(const kw_row_batch *batch, int i, const wide_motion *body,
                                 kw_wide elapsed) {
    kw_wide own = kw_wadd(kw_wdot(batch->wheels[i].normal, body->moved),
                          kw_wdot(batch->wheels[i].lever, body->turned));
    return kw_wsub(own, kw_wmul(batch->rows.wheels.ground_speed[i], elapsed));
}

static inline kw_wide wheel_gap(const kw_row_batch *batch, int i, kw_wide risen, kw_wide elapsed) {
    return kw_wadd_scaled(kw_wadd(batch->rows.wheels.gap[i], risen), batch->rows.wheels.gap_rate[i],
                          elapsed);
}

// Summed axle by axle, so that a mirrored vehicle rounds alike.
static inline kw_wide3 sum_of_wheels(const kw_wide3 parts[KW_WHEEL_COUNT]) {
    return kw_wadd3(kw_wadd3(parts[0], parts[1]), kw_wadd3(parts[2], parts[3]));
}

static void start(kw_row_batch *batch, const kw_rows lanes[KW_LANES]) {
    const void *plain[KW_LANES];
    for (int lane = 0; lane < KW_LANES; lane++) {
        plain[lane] = &lanes[lane];
    }
    const kw_wide_rows *rows = &batch->rows;
    kw_wide_gather(&batch->rows, plain, offsetof(kw_rows, kick));
    const kw_wide3 *inertia = batch->rows.inverse_inertia;
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        kw_wide3 normal = {rows->wheels.normal.x[i], rows->wheels.normal.y[i],
                           rows->wheels.normal.z[i]};
        kw_wide3 arm = {rows->wheels.arm.x[i], rows->wheels.arm.y[i], rows->wheels.arm.z[i]};
        kw_wide3 lever = kw_wcross(arm, normal);
        batch->wheels[i].normal = normal;
        batch->wheels[i].lever = lever;
        batch->wheels[i].turn = (kw_wide3){kw_wdot(inertia[0], lever), kw_wdot(inertia[1], lever),
                                           kw_wdot(inertia[2], lever)};
        batch->result.impulses[i] = zero();
    }
    batch->result.traction = (kw_wide3){zero(), zero(), zero()};
    batch->result.absorbed = zero();
}

// All four springs act on the same velocities, so no side is favoured. Returns how much the tyres
// grip: a half for each wheel that touches, and at most 1.
static kw_wide push_with_springs(kw_row_batch *batch, wide_motion *body, moment now,
                                 wheel_motion *wheels) {
    const kw_wide_rows *rows = &batch->rows;
    kw_wide3 pushes[KW_WHEEL_COUNT];
    kw_wide3 turns[KW_WHEEL_COUNT];
    kw_wide support = zero();
    kw_wide least = kw_wsub(zero(), rows->spring.magnet);
    wheels->least_room = kw_wide_of(FLT_MAX);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        wheels->risen[i] = wheel_rise(batch, i, body, now.elapsed);
        kw_wide gap = wheel_gap(batch, i, wheels->risen[i], now.elapsed);
        kw_wide speed = wheel_speed(batch, i, body);
        kw_wide rate = kw_wadd(speed, rows->wheels.gap_rate[i]);
        kw_wide room = kw_wadd(rows->wheels.stop_gap[i], wheels->risen[i]);
        room = kw_wadd_scaled(room, speed, now.length);
        wheels->least_room = kw_wmin(wheels->least_room, room);
        kw_wide damping =
            kw_wselect(kw_wless(rate, zero()), rows->spring.damping, rows->spring.rebound_damping);
        kw_wide squeeze = kw_wsub(rows->spring.rest_gap, kw_wmax(gap, zero()));
        kw_wide force =
            kw_wsub(kw_wadd_scaled(rows->spring.preload, rows->spring.stiffness, squeeze),
                    kw_wmul(damping, rate));
        kw_wide share =
            kw_wselect(kw_wless(gap, rows->spring.travel), rows->wheels.share[i], zero());
        kw_wide impulse = kw_wmul(kw_wmul(kw_wmax(force, least), share), now.length);
        pushes[i] = kw_wscale3(batch->wheels[i].normal, impulse);
        turns[i] = kw_wscale3(batch->wheels[i].turn, impulse);
        batch->result.impulses[i] = kw_wadd(batch->result.impulses[i], impulse);
        support = kw_wadd(support, kw_wselect(kw_wless(zero(), share), kw_wide_of(0.5f), zero()));
    }
    body->velocity = kw_wadd3(body->velocity, sum_of_wheels(pushes));
    body->spin = kw_wadd3(body->spin, sum_of_wheels(turns));
    return kw_wmin(support, kw_wide_of(1.0f));
}

// No spring can stop 100 m/s within its travel. The bump stop lets a wheel close only as fast as
// would just use up the travel in this substep, and gives nothing back. A lane stops changing when
// it has settled, however long its neighbours take.
static void land_on_stops(kw_row_batch *batch, wide_motion *body, moment now,
                          const wheel_motion *wheels) {
    enum {
        MOST_SWEEPS = 32
    };
    // Both in m/s. The first lifts a wheel that is already past its stop, as on meeting a kerb.
    static const float lift_speed = 0.2f;
    static const float settled_speed = 1e-4f;

    // Further off than this share of its travel, nothing that one substep adds takes a wheel there.
    static const float near_share = 0.2f;

    const kw_wide_rows *rows = &batch->rows;
    kw_mask near =
        kw_wless(wheels->least_room, kw_wmul(rows->spring.travel, kw_wide_of(near_share)));
    if (!kw_wany(near)) {
        return;
    }
    kw_wide least[KW_WHEEL_COUNT];
    kw_wide error = zero();
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        kw_wide gap = kw_wadd(rows->wheels.stop_gap[i], wheels->risen[i]);
        least[i] = kw_wmin(kw_wdiv(kw_wsub(zero(), gap), now.length), kw_wide_of(lift_speed));
        error = kw_wmax(error, kw_wsub(least[i], wheel_speed(batch, i, body)));
    }
    kw_wide impulses[KW_WHEEL_COUNT] = {zero(), zero(), zero(), zero()};
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        kw_mask unsettled = kw_wboth(near, kw_wless(kw_wide_of(settled_speed), error));
        if (!kw_wany(unsettled)) {
            break;
        }
        error = zero();
        for (int i = 0; i < KW_WHEEL_COUNT; i++) {
            kw_wide softness =
                kw_wadd(kw_wide_of(1.0f), kw_wdot(batch->wheels[i].lever, batch->wheels[i].turn));
            kw_wide wanted = kw_wdiv(kw_wsub(least[i], wheel_speed(batch, i, body)), softness);
            kw_wide change =
                kw_wselect(unsettled, kw_wmax(wanted, kw_wsub(zero(), impulses[i])), zero());
            impulses[i] = kw_wadd(impulses[i], change);
            error = kw_wmax(error, kw_wabs(change));
            // By select: adding a zero would still change the sign of one.
            body->velocity = kw_wselect3(
                unsettled, kw_wadd_scaled3(body->velocity, batch->wheels[i].normal, change),
                body->velocity);
            body->spin = kw_wselect3(
                unsettled, kw_wadd_scaled3(body->spin, batch->wheels[i].turn, change), body->spin);
        }
    }
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        batch->result.impulses[i] = kw_wadd(batch->result.impulses[i], impulses[i]);
    }
}

// Gives as much of `wanted` as a friction row allows, and takes it from the row's budget.
static inline kw_wide spend(kw_wide wanted, kw_wide step, kw_wide *budget, kw_wide support) {
    kw_wide given = kw_wlimit(wanted, kw_wmul(kw_wmin(step, *budget), support));
    *budget = kw_wsub(*budget, kw_wabs(given));
    return given;
}

static void grip(kw_row_batch *batch, wide_motion *body, moment now, kw_wide support,
                 kw_wide3 ground_velocity) {
    kw_wide_rows *rows = &batch->rows;
    kw_wide3 up = rows->tires.up;

    kw_wide yaw = kw_wsub(kw_wdot(body->spin, up), rows->tires.ground_yaw);
    kw_wide target = kw_wadd_scaled(rows->tires.yaw, rows->tires.yaw_acceleration,
                                    kw_wadd(now.elapsed, now.length));
    kw_wide yaw_change = kw_wlimit(kw_wsub(target, yaw), kw_wmul(rows->tires.yaw_step, support));
    body->spin = kw_wadd_scaled3(body->spin, up, yaw_change);
    yaw = kw_wadd(yaw, yaw_change);

    // The heading at the end of this substep, to first order in the small angle.
    kw_wide angle =
        kw_wadd_scaled(kw_wdot(body->turned, up), kw_wadd(yaw, rows->tires.ground_yaw), now.length);
    kw_wide3 forward = kw_wadd_scaled3(rows->tires.forward, rows->tires.left, angle);
    kw_wide3 left = kw_wsub3(rows->tires.left, kw_wscale3(rows->tires.forward, angle));

    kw_wide3 slide = kw_wsub3(body->velocity, ground_velocity);
    kw_wide drive = kw_wmul(kw_wmul(rows->tires.drive, now.length), support);
    kw_wide excess = kw_wsub(kw_wadd(kw_wdot(slide, forward), drive), rows->tires.brake_speed);
    kw_wide along =
        kw_wsub(drive, spend(excess, rows->tires.brake.step, &rows->tires.brake.budget, support));
    kw_wide across = spend(kw_wsub(kw_wmul(yaw, rows->tires.pivot), kw_wdot(slide, left)),
                           rows->tires.side.step, &rows->tires.side.budget, support);

    kw_wide3 traction = kw_wadd_scaled3(kw_wscale3(forward, along), left, across);
    body->velocity = kw_wadd3(body->velocity, traction);
    batch->result.traction = kw_wadd3(batch->result.traction, traction);
}

// Boats, ships and whatever is in the air have none, and only their accelerations move them.
static inline kw_mask has_wheel_rows(const kw_wide_rows *rows) {
    return kw_wless(zero(), rows->spring.travel);
}

static void substep(kw_row_batch *batch, wide_motion *body, const kw_tick *tick, int32_t number) {
    const kw_wide_rows *rows = &batch->rows;
    moment now = {kw_wide_of(tick->substep), kw_wide_of(tick->substep * (float)number)};
    if (!kw_wany(has_wheel_rows(rows))) {
        body->velocity = kw_wadd_scaled3(body->velocity, rows->acceleration, now.length);
        body->spin = kw_wadd_scaled3(body->spin, rows->angular_acceleration, now.length);
        return;
    }
    kw_wide half = kw_wide_of(0.5f);
    // At the middle of the substep, so that a vehicle moves as far as a turning deck really does.
    kw_wide3 ground_velocity =
        kw_wadd_scaled3(rows->tires.ground_velocity, rows->tires.ground_acceleration,
                        kw_wadd_scaled(now.elapsed, now.length, half));

    // Springs come before gravity: a damper that saw its pull would hold the chassis too high.
    kw_wide3 before = body->velocity;
    wheel_motion wheels;
    kw_wide support = push_with_springs(batch, body, now, &wheels);
    kw_wide3 pull = kw_wscale3(rows->acceleration, now.length);
    body->velocity = kw_wadd3(body->velocity, pull);
    body->spin = kw_wadd_scaled3(body->spin, rows->angular_acceleration, now.length);
    land_on_stops(batch, body, now, &wheels);

    kw_wide3 push = kw_wsub3(kw_wsub3(body->velocity, before), pull);
    kw_wide3 mean = kw_wsub3(kw_wscale3(kw_wadd3(before, body->velocity), half), ground_velocity);
    batch->result.absorbed = kw_wsub(batch->result.absorbed, kw_wdot(push, mean));

    grip(batch, body, now, support, ground_velocity);
}

static inline wide_motion gather(kw_motion *const motions[KW_LANES]) {
    const void *plain[KW_LANES];
    for (int lane = 0; lane < KW_LANES; lane++) {
        plain[lane] = motions[lane];
    }
    wide_motion body;
    kw_wide_gather(&body, plain, sizeof(kw_motion));
    return body;
}

static inline void scatter(const wide_motion *body, kw_motion *const motions[KW_LANES]) {
    void *plain[KW_LANES];
    for (int lane = 0; lane < KW_LANES; lane++) {
        plain[lane] = motions[lane];
    }
    kw_wide_scatter(body, plain, sizeof(kw_motion));
}

static void finish(kw_row_batch *batch, const wide_motion *body, const kw_tick *tick,
                   kw_rows_result results[KW_LANES]) {
    kw_wide elapsed = kw_wide_of(tick->seconds);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        batch->result.gaps[i] = wheel_gap(batch, i, wheel_rise(batch, i, body, elapsed), elapsed);
    }
    // Else a lane with no wheels would be left with rounding only when its neighbours had some.
    batch->result.absorbed =
        kw_wselect(has_wheel_rows(&batch->rows), batch->result.absorbed, zero());
    void *plain[KW_LANES];
    for (int lane = 0; lane < KW_LANES; lane++) {
        plain[lane] = &results[lane];
    }
    kw_wide_scatter(&batch->result, plain, sizeof(kw_rows_result));
}

static inline void run_tick(const kw_rows rows[KW_LANES], kw_motion *const motions[KW_LANES],
                            const kw_tick *tick, kw_rows_result results[KW_LANES]) {
    kw_row_batch batch;
    start(&batch, rows);
    wide_motion body = gather(motions);
    kw_wide length = kw_wide_of(tick->substep);
    for (int32_t i = 0; i < tick->substeps; i++) {
        substep(&batch, &body, tick, i);
        body.moved = kw_wadd_scaled3(body.moved, body.velocity, length);
        body.turned = kw_wadd_scaled3(body.turned, body.spin, length);
    }
    scatter(&body, motions);
    finish(&batch, &body, tick, results);
}

#endif
