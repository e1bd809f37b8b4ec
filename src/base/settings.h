/* Lists of NAME=VALUE, and their assignment to a model's parameters. */
#ifndef PAV_BASE_SETTINGS_H
#define PAV_BASE_SETTINGS_H

#include "base/status.h"

/* A GArray of pav_setting that owns its names and values. */
GArray *pav_settings_new(void);

/* Appends a setting and returns its value, 0, for the caller to fill. */
mpq_ptr pav_settings_add(GArray *settings, const char *name);

typedef pav_status pav_setting_reader(void *data, const char *name, const char *value,
                                      pav_error *error);

/* Reads each NAME=VALUE of a text in which white space parts them. An error starts with NAME. */
pav_status pav_settings_read(const char *text, pav_setting_reader *reader, void *data,
                             pav_error *error);

/* Appends each of them, where the values are numbers. */
pav_status pav_settings_parse(GArray *settings, const char *text, pav_error *error);

static inline const pav_setting *pav_settings_data(const GArray *settings) {
    return (const pav_setting *)(const void *)settings->data;
}

/* Where a parameter goes. `family`, unless NULL, is a name that sets it with its siblings. */
typedef struct {
    const char *name, *family;
    mpq_ptr value;
    bool optional;
    const char *set_by; /* an output: the name that was used, or NULL */
} pav_param_slot;

/* Fills the slots, and refuses an unknown, repeated or missing name. */
pav_status pav_settings_assign(pav_param_slot *slots, size_t slot_count,
                               const pav_setting *settings, size_t count, pav_error *error);

/* Refuses a value with "NAME = VALUE CAUSE". */
pav_status pav_refuse_value(const char *name, mpq_srcptr value, const char *cause,
                            pav_error *error);
pav_status pav_require_probability(const char *name, mpq_srcptr value, pav_error *error);
pav_status pav_require_not_negative(const char *name, mpq_srcptr value, pav_error *error);

#endif
