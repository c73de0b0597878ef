// The rally car in a world, as the world sees it.
#ifndef KW_RALLY_MODEL_H
#define KW_RALLY_MODEL_H

#include "vehicle/model.h"

#include "kartwheel/rally.h"

extern const kw_model kw_rally_model;

kw_rally_state kw_rally_report(const kw_view *view, const void *state);

#endif
