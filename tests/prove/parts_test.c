/* The claim prover's small parts, at the ends of their ranges. */
#include "staged.h"

#include "base/rational.h"

TEST(each_of_the_64_slots_is_seen) {
    pav_algebra algebra;
    pav_algebra_init(&algebra, PAV_MAX_SLOTS, PAV_SAMPLE_WORK);
    int count = 0;
    PAV_EACH_SLOT(x, ~(pav_slots)0) {
        ck_assert_int_eq(x, count++);
        ck_assert_uint_eq(pav_value_slots(&algebra, pav_value_slot(&algebra, x)), pav_slot(x));
    }
    ck_assert_int_eq(count, PAV_MAX_SLOTS);
    pav_algebra_clear(&algebra);
}
END_TEST

TEST(the_last_unit_of_work_can_be_spent_and_no_more) {
    pav_algebra algebra;
    pav_algebra_init(&algebra, 1, 10);
    ck_assert(!pav_algebra_spend(&algebra, 11) && algebra.refused);
    ck_assert(pav_algebra_spend(&algebra, 10));
    ck_assert_int_eq(algebra.ring.work, 0);
    pav_algebra_clear(&algebra);
}
END_TEST

/* With no work left nothing is concluded, not even that a contradiction has no point. */
TEST(a_search_without_work_is_open) {
    g_autoptr(stage) s = stage_new("given x > 2 show x > 0");
    int64_t work = 0;
    pav_query query = {.formula = s->trial.hypotheses};
    ck_assert_int_eq(pav_solver_run(&s->trial.solver, &query, &work), PAV_OPEN);
}
END_TEST

/* At 20 bits the radius is far below the last place, and only outward rounding keeps it. */
TEST_CASES(an_enclosed_coordinate_has_its_radius_on_both_sides, 2) {
    g_autoptr(pav_point) point = pav_point_origin(1);
    pav_scoped(mpq) centre, end;
    mpq_inits(centre, end, NULL);
    mpq_set_si(centre, 3, 4);
    pav_point_set(point, 0, centre);
    point->enclosed = 1;
    mpfi_t x;
    mpfi_init2(x, _i ? 20 : 400);
    pav_point_enclose(x, point, 0);
    for (int side = -1; side <= 1; side += 2) {
        mpq_set_si(end, side, 1);
        mpq_div_2exp(end, end, PAV_RADIUS_BITS);
        mpq_add(end, end, centre);
        ck_assert(mpfi_is_inside_q(end, x));
        if (_i == 0)
            ck_assert_int_eq(mpfr_cmp_q(side < 0 ? &x->left : &x->right, end), 0);
    }
    mpfi_clear(x);
}
END_TEST

static double complexity_of(const char *text) {
    pav_scoped(mpq) value;
    mpq_init(value);
    mpq_set_str(value, text, 10);
    return pav_rational_complexity(value);
}

TEST(simpler_numbers_come_first) {
    const char *const rising[] = {"0", "1", "-1", "2", "-2", "1/2", "-1/2", "4", "1/3", "5", "2/3"};
    for (size_t i = 1; i < G_N_ELEMENTS(rising); i++)
        require(complexity_of(rising[i - 1]) <= complexity_of(rising[i]), "%s", rising[i]);
}
END_TEST

/* Each hypothesis is one split, whose first part is empty. */
TEST_CASES(splits_nest_to_a_limit_and_are_then_left_open, 2) {
    int depth = 398 + _i;
    GString *clauses = g_string_new("");
    for (int i = 1; i <= depth; i++)
        g_string_append_printf(clauses, "given X < -%d or X > %d ", i, i);
    g_string_append_printf(clauses, "given X > 0 show X > %d", depth);
    g_autoptr(pav_document) document = judged_parse(
        test_format("var X in (-inf, inf) claim it %s", test_keep(g_string_free(clauses, FALSE))));
    g_auto(pav_trial) trial;
    judged_trial(&trial, document->statements);
    pav_query query = {.formula = trial.counterexample};
    ck_assert_int_eq(pav_trial_search(&trial, query, PAV_PROOF_WORK), _i ? PAV_OPEN : PAV_NO_POINT);
}
END_TEST

/* The sum has 40 terms, or one more. After the change its coefficients no longer show its sign. */
TEST_CASES(a_small_implied_fact_outlives_a_change_of_variables, 2) {
    g_autoptr(stage) s =
        stage_new(test_format("show (1 + a)^4*(1 + x)^7 + %s + 0*X > 0", _i ? "a^5" : "1"));
    ck_assert_uint_eq(stage_signs(s), PAV_POSITIVE);
    pav_algebra *algebra = s->c->algebra;
    const pav_ratfun *big_x = pav_value_slot(algebra, stage_slot(s, "X"));
    const pav_ratfun *cube = pav_value_power(algebra, big_x, 3);
    pav_case_bind(s->c, stage_slot(s, "x"), pav_value_of(algebra, cube, '-', big_x));
    ck_assert_uint_eq(stage_signs(s), _i ? PAV_ANY_SIGN : PAV_POSITIVE);
}
END_TEST

TEST(spare_slots_run_out_and_stay_so) {
    g_autoptr(stage) s = stage_new("show X > 0");
    for (int slot = s->search.slot_count - 2; slot >= -2; slot--)
        ck_assert_int_eq(pav_case_new_slot(s->c), MAX(slot, -1));
    ck_assert_uint_eq(pav_case_free_slots(s->c), pav_slot(s->search.slot_count) - 1);
}
END_TEST

TEST(a_fact_is_found_by_its_name_or_not_at_all) {
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    ck_assert_pstr_eq(pav_facts_find(&finding.evidence, "left"), NULL);
    pav_facts_add(&finding.evidence, "left", "%d", 1);
    pav_facts_add(&finding.evidence, "right", "%d", 2);
    ck_assert_pstr_eq(pav_facts_find(&finding.evidence, "right"), "2");
    ck_assert_pstr_eq(pav_facts_find(&finding.evidence, "difference"), NULL);
}
END_TEST
