// A kart on ground that Kartwheel never sees: endless dunes that the game knows only as a formula,
// and a ball that the game moves itself. All that the game supplies is a ray cast.
#include <kartwheel/kartwheel.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    TICK_HZ = 60,
    SECONDS = 8
};

static const float ball_radius = 0.8f;
static const float ball_mass = 15.0f;

typedef struct game {
    // The stand-ins.
    kw_body dunes, ball;
    kw_point ball_position;
    kw_vec3 ball_velocity;
} game;

// Level for the first 30 m, and then ever higher, up to 1.2 m.
static double height_at(double x, double z) {
    double growth = fmin(fmax((z - 30.0) / 40.0, 0.0), 1.0);
    return 0.6 * growth * (1.0 - cos(z / 6.0 + sin(x / 9.0)));
}

static float dot(kw_vec3 a, kw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static kw_vec3 unit(kw_vec3 v) {
    float length = sqrtf(dot(v, v));
    return (kw_vec3){v.x / length, v.y / length, v.z / length};
}

static kw_point along(kw_point start, kw_vec3 travel, float share) {
    return (kw_point){start.x + travel.x * share, start.y + travel.y * share,
                      start.z + travel.z * share};
}

static kw_vec3 from_to(kw_point a, kw_point b) {
    return (kw_vec3){(float)(b.x - a.x), (float)(b.y - a.y), (float)(b.z - a.z)};
}

static kw_vec3 normal_at(kw_point at) {
    const double d = 0.01;
    return unit((kw_vec3){(float)(height_at(at.x - d, at.z) - height_at(at.x + d, at.z)),
                          (float)(2.0 * d),
                          (float)(height_at(at.x, at.z - d) - height_at(at.x, at.z + d))});
}

static bool is_buried(const kw_host_cast *ray, float share) {
    kw_point at = along(ray->start.position, ray->travel, share);
    return at.y < height_at(at.x, at.z);
}

// Walks along the ray until it is under the sand, then halves the last stride.
static bool hit_dunes(const game *g, const kw_host_cast *ray, kw_host_hit *hit) {
    const float longest_stride = 1.0f;
    const int halvings = 20;
    int strides = 1 + (int)(sqrtf(dot(ray->travel, ray->travel)) / longest_stride);
    int stride = 0;
    while (stride <= strides && !is_buried(ray, (float)stride / (float)strides)) {
        stride++;
    }
    if (stride == 0 || stride > strides) {
        return false;
    }
    float above = (float)(stride - 1) / (float)strides, below = (float)stride / (float)strides;
    for (int i = 0; i < halvings; i++) {
        float middle = 0.5f * (above + below);
        *(is_buried(ray, middle) ? &below : &above) = middle;
    }
    *hit = (kw_host_hit){.body = g->dunes,
                         .normal = normal_at(along(ray->start.position, ray->travel, above)),
                         .fraction = above};
    return true;
}

// The first root of |offset + t travel| = radius.
static bool hit_ball(const game *g, const kw_host_cast *ray, kw_host_hit *hit) {
    kw_vec3 offset = from_to(g->ball_position, ray->start.position);
    float a = dot(ray->travel, ray->travel);
    float b = dot(offset, ray->travel);
    float discriminant = b * b - a * (dot(offset, offset) - ball_radius * ball_radius);
    float t = discriminant > 0.0f ? (-b - sqrtf(discriminant)) / a : -1.0f;
    if (t < 0.0f || t > 1.0f) {
        return false;
    }
    kw_point at = along(ray->start.position, ray->travel, t);
    *hit = (kw_host_hit){
        .body = g->ball, .normal = unit(from_to(g->ball_position, at)), .fraction = t};
    return true;
}

static uint32_t cast(void *context, const kw_host_cast *ray, kw_host_hit *hits) {
    uint32_t count = hit_dunes(context, ray, &hits[0]) ? 1 : 0;
    return !ray->level_only && hit_ball(context, ray, &hits[count]) ? count + 1 : count;
}

// The ball is the only dynamic body of the game's.
static void push(void *context, const kw_host_impulse *impulse) {
    game *g = context;
    g->ball_velocity.x += impulse->linear.x / ball_mass;
    g->ball_velocity.y += impulse->linear.y / ball_mass;
    g->ball_velocity.z += impulse->linear.z / ball_mass;
    printf("       the ball takes %.0f N s\n", sqrtf(dot(impulse->linear, impulse->linear)));
}

// The game's own physics: a fall, and a bounce that gives back half.
static void move_ball(game *g) {
    const float seconds = 1.0f / TICK_HZ, gravity = 9.81f, bounce = 0.5f;
    kw_vec3 *v = &g->ball_velocity;
    v->y -= gravity * seconds;
    kw_point at = along(g->ball_position, *v, seconds);
    double lowest = height_at(at.x, at.z) + ball_radius;
    if (at.y < lowest) {
        kw_vec3 n = normal_at(at);
        float kick = (1.0f + bounce) * fmaxf(-dot(*v, n), 0.0f);
        *v = (kw_vec3){v->x + kick * n.x, v->y + kick * n.y, v->z + kick * n.z};
        at.y = lowest;
    }
    g->ball_position = at;
}

static bool set_up(kw_world *world, game *g, kw_error *error) {
    kw_body_def def = kw_host_body_defaults();
    g->dunes = kw_body_create(world, &def, NULL, error);
    def.motion = KW_MOTION_DYNAMIC;
    def.shape = kw_shape_sphere(ball_radius);
    def.mass = ball_mass;
    def.bounce = 0.6f;
    g->ball = kw_body_create(world, &def, NULL, error);

    kw_host_def host = kw_host_defaults();
    host.rays_only = 1;
    host.cast = cast;
    host.push = push;
    host.context = g;
    return g->dunes.generation != 0 && g->ball.generation != 0 &&
           kw_world_set_host(world, &host, error) == KW_OK;
}

static bool play(kw_world *world, kw_error *error) {
    game g = {.ball_position = {0.5, ball_radius, 20.0}};
    kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
    kw_pose start = kw_pose_at(0.0, 0.5, 0.0, 0.0f);
    kw_vehicle kart = kw_vehicle_create(world, &def, &start, error);
    if (kart.generation == 0 || !set_up(world, &g, error) ||
        kw_vehicle_set_input(world, kart, &(kw_input){.throttle = 1.0f}, error) != KW_OK) {
        return false;
    }
    for (int tick = 1; tick <= SECONDS * TICK_HZ; tick++) {
        kw_host_state ball = {.pose = {g.ball_position, {0.0f, 0.0f, 0.0f, 1.0f}},
                              .body = g.ball,
                              .velocity = g.ball_velocity};
        kw_vehicle_state state;
        if (kw_host_mirror(world, &ball, 1, error) != KW_OK ||
            kw_world_step(world, error) != KW_OK ||
            kw_vehicle_read(world, kart, &state, error) != KW_OK) {
            return false;
        }
        move_ball(&g);
        if (tick % TICK_HZ == 0) {
            kw_point at = state.pose.position;
            printf(
                "%2d s   kart at %5.1f m, %4.2f m above the sand on %d wheels; ball at %5.1f m\n",
                tick / TICK_HZ, at.z, at.y - height_at(at.x, at.z), (int)state.grounded,
                g.ball_position.z);
        }
    }
    return true;
}

int main(void) {
    kw_error error;
    kw_world_def def = kw_world_defaults();
    def.tick_hz = TICK_HZ;
    kw_world *world = kw_world_create(&def, &error);
    bool played = world != NULL && play(world, &error);
    if (!played) {
        (void)fprintf(stderr, "on_host_geometry: %s\n", error.message);
    }
    kw_world_destroy(world);
    return played ? 0 : 1;
}
