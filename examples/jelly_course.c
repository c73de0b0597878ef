// Drives a jelly car over hills, a welded bridge and a seesaw, under a door that presses it flat,
// through a low tunnel, into some crates and over a wall. It writes the run as an animated SVG.
#include "common/output.h"

#include <kartwheel/jelly.h>

#include <math.h>

static const char usage[] = "Usage: jelly_course [FILE]\n"
                            "Writes an animated SVG to FILE, or to jelly_course.svg.\n";

// Where things are along the course, in metres.
static const double bridge_x = 36.0, seesaw_x = 57.0, door_x = 72.0, tunnel_x = 88.0;
static const double crates_x = 108.0, wall_x = 124.0, finish_x = 138.0;
static const double door_height = 4.5;

enum {
    PLANKS = 6,
    TICK_HZ = 60,
    TICKS_A_FRAME = 2,
    MOST_FRAMES = 60 * TICK_HZ / TICKS_A_FRAME,
    MOST_BODIES = 32,
    MOST_POINTS = 512
};

// A body's user data is its colour.
enum {
    EARTH = 0x7fb069,
    WOOD = 0xd9a05b,
    STONE = 0x8d99ae,
    CAR = 0xef6351,
    TYRE = 0x3d405b,
    BALLOON = 0xffd23f
};

// Every call is given this. The first failure ends the program.
static kw_error error;

static void require(bool succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "jelly_course: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// A mass of 0 is static.
static kw_jelly_body add(kw_jelly *world, const kw_jelly_shape *shape, kw_jelly_pose pose,
                         float mass, uint64_t color) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    def.motion = mass > 0.0f ? KW_MOTION_DYNAMIC : KW_MOTION_STATIC;
    def.mass = mass > 0.0f ? mass : def.mass;
    def.matching.frequency = 25.0f;
    def.user_data = color;
    kw_jelly_body body = kw_jelly_body_create(world, &def, shape, &pose, &error);
    require(body.generation != 0);
    return body;
}

static kw_jelly_body add_box(kw_jelly *world, kw_vec2 size, kw_jelly_pose pose, float mass,
                             uint64_t color) {
    kw_jelly_shape shape;
    require(kw_jelly_shape_box(&shape, size, mass > 0.0f ? 1.0f : 0.0f, &error) == KW_OK);
    return add(world, &shape, pose, mass, color);
}

static void build_hills(kw_jelly *world) {
    enum {
        STEPS = 56
    };
    const float start = 6.0f, step = 0.5f, wavelength = 14.0f, height = 1.3f, pi = 3.14159265f;
    kw_vec2 corners[STEPS + 5] = {{(float)bridge_x, 0}, {(float)bridge_x, -9}, {-20, -9}, {-20, 0}};
    for (int i = 0; i <= STEPS; i++) {
        float rise = sinf(pi * step * (float)i / wavelength);
        corners[4 + i] = (kw_vec2){start + step * (float)i, height * rise * rise};
    }
    kw_jelly_shape shape;
    require(kw_jelly_shape_polygon(&shape, corners, STEPS + 5, 0.0f, &error) == KW_OK);
    add(world, &shape, (kw_jelly_pose){0}, 0.0f, EARTH);
}

// Each plank's top corners are welded to its neighbours', and the two ends are pinned.
static void build_bridge(kw_jelly *world) {
    enum {
        TOP_RIGHT = 3,
        TOP_LEFT = 5
    };
    kw_jelly_body last = {0};
    for (int i = 0; i < PLANKS; i++) {
        kw_jelly_shape shape;
        require(kw_jelly_shape_box(&shape, (kw_vec2){2.0f, 0.35f}, 1.0f, &error) == KW_OK);
        shape.points[TOP_LEFT].pinned = i == 0;
        shape.points[TOP_RIGHT].pinned = i == PLANKS - 1;
        kw_jelly_pose pose = {{bridge_x + 2.0 * i + 1.0, -0.175}, 0.0f};
        kw_jelly_body plank = add(world, &shape, pose, 6.0f, WOOD);
        require(i == 0 ||
                kw_jelly_weld_create(world, last, TOP_RIGHT, plank, TOP_LEFT, &error).generation !=
                    0);
        last = plank;
    }
}

