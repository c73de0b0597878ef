#include "glue.h"

__attribute__((import_module("page"), import_name("notify"))) void notify(void *listener,
                                                                          const void *record);

static void on_tick(void *context, kw_world *world, uint64_t tick) {
    (void)tick;
    notify(context, world);
}

static void on_line(void *context, kw_point from, kw_point to, uint32_t color) {
    notify(context, (double[]){from.x, from.y, from.z, to.x, to.y, to.z, color});
}

static void on_record(void *context, const void *record) {
    notify(context, record);
}

kw_tick_callback *play_on_tick(void) {
    return on_tick;
}

play_line_callback *play_on_line(void) {
    return on_line;
}

play_record_callback *play_on_record(void) {
    return on_record;
}
