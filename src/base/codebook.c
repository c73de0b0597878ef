#include "base/codebook.h"

#include "base/hash.h"
#include "base/lanes.h"

#include <string.h>

enum {
    WORD = sizeof(uint32_t),
    GROUP = KW_LANES * WORD,
    ALL_LANES = (1U << KW_LANES) - 1U
};

// Most words are floats whose range is the same either side of zero. A group of words has one of
// these, with the float just above each limit, and a bit for each lane that it does not speak for.
struct kw_lane_check {
    float beyond[KW_LANES];
    uint32_t others;
};

// Any other word that has a range. Its ordered value must be from `low` to `low + span`.
struct kw_word_check {
    uint32_t at, flip, low, span;
};

uint32_t kw_path_hash(const kw_field *field) {
    return (uint32_t)kw_hash_bytes(field->path, strlen(field->path));
}

// With these bits flipped in the negative ones, floats are in the order of signed integers, and
// NaNs lie beyond the infinities. So are the upper halves of doubles.
static const uint32_t float_flip = INT32_MAX;

static uint32_t ordered(uint32_t word, uint32_t flip) {
    return word ^ (flip & (0U - (word >> 31U)));
}

// The words that pass: those whose ordered value is from `low` to `high`.
typedef struct word_range {
    uint32_t flip, low, high;
} word_range;

static const word_range any_word = {0, 0, UINT32_MAX};

static uint32_t ordered_float(float number) {
    uint32_t word;
    memcpy(&word, &number, sizeof word);
    return ordered(word, float_flip);
}

static uint32_t ordered_upper_half(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return ordered((uint32_t)(bits >> 32U), float_flip);
}

static word_range float_range(const kw_field *field) {
    float min = field->min < -(double)FLT_MAX ? -FLT_MAX : (float)field->min;
    float max = field->max > (double)FLT_MAX ? FLT_MAX : (float)field->max;
    uint32_t low = ordered_float(min == 0.0f ? -0.0f : min);
    if ((field->flags & KW_FIELD_ABOVE_MIN) != 0) {
        // A subnormal may be read as zero.
        low = min == 0.0f ? ordered_float(FLT_MIN) : low + 1;
    }
    return (word_range){float_flip, low, ordered_float(max)};
}

static word_range range_of_word(const kw_field *field, uint32_t word) {
    switch (field->type) {
    case KW_FIELD_FLOAT:
        return float_range(field);
    case KW_FIELD_DOUBLE:
        // Strictly between the limits' upper halves, the lower half cannot matter.
        return word % 2 == 0 ? any_word
                             : (word_range){float_flip, ordered_upper_half(field->min) + 1,
                                            ordered_upper_half(field->max) - 1};
    case KW_FIELD_UINT:
        return (word_range){0, (uint32_t)field->min, (uint32_t)field->max};
    case KW_FIELD_UINT64:
    case KW_FIELD_ROTATION:
        return any_word;
    default:
        return (word_range){0, (uint32_t)(int32_t)field->min, (uint32_t)(int32_t)field->max};
    }
}

static bool suits_lanes(const kw_field *field) {
    return field->type == KW_FIELD_FLOAT && field->flags == 0 && field->min == -field->max &&
           field->max >= (double)FLT_MIN && field->max < (double)FLT_MAX;
}

// Only counts, until the form has its arrays.
static void add_check(kw_form *form, const kw_field *field, uint32_t word, uint32_t at) {
    word_range range = range_of_word(field, word);
    bool in_group = at / GROUP < form->record_size / GROUP;
    if (in_group && suits_lanes(field)) {
        if (form->lane_checks != NULL) {
            kw_lane_check *check = &form->lane_checks[at / GROUP];
            uint32_t lane = at % GROUP / WORD, beyond = range.high + 1;
            memcpy(&check->beyond[lane], &beyond, WORD);
            check->others &= ~(1U << lane);
        }
        return;
    }
    // A double's range may be too narrow to tell by its upper half.
    form->can_vouch =
        form->can_vouch && (range.flip == 0 || (int32_t)range.low <= (int32_t)range.high);
    uint32_t span = range.high - range.low;
    if (span != UINT32_MAX) {
        if (form->word_checks != NULL) {
            form->word_checks[form->word_check_count] =
                (kw_word_check){at, range.flip, range.low, span};
        }
        form->word_check_count++;
    }
}

static void add_checks(kw_form *form) {
    form->word_check_count = 0;
    uint32_t at = 0;
    for (uint32_t i = 0; i < form->table->count && form->can_vouch; i++) {
        const kw_field *field = &form->table->fields[i];
        for (uint32_t word = 0; word < kw_field_bytes(field) / WORD; word++, at += WORD) {
            add_check(form, field, word, at);
        }
    }
}

