// Tags are words with spaces between them. A rule's demands are the same, but "!word" forbids one.
#ifndef KW_RULES_TAGS_H
#define KW_RULES_TAGS_H

#include "base/strict.h"

bool kw_tags_satisfy(const char *tags, const char *demands);

// Whether tags that satisfy `demands` are sure to satisfy `others`.
bool kw_tags_imply(const char *demands, const char *others);

// Whether no tags satisfy both.
bool kw_tags_clash(const char *demands, const char *others);

#endif
