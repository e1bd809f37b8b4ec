#include "numerics/accuracy/tally.h"
#include "support/test.h"

#include <paverify/formulas_d.h>

#include <math.h>

#define DMPA "r,p,q,rho_red,rho_blue,delta,"
#define PA "alpha,beta,delta,"

static pav_accuracy_report *check(const char *model, const char *table,
                                  const pav_accuracy_gate *gate) {
    pav_accuracy_report *report = NULL;
    pav_error error;
    model = strchr(model, ' ') ? test_write("model.claims", model) : model;
    assert_ok(
        pav_accuracy_check(&report, model, test_write("table.csv", table), gate, NULL, &error),
        &error);
    return report;
}

#define X "var x in (-inf, inf) "

static const struct {
    const char *model, *table;
    int failures, excused, undecided;
} verdicts[] = {
    /* The ninth digit counts and the eleventh does not. */
    {X "let f = x/3", "x,f\n1,0.33333333334333333\n", 0, 0, 0},
    {X "let f = x/3", "x,f\n1,0.33333333433333333\n", 1, 0, 0},
    /* A short column is held to its longest entry. */
    {X "let f = x/3", "x,f\n1,0.3333\n2,0.6667\n1.5,0.5\n", 0, 0, 0},
    {X "let f = x/3", "x,f\n1,0.33\n2,0.6667\n", 1, 0, 0},
    {X "let f = x/3", "x,f\n1,0.333333\n0.001,0.000333\n1e-9,0.000000\n", 0, 1, 0},
    {X "let f = x/3", "x,f\n1,3.333e-1\n1e6,333300\n", 0, 0, 0},
    {X "let f = x/3", "x,f\n1e7,3333333.333333333489\n1e-9,0.000000000333\n", 0, 0, 0},
    {X "let f = 1/x", "x,f\n10000000.000000000000,1e-7\n0.000000000333,3000000000.0000000\n", 0, 0,
     0},
    {X "let f = x/3", "x,f\n1,0.0\n", 1, 0, 0},
    {X "let f = x/3", "x,f\n1/7,1/21\n0x1p-1,0x1.5555555555555p-3\n1,0.33\n", 1, 0, 0},
    /* Inputs of 5 to 16 digits were rounded; others were not. */
    {X "let f = 3*x", "x,f\n0.33333,1.0000000000000000\n", 0, 0, 0},
    {X "let f = 3*x", "x,f\n0.33333,1.0000100000000000\n", 1, 0, 0},
    {X "let f = 3*x", "x,f\n0.3333,1.0000000000000000\n", 1, 0, 0},
    {X "let f = x - 1", "x,f\n1.00000000000001,1.4000000000000000e-14\n", 0, 0, 0},
    {X "let f = x - 1", "x,f\n1.000000000000010,1.4000000000000000e-14\n", 1, 0, 0},
    {X "let f = x - 1", "x,f\n1.000000000000010,1.0050000000000000e-14\n", 0, 0, 0},
    {X "let f = x - 1", "x,f\n1.000000000000010,1.0436096431476471e-14\n", 0, 0, 0},
    {X "let f = x - 1", "x,f\n1.0000000000000100,1.0436096431476471e-14\n", 1, 0, 0},
    {"int k in [0, inf) let f = k/3", "k,f\n12345,4115.1000000000000\n", 1, 0, 0},
    /* Shorter inputs were rounded if they stop where the outputs do. */
    {X "let f = 9*x", "x,f\n0.3333,3.0000\n", 0, 0, 0},
    {X "let f = 9*x", "x,f\n0.3333,3.0010\n", 1, 0, 0},
    {X "let f = 9*x", "x,f\n0.000033,0.000300\n0.5,4.5001\n", 1, 0, 0},
    {X "let f = 90*x", "x,f\n0.1111,9.995\n", 0, 0, 0},
    {X "let f = 9*x", "x,f\n0.3333,3.00000\n", 1, 0, 0},
    {X "let f = x/3 let g = 1/x",
     "x,f,g\n7037037036703.7036,2345679012234.5679,0.0\n0.1111,0.037,9.0001\n", 0, 0, 1},
    /* Printing can carry an input to an open end of its domain. */
    {"pa", PA "c1\n1e-09,1,1,1\n0.1,0.333333,1,0.26\n", 0, 0, 0},
    {"dmpa", DMPA "theta_in\n0.3000,0.1000,0.2000,0.5000,0.5000,0.0000,0.3000\n", 0, 0, 0},
    {"dmpa", DMPA "theta_in\n0.300000,0.100000,0.200000,0.500000,0.500000,0.000000,0.310000\n", 1,
     0, 0},
    /* A spreadsheet keeps eleven characters. */
    {X "let f = x/3",
     "x,f\n1,0.333333333\n0.01,0.003333333\n1E-12,3.33333E-13\n1E+12,3.33333E+11\n10,3.333333333\n",
     0, 0, 0},
    {X "let f = x/3", "x,f\n1,0.333333353\n0.01,0.003333353\n1E-12,3.33335E-13\n", 3, 0, 0},
    /* Parameters are inputs. */
    {"let f(a, b) = a/b let g(b) = partial(b^3, b)", "a,b,f,g\n1,-2,-0.5,12\n1,2,0.5,13\n", 1, 0,
     0},
    {X "let h = 2*x let f(x, y) = x + h*y", "x,y,f\n1,2,5\n1,2,6\n", 1, 0, 0},
    /* Plain interval evaluation would let this one through. */
    {X "let f = (x + 1)^2 - x^2 - 2*x", "x,f\n0.123456,1.0000010000000000\n", 1, 0, 0},
    /* Values that are not numbers. */
    {X "let f = 1/x", "x,f\n0,inf\n0,nan\n1e-320,inf\n", 0, 0, 0},
    {X "let f = 1/x", "x,f\n0,7\n1,nan\n1,inf\n1,NA\n1,\n1e-320,-inf\n", 6, 0, 0},
    {X "let f = sqrt(x)", "x,f\n-1,nan\n-1,1\n2,1.4142135623730951\n", 1, 0, 0},
    {X "let f = 1/(x - 1)", "x,f\n1,1e16\n", 0, 1, 0},
    {"var x in [0, 1] let f = sqrt(1 - x)", "x,f\n1.00000,0.001\n1.00000,0.1\n", 1, 1, 0},
    {X "let f = sqrt(x)^2 - x", "x,f\n2,0\n", 0, 0, 0},
    {X "let f = 1/(sqrt(x)^2 - x)", "x,f\n2,0\n", 0, 0, 1},
    {X "let f = partial(Gamma(x), x)", "x,f\n1,-0.57721566490153287\n1,0.57721566490153287\n", 1, 0,
     0},
    {X "let f = min(x, 2)^0.5 + max(x, 5)^-1", "x,f\n0.25,0.700000000\n", 0, 0, 0},
    /* A wide enclosure passes nothing. */
    {"var x in (0, 1) let f = (exp(x) - 1 - x)/x^2",
     "x,f\n0.12345,0.5212260023409352\n1e-05,0.5000006964824075\n1e-10,827.4037096265816\n1e-300,0."
     "50001\n",
     3, 0, 0},
    {"var p in (0, 1) int a in [2, 1000] int z in [1, a - 1] let q = 1 - p let f = z/(q - p) - "
     "a/(q - p)*(1 - (q/p)^z)/(1 - (q/p)^a)",
     "p,a,z,f\n0.5000000001,10,3,0.0\n0.3,10,3,7.438823268636857\n", 1, 0, 0},
    {"dmpa", DMPA "alpha_in_red\n0.40,0.10,0.20,0.70,0.90,3.00,999.25\n", 1, 0, 0},
    {X "let f = 1/(x - 1)", "x,f\n1,7.25\n1,-1.25e30\n1.0000000000000002,inf\n", 2, 1, 0},
    {X "let f = floor(x)", "x,f\n2,1\n2,2\n2,1.5000000000\n2.5,1\n", 1, 0, 1},
    /* Nor do places that an input has by chance, or a short column. */
    {X "let f = 8*x/7", "x,f\n-0.00072,-0.0008286\n0.03366,0.03847\n4.563,5.215\n", 0, 0, 1},
    {"pa", "alpha,beta,delta_in,delta_out,c1\n0.1,0.8,2,1,1\n0.1,0.8,1,1,1\n0.1,0.85,3,1,1\n", 0, 0,
     3},
    {X "let f = x/3", "x,f\n3,1.0\n2.9,1.0\n6,1.0\n", 1, 0, 1},
    {X "let f = x/3", "x,f\n1,0.333333\n1e-20,0\n", 0, 0, 1},
    {"var x, c in (0, inf) let f = 1 - (1 + x)^(-c)",
     "x,c,f\n0.9424777960769379,0.9060939428196817,0.4520734841905556\n3.141592653589793e-20,1."
     "3591409142295225,0.0\n3.141592653589793e-100,1.3591409142295225,0.0\n",
     2, 0, 0},
    /* References settle over the whole range of doubles. */
    {"int k in [0, inf) var mu in (0, inf) let f = k*log(mu) - mu - log(Gamma(k + 1))",
     "k,mu,f\n5000000000000000.0,5000000000000000.0,0.0\n", 1, 0, 0},
    {X "let f = log(1 + exp(x))",
     "x,f\n812345678.9012345,812345678.9012345\n-912345678.9012345,0.0\n1e308,1e308\n1e308,"
     "inf\n1e300,1.1e300\n",
     2, 0, 0},
    {"int k in [1, inf) var a in (0, inf) let f = a*Gamma(k)*Gamma(a + 1)/Gamma(k + a + 1)",
     "k,a,f\n513235223.0,6.736944786321342,8.154672225199912e-64\n", 0, 0, 0},
    {X "let f = exp(exp(x)) let g = 1/f",
     "x,f,g\n1e9,inf,0\n1e9,1.7976931348623157e308,1.2345678901234567e-300\n", 2, 0, 0},
    {"var a, b in (0, inf) let f = log(Beta(a, b))",
     "a,b,f\n1e300,1.5,-1036.2840740849558\n1e300,1.5,-1036.2850740849558\n1e17,2,0.0\n", 2, 0, 0},
    {X "let f = sqrt(exp(x)^2)/(1 + exp(x))", "x,f\n1e300,0.51234567890123456\n-1e300,1e-300\n", 2,
     0, 0},
    {"var x in [0, 1] var y in [0, x] let f = sqrt(x - y)", "x,y,f\n0.5,0.5,nan\n", 0, 0, 1},
    {X "let f = floor(x/3*3)", "x,f\n1,1\n", 0, 0, 0},
    {X "let f = sin(exp(exp(x)))*exp(exp(x))", "x,f\n1e9,1\n", 0, 0, 1},
    {X "let f = if(x > 0, 1/x, 1/(3*x - 1))", "x,f\n0.33333333333333331,nan\n", 1, 0, 0},
    {X "let g = exp(x)*sin(x) + exp(x)^2", "x,g\n1e300,2.5000000000000001\n", 1, 0, 0},
    /* A few ULP are nothing, at either end of the range. Many are. */
    {X "let f = x/3", "x,f\n3e-323,3e-323\n3e-320,1.0005e-320\n3e-310,0\n1,0.33333333333333331\n",
     1, 0, 0},
    {X "let f = 2*x",
     "x,f\n8.988465674311579e307,inf\n8.98846567431158e307,1.7976931348623157e308\n8.9884e307,"
     "inf\n",
     1, 0, 0},
    /* Values that are taken only at a zero of the formula, or of a part. */
    {X "let f = x^2 - 2 let g = sqrt(f) let h = 1/f^2 let u = sin(x - 1)/(x - 1)",
     "x,f,g,h\n1.4142135623730951,0,0,inf\n", 0, 3, 0},
    {X "let f = expm1(x)/x", "x,f\n0,1.0000000000000000\n0,1.1000000000000000\n", 0, 1, 1},
    {X "let f = sin(x)", "x,f\n1e300,0.89999123456789012\n1e300,1.0001\n", 1, 1, 0},
    /* Whole numbers are exact, unless they were printed with an exponent. */
    {"int k in [0, inf) let f = 1/k", "k,f\n1.23457e+08,8.1000000737100002e-09\n7,0.14285715\n", 1,
     0, 0},
    /* Names. */
    {X "let X = 2*x let f = x^2", "x,f\n3,9\n", 0, 0, 0},
    {X "var y in [0, x] let f = 2*y", "y,f\n3,6\n", 0, 0, 0},
    {"use pa let sum = c1 + c2",
     "alpha,beta,delta_in,delta_out,sum\n0.1,0.8,0.4,0.4,1.6666666666666665\n", 0, 0, 0},
    {"pa", "beta,gamma,delta,c1,exponent_out\n0.5,0.2,2,0.400000000,3.857142857\n", 0, 0, 0},
    {"PA", "Alpha,Gamma,delta,C1\n0.3,0.2,2,0.400000000\n", 0, 0, 0},
    {"pa", "alpha,beta,gamma,delta,c2\n0.333333,0.333333,0.333333,3,0.222222\n", 0, 0, 0},
    {"pa", PA "c1\n0.0833333,0.916667,12,0.500000\n0.1,0.9,10,0.500000\n", 0, 0, 0},
    /* Fixed points. */
    {"dmpa",
     DMPA "theta_in,theta_out,alpha_in_red,leading_eigenvalue\n"
          "0.3,0.1,0.2,0.7,0.9,3,0.18427926386811,0.10746110031491,0.273574591122,0.340131772614\n",
     0, 0, 0},
    {"dmpa", DMPA "theta_in,theta_out\n0.3,0.1,0.2,0.7,0.9,3,0.18427926386811,0.10746111031491\n",
     1, 0, 0},
    {"dmpa", DMPA "theta_in,theta_out\n0.3,0.1,0.2,0.7,0.9,3,nan,1.5\n", 2, 0, 0},
    {"dmpa",
     DMPA
     "theta_in\n0.30000,0.1,0.2,0.5,0.5,3,0.300004000\n0.30000,0.1,0.2,0.5,0.5,3,0.300010000\n",
     1, 0, 0},
    {"dmpa",
     DMPA "exponent_in_red\n0.3,0.1,0.2,0.5,0.5,3,3.37500000\n0.3,0.1,0.2,0.5,0.5,3,3.37500100\n",
     1, 0, 0},
    {"dmpa", DMPA "theta_in,theta_out\n0.5,0.3,0.3,1,0,1,nan,0.85\n", 0, 0, 1},
    /* F - theta has a zero just below (0, 0), and the only fixed point has theta_out = 0.94. */
    {"dmpa", DMPA "theta_in,theta_out\n1e-8,0.05,0.05,0.99,0.1,0.1,0.000000,0.000000\n", 1, 0, 1},
    /* At the pitchfork, rounding decides whether the outer two exist. */
    {"dmpa", DMPA "theta_in,theta_out\n0.5,0.1,0.2,1,1,1.33334,0.500000000,0.500000000\n", 0, 0, 0},
    {"dmpa",
     DMPA "theta_in,theta_out\n0.5,0.1,0.2,1,1,1.3333333333333335,0.500000100,0.500000100\n", 0, 0,
     0},
    {"dmpa",
     DMPA "theta_in,theta_out,alpha_in_red\n0.5,0.1,0.2,1,1,1.3333333333333335,0.600000001,0."
          "600000001,0.1\n",
     3, 0, 0},
    {"dmpa", DMPA "theta_in\n0.5,0.1,0.2,1,1,1.3333333333333335,0.500000100\n", 0, 0, 0},
    {"dmpa", DMPA "theta_in,theta_out,F_in\n0.3,0.1,0.2,0.5,0.5,3,0.3,0.9,0.300000000\n", 0, 0, 0},
};

