// Saving, hashing and restoring. A snapshot is read into a store of its own and checked whole, and
// only then takes the place of the world's.
#include "jelly/world.h"

#include "base/codec.h"
#include "base/float_mode.h"

#include <string.h>

#define WORLD_TAG KW_TAG('W', 'R', 'L', 'D')
#define BODY_TAG KW_TAG('B', 'O', 'D', 'Y')
#define JOINT_TAG KW_TAG('J', 'O', 'I', 'N')
#define CAR_TAG KW_TAG('C', 'A', 'R', 'S')
#define CONTACT_TAG KW_TAG('C', 'O', 'N', 'T')

#define KW_DEF kw_jelly_store
static const kw_field store_fields[] = {KW_UINT64(tick, ""), KW_DOUBLE(time, "s", 0, 1e15, "")};
static const kw_field_table store_table = KW_TABLE("world", store_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_surface
static const kw_field surface_fields[] = {KW_FLOAT(friction, "", -1, 10, ""),
                                          KW_FLOAT(bounce, "", 0, 1, "")};
static const kw_field_table surface_table = KW_TABLE("material", surface_fields, NULL);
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
static const kw_field_table body_table = KW_TABLE("body", body_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_mass
static const kw_field mass_fields[] = {KW_PLACE(position),
                                       KW_FLOAT(velocity, "m/s", -1e3, 1e3, "")};
static const kw_field_table mass_table = KW_TABLE("point", mass_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_contact
static const kw_field contact_fields[] = {KW_BITS(body, ""), KW_BITS(edge, ""), KW_FLAG(armed, ""),
                                          KW_STATE(push), KW_STATE(drag)};
static const kw_field_table contact_table = KW_TABLE("contact", contact_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_rebound
static const kw_field rebound_fields[] = {KW_FLOAT(normal, "", -2, 2, ""),
                                          KW_FLOAT(bounce, "", 0, 1, ""), KW_STATE(impact),
                                          KW_STATE(energy), KW_STATE(parting)};
static const kw_field_table rebound_table = KW_TABLE("rebound", rebound_fields, NULL);
#undef KW_DEF

#define KW_DEF kw_jelly_hinge
#define ANCHOR(side)                                                   \
    KW_BITS(anchors[side].body, ""), KW_BITS(anchors[side].count, ""), \
        KW_BITS(anchors[side].points, ""), KW_FLOAT(anchors[side].weights, "", 0, 1, "")
static const kw_field joint_fields[] = {ANCHOR(0), ANCHOR(1), KW_PLACE(place), KW_STATE(impulse)};
static const kw_field_table joint_table = KW_TABLE("joint", joint_fields, NULL);
#undef KW_DEF

static void write_settings(kw_writer *writer, const kw_jelly *world) {
    kw_jelly_def def = world->def;
    def.max_events = 1;
    kw_write_section(writer, WORLD_TAG);
    kw_write_layout(writer, kw_jelly_fields());
    kw_write_record(writer, kw_jelly_fields(), &def);
    kw_write_layout(writer, &store_table);
    kw_write_record(writer, &store_table, &world->store);
    kw_write_bytes(writer, world->store.surfaces, sizeof world->store.surfaces);
}

static void write_body(kw_writer *writer, const kw_jelly_store *store, const kw_jelly_blob *body) {
    kw_jelly_body_def def = body->def;
    def.scale = writer->without_controls && body->car != KW_NONE ? 0.0f : def.scale;
    kw_write_record(writer, kw_jelly_body_fields(), &def);
    kw_write_u32(writer, body->count);
    kw_write_u32(writer, body->link_count);
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        kw_write_bytes(writer, &store->rests.items[i].point, sizeof(kw_jelly_point));
    }
    for (uint32_t i = body->first_link; i < body->first_link + body->link_count; i++) {
        kw_write_bytes(writer, &store->links.items[i].ends, sizeof(kw_jelly_spring));
    }
    kw_write_record(writer, &body_table, body);
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        kw_write_record(writer, &mass_table, &store->masses.items[i]);
    }
}

static void write_contacts(kw_writer *writer, const kw_jelly_store *store) {
    kw_write_section(writer, CONTACT_TAG);
    kw_write_topic(writer, "contacts", KW_NONE, 0);
    kw_write_layout(writer, &contact_table);
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        for (uint32_t i = body->first; i < body->first + body->count; i++) {
            const kw_jelly_contacts *contacts = &store->contacts.items[i];
            kw_write_u32(writer, contacts->count);
            for (uint32_t slot = 0; slot < contacts->count; slot++) {
                kw_write_record(writer, &contact_table, &contacts->items[slot]);
            }
        }
    }
    kw_write_u32(writer, store->touches.count);
    kw_write_bytes(writer, store->touches.items, store->touches.count * sizeof(kw_jelly_touch));
}

void kw_jelly_write_world(kw_writer *writer, const void *context) {
    const kw_jelly *world = context;
    const kw_jelly_store *store = &world->store;
    write_settings(writer, world);

    kw_write_section(writer, BODY_TAG);
    kw_write_pool(writer, &store->body_pool, "body");
    kw_write_layout(writer, kw_jelly_body_fields());
    kw_write_layout(writer, &body_table);
    kw_write_layout(writer, &mass_table);
    for (uint32_t i = 0; i < store->body_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->body_pool, i)) {
            kw_write_topic(writer, "body", i, store->bodies.items[i].def.user_data);
            write_body(writer, store, &store->bodies.items[i]);
        }
    }

    kw_write_section(writer, JOINT_TAG);
    kw_write_pool(writer, &store->joint_pool, "joint");
    kw_write_layout(writer, &joint_table);
    for (uint32_t i = 0; i < store->joint_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->joint_pool, i)) {
            kw_write_topic(writer, "joint", i, 0);
            kw_write_record(writer, &joint_table, &store->joints.items[i]);
        }
    }

    kw_write_section(writer, CAR_TAG);
    kw_write_pool(writer, &store->car_pool, "car");
    kw_write_layout(writer, kw_jelly_car_fields());
    kw_write_layout(writer, kw_jelly_input_fields());
    for (uint32_t i = 0; i < store->car_pool.generations.count; i++) {
        if (kw_pool_is_live(&store->car_pool, i)) {
            const kw_jelly_rig *car = &store->cars.items[i];
            kw_write_topic(writer, "car", i, car->def.user_data);
            kw_write_record(writer, kw_jelly_car_fields(), &car->def);
            if (!writer->without_controls) {
                kw_write_record(writer, kw_jelly_input_fields(), &car->input);
            }
            kw_write_bytes(writer, car->parts, sizeof car->parts);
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

typedef struct loader {
    kw_reader sections, reader;
    kw_memory *memory;
    kw_jelly_def def;
    kw_jelly_store store;
    kw_layout layouts[3];
    kw_error *error;
} loader;

// Fails if a read has, or if what was read is not `sound`.
static kw_status expect(loader *load, bool sound, const char *what) {
    load->reader.failed = load->reader.failed || !sound;
    return kw_reader_status(&load->reader, what, load->error);
}

static kw_status reserve(loader *load, kw_jelly_room more) {
    return kw_jelly_reserve(&load->store, load->memory, more, load->error);
}

static kw_status read_pool(loader *load, uint32_t tag, kw_pool *pool, const char *what) {
    load->reader = kw_read_section(&load->sections, tag);
    uint32_t count = kw_read_count(&load->reader, sizeof(uint32_t));
    KW_TRY(KW_RESERVE(load->memory, pool->generations, count, load->error));
    kw_read_bytes(&load->reader, pool->generations.items, count * sizeof(uint32_t));
    pool->generations.count = count;
    kw_pool_recount(pool);
    KW_TRY(expect(load, true, what));
    return reserve(load, (kw_jelly_room){0});
}

static kw_status read_record(loader *load, int layout, void *record) {
    return kw_read_record(&load->reader, &load->layouts[layout], record, load->error);
}

static kw_status read_settings(loader *load) {
    load->reader = kw_read_section(&load->sections, WORLD_TAG);
    kw_read_layout(&load->reader, kw_jelly_fields(), &load->layouts[0]);
    KW_TRY(read_record(load, 0, &load->def));
    kw_read_layout(&load->reader, &store_table, &load->layouts[0]);
    KW_TRY(read_record(load, 0, &load->store));
    kw_read_bytes(&load->reader, load->store.surfaces, sizeof load->store.surfaces);
    for (uint32_t a = 0; a < KW_JELLY_MAX_MATERIALS; a++) {
        for (uint32_t b = 0; b < KW_JELLY_MAX_MATERIALS; b++) {
            kw_status status = kw_fields_check(&surface_table, &load->store.surfaces[a][b], NULL);
            KW_TRY(expect(load, status == KW_OK, "material"));
        }
    }
    return KW_OK;
}

static kw_status read_body(loader *load, uint32_t index) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    KW_TRY(read_record(load, 0, &def));
    kw_jelly_shape shape;
    shape.point_count = kw_read_u32(&load->reader);
    shape.spring_count = kw_read_u32(&load->reader);
    KW_TRY(expect(load,
                  shape.point_count <= KW_JELLY_MAX_POINTS &&
                      shape.spring_count <= KW_JELLY_MAX_SPRINGS,
                  "shape"));
    kw_read_bytes(&load->reader, shape.points, shape.point_count * sizeof(kw_jelly_point));
    kw_read_bytes(&load->reader, shape.springs, shape.spring_count * sizeof(kw_jelly_spring));
    KW_TRY(expect(load, kw_jelly_check_shape(&shape, NULL) == KW_OK, "shape"));
    KW_TRY(
        reserve(load, (kw_jelly_room){.points = shape.point_count, .links = shape.spring_count}));

    kw_jelly_store *store = &load->store;
    kw_jelly_blob *body = kw_jelly_fill_body(store, index, &def, &shape);
    KW_TRY(read_record(load, 1, body));
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        KW_TRY(read_record(load, 2, &store->masses.items[i]));
        store->rests.items[i].previous = store->masses.items[i].position;
    }
    kw_jelly_measure(store, body);
    return KW_OK;
}

