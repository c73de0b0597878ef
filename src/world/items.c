// The list of items: its upkeep, its public calls, and its section of a snapshot.
#include "world/world.h"

#include <string.h>

#define SECTION KW_TAG('I', 'T', 'E', 'M')

#define KW_DEF kw_item_def
static const kw_field def_rows[] = {
    KW_FLAG(report_hits, "Raises a collision event when it hits the level or another prop."),
    KW_FLOAT(min_hit_speed, "m/s", 0.01, 1000, "Slower hits are not reported."),
    KW_FLAG(trigger, "Vehicles pass through it, and raise enter and exit events."),
    KW_FLOAT(owner_time, "s", 0, 1e6, "It spares its owner for this long, and until they part."),
    KW_FLOAT(hug.height, "m", 0, 100, "Of its centre of mass above the ground. 0 does not hug."),
    KW_FLOAT(hug.reach, "m", 0, 100, "It lets go where the ground is this much further down."),
    KW_FLOAT(hug.max_slope, "rad", 0, 1.5, "A face that turns more from its ground is a wall."),
    KW_FLOAT(hug.pull, "m/s^2", 1, 10000, "The hardest that it is drawn down."),
    KW_FLOAT(hug.speed, "m/s", 0, KW_MAX_SPEED, "What it drives itself at. At 0 it coasts."),
    KW_FLOAT(hug.acceleration, "m/s^2", 0, 10000, "How fast it comes to that speed."),
    KW_FLOAT(hug.turn_rate, "rad/s", 0, 100, "How fast it turns toward its target."),
};

const kw_field_table *kw_item_fields(void) {
    static const kw_field_table table = KW_TABLE("item", def_rows, NULL);
    return &table;
}
#undef KW_DEF

#define KW_DEF kw_held_item
static const kw_field state_rows[] = {
    KW_BITS(body, ""),
    KW_BITS(def.owner, ""),
    KW_BITS(def.target, ""),
    KW_FLOAT(up, "", -2, 2, ""),
};
static const kw_field_table state_table = KW_TABLE("item", state_rows, NULL);

kw_item_def kw_item_defaults(void) {
    return (kw_item_def){
        .size = sizeof(kw_item_def),
        .min_hit_speed = 1.0f,
        .hug = {.reach = 1.0f, .max_slope = 0.25f * KW_PI, .pull = 300.0f, .acceleration = 100.0f},
    };
}

// Where a body's item is, or would go.
static uint32_t place_of(const kw_items *items, uint32_t body) {
    uint32_t low = 0;
    uint32_t high = items->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (items->items[middle].body < body) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

kw_held_item *kw_item_of(const kw_items *items, uint32_t body) {
    uint32_t place = place_of(items, body);
    return place < items->count && items->items[place].body == body ? &items->items[place] : NULL;
}

void kw_items_forget(kw_items *items, uint32_t body) {
    kw_held_item *item = kw_item_of(items, body);
    if (item != NULL) {
        memmove(item, item + 1, (--items->count - (size_t)(item - items->items)) * sizeof *item);
    }
}

static kw_status check_optional(const kw_world *world, kw_body body, const char *name,
                                kw_error *error) {
    return body.generation == 0
               ? KW_OK
               : kw_pool_check(&world->stage.bodies.pool, body.index, body.generation, name, error);
}

static kw_status check_item(const kw_world *world, const kw_rigid *body, const kw_item_def *def,
                            kw_error *error) {
    KW_TRY(kw_def_validate(kw_item_fields(), def, error));
    KW_TRY(check_optional(world, def->owner, "owner", error));
    KW_TRY(check_optional(world, def->target, "target", error));
    if (!kw_rigid_is_dynamic(body) && (def->trigger || def->hug.height > 0.0f)) {
        return kw_fail(error, KW_ERROR_ARGUMENT, "%s is set, but the body's motion is not dynamic",
                       def->trigger ? "trigger" : "hug.height");
    }
    return KW_OK;
}

static kw_body unless_gone(const kw_world *world, kw_body body) {
    return kw_pool_holds(&world->stage.bodies.pool, body.index, body.generation) ? body
                                                                                 : (kw_body){0};
}

static kw_status keep(kw_world *world, uint32_t body, const kw_item_def *def, kw_error *error) {
    kw_items *items = &world->stage.items;
    uint32_t place = place_of(items, body);
    if (kw_item_of(items, body) == NULL) {
        KW_TRY(KW_RESERVE(&world->memory, *items, items->count + 1, error));
        memmove(&items->items[place + 1], &items->items[place],
                (items->count++ - place) * sizeof(kw_held_item));
        items->items[place] = (kw_held_item){.body = body};
    }
    kw_held_item *item = &items->items[place];
    item->def = *def;
    item->def.owner = unless_gone(world, def->owner);
    item->def.target = unless_gone(world, def->target);
    return KW_OK;
}

kw_status kw_body_set_item(kw_world *world, kw_body body, const kw_item_def *def, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    kw_rigid *rigid = kw_world_rigid(world, body.index);
    if (rigid->vehicle != KW_NONE) {
        return kw_fail(error, KW_ERROR_HANDLE, "the body is a vehicle's, and cannot be an item");
    }
    if (def != NULL) {
        KW_TRY(check_item(world, rigid, def, error));
        KW_TRY(keep(world, body.index, def, error));
    } else {
        kw_items_forget(&world->stage.items, body.index);
    }
    kw_rigid_wake(rigid);
    return KW_OK;
}

kw_status kw_body_get_item(const kw_world *world, kw_body body, kw_item_def *def, kw_error *error) {
    KW_TRY(kw_check_body(world, body, error));
    KW_TRY(kw_require(def, "def", error));
    const kw_held_item *item = kw_item_of(&world->stage.items, body.index);
    *def = item != NULL ? item->def : kw_item_defaults();
    def->owner = unless_gone(world, def->owner);
    def->target = unless_gone(world, def->target);
    return KW_OK;
}

void kw_items_write(kw_writer *writer, const kw_items *items) {
    if (items->count == 0) {
        return;
    }
    kw_write_section(writer, SECTION);
    kw_write_layout(writer, &state_table);
    kw_write_layout(writer, kw_item_fields());
    kw_write_u32(writer, items->count);
    for (uint32_t i = 0; i < items->count; i++) {
        kw_write_topic(writer, "body", items->items[i].body, 0);
        kw_write_record(writer, &state_table, &items->items[i]);
        kw_write_record(writer, kw_item_fields(), &items->items[i].def);
    }
}

kw_status kw_items_read(const kw_reader *sections, const kw_pool *bodies, kw_memory *memory,
                        kw_items *items, kw_error *error) {
    kw_reader reader = kw_read_section(sections, SECTION);
    if (reader.failed) {
        return KW_OK;
    }
    kw_layout state_layout, def_layout;
    kw_read_layout(&reader, &state_table, &state_layout);
    kw_read_layout(&reader, kw_item_fields(), &def_layout);
    uint32_t count = kw_read_count(&reader, sizeof(uint32_t));
    KW_TRY(KW_RESERVE(memory, *items, count, error));
    for (uint32_t i = 0; i < count; i++) {
        kw_held_item *item = KW_PUSH(*items);
        item->def = kw_item_defaults();
        KW_TRY(kw_read_record(&reader, &state_layout, item, error));
        KW_TRY(kw_read_record(&reader, &def_layout, &item->def, error));
        reader.failed = !kw_pool_is_live(bodies, item->body) ||
                        (i > 0 && item->body <= items->items[i - 1].body);
    }
    return kw_reader_status(&reader, "item", error);
}