TEST_EACH(the_default_rule, verdicts) {
    g_autoptr(pav_accuracy_report) report = check(verdicts[_i].model, verdicts[_i].table, NULL);
    uint64_t excused = 0;
    for (size_t k = 0; k < report->count; k++)
        excused += report->quantities[k].excused;
    ck_assert_str_eq(
        test_format("%d %d %d", (int)report->failures, (int)excused, (int)report->undecided),
        test_format("%d %d %d", verdicts[_i].failures, verdicts[_i].excused,
                    verdicts[_i].undecided));
}
END_TEST

static const struct {
    const char *model, *table, *message;
} refusals[] = {
    {"dmap", "x\n1\n", "unknown model 'dmap'"},
    {"var x in", "x\n1\n", "model.claims:1:"},
    {"pa", PA "result\n0.1,0.8,1,0.75\n", "no known output column; the model's outputs are c1, c2"},
    {"dmpa", DMPA "result\n", "no known output column"},
    {"dmpa", DMPA "theta_in,theta_out,Fin,F2\n", "table.csv:1:49: if this column is of F or J"},
    {"pa", PA "c1,c_2\n", "table.csv:1:21: this column would go unchecked; did you mean c2?"},
    {X, "x,f\n1,1\n", "it has none"},
    {"pa", PA "c1\n", "has no rows"},
    {"pa", "alpha,delta,c1\n0.1,1,1\n", "at least two of alpha, beta and gamma"},
    {"pa", "alpha,beta,c1\n0.1,0.1,1\n", "no column for the input delta or delta_in"},
    {"dmpa", DMPA "theta_in,F_in\n", "no column for the input theta_out"},
    {"pa", PA "c1\n0,1,1,0.5\n", "table.csv:2:3: beta = 1 is outside the domain: beta in [0, 1)"},
    {"pa", PA "c1\n0.1,0.8,nan,0.5\n", "delta_in = nan is outside"},
    {"pa", PA "c1\n0.5,0.8,1,0.5\n", "table.csv:2:1: alpha = 0.5 is outside"},
    {"pa", PA "c1\n0.201,0.8,1,0.5\n", "table.csv:2:1: alpha = 0.201 is outside"},
    {"pa", PA "c1\n0.1,0.9,1,0.5\n0.201,0.8,1,0.5\n", "table.csv:3: alpha = 0.201 is outside"},
    {"dmpa", DMPA "theta_in\n-0.001,0.1,0.2,1,1,1,0.5\n", "table.csv:2:1: r = -0.001 is outside"},
    {"dmpa", DMPA "theta_in\n0.3,0.1,0.2,1,1,0,0.5\n", "delta_in = 0 is outside"},
    {"var x in [0, 1] let f(x) = x", "x,f\n2,2\n", "x = 2 is outside"},
    {"let f(x) = x", "y,f\n2,2\n", "no column for the input x"},
    {"pa", "alpha,beta,gamma,delta,c1\n0.1,0.8,0.05,1,0.5\n", "gamma = 0.05 is outside"},
    {"pa", PA "c1\n0.1,0.8,1,half\n", "table.csv:2:"},
    {"pa", PA "c1\n0.1,0.8,1/0,1\n", "table.csv:2:9:"},
    {"int k in [0, 9] let f = k", "k,f\n1.5,1\n", "a whole number k in"},
};