static kw_status read_joint(loader *load, uint32_t index) {
    kw_jelly_hinge *joint = &load->store.joints.items[index];
    KW_TRY(read_record(load, 0, joint));
    kw_status status = kw_jelly_check_anchors(&load->store, joint->anchors, 1e-14, NULL);
    KW_TRY(expect(load, status == KW_OK, "joint"));
    kw_jelly_link_joint(&load->store, index);
    return KW_OK;
}

static kw_status read_car(loader *load, uint32_t index) {
    kw_jelly_store *store = &load->store;
    kw_jelly_rig *car = &store->cars.items[index];
    car->def = kw_jelly_car_defaults();
    KW_TRY(read_record(load, 0, &car->def));
    KW_TRY(read_record(load, 1, &car->input));
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
        car->parts[part] = kw_read_u32(&load->reader);
        KW_TRY(expect(load, kw_pool_is_live(&store->body_pool, car->parts[part]), "car"));
        kw_jelly_blob *body = &store->bodies.items[car->parts[part]];
        KW_TRY(expect(load, body->car == KW_NONE && kw_jelly_fits_car(body, part), "car"));
        body->car = index;
    }
    return KW_OK;
}

// Reads a section of the things in one pool. `tables` ends in NULL.
static kw_status read_things(loader *load, uint32_t tag, kw_pool *pool,
                             const kw_field_table *const *tables,
                             kw_status (*read_one)(loader *, uint32_t)) {
    KW_TRY(read_pool(load, tag, pool, tables[0]->name));
    for (int i = 0; tables[i] != NULL; i++) {
        kw_read_layout(&load->reader, tables[i], &load->layouts[i]);
    }
    for (uint32_t i = 0; i < pool->generations.count; i++) {
        KW_TRY(kw_pool_is_live(pool, i) ? read_one(load, i) : KW_OK);
    }
    return expect(load, true, tables[0]->name);
}

