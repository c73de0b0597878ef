#include "base/error.h"

#include "base/rotation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define TEXT_OF(token) #token
#define NUMBER_TEXT(number) TEXT_OF(number)

const char *kw_version(void) {
    return NUMBER_TEXT(KW_VERSION_MAJOR) "." NUMBER_TEXT(KW_VERSION_MINOR) "." NUMBER_TEXT(
        KW_VERSION_PATCH);
}

// Ends a message that was cut short before its last character, which may have lost some bytes.
static void drop_split_character(char message[KW_MESSAGE_SIZE]) {
    size_t last = KW_MESSAGE_SIZE - 2;
    while (last > 0 && ((unsigned char)message[last] & 0xc0U) == 0x80U) {
        last--;
    }
    message[last] = '\0';
}

// The bytes of the printable UTF-8 character that `text` starts with, or 0 if it has none.
static size_t printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80U) {
        return text[0] >= ' ';
    }
    size_t length = text[0] < 0xe0U ? 2 : 3 + (size_t)(text[0] >= 0xf0U);
    uint32_t code = text[0] & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0U) != 0x80U) {
            return 0;
        }
        code = code << 6U | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800U && code < 0xe000U;
    return text[0] >= 0xc0U && code >= least[length] && code <= 0x10ffffU && !surrogate ? length
                                                                                        : 0;
}

// Messages quote names from files and snapshots, which may hold any bytes.
static void keep_to_one_line_of_utf8(char *message) {
    while (*message != '\0') {
        size_t length = printable_length((const unsigned char *)message);
        if (length == 0) {
            *message++ = '?';
        }
        message += length;
    }
}

void kw_error_set(kw_error *error, kw_status status, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (length >= KW_MESSAGE_SIZE) {
        drop_split_character(error->message);
    }
    keep_to_one_line_of_utf8(error->message);
    error->status = status;
}

void kw_error_prefix(kw_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    char prefix[KW_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    kw_error earlier = *error;
    kw_error_set(error, earlier.status, "%s%s", prefix, earlier.message);
}

// A count is printed in full, so that one past a limit does not look like the limit.
static int digits_for(double value) {
    return value == floor(value) ? 10 : 7;
}

kw_status kw_check_number(double value, double min, double max, const char *name, kw_error *error) {
    if (value >= min && value <= max) {
        return KW_OK;
    }
    return kw_fail(error, KW_ERROR_ARGUMENT, "%s is %.*g, but must be from %.*g to %.*g", name,
                   digits_for(value), value, digits_for(min), min, digits_for(max), max);
}

static kw_status check_axes(kw_point p, double most, const char *name, kw_error *error) {
    if (fabs(p.x) <= most && fabs(p.y) <= most && fabs(p.z) <= most) {
        return KW_OK;
    }
    return kw_fail(error, KW_ERROR_ARGUMENT, "%s is (%g, %g, %g), but each must be from %g to %g",
                   name, p.x, p.y, p.z, -most, most);
}

kw_status kw_check_vector(kw_vec3 v, double most, const char *name, kw_error *error) {
    return check_axes((kw_point){(double)v.x, (double)v.y, (double)v.z}, most, name, error);
}

kw_status kw_check_point(kw_point p, const char *name, kw_error *error) {
    return check_axes(p, KW_MAX_COORDINATE, name, error);
}

kw_status kw_check_rotation(kw_quat q, const char *name, kw_error *error) {
    float squared = kw_quat_dot(q, q);
    if (squared > 1e-12f && squared < 1e12f) {
        return KW_OK;
    }
    return kw_fail(error, KW_ERROR_ARGUMENT,
                   "%s is (%g, %g, %g, %g), but must be a finite quaternion that is not zero; no "
                   "rotation is (0, 0, 0, 1)",
                   name, (double)q.x, (double)q.y, (double)q.z, (double)q.w);
}

kw_status kw_accept_pose(const kw_pose *pose, kw_pose *clean, kw_error *error) {
    if (pose == NULL) {
        *clean = (kw_pose){{0.0, 0.0, 0.0}, KW_NO_ROTATION};
        return KW_OK;
    }
    KW_TRY(kw_check_point(pose->position, "pose.position", error));
    KW_TRY(kw_check_rotation(pose->rotation, "pose.rotation", error));
    *clean = (kw_pose){pose->position, kw_quat_normalize(pose->rotation)};
    return KW_OK;
}

uint32_t kw_edit_distance(const char *a, const char *b) {
    enum {
        MOST = KW_NAME_SIZE - 1
    };
    size_t rows = strlen(a) < MOST ? strlen(a) : MOST;
    size_t columns = strlen(b) < MOST ? strlen(b) : MOST;
    // cost[i][j] is the distance between the first i letters of `a` and the first j of `b`.
    uint8_t cost[MOST + 1][MOST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            uint32_t best = (uint32_t)(i + j);
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0U : 1U);
                best = kw_min_u32(best, kw_min_u32(cost[i - 1][j], cost[i][j - 1]) + 1U);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = kw_min_u32(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}
