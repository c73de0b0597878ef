// The public calls that read and write any def.
#include "data/json/form.h"

#include "base/float_mode.h"

#include <string.h>

static kw_status override(const kw_document *document, const kw_field_table *table, void *def,
                          kw_error *error) {
    kw_memory *memory = document->text.memory;
    void *draft = kw_allocate(memory, 1, table->def_size, error);
    if (draft == NULL) {
        return KW_ERROR_MEMORY;
    }
    memcpy(draft, def, table->def_size);
    kw_node root = kw_root(document);
    kw_status status = kw_read_def(&root, table, draft, error);
    if (status == KW_OK) {
        memcpy(def, draft, table->def_size);
    }
    kw_release(memory, draft, 1, table->def_size);
    return status;
}

// A def's fields may be out of range before it is overridden, but it must be of the right size.
static kw_status check_size(const kw_field_table *table, const void *def, kw_error *error) {
    KW_TRY(kw_require(table, "table", error));
    KW_TRY(kw_require(def, "def", error));
    bool sized = table->count == 0 || table->fields[0].offset != 0;
    bool wrong = sized && *(const uint32_t *)def != table->def_size;
    return wrong ? kw_def_validate(table, def, error) : KW_OK;
}

kw_status kw_def_from_json(const kw_field_table *table, void *def, const void *text,
                           size_t text_size, kw_error *error) {
    KW_TRY(check_size(table, def, error));
    KW_TRY(kw_require(text, "text", error));
    kw_memory memory;
    KW_TRY(kw_memory_start(&memory, NULL, error));
    kw_float_mode mode = kw_float_mode_enter();
    kw_document document;
    kw_status status = kw_document_open(&document, &memory, NULL, text, text_size, error);
    status = status == KW_OK ? override(&document, table, def, error) : status;
    kw_document_close(&document);
    kw_float_mode_leave(mode);
    return status;
}

kw_status kw_def_to_json(const kw_field_table *table, const void *def, const void *base,
                         char *buffer, size_t capacity, size_t *size, kw_error *error) {
    KW_TRY(check_size(table, base != NULL ? base : def, error));
    kw_memory memory;
    KW_TRY(kw_memory_start(&memory, NULL, error));
    kw_float_mode mode = kw_float_mode_enter();
    json_t *object = json_object();
    kw_status status = kw_write_def(object, table, NULL, def, base, error);
    if (status == KW_OK) {
        status = kw_json_deliver(object, &memory, buffer, capacity, size, error);
    }
    json_decref(object);
    kw_float_mode_leave(mode);
    return status;
}
