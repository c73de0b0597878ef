#include "base/fields.h"

#include "kartwheel/vehicle.h"

#define KW_DEF kw_input
static const kw_field fields[] = {
    KW_FLOAT(throttle, "", -1, 1, "The share of top speed to drive at. Negative is backwards."),
    KW_FLOAT(steer, "", -1, 1, "Positive turns right."),
    KW_FLOAT(brake, "", 0, 1, "Stops and holds, and never reverses."),
    KW_FLOAT(pitch, "", -1, 1, "Positive lifts the nose of a vehicle that can pitch."),
    KW_FLOAT(roll, "", -1, 1, "Positive dips the right side of a vehicle that can roll."),
    KW_BITS(buttons, "The buttons that are down, one bit each."),
    KW_FLOAT(aim, "", -1, 1,
             "Where a ship is to point, in world axes. Zero leaves it to the sticks."),
    KW_FLOAT(handbrake, "", 0, 1, "Slows a land vehicle and swings its tail out."),
};

const kw_field_table *kw_input_fields(void) {
    static const kw_field_table table = KW_TABLE("input", fields, NULL);
    return &table;
}
