#include "box_support.h"
#include "claims/search/boxes/factors.h"
#include "claims/search/boxes/quadratic.h"

#include <flint/fmpq_mpoly.h>
#include <stdlib.h>

enum { COUNT = 4, MANY = 30, ENOUGH = PAV_BOX_WORK / 10 };
enum {
    GT = PAV_POSITIVE,
    GE = PAV_POSITIVE | PAV_ZERO,
    LT = PAV_NEGATIVE,
    LE = PAV_NEGATIVE | PAV_ZERO,
    NE = PAV_NEGATIVE | PAV_POSITIVE
};

/* Rational polynomials, so that FLINT's own evaluation is the referee. */
typedef struct {
    fmpq_mpoly_ctx_t ctx;
    fmpq_mpoly_t polys[2];
    fmpz_mpoly_t integers[2];
    mpq_t *point;
    size_t count;
} bench;

static void bench_init(bench *b, size_t count) {
    fmpq_mpoly_ctx_init(b->ctx, (slong)count, ORD_LEX);
    for (int i = 0; i < 2; i++) {
        fmpq_mpoly_init(b->polys[i], b->ctx);
        fmpz_mpoly_init(b->integers[i], b->ctx->zctx);
    }
    b->point = pav_rationals_new(count);
    b->count = count;
}

static void bench_clear(bench *b) {
    for (int i = 0; i < 2; i++) {
        fmpq_mpoly_clear(b->polys[i], b->ctx);
        fmpz_mpoly_clear(b->integers[i], b->ctx->zctx);
    }
    fmpq_mpoly_ctx_clear(b->ctx);
    pav_rationals_free(b->point, b->count);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bench, bench_clear)

static const fmpz_mpoly_struct *load(bench *b, int slot, const char *text) {
    const char *names[] = {"x", "y", "z", "w"};
    require(
        !fmpq_mpoly_set_str_pretty(b->polys[slot], text, b->count > COUNT ? NULL : names, b->ctx),
        "cannot read %s", text);
    fmpz_mpoly_scalar_mul_si(b->integers[slot], b->polys[slot]->zpoly,
                             fmpq_sgn(b->polys[slot]->content), b->ctx->zctx);
    return b->integers[slot];
}

static pav_signs true_sign(const bench *b, int slot) {
    fmpq values[COUNT + 1], *pointers[COUNT];
    fmpq_init(values + COUNT);
    for (size_t i = 0; i < b->count; i++) {
        fmpq_init(pointers[i] = values + i);
        fmpq_set_mpq(values + i, b->point[i]);
    }
    fmpq_mpoly_evaluate_all_fmpq(values + COUNT, b->polys[slot], pointers, b->ctx);
    pav_signs sign = pav_sign_of(fmpq_sgn(values + COUNT));
    fmpq_clear(values + COUNT);
    for (size_t i = 0; i < b->count; i++)
        fmpq_clear(values + i);
    return sign;
}

typedef struct {
    const char *goal;
    pav_signs wanted;
    pav_box_answer answer;
    const char *box;
    const char *given;
    pav_signs allowed;
} question;

static bool fails_here(const bench *b, const question *q) {
    return (!q->given || true_sign(b, 1) & q->allowed) && !(true_sign(b, 0) & q->wanted);
}

/* Checks any witness. */
static pav_box_answer ask(bench *b, const question *q, const pav_box_cell *cell, int64_t work) {
    pav_sign_condition goal = {load(b, 0, q->goal), q->wanted};
    pav_sign_condition given = {load(b, 1, q->given ? q->given : "1"), q->allowed};
    pav_box_answer answer =
        pav_box_sign(b->point, goal, &given, q->given != NULL, cell->ranges, b->ctx->zctx, &work);
    for (size_t i = 0; answer == PAV_BOX_FAILS && i < b->count; i++)
        require(range_holds(&cell->ranges[i], b->point[i]), "%s: witness outside", q->goal);
    require(answer != PAV_BOX_FAILS || fails_here(b, q), "%s: false witness", q->goal);
    return answer;
}