// A plank with pointed ends, whose centre is pinned to the tip of a wedge.
static void build_seesaw(kw_jelly *world) {
    static const kw_vec2 wedge[] = {{0, 0}, {-0.7f, -1}, {0.7f, -1}};
    static const kw_vec2 plank[] = {{-4.5f, 0}, {-3, -0.2f}, {3, -0.2f},
                                    {4.5f, 0},  {3, 0.2f},   {-3, 0.2f}};
    kw_jelly_shape shape;
    require(kw_jelly_shape_polygon(&shape, wedge, 3, 0.0f, &error) == KW_OK);
    kw_jelly_anchor tip = {.count = 1, .points = {0}, .weights = {1.0f}};
    tip.body = add(world, &shape, (kw_jelly_pose){{seesaw_x, 1.0}, 0.0f}, 0.0f, STONE);
    require(kw_jelly_shape_polygon(&shape, plank, 6, 1.5f, &error) == KW_OK);
    kw_jelly_anchor center = {
        .body = add(world, &shape, (kw_jelly_pose){{seesaw_x, 1.0}, 0.22f}, 12.0f, WOOD)};
    require(kw_jelly_pin_create(world, &tip, &center, &error).generation != 0);
}

// Returns the door.
static kw_jelly_body build_course(kw_jelly *world) {
    build_hills(world);
    build_bridge(world);
    add_box(world, (kw_vec2){120, 9}, (kw_jelly_pose){{bridge_x + 2.0 * PLANKS + 60.0, -4.5}, 0},
            0.0f, EARTH);
    build_seesaw(world);
    add_box(world, (kw_vec2){6, 4}, (kw_jelly_pose){{tunnel_x, 3.0}, 0}, 0.0f, STONE);
    for (int i = 0; i < 3; i++) {
        add_box(world, (kw_vec2){0.9f, 0.9f}, (kw_jelly_pose){{crates_x, 0.46 + 0.91 * i}, 0}, 0.3f,
                WOOD);
    }
    add_box(world, (kw_vec2){1, 3}, (kw_jelly_pose){{wall_x, 1.5}, 0}, 0.0f, STONE);
    return add_box(world, (kw_vec2){6, 2}, (kw_jelly_pose){{door_x, door_height}, 0}, 5000.0f,
                   STONE);
}

typedef struct game {
    kw_jelly *world;
    kw_jelly_car car;
    kw_jelly_body door;
    // Seconds since the car stopped under the door, or 0.
    double waited;
    // The chassis's area over its rest area: now, and the least so far.
    float fullness, flattest;
} game;

static const double door_falls_for = 1.8, door_cycle = 3.6;

static void work_door(game *now, const kw_jelly_car_state *car) {
    kw_jelly_body_state door;
    require(kw_jelly_body_read(now->world, now->door, &door, &error) == KW_OK);
    if (now->waited > 0.0 || (car->pose.position.x > door_x - 2.0 && car->velocity.x < 0.2f)) {
        now->waited += 1.0 / TICK_HZ;
    }
    // A winch holds it up, except while it falls.
    if (now->waited == 0.0 || now->waited > door_falls_for) {
        kw_vec2 lift = {0.0f, fminf(4.0f * (float)(door_height - door.center.y), 3.0f)};
        require(kw_jelly_body_set_velocity(now->world, now->door, lift, -4.0f * door.pose.angle,
                                           &error) == KW_OK);
    }
}

