// Joints between jelly bodies, which they find by name.
#include "data/json/jelly.h"

static const kw_key anchor_keys[] = {
    {"body", KW_STRING, "The name of a jelly body, or of a car for its chassis."},
    {"points", KW_LIST_OF(KW_INDEX), "Up to 16 of its points. Without them it is the centre."},
    {"weights", KW_LIST_OF(KW_NUMBER), "One for each point. The default is equal weights."},
    {0},
};

const kw_form kw_jelly_anchor_form = {
    .name = "jelly_anchor",
    .help = "A place on a jelly body: the weighted mean of some of its points.",
    .keys = anchor_keys,
};

static const kw_key joint_keys[] = {
    {"a", KW_FORM("jelly_anchor"), "One anchor."},
    {"b", KW_FORM("jelly_anchor"), "The other. Without it the world holds `a` where it is."},
    {0},
};

const kw_form kw_jelly_joint_form = {
    .name = "jelly_joint",
    .help = "An item of `jelly.joints`: a pin, or a weld if each anchor has one point.",
    .keys = joint_keys,
};

static kw_status find_body(const kw_scene *scene, const kw_node *name, kw_jelly_body *body,
                           kw_error *error) {
    const kw_jelly_cast *cast = kw_section_state(scene, &kw_jelly_section);
    const char *text = json_string_value(name->value);
    json_t *found = text != NULL ? json_object_get(cast->names, text) : NULL;
    if (!json_is_integer(found)) {
        return kw_expected(name, "the name of exactly one jelly body or car", error);
    }
    *body = scene->actors.items[json_integer_value(found)].jelly_body;
    return KW_OK;
}

static kw_status read_anchor(const kw_scene *scene, const kw_node *node, kw_jelly_anchor *anchor,
                             kw_error *error) {
    kw_node name = kw_member(node, "body"), points = kw_member(node, "points");
    kw_node weights = kw_member(node, "weights");
    kw_jelly_body_state body;
    KW_TRY(kw_check_keys(node, &kw_jelly_anchor_form, error));
    KW_TRY(find_body(scene, &name, &anchor->body, error));
    KW_TRY(kw_jelly_body_read(scene->jelly, anchor->body, &body, error));
    if (points.value != NULL) {
        KW_TRY(kw_read_list(&points, 1, KW_JELLY_MAX_ANCHOR_POINTS, &anchor->count, error));
    }
    if (weights.value != NULL) {
        KW_TRY(kw_read_list(&weights, anchor->count, anchor->count, &anchor->count, error));
    }
    for (uint32_t i = 0; i < anchor->count; i++) {
        kw_node point = kw_item(&points, i), weight = kw_item(&weights, i);
        double share = 1.0;
        KW_TRY(kw_read_whole(&point, body.point_count - 1, &anchor->points[i], error));
        KW_TRY(weight.value != NULL ? kw_read_number(&weight, 1e-6, 1e6, &share, error) : KW_OK);
        anchor->weights[i] = (float)share;
    }
    return KW_OK;
}

kw_status kw_load_jelly_joint(kw_scene *scene, const kw_node *node, kw_error *error) {
    kw_node a = kw_member(node, "a"), b = kw_member(node, "b");
    kw_jelly_anchor first = {0}, second = {0};
    KW_TRY(kw_check_keys(node, &kw_jelly_joint_form, error));
    KW_TRY(read_anchor(scene, &a, &first, error));
    KW_TRY(b.value != NULL ? read_anchor(scene, &b, &second, error) : KW_OK);
    kw_error fault;
    return kw_jelly_pin_create(scene->jelly, &first, &second, &fault).generation != 0
               ? KW_OK
               : kw_node_pass_on(node, &fault, error);
}
