// Rollback netcode: two peers in one process, four vehicles each, over a bad line.
//
//     rollback [DELAY_MS [JITTER_MS [LOSS_PERCENT [SEED]]]]
//
// Only inputs cross the line. A peer guesses that the other's have not changed, and when it learns
// otherwise it restores a snapshot and runs those ticks again. Both must end with the same hash.
#include <kartwheel/kartwheel.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 1800,
    TICK_HZ = 60,
    SEATS = 4,
    VEHICLES = 2 * SEATS,
    // A peer that is this many ticks ahead of what it has heard waits.
    WINDOW = 16,
    SNAPSHOT_ROOM = 1 << 17,
    // A packet repeats inputs until they are acknowledged, so a lost one needs no asking for.
    PACKET_TICKS = 2 * WINDOW,
    MOST_MILLISECONDS = 1000,
    // A packet is sent each frame, and none takes longer than delay and jitter at their most.
    IN_FLIGHT = 2 * MOST_MILLISECONDS * TICK_HZ / 1000 + 2
};

// One peer's vehicles in one tick. Whole numbers are small on the wire, and the same at both ends.
typedef struct commands {
    int8_t steer[SEATS];
    uint8_t drift[SEATS];
} commands;

typedef struct packet {
    // The frame in which it arrives, or 0 if it is lost.
    uint32_t due;
    // The inputs of `count` ticks from `first`, and how many ticks the sender has heard.
    uint32_t first, count, heard;
    commands inputs[PACKET_TICKS];
} packet;

typedef struct line {
    double delay, jitter, loss;
    uint64_t random;
    // By the peer that they go to.
    packet packets[2][IN_FLIGHT];
} line;

typedef struct snapshot {
    size_t size;
    unsigned char bytes[SNAPSHOT_ROOM];
} snapshot;

typedef struct peer {
    int side;
    kw_world *world;
    kw_vehicle vehicles[VEHICLES];
    kw_body bodies[VEHICLES];
    // Ticks run; ticks of the other's inputs that are known; and of its own that the other has.
    uint32_t tick, heard, acknowledged;
    // By side. The other's are guesses from `heard` on.
    commands inputs[2][TICKS];
    // The world as each of the last ticks began.
    snapshot snapshots[WINDOW];
    kw_smoother smoothers[VEHICLES];
    uint32_t rollbacks, replayed, waits, crashes;
    // The largest correction, and the most that the smoothers moved a vehicle in one frame.
    double correction, slide;
} peer;

static kw_error error;

static void must(int succeeded) {
    if (!succeeded) {
        (void)fprintf(stderr, "rollback: %s\n", error.message);
        exit(1);
    }
}

static void add_box(kw_world *world, int32_t motion, kw_vec3 size, kw_pose pose) {
    kw_body_def def = kw_body_defaults();
    def.motion = motion;
    def.shape = kw_shape_box(size);
    must(kw_body_create(world, &def, &pose, &error).generation != 0);
}

// Both peers make the same calls in the same order, so their handles agree.
static void build(peer *self) {
    static const int32_t presets[SEATS] = {KW_PRESET_KART, KW_PRESET_BUGGY, KW_PRESET_BIKE,
                                           KW_PRESET_TRUCK};
    static const float quarter_turn = 1.5707964f;
    kw_world_def world_def = kw_world_defaults();
    self->world = kw_world_create(&world_def, &error);
    must(self->world != NULL);
    add_box(self->world, KW_MOTION_STATIC, (kw_vec3){100, 1, 100}, kw_pose_at(0, -0.5, 0, 0));
    for (int i = 0; i < VEHICLES; i++) {
        kw_pose spoke = kw_pose_at(0.0, 0.0, 0.0, 0.5f * quarter_turn * (float)i);
        kw_pose wall = kw_pose_at(0.0, 0.0, 45.0, 0.0f), crate = kw_pose_at(0.0, 0.5, 8.0, 0.0f);
        add_box(self->world, KW_MOTION_STATIC, (kw_vec3){50, 20, 2},
                kw_pose_compose(&spoke, &wall));
        add_box(self->world, KW_MOTION_DYNAMIC, (kw_vec3){1, 1, 1},
                kw_pose_compose(&spoke, &crate));

        kw_vehicle_def def = kw_vehicle_preset(presets[i % SEATS]);
        kw_pose place = kw_pose_at(0.0, 1.5, -30.0, 0.0f), start = kw_pose_compose(&spoke, &place);
        self->vehicles[i] = kw_vehicle_create(self->world, &def, &start, &error);
        must(self->vehicles[i].generation != 0);
        self->bodies[i] = kw_vehicle_body(self->world, self->vehicles[i], NULL);
        self->smoothers[i] = kw_smoother_defaults();
    }
}

