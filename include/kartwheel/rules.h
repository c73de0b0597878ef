/// @file
/// Collision rules: data that says what happens when a vehicle's chassis meets something.
///
/// Each rule in scope is tried on each contact twice, once with either body as its source. Of those
/// that match, the highest priority wins. docs/rules.md gives the order that breaks ties, and the
/// rules that a new world has.
#ifndef KARTWHEEL_RULES_H
#define KARTWHEEL_RULES_H

#include "kartwheel/events.h"
#include "kartwheel/fields.h"

/// What a body is.
enum {
    KW_KIND_ANY = 0,
    KW_KIND_VEHICLE = 1,
    KW_KIND_PLAYER = 2, ///< A vehicle whose identity does not say `ai`.
    KW_KIND_AI = 3,
    KW_KIND_PROP = 4,  ///< Anything but a vehicle.
    KW_KIND_FIXED = 5, ///< A static or kinematic prop.
    KW_KIND_LOOSE = 6  ///< A dynamic prop.
};

enum {
    KW_RELATION_ANY = 0,
    KW_RELATION_FRIEND = 1, ///< Both are in one team.
    KW_RELATION_ENEMY = 2,  ///< They are in two teams.
    KW_RELATION_NEUTRAL = 3 ///< One at least is in none.
};

/// The side that a rule's entity, archetype or vehicle type must be on.
enum {
    KW_OWNER_ANY = 0,
    KW_OWNER_SOURCE = 1,
    KW_OWNER_TARGET = 2
};

/// Each matches anything until it is set. Ranges include their ends.
typedef struct kw_rule_criteria {
    /// KW_KIND_ values. Rules are tried only where one body at least is a vehicle.
    int32_t source, target;
    /// A KW_OWNER_ value.
    int32_t owner;
    /// A KW_RELATION_ value.
    int32_t relation;
    /// The part of the closing speed that is the source's own doing, as a share of its top speed.
    /// A prop borrows the top speed of the vehicle that it meets.
    float min_speed_ratio, max_speed_ratio;
    /// The whole closing speed along the normal, in m/s.
    float min_speed, max_speed;
    /// Between the source's forward and the way into the contact: 0 is head-on, pi / 2 is on its
    /// flank and pi on its tail.
    float min_angle, max_angle;
    /// The same for the target.
    float min_target_angle, max_target_angle;
    /// Between the source's down and the way into the contact: 0 is on its belly, pi on its roof.
    float min_belly_angle, max_belly_angle;
    /// Of the prop where it is touched, or else of the target: 0 is a floor, pi / 2 a wall and pi
    /// a ceiling. Level is the ground that the vehicle's wheels are on, or else across gravity.
    float min_slope, max_slope;
    /// The target's surface where it is touched, or -1 for any.
    int32_t surface;
    /// Words that must all be among the body's tags. One written as "!word" must not be.
    char source_tags[KW_NAME_SIZE], target_tags[KW_NAME_SIZE];
} kw_rule_criteria;

/// What happens to one of the two bodies.
typedef struct kw_rule_response {
    /// It weighs this many times its mass in the collision, 0.001 to 1000.
    float mass_scale;
    /// Share of the spin that the contact would give it, 0 to 1.
    float rotation;
    /// Turns it until it runs along what it hit, two thirds of the way in this long: up to 10 s.
    /// 0 does not turn it.
    float align_time;
    /// Reported in the event: `damage`, and `damage_per_speed` for each m/s of closing speed.
    float damage, damage_per_speed;
    /// It leaves the other body at least this fast, in m/s.
    float rebound;
    /// Throws it away from the other body: at least this fast over the ground, in an arc at least
    /// this high, and tumbling at this many rad/s.
    float knock_speed, knock_height, knock_spin;
    /// Reported in the event, for an animator: this much for a hit at top speed, less if slower.
    float jiggle;
    /// Scales the hit reaction of a vehicle that has one, such as a ship: 0 to 100.
    float flinch;
    /// 1 destroys it at the end of the tick.
    int32_t remove;
} kw_rule_response;

/// The way that a contact pushes.
enum {
    KW_NORMAL_KEEP = 0,
    KW_NORMAL_FLATTEN = 1,     ///< Level, so that it lifts neither body.
    KW_NORMAL_CENTERS = 2,     ///< Along the line between the centres of mass.
    KW_NORMAL_SOURCE_AXES = 3, ///< The target is pushed along `direction`, in the source's axes.
    KW_NORMAL_TARGET_AXES = 4  ///< The source is pushed along `direction`, in the target's axes.
};

