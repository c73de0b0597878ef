// The landing part at a model's seam: one call for each of probe, act and draw.
#ifndef KW_VEHICLE_LANDING_MODEL_H
#define KW_VEHICLE_LANDING_MODEL_H

#include "vehicle/landing.h"
#include "vehicle/model.h"

// Adds its casts to the end of the list.
static inline void kw_landing_add_probes(const kw_view *view, const kw_landing_tuning *tuning,
                                         const kw_landing *landing, kw_probes *probes) {
    uint32_t first = probes->count;
    uint32_t count = kw_landing_probe(tuning, landing, view->body->state.center,
                                      view->body->state.rotation, &probes->casts[first]);
    probes->count += count;
    probes->far |= ((1U << count) - 1U) << first;
}

// A tick in the air. Its casts began at `first`. On the ground, call kw_landing_stand instead.
void kw_landing_act(const kw_view *view, const kw_answers *answers, uint32_t first,
                    const kw_landing_tuning *tuning, kw_landing *landing, kw_rows *rows);

void kw_landing_show(const kw_view *view, const kw_landing_tuning *tuning,
                     const kw_landing *landing, const kw_drawer *drawer);

#endif