#define HOLDS(goal, wanted, box)                                                                   \
    { goal, wanted, PAV_BOX_HOLDS, box, NULL, 0 }
#define FAILS(goal, wanted, box)                                                                   \
    { goal, wanted, PAV_BOX_FAILS, box, NULL, 0 }

/* Each false line is a true neighbour with a fault planted in it. */
static const question questions[] = {
    HOLDS("x*(1-x)", GT, "(0,1)"),
    FAILS("x*(1-x)", GT, "(0,1]"),
    HOLDS("x*(1-x)-1/4", LE, "(0,1)"),
    FAILS("x*(1-x)-1/4", LT, "(0,1)"),
    FAILS("x*(1-x)-1/4+1/10^40", LE, "(0,1)"),
    HOLDS("(x^2-2)^2", GE, "[1,2]"),
    {"(x^2-2)^2", GT, PAV_BOX_UNKNOWN, "[1,2]", NULL, 0},
    FAILS("(x^2-2)^2-1/10^30", GT, "[1,2]"),
    HOLDS("(x^2-2)^2+1/10^30", GT, "[1,2]"),
    FAILS("(x-1/3)^2+(y-2/7)^2-1/10^30", GT, "[0,1] [0,1]"),
    HOLDS("(x-1/3)^2+(y-2/7)^2", GE, "[0,1] [0,1]"),
    HOLDS("x*y+(1-x)*(1-y)", GT, "(0,1) [0,1]"),
    FAILS("x*y+(1-x)*(1-y)", GT, "(0,1] [0,1]"),
    HOLDS("x+y", GT, "(0,inf) [0,inf)"),
    FAILS("x*z+y-1", GT, "[0,inf) [1,2] (0,1)"),
    HOLDS("x^2+y^4*z+1", GT, "(-inf,inf) (-inf,inf) [0,1]"),
    HOLDS("x^4-3*x+3", GT, "(-inf,inf)"),
    FAILS("x^4-3*x+2", GT, "(-inf,inf)"),
    HOLDS("x^3+8", LT, "(-inf,-2)"),
    FAILS("x^2-10^20*x+1", GT, "[1e6,inf)"),
    FAILS("x-1/10^25", GT, "(0,1)"),
    HOLDS("(x-y)*(x^3-y^3)", GE, ""),
    HOLDS("x^2+y^2+z^2+w^2-x*y-z*w-x-w+7/10", GT, "[0,1] [0,1] [0,1] [0,1]"),
    FAILS("x^2+y^2+z^2+w^2-x*y-z*w-x-w+66/100", GT, "[0,1] [0,1] [0,1] [0,1]"),
    HOLDS("x^2+y^2+z^2-x*y-y*z-z*x", GE, ""),
    FAILS("x^2+y^2+z^2-x*y-y*z-z*x", GT, "[1,2] [1,3] [0,5]"),
    FAILS("x^2+y^2+z^2-x*y-y*z-1001/1000*z*x", GE, ""),
    HOLDS("(x*z+y*w)^2-(x^2+y^2)*(z^2+w^2)", LE, ""),
    HOLDS("2*x*y-x^2-y^2-1/10^9", LT, ""),
    HOLDS("z*(x-y)^2+w*(x-1)^2", GE, "(-inf,inf) (-inf,inf) [0,1] [0,1]"),
    HOLDS("3*x-1", PAV_ZERO, "[1/3,1/3]"),
    HOLDS("0", PAV_ZERO, ""),
    FAILS("0", NE, ""),
    HOLDS("-1", GT, "(1,1]"),
    HOLDS("(x^70-1/2)^2+1/100", GT, "[0,1]"),
    HOLDS("x^2+y^2", GT, "(-inf,inf) (0,1]"),
    FAILS("x^2+(y-1)^2*z", GT, "(-inf,inf) (0,1] (0,1]"),
    FAILS("(1-x)*y+x*(1-y)", GT, "[1/2,1] [1/2,1]"),
    FAILS("(1-x)*(1-y)+x*y", GT, "[0,1] [0,1)"),
    HOLDS("-(x^2-2)^3*(y^2-3)^4", LE, "[3/2,2] [1,2]"),
    HOLDS("(x^4+y^4-x*y+1)*10^30+1", GT, "[-7/3,1] (-inf,1e20]"),
    {"x^4-x^3*y+y^4", GE, PAV_BOX_UNKNOWN, "[-1,1] [-1,1]", NULL, 0},
    {"x^4+y^4", GT, PAV_BOX_HOLDS, "(-inf,inf) [0,1]", "x^4+y^4", NE},
    {"(x-1)*(x-2)*(x^2-3)*(x^2-5)", GE, PAV_BOX_HOLDS, "", "(x-1)*(x-2)*(x^2-3)*(x^2-5)*(y^2+1)",
     GE},
    {"x^4+y", GT, PAV_BOX_HOLDS, "(-inf,inf) [0,1]", "x^4+y^3", NE},
    {"3/2-x-y", GT, PAV_BOX_HOLDS, "", "x^2+y^2-1", LE},
    {"7/5-x-y", GT, PAV_BOX_FAILS, "", "x^2+y^2-1", LE},
    {"x^3-y^3", GE, PAV_BOX_HOLDS, "[0,1] [0,1]", "x-y", GE},
    {"x^3-y^3", GT, PAV_BOX_FAILS, "[0,1] [0,1]", "x-y", GE},
    {"x-7/5", GT, PAV_BOX_HOLDS, "[0,inf)", "x^2-2", PAV_ZERO},
    {"(x^2-x*y+y^2)*(z+2)", GE, PAV_BOX_HOLDS, "(-inf,inf) (-inf,inf) [-1,1]", "x^2-x*y+y^2", NE},
    {"x^2-x*y+y^2", GT, PAV_BOX_HOLDS, "[0,1] [0,1]", "(x^2-x*y+y^2)*(x+1)", NE},
    {"x^3+y^3", GT, PAV_BOX_HOLDS, "[0,1] [0,1]", "x^2-x*y+y^2", NE},
    {"x-7", PAV_ZERO, PAV_BOX_HOLDS, "[0,1] [0,1]", "x+y-2", GT},
    {"x+y", GT, PAV_BOX_HOLDS, "[0,1] [0,1]", "x+y-2*x*y", GT},
};

