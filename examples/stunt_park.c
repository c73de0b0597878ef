// A stunt park: each lane is a kicker, a stunt and something to come down on. It prints what was
// predicted in the air beside what happened, and can draw every jump from the side.
//
//     stunt_park [park.svg]
#include "common/picture.h"

#include <math.h>

#include "kartwheel/kartwheel.h"

#define DEGREE 0.017453292f

typedef struct stunt {
    const char *name;
    int32_t preset, style;
    // In m/s, and the kicker's angle at its lip in degrees.
    float speed, kick;
    // The controls from take-off on.
    kw_input in_air;
    // A slab to land on or to hit, if it has a size: its centre, and its pitch and bank in degrees.
    kw_vec3 slab_size;
    kw_point slab_center;
    float slab_pitch, slab_bank;
} stunt;

static const stunt stunts[] = {
    {"hands off", KW_PRESET_TRUCK, .speed = 22, .kick = 30},
    {"back flip", KW_PRESET_KART, .speed = 24, .kick = 35, .in_air.buttons = KW_BUTTON_BACK_FLIP},
    {"front flip onto a down ramp", KW_PRESET_BUGGY, KW_TURN_SINGLE_AXIS, 26, 40,
     .in_air.buttons = KW_BUTTON_FRONT_FLIP, .slab_size = {12, 1, 36}, .slab_center = {0, 5, 68},
     .slab_pitch = 18},
    {"barrel roll onto a bank", KW_PRESET_BUGGY, .speed = 25, .kick = 35,
     .in_air.buttons = KW_BUTTON_ROLL_RIGHT, .slab_size = {16, 1, 50}, .slab_center = {0, 2, 70},
     .slab_bank = 20},
    {"corkscrew", KW_PRESET_KART, .speed = 27, .kick = 45,
     .in_air.buttons = KW_BUTTON_BACK_FLIP | KW_BUTTON_ROLL_LEFT | KW_BUTTON_SPIN_LEFT},
    {"stick held back all the way", KW_PRESET_BUGGY, .speed = 26, .kick = 45, .in_air.pitch = 1},
    {"into a wall", KW_PRESET_KART, .speed = 24, .kick = 40, .slab_size = {12, 22, 1},
     .slab_center = {0, 11, 42}},
};

// The drawing: pixels for a metre, and the metres that a lane shows.
enum {
    STUNT_COUNT = sizeof stunts / sizeof stunts[0],
    SCALE = 9,
    LANE_START = -10,
    LANE_LENGTH = 110,
    LANE_HEIGHT = 26,
    TICKS_BETWEEN_PICTURES = 12,
    MAX_TICKS = 600
};

typedef struct pen {
    FILE *file;
    int lane;
    const char *color;
} pen;

static double across(double z) {
    return SCALE * (z - LANE_START);
}

static double down(const pen *p, double y) {
    return SCALE * ((p->lane + 1) * LANE_HEIGHT - 1 - y);
}

static void draw_line(void *context, kw_point from, kw_point to, uint32_t color) {
    const pen *p = context;
    (void)color;
    (void)fprintf(p->file, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s'/>\n", across(from.z),
                  down(p, from.y), across(to.z), down(p, to.y), p->color);
}

static void draw(const kw_world *world, pen *p, uint32_t layers, const char *color) {
    p->color = color;
    if (p->file != NULL) {
        (void)kw_world_draw(world, &(kw_drawer){draw_line, p, layers}, NULL);
    }
}

static bool add(kw_world *world, kw_shape shape, kw_pose pose, kw_error *error) {
    kw_body_def def = kw_body_defaults();
    def.shape = shape;
    return kw_body_create(world, &def, &pose, error).generation != 0;
}

// An arc of a circle, that rises from the floor at the origin.
static bool add_kicker(kw_world *world, float lip_angle, kw_error *error) {
    enum {
        FACETS = 12
    };
    const float radius = 16.0f, half_width = 4.0f;
    kw_vec3 vertices[FACETS + 1][2];
    uint32_t triangles[FACETS][6];
    for (uint32_t i = 0; i <= FACETS; i++) {
        kw_quat turn = kw_quat_from_axis_angle((kw_vec3){-1, 0, 0}, lip_angle * (float)i / FACETS);
        kw_vec3 spoke = kw_quat_rotate(turn, (kw_vec3){0, -radius, 0});
        vertices[i][0] = (kw_vec3){half_width, radius + spoke.y, spoke.z};
        vertices[i][1] = (kw_vec3){-half_width, radius + spoke.y, spoke.z};
    }
    for (uint32_t i = 0, v = 0; i < FACETS; i++, v += 2) {
        memcpy(triangles[i], (uint32_t[]){v, v + 1, v + 3, v, v + 3, v + 2}, sizeof triangles[i]);
    }
    kw_mesh_def def = kw_mesh_defaults();
    def.vertices = (const kw_vec3 *)vertices;
    def.vertex_count = 2 * (FACETS + 1);
    def.indices = (const uint32_t *)triangles;
    def.triangle_count = 2 * FACETS;
    kw_geometry *mesh = kw_mesh_create(&def, NULL, error);
    bool added = mesh != NULL && add(world, kw_shape_geometry(mesh), kw_pose_at(0, 0, 0, 0), error);
    kw_geometry_release(mesh);
    return added;
}

