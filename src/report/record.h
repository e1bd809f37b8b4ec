/* A result is built once, as a Jansson object, and written from it as JSON, CSV or a text table. */
#ifndef PAV_REPORT_RECORD_H
#define PAV_REPORT_RECORD_H

#include "base/status.h"

#include <jansson.h>

typedef enum { PAV_FORMAT_TEXT, PAV_FORMAT_JSON, PAV_FORMAT_CSV } pav_format;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Jansson's own constructors fail on NULL, bad UTF-8, NaN and infinity. Here NULL is null, bad
 * bytes are replaced, and the rest are the strings "nan", "inf" and "-inf". */
json_t *pav_json_text(const char *text);
json_t *pav_json_number(double value);

json_t *pav_json_count(uint64_t count);

/* Exact values are strings: "5/3". */
json_t *pav_json_rational(mpq_srcptr value);

/* From `start` on: a label from a data file must not break a row of text, or steer the terminal. */
void pav_blank_controls(GString *out, size_t start);

/* Appends a value on one line. */
void pav_record_json(GString *out, const json_t *record);

/* Append the names or the values of a flat record, as CSV or as columns of text. A list or an
 * object inside it is written as JSON. In CSV, text that a spreadsheet would run as a formula gets
 * an apostrophe in front. */
void pav_record_header(GString *out, const json_t *record, pav_format format);
void pav_record_row(GString *out, const json_t *record, pav_format format);

/* Both, for a result that is one record. */
void pav_record_alone(GString *out, const json_t *record, pav_format format);

/* Appends a list of flat records as a text table, with each column as wide as it needs. */
void pav_record_table(GString *out, const json_t *records);

#endif
