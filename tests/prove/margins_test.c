/* Zeros of two equations at the margins: of their coefficients' errors, and of the box. */
#include "support/test.h"

#include "base/algebraic/simple_zeros.h"
#include "base/algebraic/system.h"
#include "base/rational.h"

/* Solves (one coordinate) = at, with that error in its coefficients, and (the other) = 1/2. */
static bool locate(pav_simple_zero *zero, int axis, double at, double error) {
    pav_rough lines[2];
    for (int k = 0; k < 2; k++) {
        pav_rough_set_variable(&lines[k], k);
        lines[k].num.c[0][0] = k == axis ? -at : -0.5;
        lines[k].num.norm = 2;
    }
    lines[axis].num.error = error;
    pav_simple_zero zeros[PAV_MAX_SIMPLE_ZEROS];
    size_t count = 0;
    if (!pav_simple_zeros(zeros, &count, &lines[0], &lines[1]))
        return false;
    ck_assert_uint_eq(count, 1);
    *zero = zeros[0];
    return true;
}

TEST_CASES(an_equations_error_passes_to_the_zero, 2) {
    pav_simple_zero zero = {0};
    ck_assert(locate(&zero, _i, 0.3, 1e-3));
    ck_assert(1e-3 <= zero.error && zero.error < 3e-3);
    ck_assert(1 <= zero.sensitivity && zero.sensitivity < 5);
}
END_TEST

TEST_CASES(a_zero_that_its_error_could_take_out_of_the_square_is_not_proved, 2) {
    pav_simple_zero zero = {0};
    ck_assert(!locate(&zero, _i, 0.1, 0.15));

    double proved = 0, unproved = 0.1;
    for (int halving = 0; halving < 60; halving++) {
        double error = (proved + unproved) / 2;
        *(locate(&zero, _i, 0.96, error) ? &proved : &unproved) = error;
        ck_assert_double_lt(zero.point[_i] + zero.error, 1);
    }
    ck_assert_double_gt(proved, 0.01);
}
END_TEST

/* The line x + y = 0 runs through a half-plane, and touches a quadrant at its corner. */
TEST(a_curve_is_found_whichever_sides_of_the_box_are_infinite) {
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_t line;
    fmpz_mpoly_ctx_init(ctx, 2, ORD_LEX);
    fmpz_mpoly_init(line, ctx);
    fmpz_mpoly_set_str_pretty(line, "x+y", (const char *[]){"x", "y"}, ctx);
    pav_scoped(mpq) zero;
    mpq_init(zero);
    const pav_rectangle boxes[] = {{.low = {zero, NULL}},  {.low = {NULL, zero}},
                                   {.high = {zero, NULL}}, {.high = {NULL, zero}},
                                   {.low = {zero, zero}},  {.high = {zero, zero}}};
    for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++) {
        g_autoptr(GArray) points = pav_system_solve((const fmpz_mpoly_struct *[]){line}, 1,
                                                    &(pav_plane){ctx, {0, 1}}, &boxes[i]);
        ck_assert(i < 4 ? !points : points && points->len == 1);
    }
    fmpz_mpoly_clear(line, ctx);
    fmpz_mpoly_ctx_clear(ctx);
}
END_TEST
