// One step of ODE's, with the three parts of Kartwheel's tick around it.
#include "ode_links.h"

#include <math.h>

enum {
    MOST_POINTS_OF_A_PAIR = 16
};

// What is kept of a contact besides Kartwheel's own record of it.
typedef struct joint_record {
    dGeomID geoms[2];
    // Where ODE found it.
    kw_point place;
    dJointFeedback feedback;
} joint_record;

static float dot(kw_vec3 a, kw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static kw_vec3 from_to(kw_point a, kw_point b) {
    return (kw_vec3){(float)(b.x - a.x), (float)(b.y - a.y), (float)(b.z - a.z)};
}

static void read_states(ode_host *host) {
    const ode_link *links = host->links.items;
    host->states.count = 0;
    for (uint32_t i = 0; i < host->links.count; i++) {
        dBodyID body = links[i].body;
        kw_host_state *state = body != NULL ? ode_push(host, &host->states, sizeof *state) : NULL;
        if (state != NULL) {
            *state = (kw_host_state){ode_pose(body), links[i].handle,
                                     ode_vector(dBodyGetLinearVel(body)),
                                     ode_vector(dBodyGetAngularVel(body))};
        }
    }
}

typedef struct ray_search {
    ode_host *host;
    const kw_host_cast *cast;
    uint32_t number;
} ray_search;

// ODE reports where a ray leaves a solid as if it entered there.
static bool starts_inside(dGeomID geom, kw_point start) {
    dReal x = (dReal)start.x, y = (dReal)start.y, z = (dReal)start.z;
    switch (dGeomGetClass(geom)) {
    case dBoxClass:
        return dGeomBoxPointDepth(geom, x, y, z) > 0;
    case dSphereClass:
        return dGeomSpherePointDepth(geom, x, y, z) > 0;
    case dCapsuleClass:
        return dGeomCapsulePointDepth(geom, x, y, z) > 0;
    case dPlaneClass:
        return dGeomPlanePointDepth(geom, x, y, z) > 0;
    default:
        return false;
    }
}

static void meet_ray(void *data, dGeomID first, dGeomID second) {
    const ray_search *search = data;
    ode_host *host = search->host;
    dGeomID geom = first == host->ray ? second : first;
    if (dGeomIsSpace(geom)) {
        dSpaceCollide2(host->ray, geom, data, meet_ray);
        return;
    }
    dBodyID body = dGeomGetBody(geom);
    if (search->cast->level_only && body != NULL && !dBodyIsKinematic(body)) {
        return;
    }
    kw_body handle = ode_handle_of(host, geom);
    dContactGeom found;
    if (handle.generation == 0 || handle.index == search->cast->caster.index ||
        dCollide(host->ray, geom, 1, &found, sizeof found) == 0 ||
        starts_inside(geom, search->cast->start.position)) {
        return;
    }
    kw_host_hit *hit = ode_push(host, &host->hits, sizeof *hit);
    if (hit != NULL) {
        // A triangle's normal follows its winding, whichever side was hit.
        kw_vec3 normal = ode_vector(found.normal);
        float side = dot(normal, search->cast->travel) > 0.0f ? -1.0f : 1.0f;
        float fraction = (float)(found.depth / dGeomRayGetLength(host->ray));
        *hit = (kw_host_hit){.body = handle,
                             .normal = {side * normal.x, side * normal.y, side * normal.z},
                             .fraction = fminf(fmaxf(fraction, 0.0f), 1.0f),
                             .cast = search->number};
    }
}

static void answer(ode_host *host, const kw_host_cast *cast, uint32_t number) {
    kw_point from = cast->start.position;
    float length = sqrtf(dot(cast->travel, cast->travel));
    if (length > 0.0f) {
        dGeomRaySetLength(host->ray, length);
        dGeomRaySet(host->ray, (dReal)from.x, (dReal)from.y, (dReal)from.z, cast->travel.x,
                    cast->travel.y, cast->travel.z);
        ray_search search = {host, cast, number};
        dSpaceCollide2(host->ray, (dGeomID)host->def.space, &search, meet_ray);
    }
}

// As far as the tick takes it, but not so far that its middle could be through a thin wall.
static kw_vec3 look_ahead(const ode_host *host, const ode_link *link) {
    const double most_of_half_size = 0.9;
    const dReal *velocity = dBodyGetLinearVel(link->body);
    dVector3 local, size;
    dBodyVectorFromWorld(link->body, velocity[0], velocity[1], velocity[2], local);
    dGeomBoxGetLengths(link->geom, size);
    double excess = 1.0;
    for (int i = 0; i < 3; i++) {
        excess = fmax(excess, fabs(local[i]) * host->tick / (most_of_half_size * 0.5 * size[i]));
    }
    dReal seconds = (dReal)(host->tick / excess);
    return ode_vector(
        (dVector3){velocity[0] * seconds, velocity[1] * seconds, velocity[2] * seconds});
}

// ODE finds a contact only once it has happened. So each chassis is looked at where it is about to
// be, and the gaps are measured from where it is.
static void move_chassis(ode_host *host, bool ahead) {
    ode_link *links = host->links.items;
    for (uint32_t i = 0; i < host->links.count; i++) {
        ode_link *link = &links[i];
        if (!link->is_chassis) {
            continue;
        }
        if (ahead) {
            link->position = ode_point(dBodyGetPosition(link->body));
        }
        link->ahead = ahead ? look_ahead(host, link) : (kw_vec3){0};
        dBodySetPosition(link->body, (dReal)(link->position.x + link->ahead.x),
                         (dReal)(link->position.y + link->ahead.y),
                         (dReal)(link->position.z + link->ahead.z));
    }
}

static bool is_chassis(const ode_link *link) {
    return link != NULL && link->is_chassis;
}

static void add_contacts(ode_host *host, dGeomID chassis, dGeomID other) {
    const ode_link *a = ode_link_of_geom(host, chassis);
    const ode_link *b = ode_link_of_geom(host, other);
    dContactGeom found[MOST_POINTS_OF_A_PAIR];
    int count = dCollide(chassis, other, MOST_POINTS_OF_A_PAIR, found, sizeof *found);
    for (int i = 0; i < count; i++) {
        kw_host_contact *contact = ode_push(host, &host->contacts, sizeof *contact);
        joint_record *record = ode_push(host, &host->feedback, sizeof *record);
        if (contact == NULL || record == NULL) {
            host->contacts.count = host->feedback.count = 0;
            return;
        }
        kw_vec3 normal = ode_vector(found[i].normal);
        float advance = dot(normal, a->ahead) - (b != NULL ? dot(normal, b->ahead) : 0.0f);
        const dReal *at = found[i].pos;
        *contact =
            (kw_host_contact){.point = {at[0] - a->ahead.x, at[1] - a->ahead.y, at[2] - a->ahead.z},
                              .a = a->handle,
                              .b = ode_handle_of(host, other),
                              .normal = normal,
                              .separation = -(float)found[i].depth - advance};
        *record = (joint_record){.geoms = {chassis, other}, .place = ode_point(at)};
    }
}

static bool is_judged(const ode_host *host, dGeomID chassis, dGeomID other) {
    return is_chassis(ode_link_of_geom(host, chassis)) &&
           ode_handle_of(host, other).generation != 0;
}

static void meet_judged(void *data, dGeomID first, dGeomID second) {
    if (dGeomIsSpace(first) || dGeomIsSpace(second)) {
        dSpaceCollide2(first, second, data, meet_judged);
    } else if (is_judged(data, first, second)) {
        add_contacts(data, first, second);
    } else if (is_judged(data, second, first)) {
        add_contacts(data, second, first);
    }
}

static void meet_the_rest(void *data, dGeomID first, dGeomID second) {
    const ode_host *host = data;
    if (dGeomIsSpace(first) || dGeomIsSpace(second)) {
        dSpaceCollide2(first, second, data, meet_the_rest);
    } else if (!is_judged(host, first, second) && !is_judged(host, second, first)) {
        host->def.near_callback(host->def.near_data, first, second);
    }
}

// ODE takes the edge between two triangles, or two tiles, for a wall, which would stop a vehicle
// dead on open ground. So a contact is given the face that can be seen there from the chassis.
static void take_visible_face(ode_host *host, kw_host_contact *contact,
                              const joint_record *record) {
    // Two shares of the way, the cosine of 8 degrees, and metres.
    const float overshoot = 1.15f, wide = 0.05f, same_face = 0.99f, shallow = 0.02f;
    kw_host_cast ray = {
        .start = ode_pose(dGeomGetBody(record->geoms[0])), .caster = contact->a, .level_only = 1};
    kw_vec3 way = from_to(ray.start.position, record->place);
    // Past the place, and a little wide of it, so that it does not strike the very edge.
    kw_vec3 n = contact->normal;
    float back = -wide * dot(way, n);
    ray.travel = (kw_vec3){way.x * overshoot + n.x * back, way.y * overshoot + n.y * back,
                           way.z * overshoot + n.z * back};
    uint32_t first = host->hits.count;
    answer(host, &ray, 0);
    const kw_host_hit *hits = host->hits.items;
    const kw_host_hit *face = NULL;
    float separation = 0.0f;
    for (uint32_t i = first; i < host->hits.count; i++) {
        const kw_host_hit *hit = &hits[i];
        float gap = dot(hit->normal, from_to(ray.start.position, contact->point)) -
                    dot(hit->normal, ray.travel) * hit->fraction;
        // Another body's face that the chassis is through may be one that a rule ignores.
        bool holds = hit->body.index == contact->b.index || gap > -shallow;
        if (holds && (face == NULL || hit->fraction < face->fraction)) {
            face = hit;
            separation = gap;
        }
    }
    if (face != NULL && dot(face->normal, contact->normal) < same_face) {
        contact->normal = face->normal;
        contact->separation = separation;
    }
    host->hits.count = first;
}

static void find_contacts(ode_host *host) {
    host->contacts.count = host->feedback.count = 0;
    move_chassis(host, true);
    dSpaceCollide(host->def.space, host, meet_judged);
    move_chassis(host, false);
    kw_host_contact *contacts = host->contacts.items;
    const joint_record *records = host->feedback.items;
    for (uint32_t i = 0; i < host->contacts.count; i++) {
        if (dGeomGetBody(records[i].geoms[1]) == NULL) {
            take_visible_face(host, &contacts[i], &records[i]);
        }
    }
}

static void make_joint(const ode_host *host, const kw_host_contact *contact, joint_record *record) {
    const kw_host_verdict *verdict = &contact->verdict;
    kw_point at = contact->point;
    dBodyID a = dGeomGetBody(record->geoms[0]);
    dBodyID b = dGeomGetBody(record->geoms[1]);
    // ODE takes a negative depth for a touch. A gap is a speed at which the two may still close.
    dReal allowed = fmaxf(verdict->separation, 0.0f) / host->tick;
    bool bounces = verdict->bounce > 0.0f;
    dContact joint = {
        .surface = {.mode = dContactApprox1 | dContactMotionN | (bounces ? dContactBounce : 0),
                    .mu = verdict->friction,
                    .bounce = verdict->bounce,
                    .motionN = -allowed},
        .geom = {.pos = {(dReal)at.x, (dReal)at.y, (dReal)at.z},
                 .normal = {verdict->normal.x, verdict->normal.y, verdict->normal.z},
                 .depth = fmaxf(-verdict->separation, 0.0f),
                 .g1 = record->geoms[0],
                 .g2 = record->geoms[1]}};
    dJointID made = dJointCreateContact(host->def.ode_world, host->joints, &joint);
    dJointAttach(made, a, b);
    dJointSetFeedback(made, &record->feedback);
}

static void apply(const ode_host *host, const kw_host_work *work) {
    for (uint32_t i = 0; i < work->impulse_count; i++) {
        const ode_link *link = ode_link_of_handle(host, work->impulses[i].body);
        if (link == NULL) {
            continue;
        }
        kw_vec3 gain = work->impulses[i].velocity_change;
        kw_vec3 turn = work->impulses[i].spin_change;
        const dReal *v = dBodyGetLinearVel(link->body);
        const dReal *w = dBodyGetAngularVel(link->body);
        dBodySetLinearVel(link->body, v[0] + gain.x, v[1] + gain.y, v[2] + gain.z);
        dBodySetAngularVel(link->body, w[0] + turn.x, w[1] + turn.y, w[2] + turn.z);
        dBodyEnable(link->body);
    }
}

static void solve(ode_host *host) {
    kw_host_contact *contacts = host->contacts.items;
    joint_record *records = host->feedback.items;
    for (uint32_t i = 0; i < host->contacts.count; i++) {
        if (!contacts[i].verdict.ignored) {
            make_joint(host, &contacts[i], &records[i]);
        }
    }
    if (host->def.near_callback != NULL) {
        dSpaceCollide(host->def.space, host, meet_the_rest);
    }
    if (!dWorldQuickStep(host->def.ode_world, host->tick)) {
        host->out_of_memory = true;
    }
    for (uint32_t i = 0; i < host->contacts.count; i++) {
        float force = dot(ode_vector(records[i].feedback.f1), contacts[i].verdict.normal);
        contacts[i].impulse = fmaxf(force, 0.0f) * (float)host->tick;
    }
    dJointGroupEmpty(host->joints);
}

kw_status ode_host_step(ode_host *host, kw_error *error) {
    kw_world *world = host->def.world;
    kw_host_work work;
    ode_drop_the_destroyed(host);
    read_states(host);
    kw_status status = ode_check_memory(host, error);
    if (status == KW_OK) {
        status = kw_host_begin(world, host->states.items, host->states.count, &work, error);
    }
    if (status != KW_OK) {
        return status;
    }

    // The world's `on_tick` may have destroyed something.
    ode_drop_the_destroyed(host);
    host->hits.count = 0;
    for (uint32_t i = 0; i < work.cast_count; i++) {
        answer(host, &work.casts[i], i);
    }
    find_contacts(host);
    status = kw_host_act(world, host->hits.items, host->hits.count, host->contacts.items,
                         host->contacts.count, &work, error);
    if (status != KW_OK) {
        return status;
    }
    apply(host, &work);
    solve(host);

    read_states(host);
    status = kw_host_end(world, host->states.items, host->states.count, host->contacts.items,
                         host->contacts.count, &work, error);
    if (status != KW_OK) {
        return status;
    }
    ode_drop_the_destroyed(host);
    apply(host, &work);
    return ode_check_memory(host, error);
}
