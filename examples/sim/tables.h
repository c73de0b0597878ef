// The two CSV files of a run.
#ifndef KARTWHEEL_SIM_TABLES_H
#define KARTWHEEL_SIM_TABLES_H

#include "sim.h"

extern const char motion_header[];
extern const char events_header[];

void write_motion(FILE *file, uint64_t tick, double time, const kw_scene_actor *actor);
void write_event(FILE *file, const kw_scene *scene, double time, const kw_event *event);
void write_jelly_event(FILE *file, const kw_scene *scene, double time, const kw_jelly_event *event);

#endif