TEST_EACH(bad_input_is_refused_with_its_cause, refusals) {
    const char *model = refusals[_i].model;
    model = strchr(model, ' ') ? test_write("model.claims", model) : model;
    pav_accuracy_report *report = NULL;
    pav_error error;
    ck_assert_int_eq(pav_accuracy_check(&report, model, test_write("table.csv", refusals[_i].table),
                                        NULL, NULL, &error),
                     PAV_INVALID);
    assert_contains(error.message, refusals[_i].message);
}
END_TEST

/* Output k is k plus the sum of the inputs, which are 1/3 to five digits. The last value is wrong.
 */
static pav_status check_wide(pav_accuracy_report **report, int inputs, int outputs) {
    g_autoptr(GString) model = g_string_new("");
    g_autoptr(GString) sum = g_string_new("let sum = 0");
    g_autoptr(GString) header = g_string_new("n");
    g_autoptr(GString) row = g_string_new("\n1");
    for (int k = 0; k < inputs; k++) {
        g_string_append_printf(model, "var x%d in [0, 1]\n", k);
        g_string_append_printf(sum, " + x%d", k);
        g_string_append_printf(header, ",x%d", k);
        g_string_append(row, ",0.33333");
    }
    g_string_append(model, sum->str);
    for (int k = 0; k < outputs; k++) {
        g_string_append_printf(model, "\nlet f%d = %d + sum", k, k);
        g_string_append_printf(header, ",f%d", k);
        g_string_append_printf(row, ",%.9f", k + inputs / 3.0 + (k + 1 == outputs) * 2e-4);
    }
    return pav_accuracy_check(report, test_write("m.claims", model->str),
                              test_write("t.csv", g_string_append(header, row->str)->str), NULL,
                              NULL, NULL);
}