static kw_jelly_input steer(const game *now, const kw_jelly_car_state *car) {
    double x = car->pose.position.x;
    kw_jelly_input input = {.throttle = x < seesaw_x - 8.0 ? 0.8f : 0.55f};
    input.lean = fmaxf(-1.0f, fminf(-car->pose.angle, 1.0f));
    if ((x > door_x - 1.0 && now->waited < door_cycle) || x > finish_x) {
        input.brake = 1.0f;
    }
    if (x > tunnel_x - 9.0 && x < tunnel_x + 5.0) {
        input.grow = -1.0f;
    } else if (x > tunnel_x + 8.0 && x < crates_x + 3.0) {
        input.grow = 1.0f;
    }
    input.balloon = x > wall_x - 10.0 && x < wall_x;
    return input;
}

// Every frame's outlines, each in the place of its body's index.
typedef struct film {
    uint32_t frames;
    uint32_t firsts[MOST_BODIES], counts[MOST_BODIES];
    uint64_t colors[MOST_BODIES];
    uint32_t points_used;
    kw_vec2 cameras[MOST_FRAMES];
    kw_vec2 points[MOST_FRAMES][MOST_POINTS];
    bool shown[MOST_FRAMES][MOST_BODIES];
} film;

static void shoot(film *reel, const kw_jelly *world, const kw_jelly_car_state *car) {
    kw_jelly_outline outlines[MOST_BODIES];
    kw_vec2 points[MOST_POINTS];
    kw_jelly_picture picture = {.outlines = outlines,
                                .points = points,
                                .outline_capacity = MOST_BODIES,
                                .point_capacity = MOST_POINTS};
    require(kw_jelly_display_outlines(world, &picture, &error) == KW_OK);
    for (uint32_t i = 0; i < picture.outline_count; i++) {
        uint32_t body = outlines[i].body.index;
        if (reel->counts[body] == 0) {
            reel->firsts[body] = reel->points_used;
            reel->counts[body] = outlines[i].count;
            reel->colors[body] = outlines[i].user_data;
            reel->points_used += outlines[i].count;
        }
        memcpy(&reel->points[reel->frames][reel->firsts[body]], &points[outlines[i].first],
               outlines[i].count * sizeof *points);
        reel->shown[reel->frames][body] = true;
    }
    reel->colors[car->tires[0].index] = reel->colors[car->tires[1].index] = TYRE;
    reel->colors[car->balloon.index] = BALLOON;
    reel->cameras[reel->frames++] =
        (kw_vec2){(float)car->pose.position.x, 0.5f * (float)car->pose.position.y};
}

// In centimetres, with y down. A body that is not shown has all its points in one place: the car's.
static void write_points(FILE *file, const film *reel, uint32_t frame, uint32_t body) {
    for (uint32_t i = 0; i < reel->counts[body]; i++) {
        kw_vec2 at = reel->shown[frame][body] ? reel->points[frame][reel->firsts[body] + i]
                                              : reel->cameras[frame];
        (void)fprintf(file, "%s%ld,%ld", i > 0 ? " " : "", lroundf(100.0f * at.x),
                      lroundf(-100.0f * at.y));
    }
}

static bool ever_moves(const film *reel, uint32_t body) {
    for (uint32_t frame = 1; frame < reel->frames; frame++) {
        kw_vec2 then = reel->points[0][reel->firsts[body]];
        kw_vec2 now = reel->points[frame][reel->firsts[body]];
        if (then.x != now.x || then.y != now.y) {
            return true;
        }
    }
    return false;
}