TEST_EACH(known_answers, questions) {
    g_auto(bench) b;
    bench_init(&b, COUNT);
    g_autoptr(pav_box_cell) cell = box_from(questions[_i].box, COUNT);
    ck_assert_int_eq(ask(&b, &questions[_i], cell, ENOUGH), questions[_i].answer);
}
END_TEST

TEST(a_short_budget_gives_no_answer_and_never_a_wrong_one) {
    g_auto(bench) b;
    bench_init(&b, COUNT);
    g_autoptr(pav_box_cell) cell = box_from("(-inf,2] [0,1]", COUNT);
    const question false_one = FAILS("(x-1/3)^2+(y-2/7)^2-1/10^9", GT, "");
    ck_assert_int_eq(ask(&b, &false_one, cell, 0), PAV_BOX_UNKNOWN);
    for (int64_t work = 1; work < 1000000; work += work / 8 + 1)
        ck_assert_int_ne(ask(&b, &false_one, cell, work), PAV_BOX_HOLDS);
}
END_TEST

static const char *random_poly(pav_random *random, bool may_square) {
    GString *text = g_string_new("(0");
    for (long terms = random_between(random, 1, 4); terms > 0; terms--) {
        g_string_append_printf(text, "+(%ld)", random_between(random, -2, 4));
        for (const char *name = "xyz"; *name; name++)
            if (random_between(random, 0, 4) < 2)
                g_string_append_printf(text, "*%c^%ld", *name, random_between(random, 1, 2));
    }
    g_string_append(text, ")");
    if (may_square && random_between(random, 0, 3) == 0)
        g_string_append_printf(text, "^2*%s", random_poly(random, false));
    return test_keep(g_string_free(text, FALSE));
}