TEST(the_most_columns_are_judged_and_more_are_refused) {
    enum { INPUTS = PAV_ACCURACY_MAX_INPUTS, OUTPUTS = PAV_ACCURACY_MAX_OUTPUTS };
    g_autoptr(pav_accuracy_report) report = NULL;
    ck_assert_int_eq(check_wide(&report, INPUTS + 1, 1), PAV_LIMIT);
    ck_assert_int_eq(check_wide(&report, 1, OUTPUTS + 1), PAV_LIMIT);
    ck_assert_int_eq(check_wide(&report, INPUTS, OUTPUTS), PAV_OK);
    ck_assert_uint_eq(report->count, OUTPUTS);
    ck_assert_uint_eq(report->failures, 1);
    ck_assert_uint_eq(report->quantities[OUTPUTS - 1].failures, 1);
}
END_TEST

TEST(errors_are_in_units_of_the_spacing_at_the_exact_value) {
    const double limit = 2.5;
    g_autoptr(pav_accuracy_report) report =
        check(X "let f = x - 2^-80", "x,f\n1,0x1p0\n1,0x1.0000000000002p0\n3,0x1.8000000000001p1\n",
              &(pav_accuracy_gate){.max_ulp = &limit});
    const pav_accuracy_quantity *f = report->quantities;
    ck_assert_double_eq_tol(f->max_ulp, 4, 1e-6);
    ck_assert_double_eq_tol(f->rms_ulp, sqrt(17.0 / 3), 1e-6);
    ck_assert_double_eq_tol(f->min_digits, 51 * log10(2), 1e-6);
    ck_assert_uint_eq(f->failures, 1);
    ck_assert_uint_eq(f->worst.cases[0].line, 3);
    ck_assert_uint_eq(f->worst.cases[1].line, 4);
    assert_contains(report->rounding, "exact doubles");
}
END_TEST

