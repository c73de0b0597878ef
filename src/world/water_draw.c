// Debug drawing of water: the edges of each, and the surface round whatever is near it.
#include "world/world.h"

enum {
    EDGE_COLOR = 0x2060c0,
    SURFACE_COLOR = 0x40a0ff,
    FLOW_COLOR = 0xa0e0ff,
    BOX_COLOR = 0xffa040
};

// An endless side is drawn this long, in metres.
static const float endless = 200.0f;

static void draw_edges(const kw_sea *sea, const kw_drawer *drawer) {
    const kw_water_def *def = &sea->def;
    if (def->width == 0.0f && def->length == 0.0f) {
        return;
    }
    kw_shape shape = kw_shape_box(kw_v3(def->width > 0.0f ? def->width : endless, def->depth,
                                        def->length > 0.0f ? def->length : endless));
    kw_vec3 middle = kw_scale(sea->axes.y, (float)def->level - 0.5f * def->depth);
    kw_shape_draw(&(kw_placed){&shape, kw_move(def->position, middle), sea->axes, NULL}, drawer,
                  EDGE_COLOR);
}

// Across a square of the surface, in lines along `way`.
static void draw_lines(const kw_waters *waters, double time, kw_point middle, kw_vec3 way,
                       kw_vec3 across, const kw_drawer *drawer) {
    enum {
        LINES = 2,
        STEPS = 6,
        POINTS = 2 * STEPS + 1
    };
    for (int line = -LINES; line <= LINES; line++) {
        kw_point points[POINTS];
        kw_water_sample samples[POINTS];
        for (int i = 0; i < POINTS; i++) {
            points[i] = kw_move(middle, kw_add_scaled(kw_scale(across, (float)line / LINES), way,
                                                      (float)(i - STEPS) / STEPS));
        }
        kw_waters_sample(waters, time, points, NULL, POINTS, samples);
        for (int i = 1; i < POINTS; i++) {
            if (samples[i - 1].found && samples[i].found) {
                drawer->line(drawer->context, samples[i - 1].point, samples[i].point,
                             SURFACE_COLOR);
            }
        }
    }
}

static void draw_around(const kw_world *world, double time, uint32_t index,
                        const kw_drawer *drawer) {
    const kw_waters *waters = &world->stage.waters;
    const kw_rigid *body = kw_world_rigid(world, index);
    if (kw_buoyancy_of(world, index) != NULL) {
        kw_bounds box = kw_wet_box(world, index);
        kw_shape shape = kw_shape_box(kw_sub(box.upper, box.lower));
        kw_point center = kw_move(body->state.center, kw_rigid_arm(body, kw_bounds_center(box)));
        kw_shape_draw(&(kw_placed){&shape, center, body->axes, NULL}, drawer, BOX_COLOR);
    }
    float reach = kw_water_reach(world, index);
    kw_water_sample water;
    kw_waters_sample(waters, time, &body->state.center, &reach, 1, &water);
    if (!water.found) {
        return;
    }
    kw_mat3 sides = kw_mat3_scale(&waters->seas.items[water.water.index].axes, reach);
    draw_lines(waters, time, body->state.center, sides.x, sides.z, drawer);
    draw_lines(waters, time, body->state.center, sides.z, sides.x, drawer);
    drawer->line(drawer->context, water.point, kw_move(water.point, water.normal), FLOW_COLOR);
    drawer->line(drawer->context, water.point, kw_move(water.point, water.velocity), FLOW_COLOR);
}

void kw_draw_waters(const kw_world *world, const kw_drawer *drawer) {
    const kw_waters *waters = &world->stage.waters;
    for (uint32_t i = 0; i < waters->pool.generations.count; i++) {
        if (kw_pool_is_live(&waters->pool, i)) {
            draw_edges(&waters->seas.items[i], drawer);
        }
    }
    double time = (double)(world->tick.number - 1) / (double)world->def.tick_hz;
    for (uint32_t i = 0; i < kw_bodies_slots(&world->stage.bodies); i++) {
        if (kw_pool_is_live(&world->stage.bodies.pool, i) &&
            kw_rigid_is_dynamic(kw_world_rigid(world, i))) {
            draw_around(world, time, i, drawer);
        }
    }
}
