// The rally car's def: its preset and its field table.
#include "rally/float_error.h"

#include "base/fields.h"
#include "base/float_mode.h"
#include "rally/kernel/limits.h"
#include "vehicle/conditions.h"

kw_rally_def kw_rally_defaults(void) {
    kw_float_mode mode = kw_float_mode_enter();
    kw_rally_def def = {
        .boost = KW_USUAL_BOOST, .slipstream = KW_NO_SLIPSTREAM, .filter = {1, UINT32_MAX}};
    fill_preset(&def);
    def.engine.idle_rpm = 1100.0f;
    def.engine.max_rpm = 7500.0f;
    kw_float_mode_leave(mode);
    return def;
}

static kw_status check_def(const void *def, kw_error *error) {
    return check_proportions(def, error);
}

static const char *const tire_models[] = {"slip", "viscous", NULL};

#define KW_DEF kw_rally_def
#define NUMBER_ROW(member, unit, low, high, help) \
    KW_FLOAT(member, unit, (low) / 100.0, (high) / 100.0, help),

static const kw_field fields[] = {
    KW_FLOAT(chassis.size, "m", LEAST_SIZE / 100.0, MOST_SIZE / 100.0,
             "Width, height and length. The wheels stand under its corners."),
    RALLY_NUMBERS(NUMBER_ROW) // Those that the fixed-point def has too.
    KW_FLAG(righting.enabled, "Rolls a car that lies on its side, roof or nose onto its wheels."),
    KW_CURVE(engine.torque, "", LEAST_TORQUE / 100.0, MOST_TORQUE / 100.0,
             "Torque over engine speed, which is 1 at the red line."),
    KW_FLOAT(engine.idle_rpm, "rpm", 0, 1e5, "For sound: at rest."),
    KW_FLOAT(engine.max_rpm, "rpm", 0, 1e5, "For sound: at the red line."),
    KW_INT(gearbox.gears, 1, KW_RALLY_MAX_GEARS, "Forward gears."),
    KW_FLAG(gearbox.automatic, "0 leaves the forward gears to the driver."),
    KW_CHOICE(tires.model, tire_models, "How a tyre pushes sideways while it holds."),
    KW_BOOST_FIELDS,
    KW_BITS(filter.category, "What it is."),
    KW_BITS(filter.mask, "The categories that it meets."),
    KW_UINT64(user_data, "The game's own."),
};

const kw_field_table *kw_rally_fields(void) {
    static const kw_field_table table = KW_TABLE("rally", fields, check_def);
    return &table;
}