static void write_svg(FILE *file, const film *reel) {
    char timing[96];
    (void)snprintf(timing, sizeof timing,
                   "dur='%.3fs' calcMode='discrete' repeatCount='indefinite'",
                   (double)reel->frames * TICKS_A_FRAME / TICK_HZ);
    (void)fprintf(file,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-700 -620 1600 900'>\n"
                  "<title>A jelly car on its course</title>\n"
                  "<rect x='-700' y='-620' width='1600' height='900' fill='#eaf4fb'/>\n"
                  "<g stroke='#22223b' stroke-width='3' stroke-linejoin='round'>\n"
                  "<animateTransform attributeName='transform' type='translate' %s values='",
                  timing);
    for (uint32_t frame = 0; frame < reel->frames; frame++) {
        (void)fprintf(file, "%s%ld,%ld", frame > 0 ? ";" : "",
                      lroundf(-100.0f * reel->cameras[frame].x),
                      lroundf(100.0f * reel->cameras[frame].y));
    }
    (void)fputs("'/>\n", file);
    for (uint32_t body = 0; body < MOST_BODIES && reel->counts[body] > 0; body++) {
        (void)fprintf(file, "<polygon fill='#%06x' points='", (unsigned)reel->colors[body]);
        write_points(file, reel, 0, body);
        (void)fputs("'>", file);
        if (ever_moves(reel, body)) {
            (void)fprintf(file, "<animate attributeName='points' %s values='", timing);
            for (uint32_t frame = 0; frame < reel->frames; frame++) {
                (void)fputs(frame > 0 ? ";" : "", file);
                write_points(file, reel, frame, body);
            }
            (void)fputs("'/>", file);
        }
        (void)fputs("</polygon>\n", file);
    }
    (void)fputs("</g>\n</svg>\n", file);
}

// Returns whether the car came to rest past the finish.
static bool play(game *now, film *reel) {
    for (uint32_t tick = 0; reel->frames < MOST_FRAMES; tick++) {
        kw_jelly_car_state car;
        kw_jelly_body_state chassis;
        require(kw_jelly_car_read(now->world, now->car, &car, &error) == KW_OK);
        require(kw_jelly_body_read(now->world, car.chassis, &chassis, &error) == KW_OK);
        now->fullness = chassis.area / chassis.rest_area;
        now->flattest = fminf(now->flattest, now->fullness);
        if (tick % TICKS_A_FRAME == 0) {
            shoot(reel, now->world, &car);
        }
        if (car.pose.position.x > finish_x && fabsf(car.velocity.x) < 0.01f) {
            return true;
        }
        work_door(now, &car);
        kw_jelly_input input = steer(now, &car);
        require(kw_jelly_car_set_input(now->world, now->car, &input, &error) == KW_OK);
        require(kw_jelly_step(now->world, &error) == KW_OK);
    }
    return false;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "jelly_course.svg";
    if (argc > 2 || (path[0] == '-' && path[1] != '\0')) {
        bool asked = argc == 2 && strcmp(path, "--help") == 0;
        (void)fputs(usage, asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : 2;
    }
    kw_jelly_def def = kw_jelly_defaults();
    def.tick_hz = TICK_HZ;
    game now = {.world = kw_jelly_create(&def, &error), .flattest = 1.0f};
    require(now.world != NULL);
    now.door = build_course(now.world);
    kw_jelly_car_def car = kw_jelly_car_defaults();
    car.user_data = CAR;
    now.car = kw_jelly_car_create(now.world, &car, &(kw_jelly_pose){{0.0, 0.4}, 0.0f}, &error);
    require(now.car.generation != 0);

    static film reel;
    bool finished = play(&now, &reel);
    kw_jelly_destroy(now.world);

    output out;
    if (output_open(&out, path)) {
        write_svg(out.file, &reel);
    }
    if (out.file == NULL || !output_commit(&out)) {
        (void)fprintf(stderr, "jelly_course: cannot write %s: %s\n", path, strerror(errno));
        return EXIT_FAILURE;
    }
    (void)fprintf(
        strcmp(path, "-") == 0 ? stderr : stdout,
        "%s after %.1f s. The door pressed the car to %.0f%% of its area, and it ended at "
        "%.0f%%.\nWrote %s\n",
        finished ? "Finished" : "Stuck", (double)reel.frames * TICKS_A_FRAME / TICK_HZ,
        100.0 * fmax((double)now.flattest, 0.0), 100.0 * (double)now.fullness, path);
    return finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
