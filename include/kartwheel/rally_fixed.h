/// @file
/// Rally cars on a height map between boundaries, in 1.19.12 fixed point: no floating point, no
/// heap and no world. All of it is src/rally/fixed.c, which compiles freestanding.
///
/// A rally belongs to one thread at a time. It is plain data in the caller's memory, so a copy of
/// those bytes is a snapshot, good for as long as the course's arrays are.
#ifndef KARTWHEEL_RALLY_FIXED_H
#define KARTWHEEL_RALLY_FIXED_H

#include "kartwheel/rally_types.h"

/// A number times 4096, in the units of the rest of the library.
typedef int32_t kw_fixed;

#define KW_FIXED_ONE 4096
/// For constants, which the compiler works out: KW_FIXED(1.5).
#define KW_FIXED(number) ((kw_fixed)((number)*KW_FIXED_ONE + ((number) < 0 ? -0.5 : 0.5)))

typedef struct kw_fixed_vec3 {
    kw_fixed x, y, z;
} kw_fixed_vec3;

/// Each field has the meaning and the range of its namesake in kw_rally_def (rally.h).
typedef struct kw_fixed_rally_def {
    uint32_t size;
    kw_fixed mass;
    struct {
        kw_fixed_vec3 size;
        kw_fixed frequency, damping;
    } chassis;
    struct {
        kw_fixed ride_height, travel, frequency, damping, rebound_damping, wheel_radius;
    } suspension;
    struct {
        kw_fixed frequency, damping, viscous_friction, static_friction, kinetic_friction;
    } contact;
    struct {
        kw_fixed top_speed, time_to_top_speed, reverse_speed, time_to_stop, coasting;
    } drive;
    struct {
        /// At evenly spaced engine speeds, from rest to the red line.
        kw_fixed torque[KW_RALLY_TORQUE_SAMPLES];
    } engine;
    struct {
        int32_t gears;
        kw_fixed first_gear, shift_time;
        int32_t automatic;
    } gearbox;
    struct {
        kw_fixed front_share, lock;
    } axles;
    struct {
        kw_fixed turn_radius, max_pull, time_to_full_turn;
    } steering;
    struct {
        int32_t model;
        kw_fixed grip, sliding_grip, rear_grip, peak_slip, side_friction;
    } tires;
    struct {
        int32_t enabled;
        kw_fixed delay;
    } righting;
} kw_fixed_rally_def;

/// A wall of endless height, at most 128 m along each axis. In bounds is on the left, looking from
/// `from` to `to`. A fence that is solid from both sides is two of them, back to back.
typedef struct kw_fixed_boundary {
    kw_fixed from_x, from_z, to_x, to_z;
} kw_fixed_boundary;

/// Every coordinate is within 250000 m of zero. The arrays are not copied, and must last as long as
/// the rally and stay as they are: they may be in ROM.
typedef struct kw_fixed_course {
    /// The height at x = column * cell_size, z = row * cell_size is heights[row * columns +
    /// column]. Neighbours differ by at most 256 m, and the edges carry on level for ever. NULL is
    /// level ground at height 0.
    const kw_fixed *heights;
    const kw_fixed_boundary *boundaries;
    /// Each 2 to 32768.
    uint32_t columns, rows;
    uint32_t boundary_count;
    /// 0.25 to 64 m.
    kw_fixed cell_size;
    /// Downward, 0 to 50 m/s^2.
    kw_fixed gravity;
    /// A KW_RALLY_CRASH_ value.
    int32_t crash;
} kw_fixed_course;

typedef struct kw_fixed_rally_start {
    /// Of the centre of the chassis.
    kw_fixed_vec3 position;
    /// Of any length. All zero means +Z and +Y; otherwise they must not be parallel.
    kw_fixed_vec3 forward, up;
    /// Up to 200 m/s and 30 rad/s on each axis.
    kw_fixed_vec3 velocity, angular_velocity;
} kw_fixed_rally_start;

/// As kw_input. Values past the end of their range are clamped.
typedef struct kw_fixed_rally_input {
    kw_fixed throttle, steer, brake;
    /// For a manual gearbox: the forward gear to change to, from 1. 0 keeps the gear.
    int32_t gear;
} kw_fixed_rally_input;

typedef struct kw_fixed_rally_state {
    /// The display pose, from the top face: the centre of the chassis, and its unit axes.
    kw_fixed_vec3 position, left, up, forward;
    /// Of the centre of mass.
    kw_fixed_vec3 velocity;
    kw_fixed_vec3 points[KW_RALLY_POINTS];
    struct {
        /// From the length of the shock, in the display pose's frame.
        kw_fixed_vec3 hub;
        /// 0 at full droop, 1 against the bump stop.
        kw_fixed compression;
        /// About the axle, in whole turns: 0 to 1.
        kw_fixed turns;
        /// 1 if it carries load, and 1 if it spins or slides.
        int32_t grounded, sliding;
    } wheels[KW_RALLY_WHEELS];
    /// The tangent of the front wheels' angle. Positive is to the right.
    kw_fixed steer;
    /// Engine speed: 1 at the red line.
    kw_fixed revs;
    /// From 1, or -1 in reverse.
    int32_t gear;
    /// Substeps so far in which the box was put back in shape, and pushed off a boundary.
    uint32_t shape_repairs, boundary_repairs;
} kw_fixed_rally_state;

typedef struct kw_fixed_rally kw_fixed_rally;

/// The memory for a rally of this many cars, as a count of uint64_t.
#define KW_FIXED_RALLY_WORDS(cars) (16 + 128 * (size_t)(cars))

KW_API kw_fixed_rally_def kw_fixed_rally_defaults(void);

/// Makes a rally with no cars in `memory`, which holds `words`. There is nothing to destroy.
KW_API kw_fixed_rally *kw_fixed_rally_init(uint64_t *memory, size_t words,
                                           const kw_fixed_course *course, kw_error *error);

/// Cars are numbered from 0 in the order that they are added. Springs too stiff for a substep of
/// 1/256 s are refused.
KW_API kw_status kw_fixed_rally_add(kw_fixed_rally *rally, const kw_fixed_rally_def *def,
                                    const kw_fixed_rally_start *start, kw_error *error);

/// Makes a car as a new one at `start` would be.
KW_API kw_status kw_fixed_rally_reset(kw_fixed_rally *rally, uint32_t car,
                                      const kw_fixed_rally_start *start, kw_error *error);

KW_API kw_status kw_fixed_rally_set_input(kw_fixed_rally *rally, uint32_t car,
                                          const kw_fixed_rally_input *input, kw_error *error);

/// Runs one tick, of 1 / KW_RALLY_TICK_HZ s. NULL is ignored.
KW_API void kw_fixed_rally_step(kw_fixed_rally *rally);

KW_API kw_status kw_fixed_rally_read(const kw_fixed_rally *rally, uint32_t car,
                                     kw_fixed_rally_state *state, kw_error *error);

/// The height of the ground at a place, and its unit normal unless `normal` is NULL.
KW_API kw_fixed kw_fixed_rally_ground(const kw_fixed_rally *rally, kw_fixed x, kw_fixed z,
                                      kw_fixed_vec3 *normal);

/// A hash of all that a tick changes, for checking that two machines agree.
KW_API uint64_t kw_fixed_rally_hash(const kw_fixed_rally *rally);

#endif
