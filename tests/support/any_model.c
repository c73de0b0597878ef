#include "support/any_model.h"

any_def any_preset(uint32_t preset) {
    if (preset == ANY_RALLY) {
        return (any_def){"rally", kw_rally_fields(), .as.rally = kw_rally_defaults()};
    }
    if (preset >= ANY_SKIMMER) {
        int32_t ship = (int32_t)preset - ANY_SKIMMER;
        return (any_def){kw_ship_preset_name(ship), kw_ship_fields(),
                         .as.ship = kw_ship_preset(ship)};
    }
    return (any_def){kw_vehicle_preset_name((int32_t)preset), kw_vehicle_fields(),
                     .as.arcade = kw_vehicle_preset((int32_t)preset)};
}

kw_vehicle any_create(kw_world *world, const any_def *def, kw_pose pose, kw_error *error) {
    if (def->fields == kw_rally_fields()) {
        return kw_rally_create(world, &def->as.rally, &pose, error);
    }
    return def->fields == kw_ship_fields()
               ? kw_ship_create(world, &def->as.ship, &pose, error)
               : kw_vehicle_create(world, &def->as.arcade, &pose, error);
}

kw_status any_get_def(const kw_world *world, kw_vehicle vehicle, any_def *def, kw_error *error) {
    def->name = "vehicle";
    def->fields = kw_rally_fields();
    if (kw_rally_get_def(world, vehicle, &def->as.rally, NULL) == KW_OK) {
        return KW_OK;
    }
    def->fields = kw_ship_fields();
    if (kw_ship_get_def(world, vehicle, &def->as.ship, NULL) == KW_OK) {
        return KW_OK;
    }
    def->fields = kw_vehicle_fields();
    return kw_vehicle_get_def(world, vehicle, &def->as.arcade, error);
}

kw_status any_set_def(kw_world *world, kw_vehicle vehicle, const any_def *def, kw_error *error) {
    if (def->fields == kw_rally_fields()) {
        return kw_rally_set_def(world, vehicle, &def->as.rally, error);
    }
    return def->fields == kw_ship_fields()
               ? kw_ship_set_def(world, vehicle, &def->as.ship, error)
               : kw_vehicle_set_def(world, vehicle, &def->as.arcade, error);
}

void any_enable(kw_world *world) {
    assert_ok(kw_ship_enable(world, NULL, 0, &error));
    assert_ok(kw_rally_enable(world, &error));
}
