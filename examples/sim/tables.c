#include "tables.h"

const char motion_header[] = "tick,time,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,grounded\n";
const char events_header[] = "tick,time,type,source,target,rule,damage,x,y,z,speed,impulse,air_"
                             "time,surface,flips,rolls,spins\n";

// Numbers are gathered and written together: a call to stdio for each would take most of a run.
typedef struct cells {
    char text[16 * KW_NUMBER_SIZE];
    uint32_t length;
} cells;

static void add_double(cells *row, double value) {
    row->length += kw_print_double(value, row->text + row->length);
    row->text[row->length++] = ',';
}

static void add_float(cells *row, float value) {
    row->length += kw_print_float(value, row->text + row->length);
    row->text[row->length++] = ',';
}

static void add_point(cells *row, kw_point p) {
    add_double(row, p.x);
    add_double(row, p.y);
    add_double(row, p.z);
}

static void add_vector(cells *row, kw_vec3 v) {
    add_float(row, v.x);
    add_float(row, v.y);
    add_float(row, v.z);
}

// `ending` takes the place of the last comma.
static void write_cells(FILE *file, cells *row, char ending) {
    row->text[row->length - 1] = ending;
    (void)fwrite(row->text, 1, row->length, file);
    row->length = 0;
}

static void write_text(FILE *file, const char *text) {
    output_csv(file, text);
    (void)fputc(',', file);
}

static void start_row(FILE *file, cells *row, uint64_t tick, double time) {
    row->length = 0;
    add_double(row, (double)tick);
    add_double(row, time);
    write_cells(file, row, ',');
}

void write_motion(FILE *file, uint64_t tick, double time, const kw_scene_actor *actor) {
    cells row;
    start_row(file, &row, tick, time);
    write_text(file, actor->name);
    kw_quat q = actor->pose.rotation;
    add_point(&row, actor->pose.position);
    add_vector(&row, (kw_vec3){q.x, q.y, q.z});
    add_float(&row, q.w);
    add_vector(&row, actor->velocity);
    add_vector(&row, actor->angular_velocity);
    add_double(&row, actor->grounded);
    write_cells(file, &row, '\n');
}

static void write_named_event(FILE *file, double time, const kw_event *event, const char *type,
                              const char *source, const char *target) {
    cells row;
    start_row(file, &row, event->tick, time);
    write_text(file, type);
    write_text(file, source);
    write_text(file, target);
    write_text(file, event->rule);
    add_float(&row, event->on_target.damage);
    add_point(&row, event->position);
    add_float(&row, event->speed);
    add_float(&row, event->impulse);
    add_float(&row, event->air_time);
    add_double(&row, event->surface);
    add_double(&row, event->turns.flips);
    add_double(&row, event->turns.rolls);
    add_double(&row, event->turns.spins);
    write_cells(file, &row, '\n');
}

void write_event(FILE *file, const kw_scene *scene, double time, const kw_event *event) {
    write_named_event(file, time, event, kw_event_name(event->type),
                      kw_scene_name(scene, event->source.body),
                      kw_scene_name(scene, event->target.body));
}

void write_jelly_event(FILE *file, const kw_scene *scene, double time,
                       const kw_jelly_event *event) {
    kw_event plain = {.tick = event->tick,
                      .position = {event->position.x, event->position.y, 0.0},
                      .speed = event->speed};
    write_named_event(file, time, &plain, event->type == KW_JELLY_EVENT_TOUCH ? "touch" : "part",
                      kw_scene_jelly_name(scene, event->bodies[0]),
                      kw_scene_jelly_name(scene, event->bodies[1]));
}
