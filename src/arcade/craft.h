// Boats and aircraft: the parts of the arcade model that travel through water and air.
#ifndef KW_ARCADE_CRAFT_H
#define KW_ARCADE_CRAFT_H

#include "arcade/arcade.h"

// Motion through water or air, in world axes.
typedef struct kw_passage {
    kw_vec3 forward, velocity;
    // Along the path, as kw_passage_speed gives it.
    float speed;
    float throttle, brake;
    // Along `forward`, of gravity or of a wave's slope, in m/s^2.
    float pull;
    // Scales the drive's speeds.
    float speed_share;
    // With the throttle lifted it slows by `drive.coasting`, but by no more than this share of its
    // speed in a second: nothing holds it still, as tyres would.
    float idle_drag;
    // How fast motion across `forward` dies away, in 1/s.
    float grip;
} kw_passage;

#define KW_IDLE_DRAG 0.8f

// The speed along the path, which fades to 0 as the path comes square to the nose.
float kw_passage_speed(kw_vec3 forward, kw_vec3 velocity);

// The acceleration of the drive, and of the drag that brings the path to the nose.
kw_vec3 kw_propel(const kw_view *view, const kw_passage *passage, kw_arcade_state *state);

// The rate of turn at full stick, on a circle of `radius` over speed. It is negative in reverse.
float kw_full_rate(const kw_view *view, const kw_curve *radius, float speed);

// The rate of turn that follows `rate`, on the steering curve, when the stick asks for that share
// of `full`.
float kw_follow_stick(const kw_view *view, float rate, float full, float stick);

static inline bool kw_is_spinning_out(const kw_view *view) {
    return view->conditions->spin_out.left > 0.0f;
}

// To the right, in this tick of a spin-out. It starts at once, and eases out onto a whole turn.
float kw_spin_out_rate(const kw_view *view);

// Floats, and unless `winged`, drives and steers. Sets `footing->afloat`.
void kw_sail(const kw_view *view, const kw_water_sample *water, int32_t wheels_down, bool winged,
             kw_arcade_state *state, kw_footing *footing, kw_rows *rows);

// For a boat with no wheels, when it is not afloat.
void kw_drag_dry_hull(const kw_view *view, const kw_footing *footing, kw_rows *rows);

// Whether an aircraft is to be on its wings in this tick. `footing` is from the last.
bool kw_takes_wing(const kw_view *view, const kw_arcade_state *state, const kw_footing *footing);

// Returns the share of its weight that the wings carry.
float kw_fly(const kw_view *view, const kw_footing *footing, kw_arcade_state *state, kw_rows *rows);

// Runs whichever of the above apply, and sets the medium. Returns whether water or wings bear it,
// and keep it upright. `water` may be NULL.
bool kw_act_as_craft(const kw_view *view, const kw_water_sample *water, int32_t wheels_down,
                     bool winged, kw_arcade_state *state, kw_footing *footing, kw_rows *rows);

// Changes what a land vehicle would report.
void kw_describe_craft(const kw_view *view, const kw_arcade_state *state, kw_vehicle_state *out);
void kw_draw_craft(const kw_view *view, const kw_arcade_state *state, const kw_drawer *drawer);

// For a preset that is neither a boat nor an aircraft, so that switching one on gives a good one.
kw_boat_def kw_boat_default_def(void);
kw_aircraft_def kw_aircraft_default_def(void);

// Each lacks what all presets share.
kw_vehicle_def kw_speedboat_preset(void);
kw_vehicle_def kw_submarine_preset(void);
kw_vehicle_def kw_amphibian_preset(void);
kw_vehicle_def kw_plane_preset(void);

#endif
