/* Zeta to Bessel, against Taylor coefficients in the last argument from mpmath. */
#include "claims/functions/function.h"
#include "support/test.h"

enum { TERMS = 4, PRECISION = 128 };

static const struct {
    const char *name;
    size_t arity;
    double at[PAV_MAX_ARITY], terms[TERMS];
} references[] = {
    {"zeta", 1, {2.5}, {1.34148725725, -0.387341950326, 0.290984463521, -0.197447955493}},
    {"zeta", 1, {-1.5}, {-0.0254852018898, -0.0763092553206, -0.0620766718961, -0.0270341289769}},
    {"zeta", 2, {2.5, 0.75}, {2.49154238551, -7.31859380385, 16.38403063, -32.2664896508}},
    {"zeta", 2, {3, -1.5}, {0.118102025821, -97.2971381096, 0.0784389998767, -1281.804044}},
    {"zeta", 2, {-4, -1.5}, {5.125, -14.0291666667, 15, -7.83333333333}},
    {"polylog", 2, {2.5, 0}, {0, 1, 0.176776695297, 0.06415002991}},
    {"polylog", 2, {2, -3}, {-1.93937542077, 0.462098120373, 0.0353496867289, 0.00438326371753}},
    {"polylog", 2, {1.5, 0.25}, {0.275700508645, 1.2229397216, 0.564248504393, 0.405502191291}},
    {"LambertW", 1, {-0.25}, {-0.357402956181, 2.22474074302, -6.32588270131, 28.4272575809}},
    {"hyp1f1",
     3,
     {0.5, 1.25, -2},
     {0.542807118321, 0.12225434057, 0.0314807619228, 0.00701708045744}},
    {"hyp1f1", 3, {-3, -4, 2}, {3.83333333333, 2.25, 0.5, 0.0416666666667}},
    {"hyp2f1",
     4,
     {0.5, 1.5, 1.25, -3},
     {0.451012450891, 0.0621779609625, 0.0124610317374, 0.00273247557403}},
    {"hyp2f1", 4, {-3, 1, -4, 3}, {14.5, 10.5, 2.75, 0.25}},
    {"BesselI", 2, {1, -1.5}, {-0.981666428578, 0.992278904054, -0.378221674844, 0.131380129353}},
    {"BesselJ", 2, {0.25, 3}, {-0.100637064337, -0.434987718724, 0.122467051038, 0.0504093689288}},
    {"BesselK", 2, {1.5, 0.5}, {3.2251428105, -10.750476035, 26.8761900875, -62.352761003}},
};

static void assert_near(const arb_t x, double expected) {
    ck_assert_int_gt(arb_rel_accuracy_bits(x), 60);
    ck_assert_double_eq_tol(arf_get_d(arb_midref(x), ARF_RND_NEAR), expected,
                            1e-11 * fabs(expected) + 1e-30);
}

TEST_EACH(values_and_series_agree_with_a_reference, references) {
    size_t arity = references[_i].arity;
    const pav_function *f = pav_function_taking(pav_function_find(references[_i].name), arity);
    arb_ptr at = _arb_vec_init(PAV_MAX_ARITY + 1), value = at + PAV_MAX_ARITY;
    arb_poly_struct series[PAV_MAX_ARITY + 1];
    for (size_t i = 0; i <= arity; i++)
        arb_poly_init(series + i);
    for (size_t i = 0; i < arity; i++) {
        arb_set_d(at + i, references[_i].at[i]);
        arb_poly_set_coeff_arb(series + i, 0, at + i);
    }
    f->values.enclose(value, at, PRECISION);
    assert_near(value, references[_i].terms[0]);
    arb_poly_set_coeff_si(series + arity - 1, 1, 1);
    f->series(series + arity, series, TERMS, PRECISION);
    for (slong k = 0; k < TERMS; k++) {
        arb_poly_get_coeff_arb(value, series + arity, k);
        assert_near(value, references[_i].terms[k]);
    }
    for (size_t i = 0; i <= arity; i++)
        arb_poly_clear(series + i);
    _arb_vec_clear(at, PAV_MAX_ARITY + 1);
}

TEST(a_polylog_at_1_is_zeta_and_a_vast_order_has_no_value) {
    const pav_function *f = pav_function_find("polylog");
    arb_ptr at = _arb_vec_init(3);
    arb_set_si(at, 2);
    arb_one(at + 1);
    f->values.enclose(at + 2, at, PRECISION);
    assert_near(at + 2, G_PI * G_PI / 6);
    arb_set_si(at, 2049);
    f->values.enclose(at + 2, at, PRECISION);
    ck_assert(!arb_is_finite(at + 2));
    _arb_vec_clear(at, 3);
}
