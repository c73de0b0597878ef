#include "dynamics/riders.h"

#include "dynamics/rigid_lanes.h"
#include "geometry/clearance.h"
#include "geometry/precise.h"

bool kw_is_land(const kw_rigid *body) {
    return !kw_shape_is_solid(&body->def.shape) && body->def.motion == KW_MOTION_STATIC &&
           !kw_is_turned(&body->axes);
}

uint32_t kw_riders_stay_clear(const kw_nearness *near, const kw_bodies *bodies,
                              kw_pair *const pairs[KW_LANES], uint32_t count, const kw_tick *tick) {
    const kw_rigid *land = &bodies->rigids.items[pairs[0]->b];
    kw_rigid *riders[KW_LANES];
    kw_bvh_memo *memos[KW_LANES];
    for (uint32_t lane = 0; lane < KW_LANES; lane++) {
        const kw_pair *pair = pairs[kw_min_u32(lane, count - 1)];
        riders[lane] = &bodies->rigids.items[pair->a];
        memos[lane] = kw_memo_of(near, bodies, pair);
    }
    kw_wide unused, swing;
    kw_moving_boxes boxes;
    boxes.axes.x = kw_read_each(riders, offsetof(kw_rigid, axes.x), &unused);
    boxes.axes.y = kw_read_each(riders, offsetof(kw_rigid, axes.y), &unused);
    boxes.axes.z = kw_read_each(riders, offsetof(kw_rigid, axes.z), &unused);
    boxes.travel = kw_read_each(riders, offsetof(kw_rigid, travel), &swing);
    kw_wide3 center_of_mass = kw_read_each(riders, offsetof(kw_rigid, build.center), &unused);
    boxes.center = kw_wsub3(kw_offsets_of(land->state.center, riders),
                            kw_wmat3_apply(boxes.axes, center_of_mass));
    // As in kw_path_between.
    kw_wide margin = kw_wadd(kw_wide_of(kw_contact_margin(tick)), swing);
    boxes.half = kw_wadd_scaled3((kw_wide3){margin, margin, margin},
                                 kw_read_each(riders, offsetof(kw_rigid, def.shape.box), &unused),
                                 kw_wide_of(0.5f));
    return kw_boxes_stay_clear(&boxes, count, &land->def.shape, memos);
}
