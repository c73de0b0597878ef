// Tunings, shared between like vehicles.
#include "world/vehicles.h"

#include "base/fields.h"
#include "base/hash.h"

#include <string.h>

static size_t in_words(size_t bytes) {
    return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static size_t block_words(const kw_model *model) {
    return in_words(sizeof(kw_tuning)) + in_words(model->def_fields()->def_size) +
           in_words(model->tuning_size);
}

uint32_t kw_garage_admit(kw_garage *garage, const kw_model *model) {
    uint32_t index = 0;
    while (index + 1 < KW_MAX_MODELS && garage->models[index] != NULL &&
           garage->models[index] != model) {
        index++;
    }
    garage->models[index] = model;
    return index;
}

void kw_garage_free(kw_garage *garage, kw_memory *memory) {
    for (uint32_t i = 0; i < KW_MAX_MODELS && garage->models[i] != NULL; i++) {
        kw_release(memory, garage->kits[i], 1, garage->models[i]->kit_size);
    }
    kw_codebook_free(&garage->codebook, memory);
    KW_FREE(memory, garage->tunings); // NOLINT(bugprone-sizeof-expression): items are pointers.
}

static kw_status derive(const kw_garage *garage, const kw_memory *memory, kw_tuning *tuning,
                        kw_error *error) {
    const kw_model *model = tuning->model;
    tuning->chassis.susceptibility = (kw_susceptibility){.boost = KW_USUAL_BOOST};
    if (model->bind != NULL) {
        KW_TRY(model->bind(tuning->def, garage->kits[tuning->model_index], tuning->derived, error));
    }
    return model->derive(tuning->def, &memory->allocator, tuning->derived, &tuning->chassis, error);
}

static kw_tuning *find_twin(const kw_garage *garage, const kw_tuning *tuning, size_t def_size) {
    for (uint32_t i = 0; i < garage->tunings.count; i++) {
        kw_tuning *other = garage->tunings.items[i];
        if (other->hash == tuning->hash && other->model == tuning->model &&
            memcmp(other->def, tuning->def, def_size) == 0) {
            return other;
        }
    }
    return NULL;
}

kw_tuning *kw_garage_acquire(kw_garage *garage, kw_memory *memory, const kw_model *model,
                             const void *def, kw_error *error) {
    const kw_field_table *table = model->def_fields();
    if (kw_codebook_learn(&garage->codebook, memory, table, error) != KW_OK ||
        kw_codebook_learn(&garage->codebook, memory, model->state_fields(), error) != KW_OK) {
        return NULL;
    }
    uint64_t *block = kw_allocate(memory, block_words(model), sizeof(uint64_t), error);
    if (block == NULL) {
        return NULL;
    }
    kw_tuning *tuning = (kw_tuning *)block;
    tuning->model = model;
    tuning->model_index = kw_garage_admit(garage, model);
    tuning->def = block + in_words(sizeof(kw_tuning));
    tuning->derived = (uint64_t *)tuning->def + in_words(table->def_size);
    memcpy(tuning->def, &table->def_size, sizeof table->def_size);
    kw_fields_copy(table, tuning->def, def);
    memset((char *)tuning->def + model->user_data_offset, 0, sizeof(uint64_t));
    tuning->hash = kw_hash_bytes(tuning->def, table->def_size);

    kw_tuning *twin = find_twin(garage, tuning, table->def_size);
    if (twin == NULL &&
        // NOLINTNEXTLINE(bugprone-sizeof-expression): items are pointers.
        KW_RESERVE(memory, garage->tunings, garage->tunings.count + 1, error) == KW_OK &&
        derive(garage, memory, tuning, error) == KW_OK) {
        tuning->users = 1;
        *KW_PUSH(garage->tunings) = tuning;
        return tuning;
    }
    kw_release(memory, block, block_words(model), sizeof(uint64_t));
    if (twin != NULL) {
        twin->users++;
    }
    return twin;
}

void kw_garage_release(kw_garage *garage, kw_memory *memory, kw_tuning *tuning) {
    if (tuning == NULL || --tuning->users > 0) {
        return;
    }
    uint32_t index = 0;
    while (garage->tunings.items[index] != tuning) {
        index++;
    }
    garage->tunings.items[index] = garage->tunings.items[--garage->tunings.count];
    kw_geometry_drop(tuning->chassis.body.shape.geometry);
    kw_release(memory, tuning, block_words(tuning->model), sizeof(uint64_t));
}
