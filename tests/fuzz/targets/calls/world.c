#include "fuzz/targets/calls/calls.h"

#include <stdio.h>
#include <stdlib.h>

static void retune(session *s) {
    kw_world_def def;
    assert_ok(kw_world_get_def(s->world, &def, &error));
    edit(s, kw_world_fields(), &def);
    (void)kw_world_set_def(s->world, &def, &s->error);
}

static void set_surface(session *s) {
    uint32_t id = dice_below(&s->dice, 3);
    kw_surface_def def;
    assert_ok(kw_world_get_surface(s->world, id, &def, &error));
    edit(s, kw_surface_fields(), &def);
    (void)kw_world_set_surface(s->world, id, &def, &s->error);
}

static void change_water(session *s) {
    kw_water water = {dice_below(&s->dice, 2), 1};
    kw_water_def def = kw_water_defaults();
    def.level = 1.0;
    def.wave_count = 1;
    def.waves[0] = (kw_wave){.amplitude = 0.5f, .wavelength = 10.0f};
    bool exists = kw_water_get_def(s->world, water, &def, NULL) == KW_OK;
    edit(s, kw_water_fields(), &def);
    if (dice_one_in(&s->dice, 5)) {
        (void)kw_water_destroy(s->world, water, &s->error);
    } else if (exists) {
        (void)kw_water_set_def(s->world, water, &def, &s->error);
    } else {
        (void)kw_water_create(s->world, &def, &s->error);
    }
}

static void set_rules(session *s) {
    kw_rule rules[2] = {kw_rule_defaults(), kw_rule_defaults()};
    kw_rule_set set = kw_rule_set_defaults();
    set.rules = rules;
    set.count = dice_below(&s->dice, KW_COUNT_OF(rules) + 1);
    for (uint32_t i = 0; i < set.count; i++) {
        rules[i].then.callback = dice_one_in(&s->dice, 2);
        edit(s, kw_rule_fields(), &rules[i]);
    }
    if (dice_one_in(&s->dice, 2)) {
        edit(s, kw_rule_set_fields(), &set);
        set.body = some_body(s);
    }
    (void)kw_world_set_rules(s->world, &set, &s->error);
}

static void set_mode(session *s) {
    static const char *const modes[] = {"", "a", "game", "derby"};
    (void)kw_world_set_mode(s->world, modes[dice_below(&s->dice, KW_COUNT_OF(modes))], &s->error);
}

static void blast(session *s) {
    kw_blast_def def = kw_blast_defaults();
    edit(s, kw_blast_fields(), &def);
    kw_blast_hit hits[2];
    (void)kw_world_blast(s->world, &def, some_point(s), hits, KW_COUNT_OF(hits), NULL, &s->error);
}

static void save(session *s) {
    free(s->saved.bytes);
    s->saved = snapshot_of(s->world);
}

static void restore(session *s) {
    (void)kw_world_restore(s->world, s->saved.bytes, s->saved.size, s->geometry->items,
                           FAIR_GEOMETRIES, &s->error);
}

static void record(session *s) {
    uint32_t interval = dice_below(&s->dice, 4);
    (void)(interval == 1 ? kw_world_stop_recording(s->world, &s->error)
                         : kw_world_start_recording(s->world, interval, &s->error));
}

void move_on_world(session *s) {
    static move *const moves[] = {retune,    set_surface, change_water, set_rules,
                                  set_rules, set_mode,    blast,        save,
                                  restore,   record,      move_on_host};
    moves[dice_below(&s->dice, KW_COUNT_OF(moves))](s);
}
