/* Bernstein patches in x and y, and the advice that is drawn from them. */
#include "box_support.h"
#include "claims/search/boxes/steer.h"

static pav_patch *patch_of(const char *text, const pav_box_cell *cell) {
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_t poly;
    fmpz_mpoly_ctx_init(ctx, (slong)cell->count, ORD_LEX);
    fmpz_mpoly_init(poly, ctx);
    ck_assert_int_eq(fmpz_mpoly_set_str_pretty(poly, text, (const char *[]){"x", "y"}, ctx), 0);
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
    g_autoptr(pav_box_cell) line = pav_box_cell_new(NULL, 1);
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
        g_autoptr(pav_box_cell) cell = box_from(advised[_i].boxes[k], 1);
        g_autoptr(pav_patch) patch = patch_of(advised[_i].poly, cell);
        pav_advice advice = pav_patch_advise(patch, cell->ranges);
        ck_assert_int_eq(advice.least, 1);
        ck_assert_int_eq(advice.greatest, advised[_i].greatest);
    }
}
END_TEST

static const struct {
    const char *poly, *box;
    slong variable;
    bool corners_differ;
} cuts[] = {{"9*(2*x-1)^2+(2*y-1)^2-1", "[0,1] [0,1]", 0, false},
            {"(2*x-1)^2+9*(2*y-1)^2-1", "[0,1] [0,1]", 1, false},
            {"1-(2*x-1)^2-9*(2*y-1)^2", "[0,1] [0,1]", 1, false},
            {"(2*x-1)^2+90*y", "[0,1] [0,1]", 0, false},
            {"3*x-2*y-1", "[0,1] [0,1]", 0, true},
            {"3*x-2*y-1", "[0,1] [0,2]", 1, true},
            {"300*x-y-1", "[0,1] (-inf,inf)", 1, true},
            {"300*x+(2*y-1)^2", "[0,0] [0,1]", 1, false}};

TEST_EACH(the_cut_is_across_the_side_that_gains_most, cuts) {
    g_autoptr(pav_box_cell) cell = box_from(cuts[_i].box, 2);
    g_autoptr(pav_patch) patch = patch_of(cuts[_i].poly, cell);
    pav_advice advice = pav_patch_advise(patch, cell->ranges);
    ck_assert_int_eq(advice.variable, cuts[_i].variable);
    ck_assert_int_eq(advice.corners_differ, cuts[_i].corners_differ);
}
END_TEST

TEST(a_patch_has_at_most_2_to_the_19_coefficients) {
    g_autoptr(pav_box_cell) cell = box_from("[0,inf) [0,inf)", 2);
    g_autoptr(pav_patch) largest = patch_of("x^1023*y^511", cell);
    ck_assert_ptr_nonnull(largest);
    ck_assert_ptr_null(patch_of("x^524288", cell));
}
END_TEST

static const struct {
    const char *poly, *box;
    slong face; /* i + 2 j, at end i of x and end j of y */
} faces[] = {{"x+y", "[0,1] [0,1]", 0},         {"1-x+y", "[0,1] [0,1]", 1},
             {"2-x-y", "[0,1] [0,1]", 3},       {"2-x-y", "[0,1] [0,1)", -1},
             {"x*(1-y)", "(0,1) [0,1]", 2},     {"x*(1-y)", "(0,1) [0,1)", -1},
             {"(1-x)*(y+1)", "(0,1] (0,1)", 1}, {"x+y", "[0,1] (0,1)", -1}};

TEST_EACH(a_zero_counts_only_on_a_face_of_the_box, faces) {
    g_autoptr(pav_box_cell) cell = box_from(faces[_i].box, 2);
    g_autoptr(pav_patch) patch = patch_of(faces[_i].poly, cell);
    ck_assert_int_eq(pav_patch_zero_face(patch, cell->ranges), faces[_i].face);
}
END_TEST
