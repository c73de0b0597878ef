#include "world/snapshot.h"

#define KW_DEF kw_pair
static const kw_field pair_rows[] = {
    KW_BITS(a, ""),
    KW_BITS(b, ""),
    KW_UINT(contact_count, 0, KW_MAX_MANIFOLDS, ""),
};

const kw_field_table *kw_pair_fields(void) {
    static const kw_field_table table = KW_TABLE("pair", pair_rows, NULL);
    return &table;
}
#undef KW_DEF

_Static_assert(KW_MANIFOLD_POINTS == 4, "each point needs its rows");
#define POINT(i)                                                          \
    KW_STATE(manifold.points[i].on_a), KW_STATE(manifold.points[i].on_b), \
        KW_STATE(manifold.points[i].separation)

#define KW_DEF kw_contact
static const kw_field contact_rows[] = {
    KW_FLOAT(manifold.normal, "", -2, 2, ""),
    KW_UINT(manifold.point_count, 0, KW_MANIFOLD_POINTS, ""),
    POINT(0),
    POINT(1),
    POINT(2),
    POINT(3),
    KW_BITS(manifold.surface_a, ""),
    KW_BITS(manifold.surface_b, ""),
    KW_BITS(manifold.piece_a, ""),
    KW_BITS(manifold.piece_b, ""),
    KW_FLOAT(impulses, "", 0, 1e20, ""),
    KW_STATE(friction_impulses),
    KW_STATE(closing_speeds),
    KW_STATE(total_impulses),
};

const kw_field_table *kw_contact_fields(void) {
    static const kw_field_table table = KW_TABLE("contact", contact_rows, NULL);
    return &table;
}
#undef KW_DEF

#define KW_DEF kw_visit
static const kw_field visit_rows[] = {
    KW_UINT64(visitor.user_data, ""), KW_BITS(visitor.body, ""), KW_BITS(visitor.vehicle, ""),
    KW_UINT64(trigger.user_data, ""), KW_BITS(trigger.body, ""), KW_PLACE(position),
};

const kw_field_table *kw_visit_fields(void) {
    static const kw_field_table table = KW_TABLE("trigger", visit_rows, NULL);
    return &table;
}