static kw_status read_point_contacts(loader *load, uint32_t body, kw_jelly_contacts *contacts) {
    const kw_jelly_store *store = &load->store;
    contacts->count = kw_read_u32(&load->reader);
    KW_TRY(expect(load, contacts->count <= KW_JELLY_CONTACTS, "contact"));
    for (uint32_t slot = 0; slot < contacts->count; slot++) {
        kw_jelly_contact *contact = &contacts->items[slot];
        KW_TRY(read_record(load, 0, contact));
        KW_TRY(expect(load,
                      contact->body != body && kw_pool_is_live(&store->body_pool, contact->body) &&
                          contact->edge < store->bodies.items[contact->body].count,
                      "contact"));
    }
    return KW_OK;
}

static kw_status read_contacts(loader *load) {
    kw_jelly_store *store = &load->store;
    load->reader = kw_read_section(&load->sections, CONTACT_TAG);
    kw_read_layout(&load->reader, &contact_table, &load->layouts[0]);
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        for (uint32_t i = body->first; i < body->first + body->count; i++) {
            KW_TRY(read_point_contacts(load, index, &store->contacts.items[i]));
        }
    }
    uint32_t count = kw_read_count(&load->reader, sizeof(kw_jelly_touch));
    KW_TRY(KW_RESERVE(load->memory, store->touches, count, load->error));
    for (uint64_t last = 0; store->touches.count < count;) {
        kw_jelly_touch *touch = KW_PUSH(store->touches);
        kw_read_bytes(&load->reader, touch, sizeof *touch);
        KW_TRY(expect(load,
                      kw_jelly_touch_key(touch) > last && touch->bodies[0] < touch->bodies[1] &&
                          kw_pool_is_live(&store->body_pool, touch->bodies[0]) &&
                          kw_pool_is_live(&store->body_pool, touch->bodies[1]),
                      "touch"));
        KW_TRY(kw_fields_check(&rebound_table, &touch->rebound, load->error));
        last = kw_jelly_touch_key(touch);
    }
    return expect(load, true, "contact");
}

