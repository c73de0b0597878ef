// The adapter from the inside.
#ifndef ODE_LINKS_H
#define ODE_LINKS_H

#include "ode_host.h"

#include <stdbool.h>

// An array that grows. All zero is empty.
typedef struct ode_list {
    void *items;
    uint32_t count, capacity;
} ode_list;

// A body of Kartwheel's and what it is in ODE.
typedef struct ode_link {
    kw_body handle;
    dGeomID geom;
    // NULL for a static geom.
    dBodyID body;
    bool is_chassis;
    // Of a chassis: where it is, and how far ahead of that it is looked at for contacts.
    kw_point position;
    kw_vec3 ahead;
} ode_link;

struct ode_host {
    ode_host_def def;
    kw_body level;
    dReal tick;
    dGeomID ray;
    dJointGroupID joints;
    // Of ode_link, in order of the address of its body, or of its geom if it has none.
    ode_list links;
    ode_list states, hits, contacts, feedback;
    bool out_of_memory;
};

// A new zeroed item. If there is no memory for it, NULL, and the host remembers.
void *ode_push(ode_host *host, ode_list *list, size_t item_size);
kw_status ode_check_memory(ode_host *host, kw_error *error);

// NULL if it has none.
ode_link *ode_link_of_geom(const ode_host *host, dGeomID geom);
ode_link *ode_link_of_handle(const ode_host *host, kw_body handle);
// Null for a body that has no stand-in.
kw_body ode_handle_of(const ode_host *host, dGeomID geom);
void ode_drop_the_destroyed(ode_host *host);

static inline kw_vec3 ode_vector(const dReal *v) {
    return (kw_vec3){(float)v[0], (float)v[1], (float)v[2]};
}

static inline kw_point ode_point(const dReal *v) {
    return (kw_point){v[0], v[1], v[2]};
}

// ODE's quaternions have w first.
static inline kw_pose ode_pose(dBodyID body) {
    const dReal *q = dBodyGetQuaternion(body);
    return (kw_pose){ode_point(dBodyGetPosition(body)),
                     {(float)q[1], (float)q[2], (float)q[3], (float)q[0]}};
}

#endif