static const double zero = 0, half = 0.5, four = 4, tiny = 1e-10;
static const struct {
    const char *model, *table;
    pav_accuracy_gate gate;
    int failures, undecided;
} gated[] = {
    /* A call too close for the reference is settled exactly. */
    {X "let f = x/3*3", "x,f\n1,1\n1,0x1.0000000000001p0\n", {.max_ulp = &zero}, 1, 0},
    {X "let f = 1.5 + 2^-53 + x",
     "x,f\n1e-300,1.5\n-1e-300,1.5\n0,1.5\n",
     {.max_ulp = &half},
     1,
     0},
    {X "let f = exp(log(x))", "x,f\n3,3\n", {.max_ulp = &zero}, 0, 1},
    {X "let f = x/10", "x,f\n2e-323,0\n3e-323,0\n", {.max_ulp = &half}, 1, 0},
    {X "let f = x + 2^970",
     "x,f\n0x1.ffffffffffffep1023,inf\n0x1.ffffffffffff0p1023,inf\n1,inf\n",
     {.max_ulp = &four},
     2,
     0},
    {X "let f = x", "x,f\n1e-20,0\n1,1.0000000002\n1e-320,1\n1,nan\n", {.max_abs = &tiny}, 3, 0},
    {X "let f = x", "x,f\n1,1.00009\n1,1.00011\n", {.min_digits = &four}, 1, 0},
    /* The condition number of x - 1 is 1025 here, and infinite at 1. */
    {X "let f = x - 1",
     "x,f\n0x1.004p0,0x1.0000000001008p-10\n0x1.004p0,0x1.0000000001009p-10\n1,0\n1,1e-30\n",
     {.max_scaled_ulp = &four},
     1,
     1},
    {"dmpa", DMPA "theta_in\n0.3,0.1,0.2,0.5,0.5,3,0.31\n", {.max_scaled_ulp = &four}, 0, 1},
    {X "let f = abs(x - 1) + 1", "x,f\n1,1.5\n", {.max_scaled_ulp = &four}, 0, 1},
    {X "let f = x/3",
     "x,f\n1,0.33333334\n1,0.3333336\n",
     {.max_ulp = &half, .type = PAV_ACCURACY_FLOAT32},
     1,
     0},
    {X "let f = x^2",
     "x,f\n0.7,0.48999998\n1e20,inf\n1e-30,0\n0.7,0.4902\n1e19,inf\n",
     {.type = PAV_ACCURACY_FLOAT32},
     2,
     0},
};

