// Reading and writing rules, and the public calls for one set of them.
#include "data/json/rules.h"

#include "base/float_mode.h"
#include "data/json/model.h"

#include "kartwheel/world.h"

static void fill_rule(void *def) {
    *(kw_rule *)def = kw_rule_defaults();
}

const kw_form kw_rule_form = {
    .name = "rule",
    .help = "An item of `rules`. A key of `then.target` may be written straight under `then`.",
    .fields = kw_rule_fields,
    .defaults = fill_rule,
    .shorthand = {"then", "target"},
};

static void fill_set(void *def) {
    *(kw_rule_set *)def = kw_rule_set_defaults();
}

static const kw_key set_keys[] = {
    KW_FILE_KEYS,
    {"rules", KW_LIST_OF(KW_FORM("rule")), "They replace any that the set had."},
    {0},
};

const kw_form kw_rule_set_form = {
    .name = "rule_set",
    .help = "An item of `rule_sets`, or the top of a rule file.",
    .fields = kw_rule_set_fields,
    .defaults = fill_set,
    .keys = set_keys,
};

static kw_status check_said_once(const kw_node *rule, kw_error *error) {
    kw_node then = kw_member(rule, "then");
    kw_node target = kw_member(&then, "target");
    for (void *at = json_object_iter(target.value); at != NULL;
         at = json_object_iter_next(target.value, at)) {
        kw_node twin = kw_member(&then, json_object_iter_key(at));
        if (twin.value != NULL) {
            return kw_refuse(&twin, error, "repeats \"target.%s\"; give one of the two", twin.key);
        }
    }
    return KW_OK;
}

static kw_status read_rules(const kw_node *list, kw_rule *rules, uint32_t count, kw_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(list, i);
        rules[i] = kw_rule_defaults();
        KW_TRY(kw_read_form(&item, &kw_rule_form, &rules[i], error));
        KW_TRY(check_said_once(&item, error));
    }
    return KW_OK;
}

kw_status kw_install_rules(const kw_node *owner, const kw_node *list, kw_rule_set set,
                           kw_world *world, kw_memory *memory, kw_error *error) {
    uint32_t count = 0;
    KW_TRY(list->value != NULL ? kw_read_list(list, 0, KW_MAX_RULES_IN_SET, &count, error) : KW_OK);
    kw_rule *rules = kw_allocate(memory, count, sizeof *rules, error);
    if (rules == NULL) {
        return KW_ERROR_MEMORY;
    }
    set.rules = rules;
    set.count = count;
    kw_status status = read_rules(list, rules, count, error);
    if (status == KW_OK) {
        status = kw_node_blame(owner, kw_world_set_rules(world, &set, error), error);
    }
    kw_release(memory, rules, count, sizeof *rules);
    return status;
}

kw_status kw_read_rule_set(const kw_node *node, kw_rule_set *set, kw_error *error) {
    *set = kw_rule_set_defaults();
    KW_TRY(kw_member(node, "version").value != NULL ? kw_read_version(node, error) : KW_OK);
    return kw_read_form(node, &kw_rule_set_form, set, error);
}

kw_status kw_write_rules(json_t *object, const kw_rule_set *set, int32_t style, kw_error *error) {
    kw_rule base = kw_rule_defaults();
    // Taken out first, so that it follows the keys that were written before it.
    (void)json_object_del(object, "rules");
    json_t *list = json_array();
    KW_TRY(kw_put(object, "rules", list, error));
    for (uint32_t i = 0; i < set->count; i++) {
        json_t *item = json_object();
        if (json_array_append_new(list, item) != 0) {
            return kw_fail(error, KW_ERROR_MEMORY, "out of memory for JSON");
        }
        KW_TRY(kw_write_def(item, kw_rule_fields(), NULL, &set->rules[i],
                            style == KW_SAVE_WHOLE ? NULL : &base, error));
    }
    return KW_OK;
}

kw_status kw_write_rule_set(json_t *object, const kw_rule_set *set, int32_t style,
                            kw_error *error) {
    kw_rule_set base = kw_rule_set_defaults();
    KW_TRY(kw_write_def(object, kw_rule_set_fields(), NULL, set,
                        style == KW_SAVE_WHOLE ? NULL : &base, error));
    return kw_write_rules(object, set, style, error);
}

static kw_status load(const kw_document *document, kw_world *world, kw_body body, kw_memory *memory,
                      kw_error *error) {
    kw_node root = kw_root(document);
    kw_node scope = kw_member(&root, "scope"), list = kw_member(&root, "rules");
    kw_rule_set set;
    KW_TRY(kw_read_rule_set(&root, &set, error));
    bool for_body = body.generation != 0;
    if (scope.value != NULL && for_body != (set.scope == KW_SCOPE_ENTITY)) {
        return kw_expected(
            &scope, for_body ? "\"entity\", as a body was given" : "another, as no body was given",
            error);
    }
    if (for_body) {
        set.scope = KW_SCOPE_ENTITY;
        set.body = body;
    }
    return kw_install_rules(&root, &list, set, world, memory, error);
}

kw_status kw_rules_from_json(kw_world *world, kw_body body, const void *text, size_t text_size,
                             kw_error *error) {
    kw_world_def def;
    kw_identity identity;
    kw_memory memory;
    KW_TRY(kw_world_get_def(world, &def, error));
    KW_TRY(body.generation != 0 ? kw_body_get_identity(world, body, &identity, error) : KW_OK);
    KW_TRY(kw_require(text, "text", error));
    KW_TRY(kw_memory_start(&memory, &def.allocator, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_document document;
    kw_status status = kw_document_open(&document, &memory, NULL, text, text_size, error);
    status = status == KW_OK ? load(&document, world, body, &memory, error) : status;
    kw_document_close(&document);
    kw_float_mode_leave(mode);
    return status;
}

kw_status kw_rules_to_json(const kw_rule_set *set, int32_t style, char *buffer, size_t capacity,
                           size_t *size, kw_error *error) {
    KW_TRY(kw_def_validate(kw_rule_set_fields(), set, error));
    KW_TRY(kw_check_number(style, KW_SAVE_OVERRIDES, KW_SAVE_WHOLE, "style", error));
    KW_TRY(kw_check_number(set->count, 0, KW_MAX_RULES_IN_SET, "count", error));
    KW_TRY(set->count > 0 ? kw_require(set->rules, "rules", error) : KW_OK);
    kw_memory memory;
    KW_TRY(kw_memory_start(&memory, NULL, error));
    kw_float_mode mode = kw_float_mode_enter();
    json_t *object = json_object();
    kw_status status = kw_put(object, "version", json_integer(1), error);
    status = status == KW_OK ? kw_write_rule_set(object, set, style, error) : status;
    if (status == KW_OK) {
        status = kw_json_deliver(object, &memory, buffer, capacity, size, error);
    }
    json_decref(object);
    kw_float_mode_leave(mode);
    return status;
}
