// Output for the example programs: files that are written whole or not at all, and names that stay
// text in CSV and XML. Include this before any other header.
#ifndef KARTWHEEL_EXAMPLES_OUTPUT_H
#define KARTWHEEL_EXAMPLES_OUTPUT_H

#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#endif

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

enum {
    OUTPUT_PATH_SIZE = 4096
};

// All zero is an output that nobody asked for, which every call here accepts.
typedef struct output {
    FILE *file;
    // The draft takes the target's place once it is whole. A stream has no draft.
    char target[OUTPUT_PATH_SIZE];
    char draft[OUTPUT_PATH_SIZE + 32];
} output;

// Follows symbolic links, even to a file that is yet to be made, so that the links survive.
static inline bool output_follow_links(char path[OUTPUT_PATH_SIZE]) {
#ifndef _WIN32
    char link[OUTPUT_PATH_SIZE];
    ssize_t length = 0;
    for (int hops = 0; (length = readlink(path, link, sizeof link)) > 0; hops++) {
        const char *slash = strrchr(path, '/');
        size_t folder = link[0] != '/' && slash != NULL ? (size_t)(slash + 1 - path) : 0;
        if (hops == 40 || folder + (size_t)length >= OUTPUT_PATH_SIZE) {
            errno = ELOOP;
            return false;
        }
        memcpy(path + folder, link, (size_t)length);
        path[folder + (size_t)length] = '\0';
    }
#endif
    return path[0] != '\0';
}

static inline bool output_open_draft(output *out, const struct stat *earlier) {
    FILE *probe = earlier != NULL ? fopen(out->target, "ab") : NULL;
    if (earlier != NULL && (probe == NULL || fclose(probe) != 0)) {
        return false; // A rename would replace even a file that is read-only.
    }
    errno = EEXIST;
    for (int i = 0; out->file == NULL && errno == EEXIST && i < 1000; i++) {
        (void)snprintf(out->draft, sizeof out->draft, "%s.%d.part", out->target, i);
#ifdef _WIN32
        int made = _open(out->draft, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IWRITE);
        out->file = made >= 0 ? _fdopen(made, "wb") : NULL;
#else
        out->file = fopen(out->draft, "wbx");
        if (out->file != NULL && earlier != NULL) {
            (void)fchmod(fileno(out->file), earlier->st_mode & 0777);
        }
#endif
    }
    if (out->file == NULL) {
        out->draft[0] = '\0';
    }
    return out->file != NULL;
}

// Starts writing to `path`. "-" is standard output; it, pipes and devices are written as they go.
// NULL opens nothing. On failure errno says why.
static inline bool output_open(output *out, const char *path) {
    memset(out, 0, sizeof *out);
    if (path == NULL) {
        return true;
    }
    if (path[0] == '\0' || strlen(path) >= OUTPUT_PATH_SIZE) {
        errno = path[0] == '\0' ? ENOENT : ENAMETOOLONG;
        return false;
    }
    memcpy(out->target, path, strlen(path) + 1);
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
#ifdef _WIN32
        (void)_setmode(_fileno(stdout), _O_BINARY);
#endif
        out->file = stdout;
        return true;
    }
    struct stat earlier;
    bool exists = stat(path, &earlier) == 0;
    if (exists && (earlier.st_mode & S_IFMT) != S_IFREG) {
        out->file = fopen(path, "wb");
        return out->file != NULL;
    }
    return output_follow_links(out->target) && output_open_draft(out, exists ? &earlier : NULL);
}

// Gives up, and leaves the target as it was. It does nothing after output_commit.
static inline void output_discard(output *out) {
    int cause = errno;
    if (out->file != NULL && out->file != stdout) {
        (void)fclose(out->file);
    }
    if (out->draft[0] != '\0') {
        (void)remove(out->draft);
    }
    out->file = NULL;
    out->draft[0] = '\0';
    errno = cause;
}

// Whether everything so far has been written.
static inline bool output_flush(output *out) {
    return out->file == NULL || (fflush(out->file) == 0 && !ferror(out->file));
}

// Puts the finished file in place. On failure the target is as it was, and errno says why.
static inline bool output_commit(output *out) {
    bool whole = output_flush(out);
    if (out->file != NULL && out->file != stdout) {
        whole = fclose(out->file) == 0 && whole;
        out->file = NULL;
    }
    if (whole && out->draft[0] != '\0') {
#ifdef _WIN32
        whole = MoveFileExA(out->draft, out->target, MOVEFILE_REPLACE_EXISTING) != 0;
        errno = whole ? 0 : EACCES;
#else
        whole = rename(out->draft, out->target) == 0;
#endif
    }
    if (whole) {
        out->draft[0] = '\0';
    }
    output_discard(out);
    return whole;
}

// Writes UTF-8 as the text of an SVG or HTML element, or inside a quoted attribute.
static inline void output_xml(FILE *file, const char *text) {
    for (; *text != '\0'; text++) {
        if (strchr("<>&\"'", *text) != NULL) {
            (void)fprintf(file, "&#%d;", *text);
        } else {
            // XML has no way to write most control characters.
            (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
        }
    }
}

// Writes one CSV cell. What a spreadsheet would run as a formula gets a leading apostrophe.
static inline void output_csv(FILE *file, const char *text) {
    char first = text[strspn(text, " ")];
    bool formula = first != '\0' && strchr("=+-@\t\r\n", first) != NULL;
    bool quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    if (!formula && !quoted) {
        (void)fputs(text, file);
        return;
    }
    (void)fprintf(file, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            (void)fputc('"', file);
        }
        (void)fputc(*text, file);
    }
    (void)fputs(quoted ? "\"" : "", file);
}

static inline bool is_terminal(FILE *file) {
#ifdef _WIN32
    return _isatty(_fileno(file)) != 0;
#else
    return isatty(fileno(file)) != 0;
#endif
}

// Whether two paths lead to one file or folder.
static inline bool same_file(const char *a, const char *b) {
#ifdef _WIN32
    char first[OUTPUT_PATH_SIZE], second[OUTPUT_PATH_SIZE];
    return _fullpath(first, a, sizeof first) != NULL &&
           _fullpath(second, b, sizeof second) != NULL && _stricmp(first, second) == 0;
#else
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino && (S_ISREG(first.st_mode) || S_ISDIR(first.st_mode));
#endif
}

#endif
