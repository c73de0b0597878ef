// Which of ODE's bodies is which of Kartwheel's.
#include "ode_links.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *ode_push(ode_host *host, ode_list *list, size_t item_size) {
    if (list->count == list->capacity) {
        uint32_t capacity = 2 * list->capacity + 16;
        void *items = realloc(list->items, capacity * item_size);
        if (items == NULL) {
            host->out_of_memory = true;
            return NULL;
        }
        list->items = items;
        list->capacity = capacity;
    }
    return memset((char *)list->items + item_size * list->count++, 0, item_size);
}

static kw_status fail_for_memory(kw_error *error) {
    if (error != NULL) {
        error->status = KW_ERROR_MEMORY;
        (void)snprintf(error->message, sizeof error->message, "the ODE adapter is out of memory");
    }
    return KW_ERROR_MEMORY;
}

kw_status ode_check_memory(ode_host *host, kw_error *error) {
    bool failed = host->out_of_memory;
    host->out_of_memory = false;
    return failed ? fail_for_memory(error) : KW_OK;
}

ode_host *ode_host_create(const ode_host_def *def, kw_error *error) {
    kw_world_def world_def;
    kw_host_def host_def = kw_host_defaults();
    // ODE has no shape casts.
    host_def.rays_only = 1;
    if (kw_world_get_def(def->world, &world_def, error) != KW_OK ||
        kw_world_set_host(def->world, &host_def, error) != KW_OK) {
        return NULL;
    }
    kw_body_def level_def = kw_host_body_defaults();
    kw_body level = kw_body_create(def->world, &level_def, NULL, error);
    if (level.generation == 0) {
        return NULL;
    }
    ode_host *host = malloc(sizeof *host);
    if (host == NULL) {
        (void)fail_for_memory(error);
        return NULL;
    }
    *host = (ode_host){.def = *def,
                       .level = level,
                       .tick = 1.0f / world_def.tick_hz,
                       .ray = dCreateRay(NULL, 1),
                       .joints = dJointGroupCreate(0)};
    // Else a mesh gives whichever triangle it comes to first.
    dGeomRaySetClosestHit(host->ray, 1);
    dWorldSetGravity(def->ode_world, world_def.gravity.x, world_def.gravity.y, world_def.gravity.z);
    return host;
}

static void release(const ode_link *link) {
    if (link->is_chassis) {
        dGeomDestroy(link->geom);
        dBodyDestroy(link->body);
    } else if (link->body == NULL) {
        dGeomDisable(link->geom);
    } else {
        dBodyDisable(link->body);
        for (dGeomID geom = dBodyGetFirstGeom(link->body); geom != NULL;
             geom = dBodyGetNextGeom(geom)) {
            dGeomDisable(geom);
        }
    }
}

void ode_host_destroy(ode_host *host) {
    if (host == NULL) {
        return;
    }
    const ode_link *links = host->links.items;
    for (uint32_t i = 0; i < host->links.count; i++) {
        if (links[i].is_chassis) {
            release(&links[i]);
        }
    }
    dGeomDestroy(host->ray);
    dJointGroupDestroy(host->joints);
    free(host->links.items);
    free(host->states.items);
    free(host->hits.items);
    free(host->contacts.items);
    free(host->feedback.items);
    free(host);
}

kw_body ode_host_level(const ode_host *host) {
    return host->level;
}

static int compare_links(const void *first, const void *second) {
    const ode_link *a = first;
    const ode_link *b = second;
    uintptr_t key_a = a->body != NULL ? (uintptr_t)a->body : (uintptr_t)a->geom;
    uintptr_t key_b = b->body != NULL ? (uintptr_t)b->body : (uintptr_t)b->geom;
    return (key_a > key_b) - (key_a < key_b);
}

ode_link *ode_link_of_geom(const ode_host *host, dGeomID geom) {
    ode_link key = {.geom = geom, .body = dGeomGetBody(geom)};
    return host->links.count > 0
               ? bsearch(&key, host->links.items, host->links.count, sizeof key, compare_links)
               : NULL;
}

ode_link *ode_link_of_handle(const ode_host *host, kw_body handle) {
    ode_link *links = host->links.items;
    for (uint32_t i = 0; i < host->links.count; i++) {
        if (links[i].handle.index == handle.index) {
            return &links[i];
        }
    }
    return NULL;
}

kw_body ode_handle_of(const ode_host *host, dGeomID geom) {
    const ode_link *link = ode_link_of_geom(host, geom);
    if (link != NULL) {
        return link->handle;
    }
    return dGeomGetBody(geom) == NULL ? host->level : (kw_body){0};
}

void ode_drop_the_destroyed(ode_host *host) {
    ode_link *links = host->links.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < host->links.count; i++) {
        kw_body_state state;
        if (kw_body_read(host->def.world, links[i].handle, &state, NULL) == KW_OK) {
            links[kept++] = links[i];
        } else {
            release(&links[i]);
        }
    }
    host->links.count = kept;
}

