#include "data/json/model.h"

extern const kw_file_model kw_arcade_file_model;
extern const kw_file_model kw_ship_file_model;
extern const kw_file_model kw_rally_file_model;

const kw_file_model *const kw_file_models[] = {
    &kw_arcade_file_model,
    &kw_rally_file_model,
    &kw_ship_file_model,
    NULL,
};
