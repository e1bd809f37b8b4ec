/* Points with exact coordinates, and what formulas are at them. */
#ifndef PAV_CLAIMS_SEARCH_POINTS_POINT_H
#define PAV_CLAIMS_SEARCH_POINTS_POINT_H

#include "base/algebraic/field.h"
#include "base/finding.h"
#include "claims/audit/audit.h"
#include "claims/terms/evaluate.h"

enum { PAV_MAX_ENCLOSED = 4, PAV_RADIUS_BITS = 160 };

/* A value for each variable of a statement, in the field of `generator`. An enclosed coordinate is
 * known only to lie within 2^-PAV_RADIUS_BITS of its value, at a place where `equations` hold. */
typedef struct {
    pav_real generator;
    size_t count;
    fmpq_poly_struct *coordinates;
    const pav_node *
        *formulas;     /* for each coordinate, NULL or a constant that stands in its place */
    uint64_t enclosed; /* a bit for each coordinate */
    const pav_expr *equations[PAV_MAX_ENCLOSED]; /* as many comparisons; then NULL */
    int64_t work;                                /* spent on reading formulas here */
} pav_point;

static inline bool pav_point_is_enclosed(const pav_point *point, size_t index) {
    return point->enclosed >> index & 1;
}

bool pav_point_has_formulas(const pav_point *point);

/* What the audit makes of the point. */
pav_opinion pav_point_audit(pav_auditor *auditor, const pav_point *point, bool thorough,
                            int64_t *work);

pav_point *pav_point_origin(size_t count);
pav_point *pav_point_copy(const pav_point *point);
void pav_point_release(pav_point *point);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_point, pav_point_release)

void pav_point_set(pav_point *point, size_t index, mpq_srcptr value);
void pav_point_enclose(mpfi_ptr out, pav_point *point, size_t index);

/* The bits of a coordinate's largest coefficient and of its denominator. */
double pav_coordinate_bits(const fmpq_poly_t x);

bool pav_point_has_whole_integers(const pav_point *point, const pav_lowered *statement);

/* Smaller for simpler points: 0, then 1, then 1/2, and irrational ones last. */
double pav_point_complexity(const pav_point *point);
double pav_rational_complexity(mpq_srcptr value);

/* reading.c: formulas at a point, exactly as far as that goes, and in intervals from there on. */
typedef struct pav_reading pav_reading;

pav_reading *pav_reading_new(pav_point *point, const pav_lowered *statement, const pav_pool *pool,
                             const pav_expr *const *roots, size_t count);
void pav_reading_free(pav_reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_reading, pav_reading_free)

const pav_result *pav_reading_root(const pav_reading *reading, size_t root);
bool pav_reading_is_exact(const pav_reading *reading);

/* The comparisons whose sides are defined, and which intervals could not tell apart. */
const GPtrArray *pav_reading_ties(const pav_reading *reading);

/* Reads the formulas again, with that truth for `tie`. */
void pav_reading_break_tie(pav_reading *reading, const pav_expr *tie, bool truth);

/* The pool of the ties. */
const pav_pool *pav_reading_pool(const pav_reading *reading);

#endif
