// The public check of a world's rules. It has a file of its own, so that only a game that calls it
// links it.
#include "world/world.h"

#include "base/float_mode.h"
#include "rules/check.h"

static bool is_vehicle(const void *world, uint32_t slot) {
    return kw_world_rigid(world, slot)->vehicle != KW_NONE;
}

kw_status kw_world_check_rules(const kw_world *world, kw_rule_finding *findings, uint32_t capacity,
                               uint32_t *count, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(count, "count", error));
    if (capacity > 0) {
        KW_TRY(kw_require(findings, "findings", error));
    }
    kw_memory memory = {.allocator = world->memory.allocator};
    kw_findings found = {findings, capacity, 0};
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status =
        kw_check_rulebook(&world->stage.referee.book, is_vehicle, world, &memory, &found, error);
    kw_float_mode_leave(mode);
    if (status == KW_OK) {
        *count = found.count;
    }
    return status;
}