static bool build_lane(kw_world *world, const stunt *s, kw_error *error) {
    kw_vec3 tilt = {s->slab_pitch * DEGREE, 0, s->slab_bank * DEGREE};
    kw_pose slab = {s->slab_center,
                    kw_quat_from_axis_angle(tilt, sqrtf(tilt.x * tilt.x + tilt.z * tilt.z))};
    return add(world, kw_shape_box((kw_vec3){100, 1, 400}), kw_pose_at(0, -0.5, 0, 0), error) &&
           add_kicker(world, s->kick * DEGREE, error) &&
           (s->slab_size.x == 0 || add(world, kw_shape_box(s->slab_size), slab, error));
}

static kw_vehicle start_car(kw_world *world, const stunt *s, kw_error *error) {
    kw_vehicle_def def = kw_vehicle_preset(s->preset);
    def.drive.top_speed = s->speed;
    def.landing.style = s->style;
    kw_pose start = kw_pose_at(0, def.suspension.ride_height + def.chassis.size.y / 2, -80, 0);
    def.drive.time_to_top_speed = 3;
    kw_vehicle car = kw_vehicle_create(world, &def, &start, error);
    (void)kw_vehicle_set_input(world, car, &(kw_input){.throttle = 1}, NULL);
    return car;
}

static void report(const stunt *s, const kw_event *landing, const kw_vehicle_state *car,
                   kw_point marker) {
    kw_vec3 up = kw_quat_rotate(car->pose.rotation, (kw_vec3){0, 1, 0}), n = landing->normal;
    float tilt = acosf(fminf(up.x * n.x + up.y * n.y + up.z * n.z, 1)) / DEGREE;
    printf("%-28s %5.2f s %5.1f m/s %5d %5d %5d %7.1f m %7.1f m %5.1f deg\n", s->name,
           landing->air_time, landing->speed, landing->turns.flips, landing->turns.rolls,
           landing->turns.spins, marker.z, car->pose.position.z, tilt);
}

static bool jump(kw_world *world, const stunt *s, pen *p, kw_error *error) {
    kw_vehicle car = start_car(world, s, error);
    kw_vehicle_state state;
    bool predicted = false;
    kw_point marker = {0};
    for (int tick = 0; tick < MAX_TICKS; tick++) {
        if (car.generation == 0 || kw_world_step(world, error) != KW_OK ||
            kw_vehicle_read(world, car, &state, error) != KW_OK) {
            return false;
        }
        if (!predicted && state.landing.type == KW_LANDING_GROUND) {
            predicted = true;
            marker = state.landing.pose.position;
            draw(world, p, KW_DRAW_VEHICLES, "#2a9d4a");
        }
        if (tick % TICKS_BETWEEN_PICTURES == 0 && state.pose.position.z > LANE_START) {
            draw(world, p, KW_DRAW_MOVING, "#d1495b");
        }
        kw_event event;
        while (kw_world_poll_events(world, &event, 1) == 1) {
            if (event.type == KW_EVENT_TAKEOFF) {
                (void)kw_vehicle_set_input(world, car, &s->in_air, NULL);
            } else if (event.type == KW_EVENT_LANDING) {
                report(s, &event, &state, marker);
                return true;
            }
        }
    }
    (void)snprintf(error->message, sizeof error->message, "\"%s\" never landed", s->name);
    return false;
}

static bool run_lane(int lane, FILE *svg, kw_error *error) {
    const stunt *s = &stunts[lane];
    pen p = {svg, lane, NULL};
    kw_world_def def = kw_world_defaults();
    kw_world *world = kw_world_create(&def, error);
    bool done = world != NULL && build_lane(world, s, error) && jump(world, s, &p, error);
    if (done && svg != NULL) {
        draw(world, &p, KW_DRAW_STATIC, "#555");
        (void)fprintf(svg, "<text x='8' y='%.0f'>", down(&p, LANE_HEIGHT - 4));
        output_xml(svg, s->name);
        (void)fputs("</text>\n", svg);
    }
    kw_world_destroy(world);
    return done;
}

static bool show(FILE *svg, kw_error *error) {
    picture_start(svg, SCALE * LANE_LENGTH, SCALE * LANE_HEIGHT * STUNT_COUNT);
    printf("%-28s %7s %9s %5s %5s %5s %9s %9s %9s\n", "stunt", "air", "impact", "flips", "rolls",
           "spins", "predicted", "landed", "tilt");
    for (int lane = 0; lane < STUNT_COUNT; lane++) {
        if (!run_lane(lane, svg, error)) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    return picture_main(argc, argv, show);
}
