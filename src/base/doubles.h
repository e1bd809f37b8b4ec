/* What the double kernels share: checks of their input, and the one delicate subtraction. */
#ifndef PAV_BASE_DOUBLES_H
#define PAV_BASE_DOUBLES_H

#include "base/status.h"

#include <math.h>

/* Refuses a value with "NAME = VALUE CAUSE". */
pav_status pav_refuse_double(const char *name, double value, const char *cause, pav_error *error);

static inline pav_status pav_require_probability_d(const char *name, double value,
                                                   pav_error *error) {
    return value >= 0 && value <= 1 ? PAV_OK
                                    : pav_refuse_double(name, value, "must be in [0, 1]", error);
}

static inline pav_status pav_require_positive_d(const char *name, double value, pav_error *error) {
    return value > 0 && value < INFINITY
               ? PAV_OK
               : pav_refuse_double(name, value, "must be positive and finite", error);
}

/* 1 - a - b for a and b in [0, 1], with the right sign and to two rounding errors. From 1/2 on,
 * 1 - a is exact (Sterbenz); below that, two positive terms are added. */
static inline double pav_one_minus_sum(double a, double b) {
    return a >= 0.5 ? (1 - a) - b : b >= 0.5 ? (1 - b) - a : (0.5 - a) + (0.5 - b);
}

/* 1 - a, where a and `other` are probabilities of disjoint events. If their sum is just above 1 the
 * larger yields, so its complement is the smaller. */
static inline double pav_complement(double a, double other) {
    return a > other && 1 - a < other ? other : 1 - a;
}

/* chance/total, where an event that never happens counts for 0 even if its total is 0. */
static inline double pav_chance_over(double chance, double total) {
    return chance == 0 ? 0 : total == 0 ? NAN : chance / total;
}

/* The shortest decimal that reads back as `value`. */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} pav_double_text;
pav_double_text pav_double_shortest(double value);

#endif