TEST_EACH(each_gate_draws_its_line, gated) {
    g_autoptr(pav_accuracy_report) report =
        check(gated[_i].model, gated[_i].table, &gated[_i].gate);
    ck_assert_str_eq(test_format("%d %d", (int)report->failures, (int)report->undecided),
                     test_format("%d %d", gated[_i].failures, gated[_i].undecided));
}
END_TEST

TEST(a_table_that_would_pass_as_float32_says_so) {
    static const char *const tables[] = {
        "x,f\n1,0.3333333432674408\n", "x,f\n1,0.3333333432674408\n2,0.7\n",
        "x,f\n1e300,3.3333334e299\n", "x,f\n1,0.3333333333333333\n"};
    for (size_t k = 0; k < G_N_ELEMENTS(tables); k++) {
        g_autoptr(pav_accuracy_report) report = check(X "let f = x/3", tables[k], NULL);
        ck_assert_int_eq(report->notes[0] && strstr(report->notes[0], "float32"), k == 0);
    }
}
END_TEST

/* Decimals of 15 to 18 digits, some of them next to a tie between two doubles. */
TEST(numbers_are_read_as_the_nearest_double) {
    pav_random random = test_random(7);
    g_autoptr(GString) table = g_string_new("x,f\n");
    for (int k = 0; k < test_count(3000); k++) {
        double x = ldexp(1 + pav_random_unit(&random), (int)pav_random_below(&random, 70) - 14);
        const char *text =
            test_format("%.*Lg", 15 + k % 4, x + (k % 3 ? 0.5L : 0) * (nextafter(x, INFINITY) - x));
        g_string_append_printf(table, "%s,%a\n", text, g_ascii_strtod(text, NULL));
    }
    g_autoptr(pav_accuracy_report) report =
        check(X "let f = 1*x", table->str, &(pav_accuracy_gate){.max_ulp = &zero});
    ck_assert_uint_eq(report->failures + report->undecided, 0);
}
END_TEST

