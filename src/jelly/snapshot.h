// What saving and restoring agree on. docs/snapshots.md describes the sections.
#ifndef KW_JELLY_SNAPSHOT_H
#define KW_JELLY_SNAPSHOT_H

#include "base/codec.h"
#include "jelly/world.h"

#define KW_JELLY_WORLD_SECTION KW_TAG('W', 'R', 'L', 'D')
#define KW_JELLY_BODY_SECTION KW_TAG('B', 'O', 'D', 'Y')
#define KW_JELLY_JOINT_SECTION KW_TAG('J', 'O', 'I', 'N')
#define KW_JELLY_CAR_SECTION KW_TAG('C', 'A', 'R', 'S')
#define KW_JELLY_CONTACT_SECTION KW_TAG('C', 'O', 'N', 'T')

extern const kw_field_table kw_jelly_store_table, kw_jelly_surface_table, kw_jelly_body_table,
    kw_jelly_mass_table, kw_jelly_contact_table, kw_jelly_touch_table, kw_jelly_spring_table,
    kw_jelly_rig_table, kw_jelly_joint_table;

#endif