typedef struct kw_rule_consequences {
    /// 1 lets the two pass through each other, wheels and all, until they have parted.
    int32_t ignore;
    /// A KW_NORMAL_ value. A normal is not turned by more than 80 degrees.
    int32_t normal;
    kw_vec3 direction;
    /// Up to 10, and up to 1. Below 0 leaves what the two bodies' own come to.
    float friction, bounce;
    /// Handed to the game in the event.
    char message[KW_RULE_MESSAGE_SIZE];
    /// 1 hands the event to kw_rule_hooks::on_impact as well.
    int32_t callback;
    kw_rule_response source, target;
} kw_rule_consequences;

typedef struct kw_rule {
    uint32_t size;
    /// For events, traces and findings.
    char name[KW_NAME_SIZE];
    /// -1000000 to 1000000. The default rules are below 0.
    int32_t priority;
    kw_rule_criteria when;
    kw_rule_consequences then;
} kw_rule;

/// A rule of priority 0 that matches every contact and changes nothing.
KW_API kw_rule kw_rule_defaults(void);
KW_API const kw_field_table *kw_rule_fields(void);

/// When the rules of a set are tried.
enum {
    KW_SCOPE_GLOBAL = 0,       ///< Always. The default rules are the global set "default".
    KW_SCOPE_MODE = 1,         ///< While the world's mode is the set's name.
    KW_SCOPE_VEHICLE_TYPE = 2, ///< Where a vehicle's type is the set's name.
    KW_SCOPE_ARCHETYPE = 3,    ///< Where a body's archetype is the set's name.
    KW_SCOPE_ENTITY = 4        ///< Where one body is `body`. The name is only a label.
};

#define KW_MAX_RULES_IN_SET 4096

typedef struct kw_rule_set {
    uint32_t size;
    /// A KW_SCOPE_ value.
    int32_t scope;
    char name[KW_NAME_SIZE];
    /// For a mode, a vehicle type or an archetype: another, whose rules it inherits. Or empty.
    char parent[KW_NAME_SIZE];
    kw_body body;
    const kw_rule *rules;
    uint32_t count;
} kw_rule_set;

/// An empty global set named "game".
KW_API kw_rule_set kw_rule_set_defaults(void);
/// Describes the scope, the name and the parent.
KW_API const kw_field_table *kw_rule_set_fields(void);

/// Adds a set, or replaces the one of the same scope and name (or body), at any time.
KW_API kw_status kw_world_set_rules(kw_world *world, const kw_rule_set *set, kw_error *error);

/// Fills in the rest of a set from its scope and its name (or body). `rules` then points into the
/// world, until that set is replaced, its body is destroyed or a snapshot is restored.
KW_API kw_status kw_world_get_rules(const kw_world *world, kw_rule_set *set, kw_error *error);

/// Switches to the mode that a set has named, or to none with "".
KW_API kw_status kw_world_set_mode(kw_world *world, const char *mode, kw_error *error);
/// The text lives until the mode changes. "" for a NULL world.
KW_API const char *kw_world_get_mode(const kw_world *world);

/// Who a body is, as far as rules ask.
typedef struct kw_identity {
    uint32_t size;
    /// 0 is no team.
    uint32_t team;
    /// 1 if the vehicle is not a player's.
    int32_t ai;
    /// Words with spaces between them.
    char tags[KW_NAME_SIZE];
    /// The name of an archetype's set, or empty.
    char archetype[KW_NAME_SIZE];
    /// Empty leaves a vehicle the type that its def makes it: "land", "sea", "air", "ship" or
    /// "rally".
    char vehicle_type[KW_NAME_SIZE];
} kw_identity;

/// What every body starts with: all zero or empty.
KW_API kw_identity kw_identity_defaults(void);
KW_API const kw_field_table *kw_identity_fields(void);

/// For any body, a vehicle's too, at any time.
KW_API kw_status kw_body_set_identity(kw_world *world, kw_body body, const kw_identity *identity,
                                      kw_error *error);
KW_API kw_status kw_body_get_identity(const kw_world *world, kw_body body, kw_identity *identity,
                                      kw_error *error);

#endif