TEST(threads_change_nothing_and_bad_inputs_are_located) {
    g_autoptr(GString) table = g_string_new("x,y,f\n");
    pav_random random = test_random(8);
    for (int k = 0; k < 9000; k++) {
        double x = pav_random_unit(&random), y = pav_random_unit(&random);
        g_string_append_printf(table, "%.6g,%.6g,%.6g\n", x, y, x / (1 + y) * (y > 0.9 ? 1.01 : 1));
    }
    const char *model = test_write("m.claims", "var x, y in [0, 1] let f = x/(1 + y)"),
               *path = test_write("t.csv", table->str);
    pav_accuracy_report *reports[2];
    for (int k = 0; k < 2; k++)
        ck_assert_int_eq(pav_accuracy_check(&reports[k], model, path, NULL,
                                            &(pav_control){.threads = 1 + 2 * k}, NULL),
                         PAV_OK);
    const pav_accuracy_quantity *one = reports[0]->quantities, *three = reports[1]->quantities;
    ck_assert_uint_eq(one->count, 9000);
    ck_assert_uint_eq(one->failures, three->failures);
    ck_assert_double_eq(one->rms_ulp, three->rms_ulp);
    ck_assert_uint_eq(one->bad_region_count, 1);
    ck_assert_double_nan(one->bad_regions->low[0]);
    ck_assert_double_eq_tol(one->bad_regions->low[1], 0.9, 0.005);
    ck_assert_double_eq(one->bad_regions->share, 1);
    pav_accuracy_report_free(reports[0]);
    pav_accuracy_report_free(reports[1]);
}
END_TEST

TEST(a_callers_narrow_exponent_range_changes_nothing) {
    mpfr_exp_t most = mpfr_get_emax();
    mpfr_set_emax(1024);
    g_autoptr(pav_accuracy_report) report =
        check(X "let f = log(exp(x))", "x,f\n1000,1000.00000\n1000,1000.00100\n", NULL);
    ck_assert_int_eq(mpfr_get_emax(), 1024);
    mpfr_set_emax(most);
    ck_assert_uint_eq(report->undecided, 0);
    ck_assert_uint_eq(report->failures, 1);
}
END_TEST

