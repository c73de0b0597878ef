// "rule_sets", "rules", "mode" and "identity": a scene's collision rules.
#include "data/json/scene.h"

#include "data/json/rules.h"

#include <stdio.h>

extern const kw_section kw_rule_sets_section, kw_rules_section, kw_mode_section,
    kw_identity_section;

static kw_status load_sets(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    uint32_t count = 0;
    KW_TRY(kw_read_list(node, 0, KW_MAX_SCENE_BODIES, &count, error));
    // A set that a later one replaced would be lost without a word.
    json_t **seen = kw_section_state(scene, &kw_rule_sets_section);
    *seen = json_object();
    for (uint32_t i = 0; i < count; i++) {
        kw_node item = kw_item(node, i);
        kw_node scope = kw_member(&item, "scope"), list = kw_member(&item, "rules");
        kw_rule_set set;
        KW_TRY(kw_read_rule_set(&item, &set, error));
        if (set.scope == KW_SCOPE_ENTITY) {
            return kw_expected(&scope, "another: an entity's rules go in its own \"rules\"", error);
        }
        char key[KW_NAME_SIZE + 1];
        (void)snprintf(key, sizeof key, "%c%s", '0' + set.scope, set.name);
        if (json_object_get(*seen, key) != NULL) {
            return kw_refuse(&item, error, "is a second set of its scope named \"%s\"", set.name);
        }
        KW_TRY(kw_put(*seen, key, json_true(), error));
        KW_TRY(kw_install_rules(&item, &list, set, scene->world, &scene->memory, error));
    }
    return KW_OK;
}

static kw_status save_sets(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                           kw_error *error) {
    (void)actor;
    kw_node root = kw_root(&scene->document);
    kw_node list = kw_member(&root, "rule_sets");
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        kw_node item = kw_item(&list, i);
        kw_rule_set set;
        KW_TRY(kw_read_rule_set(&item, &set, error));
        if (kw_world_get_rules(scene->world, &set, NULL) == KW_OK) {
            json_t *saved = json_array_get(json_object_get(object, "rule_sets"), i);
            KW_TRY(kw_write_rule_set(saved, &set, style, error));
        }
    }
    return KW_OK;
}

static void release_sets(kw_scene *scene) {
    json_decref(*(json_t **)kw_section_state(scene, &kw_rule_sets_section));
}

const kw_section kw_rule_sets_section = {
    .key = {"rule_sets", KW_LIST_OF(KW_FORM("rule_set")),
            "Named sets of collision rules, each after its parent."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&kw_rule_set_form, &kw_rule_form, NULL},
    .state_size = sizeof(json_t *),
    .load = load_sets,
    .save = save_sets,
    .release = release_sets,
};

// An actor's set is labelled with as much of its name as fits, in whole characters.
static kw_rule_set set_of(const kw_scene *scene, uint32_t actor) {
    enum {
        TOP_BITS = 0xC0,
        CONTINUATION = 0x80
    };
    kw_rule_set set = kw_rule_set_defaults();
    const char *name = "scene";
    if (actor != KW_NONE) {
        set.scope = KW_SCOPE_ENTITY;
        set.body = scene->actors.items[actor].body;
        name = json_string_value(scene->actors.items[actor].name);
    }
    if (snprintf(set.name, sizeof set.name, "%s", name) >= KW_NAME_SIZE) {
        size_t end = KW_NAME_SIZE - 1;
        while (((unsigned char)name[end] & TOP_BITS) == CONTINUATION) {
            set.name[--end] = '\0';
        }
    }
    return set;
}

static kw_status load_rules(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    kw_rule_set set = set_of(scene, actor);
    if (actor == KW_NONE && kw_world_get_rules(scene->world, &set, NULL) == KW_OK) {
        return kw_refuse(node, error, "is the global set \"scene\", which \"rule_sets\" has too");
    }
    return kw_install_rules(node, node, set, scene->world, &scene->memory, error);
}

static kw_status save_rules(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                            kw_error *error) {
    kw_rule_set set = set_of(scene, actor);
    if (kw_world_get_rules(scene->world, &set, NULL) != KW_OK) {
        return KW_OK;
    }
    bool wanted = json_object_get(object, "rules") != NULL || (actor != KW_NONE && set.count > 0);
    return wanted ? kw_write_rules(object, &set, style, error) : KW_OK;
}

const kw_section kw_rules_section = {
    .key = {"rules", KW_LIST_OF(KW_FORM("rule")),
            "Collision rules: a body's or a vehicle's own, or at the top the global set `scene`."},
    .places = KW_IN_SCENE | KW_IN_BODY | KW_IN_VEHICLE,
    .load = load_rules,
    .save = save_rules,
};

typedef struct mode_switch {
    uint64_t tick;
    // The document owns it.
    const char *name;
} mode_switch;

typedef KW_ARRAY(mode_switch) mode_switches;

