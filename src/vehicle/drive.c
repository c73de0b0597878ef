#include "vehicle/drive.h"

#include "base/scalar.h"

// What the engine always has in hand on a hill, and the brake on a slope, in m/s^2. It vanishes on
// the level, where it would change the designer's numbers.
static float reserve_against(float pull) {
    static const float most = 1.0f;
    static const float for_each_pull = 10.0f;
    return kw_min(most, fabsf(pull) * for_each_pull);
}

// One direction of travel, turned so that it is the positive one.
typedef struct gear {
    // `pace` is the share of the curve that a second covers.
    float top_speed, pace;
    float speed, target, pull;
} gear;

// Starts from the measured speed, not last tick's target: a wall may have stopped us since.
static float next_speed(const kw_drive_def *def, const kw_velocity_curve *curve, gear g,
                        float seconds) {
    // Below the curve's first key the vehicle is rolling the wrong way, and brakes.
    float lowest = curve->speeds[0] * g.top_speed;
    if (g.speed < lowest) {
        float braking = kw_drive_braking(def), braking_time = (lowest - g.speed) / braking;
        if (braking_time >= seconds) {
            return g.speed + braking * seconds;
        }
        seconds -= braking_time;
    }
    float share = kw_velocity_curve_step(curve, g.speed / g.top_speed, seconds * g.pace);
    return kw_clamp(share * g.top_speed, g.speed, g.target);
}

// A curve that eases in has no slope at rest, and would never climb the gentlest hill. This floor
// vanishes at speed, where hills are to be felt.
static float least_acceleration(gear g, float seconds) {
    static const float crawl = 0.25f;
    if (g.pull >= 0.0f || g.speed >= crawl * g.top_speed) {
        return -FLT_MAX;
    }
    return kw_min(reserve_against(g.pull), (g.target - g.speed) / seconds) - g.pull;
}

void kw_plan_drive(const kw_drive_def *def, const kw_velocity_curve *curve,
                   const kw_drive_request *request, kw_drive_plan *plan) {
    static const kw_factors unchanged = {.top_speed = 1.0f, .acceleration = 1.0f, .grip = 1.0f};
    const kw_factors *factors = request->factors != NULL ? request->factors : &unchanged;
    float throttle = factors->boosting ? 1.0f : request->throttle;
    float sense = kw_sign(throttle);
    gear g = {
        .top_speed = (sense > 0.0f ? def->top_speed : def->reverse_speed) * factors->top_speed,
        .speed = request->speed * sense,
        .pull = request->pull * sense,
    };
    g.target = fabsf(throttle) * g.top_speed;
    float fastest = kw_max(def->top_speed, def->reverse_speed) * factors->top_speed;

    plan->acceleration = plan->resistance = plan->resting_speed = 0.0f;
    if (g.target > 0.0f) {
        float acceleration = -(1.0f - def->hill_effect) * g.pull;
        if (g.speed < g.target) {
            // A higher top speed takes longer to reach, so that the two factors are independent.
            float time = sense > 0.0f ? def->time_to_top_speed : def->time_to_reverse_speed;
            g.pace = factors->acceleration / (time * factors->top_speed);
            float next = kw_max(next_speed(def, curve, g, request->seconds),
                                kw_min(g.speed + factors->thrust * request->seconds, g.target));
            acceleration = kw_max(acceleration + (next - g.speed) / request->seconds,
                                  least_acceleration(g, request->seconds));
        } else {
            float fade = (g.speed - g.top_speed) / def->overspeed_time;
            plan->resistance =
                kw_max(fade, g.target < g.top_speed ? def->coasting : 0.0f) + factors->drag;
            plan->resting_speed = g.target * sense;
        }
        plan->acceleration = acceleration * sense;
    } else {
        plan->resistance =
            kw_max((fabsf(request->speed) - fastest) / def->overspeed_time, def->coasting) +
            factors->drag;
    }

    if (request->brake > 0.0f) {
        float strength =
            kw_max(kw_drive_braking(def), fabsf(request->pull) + reserve_against(request->pull));
        plan->acceleration *= 1.0f - request->brake;
        plan->resistance = kw_lerp(plan->resistance, strength, request->brake);
        plan->resting_speed = 0.0f;
    }
}
