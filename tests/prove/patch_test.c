/* Bernstein patches in one variable, and the advice that is drawn from them. */
#include "box_support.h"
#include "prove/box/steer.h"

static pav_patch *patch_of(const char *text, const pav_cell *cell) {
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_t poly;
    fmpz_mpoly_ctx_init(ctx, 1, ORD_LEX);
    fmpz_mpoly_init(poly, ctx);
    ck_assert_int_eq(fmpz_mpoly_set_str_pretty(poly, text, (const char *[]){"x"}, ctx), 0);
    int64_t work = PAV_BOX_WORK;
    pav_patch *patch = pav_patch_new(poly, cell->ranges, ctx, &work);
    fmpz_mpoly_clear(poly, ctx);
    fmpz_mpoly_ctx_clear(ctx);
    return patch;
}

static const struct {
    const char *poly;
    pav_signs signs;
} on_the_line[] = {
    {"x^4+x^2+1", PAV_POSITIVE}, {"-x^2", PAV_NEGATIVE | PAV_ZERO}, {"x^2+3*x+1", PAV_ANY_SIGN}};

TEST_EACH(on_the_whole_line_only_even_powers_show_a_sign, on_the_line) {
    g_autoptr(pav_cell) line = pav_cell_new(NULL, 1);
    g_autoptr(pav_patch) patch = patch_of(on_the_line[_i].poly, line);
    ck_assert_uint_eq(pav_patch_signs(patch, line->ranges), on_the_line[_i].signs);
}
END_TEST

/* Pairs of boxes that are nearly the same, but whose ends differ in length. */
static const struct {
    const char *poly, *boxes[2];
    slong greatest;
} advised[] = {{"(5*x-2)^2-1", {"[0,1]", "[1/1000,1]"}, 2},
               {"(5*x-3)^2-1", {"[0,1]", "[0,999/1000]"}, 0},
               {"(x-4)^2-1", {"[1,inf)", "[1025/1024,inf)"}, 0}};

TEST_EACH(advice_does_not_depend_on_the_denominators_of_the_ends, advised) {
    for (int k = 0; k < 2; k++) {
        g_autoptr(pav_cell) cell = box_from(advised[_i].boxes[k], 1);
        g_autoptr(pav_patch) patch = patch_of(advised[_i].poly, cell);
        pav_advice advice = pav_patch_advise(patch, cell->ranges);
        ck_assert_int_eq(advice.least, 1);
        ck_assert_int_eq(advice.greatest, advised[_i].greatest);
    }
}
END_TEST
