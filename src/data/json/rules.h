// Collision rules in files.
#ifndef KW_DATA_JSON_RULES_H
#define KW_DATA_JSON_RULES_H

#include "data/json/form.h"

#include "kartwheel/rules.h"

extern const kw_form kw_rule_form, kw_rule_set_form;

// Gives the world `set`, with the rules in `list`, which may be absent. `owner` takes the blame if
// the world refuses it.
kw_status kw_install_rules(const kw_node *owner, const kw_node *list, kw_rule_set set,
                           kw_world *world, kw_memory *memory, kw_error *error);

// Reads the keys of a set, but not its rules.
kw_status kw_read_rule_set(const kw_node *node, kw_rule_set *set, kw_error *error);

// Replaces "rules" in `object`. `style` is a KW_SAVE_ value.
kw_status kw_write_rules(json_t *object, const kw_rule_set *set, int32_t style, kw_error *error);
// The same, with the set's own keys.
kw_status kw_write_rule_set(json_t *object, const kw_rule_set *set, int32_t style, kw_error *error);

#endif