static void read_poses(const peer *self, kw_pose poses[VEHICLES]) {
    must(kw_body_display_poses(self->world, self->bodies, VEHICLES, poses, &error) == KW_OK);
}

// Stands for four players, who each chase a rival as their own screen shows it.
static commands play(const peer *self) {
    static const float full_lock_angle = 0.6f;
    kw_pose poses[VEHICLES];
    read_poses(self, poses);
    commands chosen = {0};
    for (uint32_t seat = 0; seat < SEATS; seat++) {
        const kw_pose *own = &poses[(size_t)self->side * SEATS + seat];
        size_t rival = (size_t)(1 - self->side) * SEATS + (seat + self->tick / 200) % SEATS;
        kw_quat back = {-own->rotation.x, -own->rotation.y, -own->rotation.z, own->rotation.w};
        kw_vec3 way =
            kw_quat_rotate(back, (kw_vec3){(float)(poses[rival].position.x - own->position.x), 0.0f,
                                           (float)(poses[rival].position.z - own->position.z)});
        float steer = fmaxf(-1.0f, fminf(-atan2f(way.x, way.z) / full_lock_angle, 1.0f));
        chosen.steer[seat] = (int8_t)(steer * INT8_MAX);
        chosen.drift[seat] = way.z < 0.0f;
    }
    return chosen;
}

static void run_tick(peer *self, uint32_t tick) {
    commands *theirs = self->inputs[1 - self->side];
    if (tick >= self->heard && tick > 0) {
        theirs[tick] = theirs[tick - 1];
    }
    snapshot *kept = &self->snapshots[tick % WINDOW];
    must(kw_world_save(self->world, kept->bytes, SNAPSHOT_ROOM, &kept->size, &error) == KW_OK);
    for (int i = 0; i < VEHICLES; i++) {
        const commands *given = &self->inputs[i / SEATS][tick];
        kw_input input = {.throttle = 1.0f,
                          .steer = (float)given->steer[i % SEATS] / INT8_MAX,
                          .buttons = given->drift[i % SEATS] ? KW_BUTTON_DRIFT : 0};
        must(kw_vehicle_set_input(self->world, self->vehicles[i], &input, &error) == KW_OK);
    }
    must(kw_world_step(self->world, &error) == KW_OK);
}

static double length_of(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}

static void roll_back(peer *self, uint32_t to) {
    kw_pose before[VEHICLES], after[VEHICLES];
    read_poses(self, before);
    const snapshot *kept = &self->snapshots[to % WINDOW];
    must(kw_world_restore(self->world, kept->bytes, kept->size, NULL, 0, &error) == KW_OK);
    for (uint32_t tick = to; tick < self->tick; tick++) {
        run_tick(self, tick);
    }
    read_poses(self, after);
    for (int i = 0; i < VEHICLES; i++) {
        must(kw_smoother_correct(&self->smoothers[i], &before[i], &after[i], &error) == KW_OK);
        kw_point a = before[i].position, b = after[i].position;
        self->correction = fmax(self->correction, length_of(a.x - b.x, a.y - b.y, a.z - b.z));
    }
    self->rollbacks++;
    self->replayed += self->tick - to;
}

// Returns the first tick that was run on a wrong guess, if that is earlier than `wrong`.
static uint32_t read_packet(peer *self, const packet *news, uint32_t wrong) {
    commands *theirs = self->inputs[1 - self->side];
    self->acknowledged = news->heard > self->acknowledged ? news->heard : self->acknowledged;
    for (; self->heard < news->first + news->count; self->heard++) {
        const commands *truth = &news->inputs[self->heard - news->first];
        if (self->heard < wrong && memcmp(truth, &theirs[self->heard], sizeof *truth) != 0) {
            wrong = self->heard;
        }
        theirs[self->heard] = *truth;
    }
    return wrong;
}

// From 0 up to 1.
static double chance(line *net) {
    net->random = net->random * 6364136223846793005U + 1442695040888963407U;
    return (double)(net->random >> 32U) / 4294967296.0;
}

static void transmit(const peer *self, line *net, uint32_t frame) {
    packet *out = &net->packets[1 - self->side][frame % IN_FLIGHT];
    uint32_t count = self->tick - self->acknowledged;
    *out = (packet){.first = self->acknowledged,
                    .count = count < PACKET_TICKS ? count : PACKET_TICKS,
                    .heard = self->heard};
    memcpy(out->inputs, &self->inputs[self->side][out->first], out->count * sizeof(commands));
    double milliseconds = net->delay + net->jitter * (2.0 * chance(net) - 1.0);
    if (100.0 * chance(net) >= net->loss) {
        out->due = frame + (uint32_t)fmax(ceil(milliseconds * TICK_HZ / 1000.0), 1.0);
    }
}

