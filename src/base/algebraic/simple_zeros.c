/* Subdivision with the contraction test of proofs-notes/fixed-points.md, "The proof in doubles".
 * Every test is written so that a NaN fails it. */
#include "base/algebraic/simple_zeros.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = PAV_ROUGH_DEGREE + 1, MOST_BOXES = 3000, NEWTON_STEPS = 6 };

/* A cut that simple fractions do not lie on, since a zero on a cut is inside no box. */
static const double CUT = 0.4903926402016152;
static const double NARROWEST = 0x1p-32, ROUNDING = 0x1p-45, UPWARD = 1 + 0x1p-40;

typedef struct {
    double low[2], high[2];
} box;

/* A polynomial on a box, in coordinates that run over [-1, 1]. */
typedef struct {
    double c[SIDE][SIDE];
    double error; /* at least the sum of the coefficients' errors, and of any sum's rounding */
} patch;

typedef struct {
    const pav_rough *formula[2];
    pav_simple_zero *zeros;
    size_t count;
    int boxes_left;
} search;

static double error_of(const pav_rough_poly *poly) {
    return (poly->error + ROUNDING * poly->norm) * UPWARD + 0x1p-900;
}

/* The centre is in the square, and the box leaves it by less than 2^-45. */
static void expand(patch *out, const pav_rough_poly *poly, const double centre[2],
                   const double radius[2]) {
    int rows = poly->degree[0], columns = poly->degree[1];
    memcpy(out->c, poly->c, sizeof out->c);
    for (int pass = 0; pass < rows; pass++)
        for (int i = rows - 1; i >= pass; i--)
            for (int j = 0; j <= columns; j++)
                out->c[i][j] += centre[0] * out->c[i + 1][j];
    for (int pass = 0; pass < columns; pass++)
        for (int j = columns - 1; j >= pass; j--)
            for (int i = 0; i <= rows; i++)
                out->c[i][j] += centre[1] * out->c[i][j + 1];
    double row_scale = 1;
    for (int i = 0; i <= rows; i++) {
        double scale = row_scale;
        for (int j = 0; j <= columns; j++) {
            out->c[i][j] *= scale;
            scale *= radius[1];
        }
        row_scale *= radius[0];
    }
    out->error = error_of(poly);
}

/* Bounds, on the box, how far the patch is from its constant and how steep it is. */
static double spread(const patch *p, double *slope) {
    double sum = 0, weighted = 0;
    for (int i = 0; i < SIDE; i++)
        for (int j = i == 0; j < SIDE; j++) {
            sum += fabs(p->c[i][j]);
            weighted += (i + j) * fabs(p->c[i][j]);
        }
    if (slope)
        *slope = weighted + 2 * PAV_ROUGH_DEGREE * p->error;
    return sum + p->error;
}

static bool has_no_zero(const patch *p) {
    return fabs(p->c[0][0]) > spread(p, NULL);
}

static void invert_linear_part(double inverse[2][2], const patch p[2]) {
    double scale = 1 / (p[0].c[1][0] * p[1].c[0][1] - p[0].c[0][1] * p[1].c[1][0]);
    inverse[0][0] = scale * p[1].c[0][1];
    inverse[0][1] = -scale * p[0].c[0][1];
    inverse[1][0] = -scale * p[1].c[1][0];
    inverse[1][1] = scale * p[0].c[1][0];
}

static void combine(patch *out, const double weight[2], const patch p[2]) {
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            out->c[i][j] = weight[0] * p[0].c[i][j] + weight[1] * p[1].c[i][j];
    out->error = fabs(weight[0]) * p[0].error + fabs(weight[1]) * p[1].error;
}

/* Whether coordinate `axis` minus the patch has slope at most 1/2 and stays well inside. */
static bool contracts(patch *p, int axis) {
    p->c[axis == 0][axis == 1] -= 1;
    double slope = 0, reach = fabs(p->c[0][0]) + spread(p, &slope);
    return slope < 0.499 && reach < 0.99;
}

