/// @file
/// Vehicles of every model: their controls and what can be read of them. arcade.h makes them.
/// Forces, impulses, velocities and display poses go through the vehicle's body (body.h).
#ifndef KARTWHEEL_VEHICLE_H
#define KARTWHEEL_VEHICLE_H

#include "kartwheel/body.h"
#include "kartwheel/landing.h"

/// Bits of kw_input::buttons. Each of the first six asks for one whole turn in the air.
enum {
    KW_BUTTON_FRONT_FLIP = 1,
    KW_BUTTON_BACK_FLIP = 2,
    KW_BUTTON_ROLL_LEFT = 4,
    KW_BUTTON_ROLL_RIGHT = 8,
    KW_BUTTON_SPIN_LEFT = 16,
    KW_BUTTON_SPIN_RIGHT = 32,
    KW_BUTTON_GEAR_UP = 64, ///< For a rally car with a manual gearbox.
    KW_BUTTON_GEAR_DOWN = 128,
    KW_BUTTON_DRIFT = 256 ///< Hops. Held while steering it drifts, and letting go boosts.
};

/// The controls. They hold until they are set again, and each does nothing at zero.
typedef struct kw_input {
    /// -1 to 1: the share of top speed to drive at. Negative drives backwards.
    float throttle;
    /// -1 to 1. Positive turns right.
    float steer;
    /// 0 to 1. Stops and holds, and never reverses.
    float brake;
    /// -1 to 1. Positive lifts the nose of a vehicle that can pitch. Negative dives a boat.
    float pitch;
    /// -1 to 1. Positive dips the right side of a vehicle that can roll.
    float roll;
    /// The KW_BUTTON_ bits that are down. A press waits for a tick, even if it is released first.
    uint32_t buttons;
    /// Where a ship is to point, such as the way the camera looks: in world axes, each -1 to 1.
    kw_vec3 aim;
    /// 0 to 1. Slows a land vehicle and swings its tail out.
    float handbrake;
} kw_input;

/// Describes kw_input, which alone among described structs has no `size` member.
KW_API const kw_field_table *kw_input_fields(void);

/// Values past the end of their range are clamped, as sticks overshoot. NaN is refused.
KW_API kw_status kw_vehicle_set_input(kw_world *world, kw_vehicle vehicle, const kw_input *input,
                                      kw_error *error);

/// The same for `count` vehicles. If any is refused, none is set.
KW_API kw_status kw_vehicle_set_inputs(kw_world *world, const kw_vehicle *vehicles,
                                       const kw_input *inputs, uint32_t count, kw_error *error);

/// How much is spent on a vehicle. It drives to the same numbers at each.
enum {
    KW_DETAIL_FULL = 0,
    /// An arcade vehicle feels for the ground with rays, and lean, squat, wheel spin and revs stand
    /// still.
    KW_DETAIL_DISTANT = 1,
    /// As well, it passes through other vehicles that are unseen.
    KW_DETAIL_UNSEEN = 2
};

/// It changes the motion a little, so all peers of a networked game must set the same.
KW_API kw_status kw_vehicle_set_detail(kw_world *world, kw_vehicle vehicle, int32_t detail,
                                       kw_error *error);

/// Destroys the vehicle and its body.
KW_API kw_status kw_vehicle_destroy(kw_world *world, kw_vehicle vehicle, kw_error *error);

KW_API kw_body kw_vehicle_body(const kw_world *world, kw_vehicle vehicle, kw_error *error);

/// Makes the vehicle as a new one at `pose` would be: at rest, with no input and no memory.
KW_API kw_status kw_vehicle_reset(kw_world *world, kw_vehicle vehicle, const kw_pose *pose,
                                  kw_error *error);

/// What a vehicle is doing, for an animator's state machine. The last that applies is reported.
enum {
    KW_MOVE_IDLE = 0,
    KW_MOVE_CRUISING = 1, ///< Rolling forward without gaining speed.
    KW_MOVE_ACCELERATING = 2,
    KW_MOVE_TURNING = 3,
    KW_MOVE_REVERSING = 4,
    KW_MOVE_BRAKING = 5,
    KW_MOVE_DRIFTING = 6,
    KW_MOVE_LANDING = 7, ///< For a quarter of a second after a jump.
    KW_MOVE_AIRBORNE = 8
};

/// What a vehicle travels on. A jump does not change it.
enum {
    KW_MEDIUM_LAND = 0,
    KW_MEDIUM_WATER = 1,
    KW_MEDIUM_UNDERWATER = 2, ///< On a dive.
    KW_MEDIUM_AIR = 3         ///< On its wings.
};

/// The order of the four suspension points.
enum {
    KW_WHEEL_FRONT_LEFT = 0,
    KW_WHEEL_FRONT_RIGHT = 1,
    KW_WHEEL_REAR_LEFT = 2,
    KW_WHEEL_REAR_RIGHT = 3,
    KW_WHEEL_COUNT = 4
};