static kw_status read_world(loader *load) {
    const kw_field_table *const bodies[] = {kw_jelly_body_fields(), &body_table, &mass_table, NULL};
    const kw_field_table *const joints[] = {&joint_table, NULL};
    const kw_field_table *const cars[] = {kw_jelly_car_fields(), kw_jelly_input_fields(), NULL};
    KW_TRY(read_settings(load));
    KW_TRY(read_things(load, BODY_TAG, &load->store.body_pool, bodies, read_body));
    KW_TRY(read_things(load, JOINT_TAG, &load->store.joint_pool, joints, read_joint));
    KW_TRY(read_things(load, CAR_TAG, &load->store.car_pool, cars, read_car));
    return read_contacts(load);
}

kw_status kw_jelly_restore(kw_jelly *world, const void *snapshot, size_t size, kw_error *error) {
    KW_TRY(kw_require(world, "world", error));
    loader load = {.memory = &world->memory, .def = world->def, .error = error};
    KW_TRY(kw_reader_start(&load.sections, snapshot, size, KW_JELLY_SNAPSHOT_KIND,
                           KW_JELLY_SNAPSHOT_VERSION, error));
    kw_jelly_store_start(&load.store);
    kw_float_mode mode = kw_float_mode_enter();
    kw_status status = read_world(&load);
    kw_float_mode_leave(mode);
    if (status == KW_OK) {
        KW_SWAP(kw_jelly_store, world->store, load.store);
        load.def.max_events = world->def.max_events;
        kw_jelly_adopt_def(world, &load.def);
    }
    kw_jelly_store_free(&load.store, &world->memory);
    return status;
}
