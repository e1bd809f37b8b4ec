/* Rows of inputs and of the values that some code gave for them, in one block of memory. */
#ifndef PAV_NUMERICS_ACCURACY_RESULTS_H
#define PAV_NUMERICS_ACCURACY_RESULTS_H

#include "numerics/accuracy/oracle.h"

typedef enum {
    PAV_VALUE_WAITS, /* for the default rule, which needs to know the rounding */
    PAV_VALUE_PASSES,
    PAV_VALUE_FAILS,
    PAV_VALUE_UNDECIDED
} pav_value_standing;

typedef struct {
    double value;
    pav_exact exact;
    pav_miss miss;
    pav_value_standing standing;
    bool excused; /* it passes with no correct digit, since rounding explains it */
} pav_answer;

enum {
    PAV_ROW_SEVERAL_FIXED_POINTS = 1,
    PAV_ROW_NOT_STABLE = 2,
    PAV_ROW_NO_FIXED_POINT = 4,
    PAV_ROW_BORDERLINE = 8 /* outside the domain, by no more than rounding could explain */
};

typedef struct {
    uint64_t line;
    unsigned marks;
} pav_row_head;

/* A view of one row. Its bytes start at `head`. */
typedef struct {
    pav_row_head *head;
    double *inputs;
    pav_answer *answers;
} pav_result_row;

typedef struct {
    size_t input_count, output_count, row_size, count;
    char *bytes; /* free with g_free */
} pav_results;

/* With room for `most` rows of the model's, all zero. */
static inline pav_results pav_results_new(const pav_model *model, size_t most) {
    size_t size = sizeof(pav_row_head) + model->input_count * sizeof(double) +
                  model->output_count * sizeof(pav_answer);
    return (pav_results){model->input_count, model->output_count, size, 0, g_malloc0_n(most, size)};
}

static inline pav_result_row pav_results_row(const pav_results *results, size_t index) {
    pav_row_head *head = (void *)(results->bytes + index * results->row_size);
    double *inputs = (void *)(head + 1);
    return (pav_result_row){head, inputs, (void *)(inputs + results->input_count)};
}

static inline bool pav_results_have(const pav_results *results, size_t index,
                                    pav_value_standing standing) {
    const pav_answer *answers = pav_results_row(results, index).answers;
    bool found = false;
    for (size_t o = 0; o < results->output_count; o++)
        found |= answers[o].standing == standing;
    return found;
}

#endif