/* Newton's method, kept inside the box. Leaves the numerators' values and inverse Jacobian. */
static void polish(pav_simple_zero *zero, double value[2], const search *s) {
    for (int step = 0;; step++) {
        patch p[2];
        for (int k = 0; k < 2; k++) {
            expand(&p[k], &s->formula[k]->num, zero->point, (double[]){1, 1});
            value[k] = p[k].c[0][0];
        }
        invert_linear_part(zero->inverse, p);
        if (step == NEWTON_STEPS)
            return;
        for (int axis = 0; axis < 2; axis++) {
            double move = zero->inverse[axis][0] * value[0] + zero->inverse[axis][1] * value[1];
            zero->point[axis] =
                fmin(fmax(zero->point[axis] - move, zero->low[axis]), zero->high[axis]);
        }
    }
}

/* The zero is within gain[0] |f| + gain[1] |g| of any point of the box, for the numerators f and g.
 * False unless the formulas are defined there. */
static bool add_zero(search *s, const box *b, const double centre[2], const double gain[2]) {
    pav_simple_zero *zero = &s->zeros[s->count++];
    *zero = (pav_simple_zero){.low = {b->low[0], b->low[1]},
                              .high = {b->high[0], b->high[1]},
                              .point = {centre[0], centre[1]}};
    double value[2];
    polish(zero, value, s);
    for (int k = 0; k < 2; k++) {
        const pav_rough *formula = s->formula[k];
        zero->error += gain[k] * (fabs(value[k]) + error_of(&formula->num));
        zero->sensitivity +=
            gain[k] * (formula->whole ? 1 : formula->den.norm + error_of(&formula->den));
    }
    bool defined = true;
    for (int axis = 0; axis < 2; axis++)
        defined = defined && zero->point[axis] + zero->error < 1;
    for (int k = 0; k < 2; k++) {
        if (s->formula[k]->whole)
            continue;
        patch divisor;
        expand(&divisor, &s->formula[k]->den, zero->point, (double[]){zero->error, zero->error});
        defined = defined && has_no_zero(&divisor);
        zero->inverse[0][k] *= divisor.c[0][0];
        zero->inverse[1][k] *= divisor.c[0][0];
    }
    return defined;
}

static bool explore(search *s, box b);

static bool split(search *s, box b) {
    int axis = b.high[1] - b.low[1] > b.high[0] - b.low[0];
    double width = b.high[axis] - b.low[axis];
    box other = b;
    b.high[axis] = other.low[axis] = b.low[axis] + CUT * width;
    return width > NARROWEST && --s->boxes_left > 0 && explore(s, b) && explore(s, other);
}

static bool explore(search *s, box b) {
    double centre[2], radius[2], inverse[2][2];
    for (int axis = 0; axis < 2; axis++) {
        centre[axis] = (b.low[axis] + b.high[axis]) / 2;
        radius[axis] = (b.high[axis] - b.low[axis]) / 2 + 0x1p-50;
    }
    patch p[2], turned[2];
    for (int k = 0; k < 2; k++) {
        expand(&p[k], &s->formula[k]->num, centre, radius);
        if (has_no_zero(&p[k]))
            return true;
    }
    invert_linear_part(inverse, p);
    for (int axis = 0; axis < 2; axis++) {
        combine(&turned[axis], inverse[axis], p);
        if (has_no_zero(&turned[axis]))
            return true;
    }
    if (!contracts(&turned[0], 0) || !contracts(&turned[1], 1))
        return split(s, b);
    double gain[2];
    for (int k = 0; k < 2; k++)
        gain[k] = 2 * fmax(radius[0], radius[1]) * fmax(fabs(inverse[0][k]), fabs(inverse[1][k]));
    return add_zero(s, &b, centre, gain);
}

static int by_first_coordinate(const void *a, const void *b) {
    double gap = ((const pav_simple_zero *)a)->point[0] - ((const pav_simple_zero *)b)->point[0];
    return (gap > 0) - (gap < 0);
}

bool pav_simple_zeros(pav_simple_zero zeros[PAV_MAX_SIMPLE_ZEROS], size_t *count,
                      const pav_rough *f, const pav_rough *g) {
    search s = {.formula = {f, g}, .zeros = zeros, .boxes_left = MOST_BOXES};
    bool proved = explore(&s, (box){{0, 0}, {1, 1}});
    qsort(zeros, s.count, sizeof *zeros, by_first_coordinate);
    for (size_t i = 1; proved && i < s.count; i++)
        proved =
            zeros[i].point[0] - zeros[i - 1].point[0] > 2 * (zeros[i].error + zeros[i - 1].error);
    *count = s.count;
    return proved;
}