static const kw_key switch_keys[] = {
    {"time", "{'type': 'number', 'minimum': 0}", "In seconds."},
    {"name", KW_STRING, "Of a set of scope `mode`, or empty for no mode."},
    {0},
};

static const kw_form switch_form = {
    .name = "mode_switch", .help = "An item of `mode`, in order of time.", .keys = switch_keys};

static kw_status switch_to(kw_scene *scene, const kw_node *name, kw_error *error) {
    return json_is_string(name->value)
               ? kw_node_blame(
                     name, kw_world_set_mode(scene->world, json_string_value(name->value), error),
                     error)
               : kw_expected(name, "the name of a mode", error);
}

static kw_status load_mode(kw_scene *scene, const kw_node *node, uint32_t actor, kw_error *error) {
    (void)actor;
    if (!json_is_array(node->value)) {
        return switch_to(scene, node, error);
    }
    mode_switches *switches = kw_section_state(scene, &kw_mode_section);
    KW_TRY(KW_RESERVE(&scene->memory, *switches, json_array_size(node->value), error));
    double time = 0.0;
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        kw_node item = kw_item(node, i);
        kw_node when = kw_member(&item, "time"), name = kw_member(&item, "name");
        KW_TRY(kw_read_form(&item, &switch_form, NULL, error));
        KW_TRY(kw_read_number(&when, time, KW_MAX_SECONDS, &time, error));
        // Switching to it now is what checks the name.
        KW_TRY(switch_to(scene, &name, error));
        *KW_PUSH(*switches) =
            (mode_switch){kw_scene_tick_at(scene, time), json_string_value(name.value)};
    }
    return kw_world_set_mode(scene->world, "", error);
}

static kw_status switch_mode(kw_scene *scene, uint64_t tick, kw_error *error) {
    const mode_switches *switches = kw_section_state(scene, &kw_mode_section);
    for (uint32_t i = 0; i < switches->count && switches->items[i].tick <= tick; i++) {
        if (switches->items[i].tick == tick) {
            KW_TRY(kw_world_set_mode(scene->world, switches->items[i].name, error));
        }
    }
    return KW_OK;
}

static void release_mode(kw_scene *scene) {
    mode_switches *switches = kw_section_state(scene, &kw_mode_section);
    KW_FREE(&scene->memory, *switches);
}

const kw_section kw_mode_section = {
    .key = {"mode", KW_EITHER(KW_STRING, KW_LIST_OF(KW_FORM("mode_switch"))),
            "The game mode whose rules apply, or the times at which it changes."},
    .places = KW_IN_SCENE,
    .forms = (const kw_form *const[]){&switch_form, NULL},
    .state_size = sizeof(mode_switches),
    .load = load_mode,
    .tick = switch_mode,
    .release = release_mode,
};

static void fill_identity(void *def) {
    *(kw_identity *)def = kw_identity_defaults();
}

static const kw_form identity_form = {
    .name = "identity",
    .help = "Who a body or a vehicle is, as far as rules ask. A vehicle with a `driver` is `ai`.",
    .fields = kw_identity_fields,
    .defaults = fill_identity,
};

static kw_identity identity_unless_given(const json_t *actor) {
    kw_identity identity = kw_identity_defaults();
    identity.ai = json_object_get(actor, "driver") != NULL;
    return identity;
}

static kw_status load_identity(kw_scene *scene, const kw_node *node, uint32_t actor,
                               kw_error *error) {
    kw_identity identity = identity_unless_given(node->parent->value);
    if (node->value == NULL && !identity.ai) {
        return KW_OK;
    }
    KW_TRY(kw_read_form(node, &identity_form, &identity, error));
    kw_body body = scene->actors.items[actor].body;
    return kw_node_blame(node, kw_body_set_identity(scene->world, body, &identity, error), error);
}

static kw_status save_identity(const kw_scene *scene, json_t *object, uint32_t actor, int32_t style,
                               kw_error *error) {
    kw_identity base = identity_unless_given(object), identity;
    if (kw_body_get_identity(scene->world, scene->actors.items[actor].body, &identity, NULL) !=
        KW_OK) {
        return KW_OK;
    }
    // Taken out first, so that it follows the keys that were written before it.
    (void)json_object_del(object, "identity");
    json_t *saved = json_object();
    KW_TRY(kw_put(object, "identity", saved, error));
    KW_TRY(kw_write_def(saved, kw_identity_fields(), NULL, &identity,
                        style == KW_SAVE_WHOLE ? NULL : &base, error));
    if (json_object_size(saved) == 0) {
        (void)json_object_del(object, "identity");
    }
    return KW_OK;
}

const kw_section kw_identity_section = {
    .key = {"identity", KW_FORM("identity"), "Its team, tags and archetype, for collision rules."},
    .places = KW_IN_BODY | KW_IN_VEHICLE,
    .always = true,
    .forms = (const kw_form *const[]){&identity_form, NULL},
    .load = load_identity,
    .save = save_identity,
};
