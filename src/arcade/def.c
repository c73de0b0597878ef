// The field table of kw_vehicle_def.
#include "arcade/arcade.h"

#include "dynamics/body_def.h"
#include "dynamics/buoyancy.h"
#include "vehicle/drive.h"

static const char *const probes[] = {"ray", "cylinder", "axle", NULL};

#define OF_BOAT(member) boat.member

#define TIER_FIELDS(i)                                                                   \
    KW_FLOAT(drift.tiers[i].charge, "s", 0, 60, "Drifting this long reaches the tier."), \
        KW_FLOAT(drift.tiers[i].boost, "s", 0, 60, "The boost that it earns. 0 ends the list.")

#define KW_DEF kw_vehicle_def
static const kw_field fields[] = {
    KW_FLOAT(mass, "kg", 0.001, 1e9, "Decides who wins a collision, and nothing else."),
    KW_FLOAT(chassis.size, "m", 0.05, 100, "The box that collides: width, height and length."),
    KW_FLOAT(chassis.center_of_mass, "m", -50, 50,
             "From the centre of the box. Inside it, and between the wheels."),
    KW_FLOAT(chassis.friction, "", 0, 10, "Of the box against what it scrapes."),
    KW_FLOAT(chassis.bounce, "", 0, 1, "Share of the closing speed that comes back from a crash."),
    KW_DRIVE_FIELDS,
    KW_CURVE(steering.turn_radius, "m", 0.1, 1e5,
             "Of the centre's path at full lock while the tyres hold. One number, or keys of "
             "(speed in m/s, radius)."),
    KW_FLOAT(steering.time_to_full_turn, "s", 0.01, 10,
             "From straight to the full rate of turn, and back."),
    KW_VELOCITY_CURVE(
        steering.curve,
        "How it gets there: keys of (time, rate of turn) as shares, ending at (1, 1)."),
    KW_FLOAT(steering.pivot, "m", -50, 50,
             "The point that it turns about, ahead of the centre. Behind it the nose leads; ahead "
             "of it the tail swings out."),
    KW_FLOAT(steering.spot_turn_rate, "rad/s", 0, 20,
             "The least rate of turn at full lock, even at rest. 0 needs speed to turn."),
    KW_FLOAT(tires.grip, "g", 0, 100,
             "The sideways pull that the tyres hold, and the steepest slope that the brake holds."),
    KW_FLOAT(tires.drift_angle, "rad", 0, 1.4,
             "How far the nose may point inside the path once the tyres let go."),
    KW_FLOAT(tires.downforce, "g", 0, 100,
             "Pressed down by this at top speed. It adds grip, and leaves the ride height alone."),
    KW_FLAG(tires.at_wheels, "Drives, brakes and corners at the wheels, each by its own load."),
    KW_FLOAT(tires.lurch, "", 0, 1,
             "Where those forces act: 0 level with the centre of mass, 1 at the ground."),
    KW_FLOAT(handbrake.grip, "", 0, 1, "Share of the tyres' grip that the handbrake leaves."),
    KW_FLOAT(handbrake.brake, "", 0, 1, "Its share of the full brake."),
    KW_FLOAT(handbrake.turn, "", 1, 10, "Its factor on the rate of turn."),
    KW_FLAG(drift.enabled, "The drift button hops, drifts and boosts."),
    KW_FLOAT(drift.hop_height, "m", 0, 10, "Of the hop. 0 drifts without one."),
    KW_FLOAT(drift.min_speed, "m/s", 0, 1000, "A drift begins from this, and dies at half of it."),
    KW_FLOAT(drift.tight_radius, "m", 1, 1e5, "Of a drift with the stick into the turn."),
    KW_FLOAT(drift.wide_radius, "m", 1, 1e5, "Of a drift with the stick out of the turn."),
    KW_FLOAT(drift.angle, "rad", 0, 1.4, "How far the nose points inside a drift's path."),
    TIER_FIELDS(0),
    TIER_FIELDS(1),
    TIER_FIELDS(2),
    KW_BOOST_FIELDS,
    KW_FLOAT(suspension.mounts[0], "m", -100, 100, "The front left wheel, from above: x and z."),
    KW_FLOAT(suspension.mounts[1], "m", -100, 100, "The front right wheel."),
    KW_FLOAT(suspension.mounts[2], "m", -100, 100, "The rear left wheel."),
    KW_FLOAT(suspension.mounts[3], "m", -100, 100, "The rear right wheel."),
    KW_FLOAT(suspension.wheel_radius, "m", 0.01, 20, "Of each wheel."),
    KW_FLOAT(suspension.wheel_width, "m", 0.01, 20, "Of each wheel."),
    KW_FLOAT(suspension.ride_height, "m", 0.02, 50,
             "From level ground to the underside of the chassis, at rest."),
    KW_FLOAT(suspension.travel, "m", 0.01, 50, "From full droop to the bump stop."),
    KW_FLOAT(suspension.frequency, "Hz", 0.1, 10, "Of the bounce."),
    KW_FLOAT(suspension.damping, "", 0, 2, "While compressing. At 1 the bounce is just gone."),
    KW_FLOAT(suspension.rebound_damping, "", 0, 2,
             "While extending. Near 1 a hard landing does not hop."),
    KW_CHOICE(suspension.probe, probes, "How a wheel feels for the ground."),
    KW_FLOAT(suspension.magnet, "g", 0, 1000,
             "The most that a magnetic surface holds it with. At 0 that is plain ground."),
    KW_FLAG(suspension.retracted, "Takes the wheels away."),
    KW_FLAG(boat.enabled, "The chassis floats, and is driven and steered on water."),
    KW_FLOATING_ROWS(OF_BOAT),
    KW_FLOAT(boat.speed_share, "", 0.01, 10, "Scales the drive's speeds on water."),
    KW_FLOAT(boat.grip, "1/s", 0, 100, "How fast a sideways slide dies away."),
    KW_FLOAT(boat.skip_height, "m", 0, 50,
             "It still drives and steers this far clear of the water. Higher is a jump."),
    KW_FLOAT(boat.lean, "rad", -1.2, 1.2, "Roll into a turn at full lock and top speed."),
    KW_FLOAT(boat.trim, "rad", -0.8, 0.8, "How far the bow lifts at top speed."),
    KW_FLOAT(boat.dive.max_depth, "m", 0, 1e4, "Below where it floats. 0 cannot dive."),
    KW_FLOAT(boat.dive.speed, "m/s", 0.01, 100, "Down or up at full pitch."),
    KW_FLOAT(boat.dive.pitch, "rad", 0, 1.2, "How far the bow points that way meanwhile."),
    KW_FLAG(boat.dive.holds, "Stays at its depth when the stick is let go."),
    KW_FLAG(aircraft.enabled, "It flies."),
    KW_FLOAT(aircraft.takeoff_speed, "m/s", 0, 1000,
             "From this speed the wings carry all of its weight. 0 hovers."),
    KW_FLOAT(aircraft.min_speed, "m/s", 0, 1000,
             "In flight neither throttle nor brake takes it below this."),
    KW_CURVE(aircraft.pitch_radius, "m", 0.1, 1e5,
             "Of a loop at full stick. One number, or keys of (speed in m/s, radius)."),
    KW_FLOAT(aircraft.grip, "1/s", 0.1, 100, "How fast the path comes round to the nose."),
    KW_FLOAT(aircraft.roll_rate, "rad/s", 0, 20, "At full stick."),
    KW_FLOAT(aircraft.roll_level_time, "s", 0, 100,
             "Let go, a bank fades to about a third in this time. 0 leaves it."),
    KW_FLOAT(aircraft.pitch_level_time, "s", 0, 100, "The same for a climb or a dive."),
    KW_FLOAT(aircraft.bank, "rad", -1.5, 1.5, "Shown roll into a turn at full steer."),
    KW_FLOAT(aircraft.ceiling, "m", -KW_MAX_COORDINATE, KW_MAX_COORDINATE,
             "The height that it levels out under."),
    KW_LANDING_DEF_ROWS(landing),
    KW_FLAG(righting.enabled, "Turns a vehicle that lies off its wheels back onto them."),
    KW_FLOAT(righting.delay, "s", 0, 60, "How long it lies there first."),
    KW_FLOAT(righting.time, "s", 0.2, 10, "About how long a half turn takes."),
    KW_FLOAT(visual.lean, "rad", -1.5, 1.5,
             "Shown roll at 1 g of cornering. Positive leans out of the turn."),
    KW_FLOAT(visual.squat, "rad", -1.5, 1.5,
             "Shown pitch at 1 g of acceleration. Positive lifts the nose."),
    KW_FLOAT(visual.frequency, "Hz", 0.1, 20, "How quickly lean and squat follow."),
    KW_INT(engine.gears, 1, KW_MOST_GEARS, "For sound only."),
    KW_FLOAT(engine.idle_rpm, "rpm", 0, 1e5, "At rest."),
    KW_FLOAT(engine.max_rpm, "rpm", 0, 1e5, "At the top of each gear."),
    KW_FILTER_FIELDS,
    KW_USER_DATA_FIELD,
};

