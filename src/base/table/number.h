/* Numbers as spreadsheets and programs write them. */
#ifndef PAV_BASE_TABLE_NUMBER_H
#define PAV_BASE_TABLE_NUMBER_H

#include "base/table/row.h"

/* What a file has shown of its decimal mark, by numbers that can be read in one way only. */
typedef struct {
    bool point, comma;
    bool semicolons; /* part its cells, which suggests decimal commas */
} pav_decimal_marks;

typedef enum { PAV_NUMBER, PAV_NUMBER_AMBIGUOUS, PAV_NOT_A_NUMBER } pav_number_kind;

/* Writes the form that pav_table_number promises, and adds to `marks`. */
pav_number_kind pav_number_normalise(GString *out, pav_decimal_marks *marks, const pav_cell *cell);

/* Whether the cell is a number in digits, in any reading. Nan and Na may be names. */
bool pav_cell_is_number(const pav_cell *cell);

#endif
