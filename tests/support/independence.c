#include "support/independence.h"

#include <string.h>

static const float tolerance = 0.02f;

// False if that changes nothing, or leaves a def that is refused.
static bool multiply(const kw_field_table *table, const kw_field *field, void *def, double factor) {
    double numbers[KW_MAX_FIELD_NUMBERS];
    uint32_t count = kw_field_get(field, def, numbers);
    uint32_t stride = field->type == KW_FIELD_CURVE ? 2 : 1;
    bool changed = false;
    for (uint32_t i = stride - 1; i < count; i += stride) {
        double product = numbers[i] * factor;
        product = field->type == KW_FIELD_INT ? round(product) : product;
        changed = changed || product != numbers[i];
        numbers[i] = product;
    }
    return changed && kw_field_set(field, def, numbers, count, NULL) == KW_OK &&
           kw_def_validate(table, def, NULL) == KW_OK;
}

// Makes `def` a copy of `base` with the field `factor` times as large, or else as small.
static bool vary(const kw_field_table *table, const kw_field *field, const void *base, void *def,
                 double factor) {
    bool number = field->type == KW_FIELD_FLOAT || field->type == KW_FIELD_INT ||
                  field->type == KW_FIELD_CURVE;
    return number && strchr(field->path, '[') == NULL &&
           (multiply(table, field, memcpy(def, base, table->def_size), factor) ||
            multiply(table, field, memcpy(def, base, table->def_size), 1.0 / factor));
}

static bool is_listed(const char *path, const char *list) {
    size_t length = strlen(path);
    for (; list != NULL && *list != '\0'; list = strchr(list, ' ') + 1) {
        if (strncmp(list, path, length) == 0 && list[length] == ' ') {
            return true;
        }
    }
    return false;
}

static uint32_t count_faults(dice *d, const kw_field_table *table, const void *base, void *def,
                             const effect *e) {
    uint32_t faults = 0;
    bool moved = false;
    float usual = e->measure(base);
    for (const kw_field *field = table->fields; field < table->fields + table->count; field++) {
        double factor = dice_between(d, 1.2f, 1.4f);
        factor = strcmp(field->path, "mass") == 0 ? 30.0 * factor : factor;
        factor = dice_one_in(d, 2) ? factor : 1.0 / factor;
        if (is_listed(field->path, e->depends_on) || !vary(table, field, base, def, factor)) {
            continue;
        }
        float value = e->measure(def), change = fabsf(value / usual - 1.0f);
        if (strcmp(field->path, e->path) == 0) {
            moved = change > 2.0f * tolerance;
        } else if (!(change <= tolerance)) {
            print_error("changing %s takes the measure of %s from %g to %g\n", field->path, e->path,
                        usual, value);
            faults++;
        }
    }
    if (!moved) {
        print_error("%s does not move its own measure from %g\n", e->path, usual);
    }
    return faults + !moved;
}

void assert_independent(dice *d, const kw_field_table *table, const void *def,
                        const effect *effects, size_t count) {
    void *base = memcpy(test_malloc(table->def_size), def, table->def_size);
    void *varied = test_malloc(table->def_size);
    for (const effect *e = effects; e < effects + count; e++) {
        const kw_field *field = kw_field_find(table, e->path, NULL);
        assert_non_null(field);
        if (vary(table, field, base, varied, dice_between(d, 0.9f, 1.1f))) {
            memcpy(base, varied, table->def_size);
        }
    }
    uint32_t faults = 0;
    for (const effect *e = effects; e < effects + count; e++) {
        faults += count_faults(d, table, base, varied, e);
    }
    test_free(base);
    test_free(varied);
    assert_int_equal(faults, 0);
}

// Three equally spaced heights of a damped swing obey y2 = p y1 - q y0, and four give both p and q.
swing swing_through(const double heights[4], double seconds) {
    const double *y = heights;
    double scale = y[0] * y[2] - y[1] * y[1];
    double p = (y[0] * y[3] - y[1] * y[2]) / scale, q = (y[1] * y[3] - y[2] * y[2]) / scale;
    double decay = -0.5 * log(q), turn = hypot(acos(0.5 * p / sqrt(q)), decay);
    return (swing){(float)(turn / (KW_TAU_DOUBLE * seconds)), (float)(decay / turn)};
}
