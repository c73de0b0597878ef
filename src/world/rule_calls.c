// The public calls on rules, identities and present contacts.
#include "world/world.h"

// A vehicle that sleeps on a floor which it now ignores must fall.
static void wake_if_ignoring(kw_world *world) {
    const kw_vehicles *vehicles = &world->stage.vehicles;
    uint32_t ignoring = 0;
    for (int32_t scope = 0; scope <= KW_SCOPE_ENTITY; scope++) {
        ignoring += world->stage.referee.book.ignoring[scope];
    }
    for (uint32_t i = 0; ignoring > 0 && i < vehicles->pool.generations.count; i++) {
        if (kw_pool_is_live(&vehicles->pool, i)) {
            kw_rigid_wake(kw_world_rigid(world, vehicles->slots.items[i].body));
        }
    }
}

kw_status kw_world_set_rules(kw_world *world, const kw_rule_set *set, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_rule_set_fields(), set, error));
    if (set->scope == KW_SCOPE_ENTITY) {
        KW_TRY(kw_check_body(world, set->body, error));
    }
    KW_TRY(kw_rulebook_set(&world->stage.referee.book, &world->memory, set, error));
    wake_if_ignoring(world);
    return KW_OK;
}

kw_status kw_world_get_rules(const kw_world *world, kw_rule_set *set, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_def_validate(kw_rule_set_fields(), set, error));
    const kw_rulebook *book = &world->stage.referee.book;
    if (set->scope != KW_SCOPE_ENTITY) {
        KW_TRY(kw_rulebook_require(book, set->scope, set->name, "name", error));
        *set = kw_rulebook_find(book, set->scope, set->name)->set;
        return KW_OK;
    }
    KW_TRY(kw_check_body(world, set->body, error));
    const kw_chapter *own = kw_entity_of(book, set->body.index)->own;
    *set = own != NULL
               ? own->set
               : (kw_rule_set){.size = sizeof *set, .scope = KW_SCOPE_ENTITY, .body = set->body};
    return KW_OK;
}

kw_status kw_world_set_mode(kw_world *world, const char *mode, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_rulebook_set_mode(&world->stage.referee.book, mode, error));
    wake_if_ignoring(world);
    return KW_OK;
}

const char *kw_world_get_mode(const kw_world *world) {
    return world != NULL ? world->stage.referee.book.mode : "";
}

kw_status kw_body_set_identity(kw_world *world, kw_body body, const kw_identity *identity,
                               kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_rulebook_identify(&world->stage.referee.book, &world->memory, body.index, identity,
                                error));
    wake_if_ignoring(world);
    return KW_OK;
}

kw_status kw_body_get_identity(const kw_world *world, kw_body body, kw_identity *identity,
                               kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(identity, "identity", error));
    *identity = kw_entity_of(&world->stage.referee.book, body.index)->identity;
    return KW_OK;
}

kw_status kw_world_set_rule_hooks(kw_world *world, const kw_rule_hooks *hooks, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    world->hooks = hooks != NULL ? *hooks : (kw_rule_hooks){0};
    return KW_OK;
}
