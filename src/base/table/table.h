/* The one reader of rows and columns: CSV, TSV or blank-separated text, plain or gzip, streamed in
 * flat memory. docs/tables.md says what it accepts. */
#ifndef PAV_BASE_TABLE_TABLE_H
#define PAV_BASE_TABLE_TABLE_H

#include "base/table/layout.h"

#define PAV_NO_COLUMN SIZE_MAX

typedef struct pav_table pav_table;

/* Reads as far as the header. "-" is standard input. */
pav_status pav_table_open(pav_table **opened, const char *path, const pav_table_options *options,
                          pav_error *error);
void pav_table_free(pav_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_table, pav_table_free)

size_t pav_table_columns(const pav_table *table);
bool pav_table_has_header(const pav_table *table);

/* The file's name in messages. */
const char *pav_table_path(const pav_table *table);

/* As written, without quotes. Empty for a column with no name. */
const char *pav_table_name(const pav_table *table, size_t column);

/* The column of that name, or PAV_NO_COLUMN. An exact match wins; otherwise letter case is ignored,
 * and a blank, a dot or a hyphen counts as an underscore. Two equal matches are an error. */
pav_status pav_table_find(size_t *column, const pav_table *table, const char *name,
                          pav_error *error);

/* Moves to the next row, if there is one. A row with more or fewer cells than there are columns is
 * an error, and so is a damaged or truncated gzip. */
pav_status pav_table_next(bool *found, pav_table *table, pav_error *error);

/* A short cut through rows that hold nothing but integers, as pav_read_integer takes them. Reads up
 * to `most` of them, on consecutive lines, into `values`, row after row. Returns how many, perhaps
 * 0; pav_table_next takes the row that stopped it. Until then, only pav_table_line is valid. */
size_t pav_table_integer_rows(uint64_t *values, size_t most, pav_table *table);

/* The row's line in the file, from 1. */
uint64_t pav_table_line(const pav_table *table);

/* The cell's text, without quotes and outer blanks. Valid until the next row. */
const char *pav_table_cell(pav_table *table, size_t column);

/* The row's cells without a copy, for the fastest callers. Valid until the next row. */
const pav_cell *pav_table_cells(const pav_table *table);

/* The cell's number with its digits as written, in a form that strtod takes whole:
 * [-]digits[.digits][e[+-]digits], a hex float, "nan", "inf" or "-inf"; or else a fraction such as
 * "5/3". NA is "nan". An empty cell, other text, and a number that could be read in two ways are
 * errors. Valid until the next row. */
pav_status pav_table_number(const char **text, pav_table *table, size_t column, pav_error *error);

/* Sets "file:line:column: message", then the line, and a caret under that cell (none for
 * PAV_NO_COLUMN). Before the first pav_table_next, the line is the header. The arguments may
 * include error->message. */
void pav_table_blame(pav_error *error, const pav_table *table, size_t column, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);
#define pav_table_fail(error, ...) (pav_table_blame(error, __VA_ARGS__), PAV_INVALID)

/* Appends a formatted sentence to a GPtrArray of notes. */
#define pav_remark(notes, ...) g_ptr_array_add(notes, g_strdup_printf(__VA_ARGS__))

/* Appends a sentence, to free with g_free, for each kind of line skipped so far and for each
 * reinterpretation, such as decimal commas. Callers show them, so that nothing is silent. */
void pav_table_notes(GPtrArray *notes, const pav_table *table);

/* The fraction of the file read so far; 0 where its size is unknown. */
double pav_table_progress(const pav_table *table);

#endif