static kw_status check_mounts(const kw_vec2 mounts[KW_WHEEL_COUNT], kw_error *error) {
    static const float closest = 0.02f;
    for (int i = 0; i < 2; i++) {
        int left = 2 * i;
        if (!(mounts[left].x - mounts[left + 1].x >= closest)) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "suspension.mounts[%d] has x = %g, but as a left wheel it must be at "
                           "least %g m above the right one's, %g: +X is to the left",
                           left, (double)mounts[left].x, (double)closest,
                           (double)mounts[left + 1].x);
        }
        if (!(mounts[i].y - mounts[i + 2].y >= closest)) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "suspension.mounts[%d] has z = %g, but as a front wheel it must be at "
                           "least %g m above the rear one's, %g: +Z is forward",
                           i, (double)mounts[i].y, (double)closest, (double)mounts[i + 2].y);
        }
    }
    return KW_OK;
}

static kw_status check_center_of_mass(const kw_vehicle_def *def, kw_error *error) {
    static const float least_share = 0.01f;
    kw_vec3 center = def->chassis.center_of_mass;
    kw_vec3 spare = kw_sub(kw_scale(def->chassis.size, 0.5f), kw_abs3(center));
    bool fits = spare.x >= 0.0f && spare.y >= 0.0f && spare.z >= 0.0f;
    float shares[KW_WHEEL_COUNT];
    kw_weight_shares(def, shares);
    for (int i = 0; i < KW_WHEEL_COUNT; i++) {
        fits = fits && shares[i] >= least_share;
    }
    return fits ? KW_OK
                : kw_fail(error, KW_ERROR_ARGUMENT,
                          "chassis.center_of_mass is (%g, %g, %g), but must be inside chassis.size "
                          "and so far between suspension.mounts that every wheel carries weight",
                          (double)center.x, (double)center.y, (double)center.z);
}