typedef struct kw_wheel_state {
    /// Where the wheel meets the ground, or its lowest point if it is in the air.
    kw_point contact;
    /// What it stands on, or null.
    kw_body ground;
    kw_vec3 normal;
    /// 0 at full droop, 1 against the bump stop.
    float compression;
    /// The ground's push, in newtons. It is negative while a magnet pulls.
    float load;
    /// How fast the tread slides over the ground, in m/s: for skid marks and screech.
    float slip;
    /// In radians. Positive is to the right.
    float steer_angle;
    uint32_t surface;
} kw_wheel_state;

typedef struct kw_vehicle_state {
    /// Of the centre of the chassis box, at the last tick.
    kw_pose pose;
    /// Where kw_vehicle_respawn would put it: where it stood a second or two before it was last
    /// safe, which is upright and clear of walls, on four wheels on static ground or afloat.
    /// Until then it is where it began.
    kw_pose safe_pose;
    uint64_t user_data;
    kw_wheel_state wheels[KW_WHEEL_COUNT];
    /// Where and when the present jump will end.
    kw_landing_prediction landing;
    kw_body body;
    /// The controls as last set.
    kw_input input;
    /// Of the centre of mass, in world axes.
    kw_vec3 velocity;
    kw_vec3 angular_velocity;
    /// Over the ground, along the nose and toward the left, in m/s.
    float speed;
    float side_speed;
    /// Wheels that carry load.
    int32_t grounded;
    /// Seconds since a wheel last touched, or a boat left the water.
    float air_time;
    /// A KW_MOVE_ value.
    int32_t move;
    /// A KW_DETAIL_ value.
    int32_t detail;
    /// A KW_MEDIUM_ value.
    int32_t medium;
    /// 1 while it turns itself back onto its wheels.
    int32_t righting;
    /// For show, in radians: roll the drawn body by `lean` about +Z and pitch it by `squat` about
    /// -X, so that positive is right side down and nose up. Neither affects the motion.
    float lean;
    float squat;
    /// Of the front wheels, in radians. Positive is to the right.
    float steer_angle;
    /// For sound. The gear counts from 1, and is -1 in reverse. Both are 0 without a gearbox.
    int32_t gear;
    float rpm;
    struct {
        /// 1 while it drifts to the right, -1 to the left, else 0.
        int32_t side;
        /// The tier that its charge has reached, from 1, or 0.
        int32_t tier;
        /// Seconds that it has drifted on the ground.
        float charge;
    } drift;
    /// Seconds left of a boost, and of a spin-out.
    float boost_time;
    float spin_out_time;
    /// How much of another vehicle's tow it has, 0 to 1.
    float slipstream;
    /// Seconds for which it has been driven, or has lain off its wheels, without getting 1 m away.
    float stuck_time;
    /// What pulls it now: the world's gravity, its own, or a magnetic surface.
    kw_vec3 gravity;
    /// What it can do now, for an AI or a display.
    struct {
        float top_speed;
        /// At full lock and the present speed, in metres.
        float turn_radius;
        /// Of an aircraft's loop, at full pitch. It is 0 for a vehicle that cannot fly.
        float pitch_radius;
        /// Sideways and under full brake on level ground, in m/s^2.
        float cornering;
        float braking;
    } limits;
} kw_vehicle_state;

KW_API kw_status kw_vehicle_read(const kw_world *world, kw_vehicle vehicle, kw_vehicle_state *state,
                                 kw_error *error);

/// A wheel as an artist made it. A vehicle may be drawn with any number of them, anywhere: each
/// follows the suspension points that it is nearest to.
typedef struct kw_visual_wheel {
    /// The hub in the chassis's frame, fully compressed and at full droop. It turns about its X.
    kw_pose top, bottom;
    /// Sets how fast it spins: 0.001 to 1000 m.
    float radius;
    /// Share of the steer angle that it shows: 1 in front, 0 behind, -1 to steer the other way.
    float steer;
} kw_visual_wheel;

typedef struct kw_wheel_pose {
    /// In the chassis's frame, with steer and spin. Compose it with the body's display pose.
    kw_pose pose;
    /// About the axle, 0 to 2 pi. It rises as the vehicle rolls forward.
    float spin;
    float steer_angle;
    /// 0 at `bottom`, 1 at `top`.
    float compression;
} kw_wheel_pose;

/// Writes how to draw `count` wheels in this frame. If `wheels` is NULL they are the vehicle's own
/// four, and `count` is at most that.
KW_API kw_status kw_vehicle_wheel_poses(const kw_world *world, kw_vehicle vehicle,
                                        const kw_visual_wheel *wheels, uint32_t count,
                                        kw_wheel_pose *poses, kw_error *error);

#endif
