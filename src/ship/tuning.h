// What is derived from a ship's def.
#ifndef KW_SHIP_TUNING_H
#define KW_SHIP_TUNING_H

#include "vehicle/landing_search.h"
#include "vehicle/model.h"

#include "kartwheel/ship.h"

// The stretch of kw_ship_def that tweaks can change.
typedef struct kw_ship_settings {
    kw_drive_def drive;
    kw_ship_thruster_def thruster;
    kw_ship_steering_def steering;
    kw_ship_align_def align;
    kw_ship_repulsor_def repulsor;
    kw_ship_terrain_def terrain;
    kw_ship_bank_def bank;
    kw_ship_dash_def dash;
    kw_ship_look_ahead_def look_ahead;
    kw_ship_level_def horizon, ecliptic;
} kw_ship_settings;

// A tweak with its setting looked up.
typedef struct kw_ship_change {
    uint32_t set;
    // Into kw_ship_settings, in bytes.
    uint32_t offset;
    // The setting becomes setting * factor + term, within its range.
    float factor, term, min, max;
} kw_ship_change;

typedef struct kw_ship_binding {
    char name[KW_SHIP_NAME_SIZE];
    kw_ship_update *update;
    void *context;
} kw_ship_binding;

typedef struct kw_ship_kit {
    uint32_t count;
    kw_ship_binding bindings[KW_SHIP_MAX_CUSTOM_KINDS];
} kw_ship_kit;

typedef struct kw_ship_node {
    // One past the last behaviour under it.
    uint32_t end;
    // The changes of its set lie between these.
    uint32_t first_change, end_change;
    // A bit for each of its children.
    uint64_t children;
    // For a custom behaviour: which binding and memory are its own.
    uint32_t custom;
} kw_ship_node;

typedef struct kw_ship_tuning {
    // Blended by the build.
    kw_ship_settings settings;
    uint32_t change_count;
    kw_ship_change changes[KW_SHIP_MAX_TWEAKS];
    kw_ship_node nodes[KW_SHIP_MAX_BEHAVIORS];
    const kw_ship_binding *customs[KW_SHIP_MAX_CUSTOM];
    // Equal for trees whose memory means the same.
    uint32_t tree;
    uint32_t clip_names[KW_SHIP_MAX_CLIPS];
    kw_velocity_curve drive_curve;
    // For a mass of 1.
    kw_mat3 inertia;
    // What feels for the ground, for obstacles, and for their tops.
    kw_shape pad, bar, plumb;
    kw_landing_tuning landing;
} kw_ship_tuning;

// How state knows a set or a clip, so that it survives a new def. 0 only for "".
uint32_t kw_ship_name(const char *name);

// The row of the single number at `path` among the settings, or NULL.
const kw_field *kw_ship_setting(const char *path, kw_error *error);

// Moves `settings` by `share` of the way to what the set makes of them.
void kw_ship_tweak_settings(const kw_ship_tuning *tuning, uint32_t set, float share,
                            kw_ship_settings *settings);
// The same in full, for a behaviour's own set.
void kw_ship_tweak_for_node(const kw_ship_tuning *tuning, const kw_ship_node *node,
                            kw_ship_settings *settings);
void kw_ship_derive_settings(const kw_ship_def *def, kw_ship_tuning *tuning);

// The index of the part among the first `count`, or KW_NONE.
uint32_t kw_ship_find_part(const kw_ship_def *def, uint32_t count, const char *name);
// Where a part is mounted, in the ship's frame.
kw_vec3 kw_ship_mount(const kw_ship_def *def, uint32_t part);
// Gives the chassis its shape, mass and outline. Only making the geometry can fail.
kw_status kw_ship_assemble(const kw_ship_def *def, const kw_allocator *allocator, kw_mat3 *inertia,
                           kw_chassis *chassis, kw_error *error);

// The checks that span fields.
kw_status kw_ship_check(const void *record, kw_error *error);
// That some tweak belongs to `set`. `what` names it in the message.
kw_status kw_ship_check_set(const kw_ship_def *def, const char *set, const char *what,
                            kw_error *error);

// The index of the binding, or the kit's count.
uint32_t kw_ship_find_binding(const kw_ship_kit *kit, const char *name);
kw_status kw_ship_bind(const void *def, const void *kit, void *tuning, kw_error *error);
kw_status kw_ship_derive(const void *def, const kw_allocator *allocator, void *tuning,
                         kw_chassis *chassis, kw_error *error);

#endif