static question random_question(pav_random *random, bool with_condition) {
    question q = {.goal = random_poly(random, true)};
    q.wanted = (pav_signs)random_between(random, 1, 6);
    q.given = with_condition ? random_poly(random, true) : NULL;
    q.allowed = (pav_signs)random_between(random, 1, 6);
    return q;
}

TEST(no_sampled_point_contradicts_a_proof) {
    pav_random random = test_random(2);
    g_auto(bench) b;
    bench_init(&b, 3);
    int answers[3] = {0}, cases = test_count(1000);
    for (int i = 0; i < cases; i++) {
        question q = random_question(&random, i % 2);
        g_autoptr(pav_box_cell) cell = random_box(&random, 3);
        pav_box_answer answer = ask(&b, &q, cell, 200000);
        answers[answer]++;
        int64_t work = ENOUGH;
        pav_signs signs =
            pav_box_coefficient_signs(b.integers[0], cell->ranges, b.ctx->zctx, &work);
        for (int sample = 0; sample < 20; sample++) {
            random_point(b.point, &random, cell);
            pav_signs sign = true_sign(&b, 0);
            require(sign & signs, "%s: a sign is missing", q.goal);
            require(sign == pav_box_sign_at(b.integers[0], b.point, b.ctx->zctx, &work), "value");
            require(answer != PAV_BOX_HOLDS || !fails_here(&b, &q), "%s: false proof", q.goal);
        }
    }
    ck_assert_int_gt(answers[PAV_BOX_HOLDS], cases / 5);
    ck_assert_int_gt(answers[PAV_BOX_FAILS], cases / 5);
    ck_assert_int_lt(answers[PAV_BOX_UNKNOWN], cases / 10);
}
END_TEST

/* A positive factor of high degree makes a polynomial sparse, so that it is taken apart. */
TEST(sparse_and_dense_polynomials_get_the_same_signs) {
    pav_random random = test_random(3);
    g_auto(bench) b;
    bench_init(&b, COUNT);
    g_autoptr(pav_box_cell) positive = box_from("(0,inf)", 1);
    for (int count = test_count(60); count > 0; count--) {
        g_autoptr(pav_box_cell) sides = random_box(&random, 3);
        pav_range box[] = {sides->ranges[0], sides->ranges[1], sides->ranges[2], *positive->ranges};
        const char *text = random_poly(&random, false);
        int64_t work = PAV_BOX_WORK;
        pav_signs dense = pav_box_coefficient_signs(load(&b, 0, text), box, b.ctx->zctx, &work);
        pav_signs sparse = pav_box_coefficient_signs(load(&b, 0, test_format("%s*w^700", text)),
                                                     box, b.ctx->zctx, &work);
        ck_assert_msg(dense == sparse, "%s: %u and %u", text, dense, sparse);
    }
}
END_TEST