// Stands for sound and drawing. Events of ticks that were shown already are replays.
static void present(peer *self, uint32_t shown) {
    kw_event event;
    while (kw_world_poll_events(self->world, &event, 1) == 1) {
        self->crashes += event.tick > shown && event.type == KW_EVENT_COLLISION;
    }
    kw_pose poses[VEHICLES];
    read_poses(self, poses);
    for (int i = 0; i < VEHICLES; i++) {
        kw_vec3 a = self->smoothers[i].offset;
        must(kw_smoother_apply(&self->smoothers[i], 1.0f / TICK_HZ, &poses[i], &error) == KW_OK);
        kw_vec3 b = self->smoothers[i].offset;
        self->slide = fmax(self->slide, length_of(a.x - b.x, a.y - b.y, a.z - b.z));
    }
}

static void run_frame(peer *self, line *net, uint32_t frame) {
    uint32_t shown = self->tick, wrong = self->tick;
    for (packet *news = net->packets[self->side]; news < net->packets[self->side] + IN_FLIGHT;
         news++) {
        wrong = news->due == frame ? read_packet(self, news, wrong) : wrong;
    }
    if (wrong < self->tick) {
        roll_back(self, wrong);
    }
    if (self->tick >= self->heard + WINDOW) {
        self->waits++;
    } else if (self->tick < TICKS) {
        self->inputs[self->side][self->tick] = play(self);
        run_tick(self, self->tick++);
    }
    transmit(self, net, frame);
    present(self, shown);
}

static int is_done(const peer *self) {
    return self->tick == TICKS && self->heard == TICKS;
}

static double argument(int count, char **words, int place, double usual, double most) {
    char *end = NULL;
    double value = place < count ? strtod(words[place], &end) : usual;
    if (count > 5 || (place < count && (end == words[place] || *end != '\0')) ||
        !(value >= 0.0 && value <= most)) {
        (void)fputs("Usage: rollback [DELAY_MS [JITTER_MS [LOSS_PERCENT [SEED]]]]\n"
                    "Times are 0 to 1000, the loss 0 to 90 and the seed 0 to 1e9.\n",
                    stderr);
        exit(2);
    }
    return value;
}

// A game would swap hashes as it goes, and on a mismatch send the snapshot of that tick.
static int compare(peer *peers) {
    snapshot *last = &peers[1].snapshots[0];
    kw_difference difference;
    must(kw_world_save(peers[1].world, last->bytes, SNAPSHOT_ROOM, &last->size, &error) == KW_OK);
    must(kw_world_compare(peers[0].world, last->bytes, last->size, &difference, &error) == KW_OK);
    printf("%s\n", difference.found ? difference.text : "The peers agree.");
    return difference.found || kw_world_hash(peers[0].world) != kw_world_hash(peers[1].world);
}

int main(int count, char **words) {
    static peer peers[2];
    static line net;
    net.delay = argument(count, words, 1, 80.0, MOST_MILLISECONDS);
    net.jitter = argument(count, words, 2, 40.0, MOST_MILLISECONDS);
    net.loss = argument(count, words, 3, 10.0, 90.0);
    net.random = (uint64_t)argument(count, words, 4, 1.0, 1e9);
    peers[1].side = 1;
    build(&peers[0]);
    build(&peers[1]);
    for (uint32_t frame = 1; !is_done(&peers[0]) || !is_done(&peers[1]); frame++) {
        run_frame(&peers[0], &net, frame);
        run_frame(&peers[1], &net, frame);
    }

    printf("%d vehicles, %d ticks, %g ms of delay, %g ms of jitter, %g%% lost\n", VEHICLES, TICKS,
           net.delay, net.jitter, net.loss);
    for (const peer *self = peers; self < peers + 2; self++) {
        printf("Peer %d: hash %016" PRIx64 "\n  %" PRIu32 " rollbacks ran %" PRIu32
               " ticks again; it waited %" PRIu32 " frames and showed %" PRIu32 " crashes\n"
               "  the largest correction was %.2f m; smoothed, %.2f m in a frame\n",
               self->side, kw_world_hash(self->world), self->rollbacks, self->replayed, self->waits,
               self->crashes, self->correction, self->slide);
    }
    int status = compare(peers);
    kw_world_destroy(peers[0].world);
    kw_world_destroy(peers[1].world);
    return status;
}