static kw_status add_link(ode_host *host, const ode_link *link, kw_error *error) {
    ode_link *added = ode_push(host, &host->links, sizeof *added);
    if (added != NULL) {
        *added = *link;
        qsort(host->links.items, host->links.count, sizeof *added, compare_links);
    }
    return ode_check_memory(host, error);
}

static ode_link make_chassis(const ode_host *host, kw_body handle) {
    ode_link link = {.handle = handle,
                     .geom = dCreateBox(host->def.space, 1, 1, 1),
                     .body = dBodyCreate(host->def.ode_world),
                     .is_chassis = true};
    dGeomSetBody(link.geom, link.body);
    // Landings are planned for a body whose spin is steady, and that turns exactly by it.
    dBodySetGyroscopicMode(link.body, 0);
    dBodySetFiniteRotationMode(link.body, 1);
    dBodySetDamping(link.body, 0, 0);
    dBodySetAutoDisableFlag(link.body, 0);
    return link;
}

// An ODE body's origin is its centre of mass, so the box stands off it.
static void build_chassis(const ode_link *link, const kw_host_build *build) {
    kw_vec3 lower = build->lower, upper = build->upper, center = build->center_of_mass;
    dGeomBoxSetLengths(link->geom, upper.x - lower.x, upper.y - lower.y, upper.z - lower.z);
    dGeomSetOffsetPosition(link->geom, 0.5f * (lower.x + upper.x) - center.x,
                           0.5f * (lower.y + upper.y) - center.y,
                           0.5f * (lower.z + upper.z) - center.z);
    const kw_vec3 *inertia = build->inertia;
    dMass mass;
    dMassSetParameters(&mass, build->mass, 0, 0, 0, inertia[0].x, inertia[1].y, inertia[2].z,
                       inertia[0].y, inertia[0].z, inertia[1].z);
    dBodySetMass(link->body, &mass);
}

static void place_chassis(dBodyID body, const kw_body_state *state) {
    kw_point at = state->center_of_mass;
    kw_quat q = state->pose.rotation;
    kw_vec3 spin = state->angular_velocity;
    dBodySetPosition(body, (dReal)at.x, (dReal)at.y, (dReal)at.z);
    dBodySetQuaternion(body, (dQuaternion){q.w, q.x, q.y, q.z});
    dBodySetLinearVel(body, state->velocity.x, state->velocity.y, state->velocity.z);
    dBodySetAngularVel(body, spin.x, spin.y, spin.z);
}

dBodyID ode_host_adopt(ode_host *host, kw_vehicle vehicle, kw_error *error) {
    kw_world *world = host->def.world;
    kw_body handle = kw_vehicle_body(world, vehicle, error);
    kw_host_build build;
    kw_body_state state;
    if (handle.generation == 0 || kw_host_read_build(world, handle, &build, error) != KW_OK ||
        kw_body_read(world, handle, &state, error) != KW_OK) {
        return NULL;
    }
    ode_drop_the_destroyed(host);
    const ode_link *known = ode_link_of_handle(host, handle);
    ode_link link = known != NULL ? *known : make_chassis(host, handle);
    if (known == NULL && add_link(host, &link, error) != KW_OK) {
        release(&link);
        return NULL;
    }
    build_chassis(&link, &build);
    place_chassis(link.body, &state);
    return link.body;
}

// The box that has this inertia: a box's about X is m (y^2 + z^2) / 12.
static kw_vec3 box_with_inertia(const dMass *mass) {
    const double thinnest = 0.01;
    const double moments[3] = {mass->I[0], mass->I[5], mass->I[10]};
    dVector3 size = {0};
    for (int i = 0; i < 3; i++) {
        double excess = moments[0] + moments[1] + moments[2] - 2.0 * moments[i];
        size[i] = (dReal)sqrt(fmax(6.0 * excess / mass->mass, thinnest * thinnest));
    }
    return ode_vector(size);
}

kw_body ode_host_mirror(ode_host *host, dGeomID geom, const kw_body_def *material,
                        kw_error *error) {
    kw_body_def def = material != NULL ? *material : kw_host_body_defaults();
    ode_link link = {.geom = geom, .body = dGeomGetBody(geom)};
    kw_pose pose = link.body != NULL ? ode_pose(link.body) : kw_pose_at(0.0, 0.0, 0.0, 0.0f);
    if (link.body != NULL && dBodyIsKinematic(link.body)) {
        def.motion = KW_MOTION_KINEMATIC;
    } else if (link.body != NULL) {
        dMass mass;
        dBodyGetMass(link.body, &mass);
        def.motion = KW_MOTION_DYNAMIC;
        def.mass = (float)mass.mass;
        def.shape.type = KW_SHAPE_BOX;
        def.shape.box = box_with_inertia(&mass);
    }
    ode_drop_the_destroyed(host);
    link.handle = kw_body_create(host->def.world, &def, &pose, error);
    if (link.handle.generation != 0 && add_link(host, &link, error) != KW_OK) {
        (void)kw_body_destroy(host->def.world, link.handle, NULL);
        return (kw_body){0};
    }
    return link.handle;
}
