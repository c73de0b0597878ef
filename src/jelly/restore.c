// Reading a snapshot. It is built into a store of its own and checked whole, and only then takes
// the place of the world's.
#include "jelly/snapshot.h"

#include "base/float_mode.h"

typedef struct loader {
    kw_reader sections, reader;
    kw_memory *memory;
    kw_jelly_def def;
    kw_jelly_store store;
    kw_layout layouts[5];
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
    load->reader = kw_read_section(&load->sections, KW_JELLY_WORLD_SECTION);
    kw_read_layout(&load->reader, kw_jelly_fields(), &load->layouts[0]);
    kw_jelly_def defaults = kw_jelly_defaults();
    kw_fields_copy(kw_jelly_fields(), &load->def, &defaults);
    KW_TRY(read_record(load, 0, &load->def));
    kw_read_layout(&load->reader, &kw_jelly_store_table, &load->layouts[0]);
    KW_TRY(read_record(load, 0, &load->store));
    kw_read_layout(&load->reader, &kw_jelly_surface_table, &load->layouts[0]);
    for (uint32_t a = kw_read_u32(&load->reader); a != KW_NONE; a = kw_read_u32(&load->reader)) {
        uint32_t b = kw_read_u32(&load->reader);
        KW_TRY(expect(load, kw_max_u32(a, b) < KW_JELLY_MAX_MATERIALS, "material"));
        KW_TRY(read_record(load, 0, &load->store.surfaces[a][b]));
    }
    return KW_OK;
}

static kw_status read_body(loader *load, uint32_t index) {
    kw_jelly_body_def def = kw_jelly_body_defaults();
    KW_TRY(read_record(load, 0, &def));
    kw_jelly_shape shape = {0};
    shape.point_count = kw_read_u32(&load->reader);
    shape.spring_count = kw_read_u32(&load->reader);
    KW_TRY(expect(load,
                  shape.point_count <= KW_JELLY_MAX_POINTS &&
                      shape.spring_count <= KW_JELLY_MAX_SPRINGS,
                  "shape"));
    for (uint32_t i = 0; i < shape.point_count; i++) {
        KW_TRY(read_record(load, 3, &shape.points[i]));
    }
    for (uint32_t i = 0; i < shape.spring_count; i++) {
        KW_TRY(read_record(load, 4, &shape.springs[i]));
    }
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
    KW_TRY(read_record(load, 2, car));
    for (int part = 0; part < KW_JELLY_CAR_PARTS; part++) {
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
    load->reader = kw_read_section(&load->sections, KW_JELLY_CONTACT_SECTION);
    kw_read_layout(&load->reader, &kw_jelly_contact_table, &load->layouts[0]);
    for (uint32_t index = 0; index < store->body_pool.generations.count; index++) {
        const kw_jelly_blob *body = &store->bodies.items[index];
        for (uint32_t i = body->first; i < body->first + body->count; i++) {
            KW_TRY(read_point_contacts(load, index, &store->contacts.items[i]));
        }
    }
    kw_read_layout(&load->reader, &kw_jelly_touch_table, &load->layouts[0]);
    uint32_t count = kw_read_count(&load->reader, sizeof(uint32_t[2]));
    KW_TRY(KW_RESERVE(load->memory, store->touches, count, load->error));
    for (uint64_t last = 0; store->touches.count < count;) {
        kw_jelly_touch *touch = KW_PUSH(store->touches);
        KW_TRY(read_record(load, 0, touch));
        KW_TRY(expect(load,
                      kw_jelly_touch_key(touch) > last && touch->bodies[0] < touch->bodies[1] &&
                          kw_pool_is_live(&store->body_pool, touch->bodies[0]) &&
                          kw_pool_is_live(&store->body_pool, touch->bodies[1]),
                      "touch"));
        last = kw_jelly_touch_key(touch);
    }
    return expect(load, true, "contact");
}

static kw_status read_world(loader *load) {
    const kw_field_table *const bodies[] = {kw_jelly_body_fields(), &kw_jelly_body_table,
                                            &kw_jelly_mass_table,   kw_jelly_point_fields(),
                                            &kw_jelly_spring_table, NULL};
    const kw_field_table *const joints[] = {&kw_jelly_joint_table, NULL};
    const kw_field_table *const cars[] = {kw_jelly_car_fields(), kw_jelly_input_fields(),
                                          &kw_jelly_rig_table, NULL};
    KW_TRY(read_settings(load));
    KW_TRY(read_things(load, KW_JELLY_BODY_SECTION, &load->store.body_pool, bodies, read_body));
    KW_TRY(read_things(load, KW_JELLY_JOINT_SECTION, &load->store.joint_pool, joints, read_joint));
    KW_TRY(read_things(load, KW_JELLY_CAR_SECTION, &load->store.car_pool, cars, read_car));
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