static kw_status check_pivot(const kw_steering_def *steering, kw_error *error) {
    for (uint32_t i = 0; i < steering->turn_radius.count; i++) {
        float radius = steering->turn_radius.keys[i].y;
        if (fabsf(steering->pivot) > 0.5f * radius) {
            return kw_fail(error, KW_ERROR_ARGUMENT,
                           "steering.pivot is %g, but must be within half of steering.turn_radius, "
                           "which is %g m",
                           (double)steering->pivot, (double)radius);
        }
    }
    return KW_OK;
}

static kw_status check_drift(const kw_drift_def *drift, kw_error *error) {
    if (drift->wide_radius < drift->tight_radius) {
        return kw_fail(error, KW_ERROR_ARGUMENT,
                       "drift.wide_radius is %g, but must be at least drift.tight_radius, %g m",
                       (double)drift->wide_radius, (double)drift->tight_radius);
    }
    for (int i = 1; i < KW_DRIFT_TIERS && drift->tiers[i].boost > 0.0f; i++) {
        if (drift->tiers[i].charge < drift->tiers[i - 1].charge) {
            return kw_fail(
                error, KW_ERROR_ARGUMENT,
                "drift.tiers[%d].charge is %g, but must be at least the tier before's, %g s", i,
                (double)drift->tiers[i].charge, (double)drift->tiers[i - 1].charge);
        }
    }
    return KW_OK;
}

static kw_status check(const void *record, kw_error *error) {
    const kw_vehicle_def *def = record;
    KW_TRY(check_mounts(def->suspension.mounts, error));
    KW_TRY(check_center_of_mass(def, error));
    KW_TRY(check_drift(&def->drift, error));
    return check_pivot(&def->steering, error);
}

const kw_field_table *kw_vehicle_fields(void) {
    static const kw_field_table table = KW_TABLE("vehicle", fields, check);
    return &table;
}
