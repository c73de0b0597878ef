// Writing a snapshot, or hashing what one would hold.
#include "jelly/snapshot.h"

#define KW_DEF kw_jelly_store
static const kw_field store_fields[] = {KW_UINT64(tick, ""), KW_DOUBLE(time, "s", 0, 1e15, "")};
const kw_field_table kw_jelly_store_table = KW_TABLE("world", store_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_surface
static const kw_field surface_fields[] = {KW_FLOAT(friction, "", 0, 10, ""),
                                          KW_FLOAT(bounce, "", 0, 1, "")};
const kw_field_table kw_jelly_surface_table = KW_TABLE("material", surface_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_blob
static const kw_field body_fields[] = {
    KW_PLACE(pose.position),
    KW_FLOAT(pose.angle, "rad", -1e6, 1e6, ""),
    KW_FLOAT(velocity, "m/s", -(double)KW_JELLY_MAX_SPEED, (double)KW_JELLY_MAX_SPEED, ""),
    KW_FLOAT(spin, "rad/s", -(double)KW_MAX_SPIN, (double)KW_MAX_SPIN, ""),
    KW_FLOAT(scale, "", 0.01, 100, ""),
    KW_STATE(hold),
    KW_UINT(mending, 0, 1000, ""),
    KW_STATE(travel),
    KW_FLOAT(allowance, "m", 0, 3, ""),
    KW_UINT64(touched, ""),
    KW_FLAG(stowed, ""),
};
const kw_field_table kw_jelly_body_table = KW_TABLE("body", body_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_mass
static const kw_field mass_fields[] = {KW_PLACE(position),
                                       KW_FLOAT(velocity, "m/s", -1e3, 1e3, "")};
const kw_field_table kw_jelly_mass_table = KW_TABLE("point", mass_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_contact
static const kw_field contact_fields[] = {KW_BITS(body, ""), KW_BITS(edge, ""), KW_FLAG(armed, ""),
                                          KW_STATE(push), KW_STATE(drag)};
const kw_field_table kw_jelly_contact_table = KW_TABLE("contact", contact_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_touch
static const kw_field touch_fields[] = {
    KW_BITS(bodies, ""),
    KW_UINT64(tick, ""),
    KW_UINT64(overlap_tick, ""),
    KW_FLOAT(rebound.normal, "", -2, 2, ""),
    KW_FLOAT(rebound.bounce, "", 0, 1, ""),
    KW_STATE(rebound.impact),
    KW_STATE(rebound.energy),
    KW_STATE(rebound.parting),
};
const kw_field_table kw_jelly_touch_table = KW_TABLE("touch", touch_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_spring
static const kw_field spring_fields[] = {KW_BITS(a, ""), KW_BITS(b, "")};
const kw_field_table kw_jelly_spring_table = KW_TABLE("spring", spring_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_rig
static const kw_field rig_fields[] = {KW_BITS(parts, "")};
const kw_field_table kw_jelly_rig_table = KW_TABLE("car", rig_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_hinge
#define ANCHOR(side)                                                   \
    KW_BITS(anchors[side].body, ""), KW_BITS(anchors[side].count, ""), \
        KW_BITS(anchors[side].points, ""), KW_FLOAT(anchors[side].weights, "", 0, 1, "")
static const kw_field joint_fields[] = {ANCHOR(0), ANCHOR(1), KW_PLACE(place), KW_STATE(impulse)};
const kw_field_table kw_jelly_joint_table = KW_TABLE("joint", joint_fields, NULL);
#undef KW_DEF

// Only the pairs that the game has set, each after its two materials. KW_NONE ends them.
static void write_materials(kw_writer *writer, const kw_jelly_store *store) {
    kw_write_layout(writer, &kw_jelly_surface_table);
    for (uint32_t a = 0; a < KW_JELLY_MAX_MATERIALS; a++) {
        for (uint32_t b = 0; b < KW_JELLY_MAX_MATERIALS; b++) {
            if (store->surfaces[a][b].friction >= 0.0f) {
                kw_write_u32(writer, a);
                kw_write_u32(writer, b);
                kw_write_record(writer, &kw_jelly_surface_table, &store->surfaces[a][b]);
            }
        }
    }
    kw_write_u32(writer, KW_NONE);
}

static void write_settings(kw_writer *writer, const kw_jelly *world) {
    kw_jelly_def def = world->def;
    def.max_events = 1;
    kw_write_section(writer, KW_JELLY_WORLD_SECTION);
    kw_write_layout(writer, kw_jelly_fields());
    kw_write_record(writer, kw_jelly_fields(), &def);
    kw_write_layout(writer, &kw_jelly_store_table);
    kw_write_record(writer, &kw_jelly_store_table, &world->store);
    write_materials(writer, &world->store);
}

static void write_body(kw_writer *writer, const kw_jelly_store *store, const kw_jelly_blob *body) {
    kw_jelly_body_def def = body->def;
    def.scale = writer->without_controls && body->car != KW_NONE ? 0.0f : def.scale;
    kw_write_record(writer, kw_jelly_body_fields(), &def);
    kw_write_u32(writer, body->count);
    kw_write_u32(writer, body->link_count);
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        kw_write_record(writer, kw_jelly_point_fields(), &store->rests.items[i].point);
    }
    for (uint32_t i = body->first_link; i < body->first_link + body->link_count; i++) {
        kw_write_record(writer, &kw_jelly_spring_table, &store->links.items[i].ends);
    }
    kw_write_record(writer, &kw_jelly_body_table, body);
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        kw_write_record(writer, &kw_jelly_mass_table, &store->masses.items[i]);
    }
}

static void write_contacts(kw_writer *writer, const kw_jelly_store *store) {
    kw_write_section(writer, KW_JELLY_CONTACT_SECTION);
    kw_write_topic(writer, "contacts", KW_NONE, 0);
    kw_write_layout(writer, &kw_jelly_contact_table);
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        for (uint32_t i = body->first; i < body->first + body->count; i++) {
            const kw_jelly_contacts *contacts = &store->contacts.items[i];
            kw_write_u32(writer, contacts->count);
            for (uint32_t slot = 0; slot < contacts->count; slot++) {
                kw_write_record(writer, &kw_jelly_contact_table, &contacts->items[slot]);
            }
        }
    }
    kw_write_layout(writer, &kw_jelly_touch_table);
    kw_write_u32(writer, store->touches.count);
    for (uint32_t i = 0; i < store->touches.count; i++) {
        kw_write_record(writer, &kw_jelly_touch_table, &store->touches.items[i]);
    }
}

void kw_jelly_write_world(kw_writer *writer, const void *context) {
    const kw_jelly *world = context;
    const kw_jelly_store *store = &world->store;
    write_settings(writer, world);

    kw_write_section(writer, KW_JELLY_BODY_SECTION);
    kw_write_pool(writer, &store->body_pool, "body");
    kw_write_layout(writer, kw_jelly_body_fields());
    kw_write_layout(writer, &kw_jelly_body_table);
    kw_write_layout(writer, &kw_jelly_mass_table);
    kw_write_layout(writer, kw_jelly_point_fields());
    kw_write_layout(writer, &kw_jelly_spring_table);
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->body_pool, i)) {
            kw_write_topic(writer, "body", i, store->bodies.items[i].def.user_data);
            write_body(writer, store, &store->bodies.items[i]);
        }
    }

    kw_write_section(writer, KW_JELLY_JOINT_SECTION);
    kw_write_pool(writer, &store->joint_pool, "joint");
    kw_write_layout(writer, &kw_jelly_joint_table);
    for (uint32_t i = 0; i < store->joint_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->joint_pool, i)) {
            kw_write_topic(writer, "joint", i, 0);
            kw_write_record(writer, &kw_jelly_joint_table, &store->joints.items[i]);
        }
    }

    kw_write_section(writer, KW_JELLY_CAR_SECTION);
    kw_write_pool(writer, &store->car_pool, "car");
    kw_write_layout(writer, kw_jelly_car_fields());
    kw_write_layout(writer, kw_jelly_input_fields());
    kw_write_layout(writer, &kw_jelly_rig_table);
    for (uint32_t i = 0; i < store->car_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->car_pool, i)) {
            const kw_jelly_rig *car = &store->cars.items[i];
            kw_write_topic(writer, "car", i, car->def.user_data);
            kw_write_record(writer, kw_jelly_car_fields(), &car->def);
            if (!writer->without_controls) {
                kw_write_record(writer, kw_jelly_input_fields(), &car->input);
            }
            kw_write_record(writer, &kw_jelly_rig_table, car);
        }
    }
    write_contacts(writer, store);
}

kw_status kw_jelly_save(const kw_jelly *world, void *buffer, size_t capacity, size_t *size,
                        kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    KW_TRY(kw_require(size, "size", error));
    kw_writer writer =
        kw_writer_start(buffer, capacity, KW_JELLY_SNAPSHOT_KIND, KW_JELLY_SNAPSHOT_VERSION);
    kw_jelly_write_world(&writer, world);
    return kw_writer_finish(&writer, size, error);
}

uint64_t kw_jelly_hash(const kw_jelly *world) {
    if (world == NULL) {
        return 0;
    }
    kw_hasher hasher = {0};
    kw_jelly_write_world(&(kw_writer){.hasher = &hasher}, world);
    return kw_hash_value(&hasher);
}
