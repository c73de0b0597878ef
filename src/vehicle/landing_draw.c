#include "vehicle/landing.h"

enum {
    ARC_SEGMENTS = 32,
    CLEAR_COLOR = 0x40c0ff,
    NEAR_COLOR = 0xffa030,
    HULL_COLOR = 0x40e060
};

void kw_landing_draw(const kw_landing_tuning *tuning, const kw_landing *landing, const kw_arc *arc,
                     const kw_drawer *drawer) {
    kw_landing_prediction prediction = {0};
    kw_landing_predict(tuning, landing, &prediction);
    if (prediction.type == KW_LANDING_UNKNOWN) {
        return;
    }
    kw_point from = arc->start;
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        float time = prediction.contact_time * (float)i / ARC_SEGMENTS;
        bool clear = time >= prediction.clear_from && time <= prediction.clear_until;
        kw_point to = kw_arc_position(arc, time);
        drawer->line(drawer->context, from, to, clear ? CLEAR_COLOR : NEAR_COLOR);
        from = to;
    }
    kw_quat rotation = prediction.pose.rotation;
    kw_point center =
        kw_move(prediction.pose.position, kw_rotate(rotation, kw_neg(tuning->origin)));
    drawer->line(drawer->context, from, center, NEAR_COLOR);

    kw_placed hull = {&tuning->box, kw_move(center, kw_rotate(rotation, tuning->box_center)),
                      kw_mat3_from_quat(rotation), NULL};
    kw_shape_draw(&hull, drawer, HULL_COLOR);
    kw_point tip = kw_move(prediction.point, kw_scale(prediction.normal, tuning->sphere.radius));
    drawer->line(drawer->context, prediction.point, tip, HULL_COLOR);
}
