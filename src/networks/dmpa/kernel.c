/* F, its Jacobian and the rates in double precision. The formulas are derived in
 * proofs-notes/jacobian.md, and their errors are bounded in proofs-notes/double-kernels.md.
 * Every sum here has terms of one sign, so nothing cancels. */
#include "networks/dmpa/kernel.h"

#include "base/doubles.h"
#include "networks/dmpa/reference.h"

/* Past this, the product of two weights could overflow. */
#define LARGEST_UNSCALED_WEIGHT 0x1p128

typedef struct {
    double red, blue;
} by_group;

/* The weights of the two groups at one end of an edge, times a power of two. */
typedef struct {
    by_group of;
    double scale;
} weights;

/* The chance that the homophily test accepts each group at our end of the edge, when the other end
 * is red and when it is blue. */
typedef struct {
    by_group with_red, with_blue;
} acceptance;

/* What one direction takes from the parameters. */
typedef struct {
    double r, attach, arrive, densify; /* a newcomer is at the other end, at ours, at neither */
    acceptance newcomer, pair;
    double determinant; /* of `pair` */
} rules;

static weights weigh(double theta, double r, double offset) {
    double scale =
        offset > LARGEST_UNSCALED_WEIGHT ? ldexp(LARGEST_UNSCALED_WEIGHT, -ilogb(offset)) : 1;
    return (weights){{(theta + r * offset) * scale, ((1 - theta) + (1 - r) * offset) * scale},
                     scale};
}

static acceptance as_follower(double rho_red, double rho_blue) {
    return (acceptance){{rho_red, 1 - rho_blue}, {1 - rho_red, rho_blue}};
}

static acceptance as_followed(double rho_red, double rho_blue) {
    return (acceptance){{rho_red, 1 - rho_red}, {1 - rho_blue, rho_blue}};
}

/* One kind of step draws a group with odds weight*accepted. */
typedef struct {
    by_group rate;   /* chance * accepted/total */
    double slope;    /* chance * accepted.red*accepted.blue * (sum of weights)/total^2 */
    double coupling; /* chance * weight.red*weight.blue/total^2 */
} draw;

static inline draw draw_group(double chance, by_group weight, by_group accepted) {
    if (chance == 0)
        return (draw){{0, 0}, 0, 0};
    double total = weight.red * accepted.red + weight.blue * accepted.blue;
    double unit = pav_chance_over(chance, total);
    by_group rate = {unit * accepted.red, unit * accepted.blue};
    return (draw){rate, rate.red * (accepted.blue / total) * (weight.red + weight.blue),
                  unit * weight.red * (weight.blue / total)};
}

static inline void evaluate_direction(pav_dmpa_values_d *values, pav_direction direction,
                                      const rules *step, weights own, weights other) {
    by_group reach = {
        other.of.red * step->pair.with_red.red + other.of.blue * step->pair.with_blue.red,
        other.of.red * step->pair.with_red.blue + other.of.blue * step->pair.with_blue.blue};
    draw red = draw_group(step->attach * step->r, own.of, step->newcomer.with_red);
    draw blue = draw_group(step->attach * (1 - step->r), own.of, step->newcomer.with_blue);
    draw pair = draw_group(step->densify, own.of, reach);
    double rate_red = (red.rate.red + blue.rate.red) + pair.rate.red;
    double rate_blue = (red.rate.blue + blue.rate.blue) + pair.rate.blue;
    double across = pair.coupling * step->determinant * (other.of.red + other.of.blue);
    values->map[direction] = step->arrive * step->r + own.of.red * rate_red;
    values->rate[PAV_RED][direction] = rate_red * own.scale;
    values->rate[PAV_BLUE][direction] = rate_blue * own.scale;
    values->jacobian[direction][direction] = ((red.slope + blue.slope) + pair.slope) * own.scale;
    values->jacobian[direction][1 - direction] = isnan(rate_red) ? NAN : across * other.scale;
}

static pav_status check_domain(const pav_dmpa_params_d *params, const double theta[2],
                               pav_error *error) {
    static const char *const red[] = {"rho_red1", "rho_red2", "rho_red3"};
    static const char *const blue[] = {"rho_blue1", "rho_blue2", "rho_blue3"};
    PAV_TRY(pav_require_probability_d("r", params->r, error));
    PAV_TRY(pav_require_probability_d("p", params->p, error));
    PAV_TRY(pav_require_probability_d("q", params->q, error));
    PAV_TRY(pav_require_probability_d("p + q", params->p + params->q, error));
    for (int e = 0; e < 3; e++) {
        PAV_TRY(pav_require_probability_d(red[e], params->rho_red[e], error));
        PAV_TRY(pav_require_probability_d(blue[e], params->rho_blue[e], error));
    }
    PAV_TRY(pav_require_positive_d("delta_in", params->delta_in, error));
    PAV_TRY(pav_require_positive_d("delta_out", params->delta_out, error));
    PAV_TRY(pav_require_probability_d("theta_in", theta[PAV_IN], error));
    return pav_require_probability_d("theta_out", theta[PAV_OUT], error);
}

pav_status pav_dmpa_evaluate_d(pav_dmpa_values_d *values, const pav_dmpa_params_d *params,
                               const double theta[2], pav_error *error) {
    PAV_TRY(check_domain(params, theta, error));
    const double r = params->r, p = params->p, q = params->q;
    const double *red = params->rho_red, *blue = params->rho_blue;
    double densify = MAX(pav_one_minus_sum(p, q), 0);
    double determinant = -pav_one_minus_sum(red[2], blue[2]);
    weights x = weigh(theta[PAV_IN], r, (p + q) * params->delta_in);
    weights y = weigh(theta[PAV_OUT], r, (p + q) * params->delta_out);
    rules in = {
        r, p, q, densify, as_follower(red[0], blue[0]), as_follower(red[2], blue[2]), determinant};
    rules out = {
        r, q, p, densify, as_followed(red[1], blue[1]), as_followed(red[2], blue[2]), determinant};
    evaluate_direction(values, PAV_IN, &in, x, y);
    evaluate_direction(values, PAV_OUT, &out, y, x);
    if (isnan(values->map[PAV_IN]) || isnan(values->map[PAV_OUT]))
        return pav_fail(error, PAV_UNDEFINED,
                        "F is undefined: in one of the events the homophily test accepts nobody");
    return PAV_OK;
}

pav_status pav_dmpa_evaluate_at(pav_dmpa_values_d *values, const double *point) {
    const double *red = point + PAV_DMPA_RHO_RED, *blue = point + PAV_DMPA_RHO_BLUE;
    pav_dmpa_params_d params = {point[PAV_DMPA_R],
                                point[PAV_DMPA_P],
                                point[PAV_DMPA_Q],
                                {red[0], red[1], red[2]},
                                {blue[0], blue[1], blue[2]},
                                point[PAV_DMPA_DELTA + PAV_IN],
                                point[PAV_DMPA_DELTA + PAV_OUT]};
    return pav_dmpa_evaluate_d(values, &params, point + PAV_DMPA_THETA, NULL);
}