TEST(notes_tell_of_unused_columns_and_other_fixed_points) {
    g_autoptr(pav_accuracy_report) report =
        check("dmpa",
              DMPA "theta_in,theta_out,run,seconds\n"
                   "0.5,0.1,0.2,1,1,0.4,0.78,0.78,1,1\n0.5,0.1,0.2,1,1,0.4,0.5,0.5,1,1\n0.5,0,0,1,"
                   "1,1,nan,nan,1,1\n",
              NULL);
    const char *notes = test_keep(g_strjoinv("\n", report->notes));
    ck_assert_uint_eq(report->failures, 0);
    assert_contains(notes, "not checked: run, seconds.");
    assert_contains(notes, "first on line 4, the model cannot run");
    assert_contains(notes, "On 2 of the rows, first on line 2, there are several");
    assert_contains(notes,
                    "On 1 of the rows, first on line 3, the nearest fixed point is not stable");
}
END_TEST

typedef struct {
    GString *table;
    const char *format;
    double fault;
    bool solve;
} writer;

static void print_cell(writer *w, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE * 2];
    g_string_append_printf(w->table, "%s,", g_ascii_formatd(text, sizeof text, w->format, value));
}

/* Plays a user whose code is our kernel, and who prints every number in one format. */
static bool write_row(void *data, G_GNUC_UNUSED const char *const *names, const double *in) {
    writer *w = data;
    pav_dmpa_params_d params = {in[0], in[1], in[2], {in[3], in[3], in[3]}, {in[4], in[4], in[4]},
                                in[5], in[5]};
    pav_dmpa_values_d at;
    pav_dmpa_solution_d fixed;
    if (w->solve
            ? pav_dmpa_solve_d(&fixed, &params, NULL, PAV_SOLVE_NEWTON, 1000, NULL) != PAV_OK ||
                  fixed.error[0] + fixed.error[1] > 1e-12
            : pav_dmpa_evaluate_d(&at, &params, in + 6, NULL) != PAV_OK)
        return true;
    for (int i = 0; i < 8; i++)
        print_cell(w, w->solve && i >= 6 ? fixed.limit.theta[i - 6] : in[i]);
    print_cell(w,
               (w->solve ? fixed.limit.rate[PAV_BLUE][PAV_OUT] : at.map[PAV_IN]) * (1 + w->fault));
    print_cell(w, w->solve ? fixed.leading_eigenvalue : at.jacobian[PAV_IN][PAV_OUT]);
    w->table->str[w->table->len - 1] = '\n';
    return true;
}

static uint64_t failures_of(writer w, uint64_t rows) {
    g_autoptr(GString) table = w.table = g_string_new(DMPA "theta_in,theta_out,");
    g_string_append(table, w.solve ? "alpha_out_blue,leading_eigenvalue\n" : "F_in,J_in_out\n");
    pav_random random = test_random(0);
    ck_assert_int_eq(
        pav_accuracy_hard_cases("dmpa", rows, pav_random_bits(&random), write_row, &w, NULL),
        PAV_OK);
    g_autoptr(pav_accuracy_report) report = check("dmpa", table->str, NULL);
    return report->failures;
}

static const char *const formats[] = {"%.17g", "%.15e", "%.15g", "%.9e",
                                      "%.6g",  "%.5g",  "%.4g",  "%.12f"};

TEST_EACH(right_code_passes_however_it_prints_and_wrong_code_fails, formats) {
    uint64_t rows = (uint64_t)test_count(100);
    ck_assert_uint_eq(failures_of((writer){.format = formats[_i]}, rows), 0);
    ck_assert_uint_eq(failures_of((writer){.format = formats[_i], .solve = true}, rows / 5), 0);
    ck_assert_uint_gt(failures_of((writer){.format = formats[_i], .fault = 0.01}, rows),
                      rows * 2 / 3);
}
END_TEST

static bool stop(G_GNUC_UNUSED void *data, G_GNUC_UNUSED double done) {
    return false;
}

static bool refuse_case(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *const *names,
                        G_GNUC_UNUSED const double *inputs) {
    return false;
}

TEST(callbacks_stop_the_work) {
    pav_accuracy_report *report = NULL;
    const pav_control control = {.progress = stop};
    ck_assert_int_eq(pav_accuracy_check(&report, "pa", test_write("t.csv", PA "c1\n0,0,1,0\n"),
                                        NULL, &control, NULL),
                     PAV_STOPPED);
    ck_assert_int_eq(
        pav_accuracy_sweep(&report, &(pav_sweep_options){.samples = 1}, &control, NULL),
        PAV_STOPPED);
    ck_assert_int_eq(pav_accuracy_hard_cases("pa", 5, 1, refuse_case, NULL, NULL), PAV_STOPPED);
}
END_TEST