static bool starts_run(const kw_field_table *table, uint32_t row) {
    const kw_field *fields = table->fields;
    return row == 0 ||
           fields[row].offset != fields[row - 1].offset + kw_field_bytes(&fields[row - 1]);
}

static void fill_rows(kw_form *form) {
    uint32_t runs = 0, rotations = 0;
    for (uint32_t i = 0; i < form->table->count; i++) {
        const kw_field *field = &form->table->fields[i];
        form->layout[(size_t)2 * i] = kw_path_hash(field);
        form->layout[(size_t)2 * i + 1] = kw_field_bytes(field);
        if (starts_run(form->table, i)) {
            form->runs[runs++].offset = field->offset;
        }
        form->runs[runs - 1].size += kw_field_bytes(field);
        if (field->type == KW_FIELD_ROTATION) {
            form->rotations[rotations++] = i;
        }
    }
}

// With all its counts, and no arrays.
static kw_form measure(const kw_field_table *table) {
    kw_form form = {.table = table, .can_vouch = true};
    for (uint32_t i = 0; i < table->count; i++) {
        const kw_field *field = &table->fields[i];
        form.record_size += kw_field_bytes(field);
        form.run_count += starts_run(table, i);
        form.rotation_count += field->type == KW_FIELD_ROTATION;
        form.can_vouch =
            form.can_vouch && field->type != KW_FIELD_TEXT && field->type != KW_FIELD_CURVE;
    }
    add_checks(&form);
    return form;
}

static kw_form *make_form(kw_memory *memory, const kw_field_table *table, kw_error *error) {
    kw_form sizes = measure(table);
    size_t layout_words = (size_t)2 * table->count;
    size_t groups = sizes.can_vouch ? sizes.record_size / GROUP : 0;
    sizes.block_size = sizeof(kw_form) + sizes.run_count * sizeof(kw_byte_run) +
                       groups * sizeof(kw_lane_check) +
                       sizes.word_check_count * sizeof(kw_word_check) +
                       (layout_words + sizes.rotation_count) * WORD;
    kw_form *form = kw_allocate(memory, 1, sizes.block_size, error);
    if (form == NULL) {
        return NULL;
    }
    *form = sizes;
    form->runs = (kw_byte_run *)(form + 1);
    form->lane_checks = (kw_lane_check *)(form->runs + form->run_count);
    form->word_checks = (kw_word_check *)(form->lane_checks + groups);
    form->layout = (uint32_t *)(form->word_checks + form->word_check_count);
    form->rotations = form->layout + layout_words;
    for (size_t i = 0; i < groups; i++) {
        form->lane_checks[i].others = ALL_LANES;
    }
    fill_rows(form);
    add_checks(form);
    return form;
}

kw_status kw_codebook_learn(kw_codebook *book, kw_memory *memory, const kw_field_table *table,
                            kw_error *error) {
    kw_form **slot = &book->forms[kw_codebook_slot(book, table)];
    // One slot stays empty, to end a search.
    if (*slot != NULL || book->count + 1 == KW_CODEBOOK_SLOTS) {
        return KW_OK;
    }
    *slot = make_form(memory, table, error);
    if (*slot == NULL) {
        return KW_ERROR_MEMORY;
    }
    book->count++;
    return KW_OK;
}

void kw_codebook_free(kw_codebook *book, kw_memory *memory) {
    for (uint32_t i = 0; i < KW_CODEBOOK_SLOTS; i++) {
        if (book->forms[i] != NULL) {
            kw_release(memory, book->forms[i], 1, book->forms[i]->block_size);
        }
    }
    *book = (kw_codebook){0};
}

static bool is_in_range(const kw_form *form, const unsigned char *stored) {
    uint32_t passed = ALL_LANES;
    for (size_t i = 0; i < form->record_size / GROUP; i++) {
        const kw_lane_check *check = &form->lane_checks[i];
        kw_wide size = kw_wabs(kw_wide_load(stored + i * GROUP));
        passed &= kw_wbits(kw_wless(size, kw_wide_load(check->beyond))) | check->others;
    }
    for (uint32_t i = 0; i < form->word_check_count; i++) {
        const kw_word_check *check = &form->word_checks[i];
        uint32_t word;
        memcpy(&word, stored + check->at, WORD);
        if (ordered(word, check->flip) - check->low > check->span) {
            return false;
        }
    }
    return passed == ALL_LANES;
}

bool kw_form_vouches(const kw_form *form, const unsigned char *stored, const void *record) {
    const kw_field_table *table = form->table;
    bool sound = form->can_vouch && is_in_range(form, stored);
    for (uint32_t i = 0; i < form->rotation_count && sound; i++) {
        sound = kw_field_check(&table->fields[form->rotations[i]], record, NULL) == KW_OK;
    }
    return sound && (table->check == NULL || table->check(record, NULL) == KW_OK);
}