TEST(thirty_variables_are_no_obstacle_to_a_sparse_polynomial) {
    g_auto(bench) b;
    bench_init(&b, MANY);
    g_autoptr(GString) sum = g_string_new("0");
    g_autoptr(GString) sides = g_string_new("(-inf,inf)");
    for (int i = 2; i <= MANY; i++) {
        g_string_append_printf(sum, "+x%d^3", i);
        g_string_append(sides, " [0,inf)");
    }
    g_autoptr(pav_box_cell) cell = box_from(sides->str, MANY);
    const struct {
        const char *extra;
        pav_signs signs;
    } cases[] = {{"x1^2", GE}, {"x1^2+1", GT}, {"x1", PAV_ANY_SIGN}, {"-x2*x3", PAV_ANY_SIGN}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const fmpz_mpoly_struct *poly =
            load(&b, 0, test_format("%s+(%s)", sum->str, cases[i].extra));
        int64_t work = ENOUGH;
        ck_assert_uint_eq(pav_box_coefficient_signs(poly, cell->ranges, b.ctx->zctx, &work),
                          cases[i].signs);
        for (int64_t little = 1; little < 20000; little += little / 2 + 1) {
            work = little;
            ck_assert_uint_eq(pav_box_coefficient_signs(poly, cell->ranges, b.ctx->zctx, &work),
                              PAV_ANY_SIGN);
        }
    }
    int64_t work = ENOUGH;
    pav_sign_condition goal = {load(&b, 0, test_format("%s+x1^4-x1+1", sum->str)), GT};
    ck_assert_int_eq(pav_box_sign(NULL, goal, NULL, 0, cell->ranges, b.ctx->zctx, &work),
                     PAV_BOX_UNKNOWN);
}
END_TEST

static pav_truth never_known(const pav_signs *signs G_GNUC_UNUSED, const void *data G_GNUC_UNUSED) {
    return PAV_UNKNOWN;
}

static bool is_factored(bench *b, const fmpz_mpoly_struct *poly) {
    g_autoptr(pav_box_cell) cell = box_from("(0,inf) (0,inf) (0,inf) (0,inf)", COUNT);
    const pav_sign_formula formula = {.polys = &poly, .count = 1, .truth = never_known};
    g_auto(pav_factors) factors;
    pav_factors_init(&factors, &formula, &(pav_signs){PAV_ANY_SIGN}, cell->ranges, b->ctx->zctx,
                     &(int64_t){PAV_BOX_WORK});
    return factors.factors->len > 1;
}

/* Sets the polynomial to x^power times `count` terms in the other variables. */
static void set_many_terms(bench *b, ulong power, ulong count) {
    fmpz_mpoly_zero(b->integers[0], b->ctx->zctx);
    for (ulong i = 0; i < count; i++)
        fmpz_mpoly_push_term_ui_ui(b->integers[0], i + 1,
                                   (ulong[]){power, i % 17, i / 17 % 17, i / 289}, b->ctx->zctx);
    fmpz_mpoly_sort_terms(b->integers[0], b->ctx->zctx);
}

TEST_CASES(factoring_stops_at_2048_bits_degree_64_and_5000_terms, 2) {
    g_auto(bench) b;
    bench_init(&b, COUNT);
    int past = _i;
    ck_assert(is_factored(&b, load(&b, 0, test_format("x*(y-2^%d)", 2047 + past))) != past);
    ck_assert(is_factored(&b, load(&b, 0, test_format("x*y^%d", 63 + past))) != past);
    set_many_terms(&b, 1, 5000 + (ulong)past);
    ck_assert(is_factored(&b, b.integers[0]) != past);
}
END_TEST

TEST_CASES(discriminants_stop_at_300_terms, 2) {
    g_auto(bench) b;
    bench_init(&b, COUNT);
    g_autoptr(pav_box_cell) cell = box_from("(-inf,inf) [0,inf) [0,inf) [0,inf)", COUNT);
    set_many_terms(&b, 0, 298 + (ulong)_i);
    fmpz_mpoly_add(b.integers[0], b.integers[0], load(&b, 1, "x^2-x"), b.ctx->zctx);
    ck_assert_uint_eq(
        pav_quadratic_signs(b.integers[0], cell->ranges, b.ctx->zctx, &(int64_t){PAV_BOX_WORK}),
        _i ? PAV_ANY_SIGN : PAV_POSITIVE);
}
END_TEST

/* Each piece counts 60000 words here, and hundreds come and go. */
TEST(a_piece_that_is_done_no_longer_counts_as_waiting) {
    g_auto(bench) b;
    bench_init(&b, 2000);
    g_autoptr(pav_box_cell) cell = box_from("[1,2]", 2000);
    pav_sign_condition goal = {load(&b, 0, "(x1^2-2)^2+1/10^160"), GT};
    ck_assert_int_eq(
        pav_box_sign_unfactored(NULL, goal, cell->ranges, b.ctx->zctx, &(int64_t){INT64_MAX / 2}),
        PAV_BOX_HOLDS);
}
END_TEST

/* The first piece counts 60 words, and 6 + bits/64 for each of its 256 coefficients. */
TEST_CASES(subdivision_stops_past_2_to_the_24_waiting_words, 2) {
    g_auto(bench) b;
    bench_init(&b, 1);
    g_autoptr(pav_box_cell) cell = box_from("[0,inf)", 1);
    int bits = ((1 << 24) - 60) / 4 - 6 * 64 + _i;
    pav_sign_condition goal = {load(&b, 0, test_format("x^255-2^%d", bits - 1)), GT};
    ck_assert_int_eq(
        pav_box_sign_unfactored(NULL, goal, cell->ranges, b.ctx->zctx, &(int64_t){PAV_BOX_WORK}),
        _i ? PAV_BOX_UNKNOWN : PAV_BOX_FAILS);
}
END_TEST

static long live_blocks;

static void *counted_allocate(size_t size) {
    live_blocks++;
    return malloc(size);
}

static void *counted_reallocate(void *block, size_t old_size G_GNUC_UNUSED, size_t size) {
    return realloc(block, size);
}

static void counted_free(void *block, size_t size G_GNUC_UNUSED) {
    live_blocks--;
    free(block);
}

/* FLINT keeps its integers in pools, where a leak checker takes lost ones for reachable. */
TEST(no_long_integer_is_left_behind) {
    static const question long_ones[] = {
        HOLDS("10^30*((x^2-2)^2*y+(x-y)^2)+1", GT, "[1e-30,1e30] [1e-30,1]"),
        FAILS("10^30*(x^3*y^12+z^12*w^3)-1", LT, "[1e30,2e30] [1,2] [1,2] [1,2]"),
        {"10^30*(x^3-y^3)", GT, PAV_BOX_FAILS, "[1e30,2e30] [1e30,2e30]", "x-y", GE}};
    flint_cleanup();
    mp_set_memory_functions(counted_allocate, counted_reallocate, counted_free);
    for (size_t i = 0; i < G_N_ELEMENTS(long_ones); i++) {
        g_auto(bench) b;
        bench_init(&b, COUNT);
        g_autoptr(pav_box_cell) cell = box_from(long_ones[i].box, COUNT);
        ck_assert_int_eq(ask(&b, &long_ones[i], cell, ENOUGH), long_ones[i].answer);
        fmpz_mpoly_t section;
        fmpz_mpoly_init(section, b.ctx->zctx);
        pav_box_substitute(section, b.integers[0], 0, cell->ranges->low, b.ctx->zctx);
        fmpz_mpoly_clear(section, b.ctx->zctx);
    }
    flint_cleanup();
    mp_set_memory_functions(NULL, NULL, NULL);
    ck_assert_int_eq(live_blocks, 0);
}
END_TEST

TEST(a_number_is_put_for_a_variable_without_fractions) {
    g_auto(bench) b;
    bench_init(&b, COUNT);
    g_autoptr(pav_box_cell) cell = box_from("[-2/3,0]", 1);
    static const char *const cases[][2] = {
        {"x*y^2+3*y*z+2*z+1", "4*x+9"}, {"x+z", "x+z"}, {"0", "0"}};
    fmpz_mpoly_t out;
    fmpz_mpoly_init(out, b.ctx->zctx);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        pav_box_substitute(out, load(&b, 0, cases[i][0]), 1, cell->ranges->low, b.ctx->zctx);
        ck_assert(fmpz_mpoly_equal(out, load(&b, 1, cases[i][1]), b.ctx->zctx));
    }
    fmpz_mpoly_clear(out, b.ctx->zctx);
}
END_TEST
