#include "networks/dmpa/threshold/guess.h"

#include <paverify/formulas_d.h>

#include <glib.h>
#include <math.h>

enum { GRID = 8, HALVINGS = 26, MAX_MOVES = 200, MAX_SECANTS = 60 };

typedef struct {
    pav_dmpa_params_d params;
    pav_norm norm;
    double theta[2], peak; /* the greatest squared norm so far, and where */
} climber;

static bool improves(climber *state, double theta_in, double theta_out) {
    double theta[] = {CLAMP(theta_in, 0, 1), CLAMP(theta_out, 0, 1)};
    pav_dmpa_values_d values;
    if (pav_dmpa_evaluate_d(&values, &state->params, theta, NULL) != PAV_OK)
        return false;
    const double *top = values.jacobian[0], *bottom = values.jacobian[1];
    double first = top[0] * top[0] + top[1] * top[1];
    double second = bottom[0] * bottom[0] + bottom[1] * bottom[1];
    double mixed = 2 * (top[0] * bottom[0] + top[1] * bottom[1]);
    double size = first + second;
    if (state->norm == PAV_SPECTRAL)
        size = (size + sqrt((first - second) * (first - second) + mixed * mixed)) / 2;
    /* Rounding noise must not lead away from a simple point. */
    if (!(size > state->peak * (1 + 0x1p-48)))
        return false;
    state->peak = size;
    state->theta[0] = theta[0];
    state->theta[1] = theta[1];
    return true;
}

/* The logarithm of the greatest squared norm, at log(1 + (p + q) delta) = `growth`, in which it is
 * nearly linear. By a grid, and then a compass search from its best point. */
static double excess(climber *state, double growth) {
    double births = fmax(state->params.p + state->params.q, 0x1p-900);
    state->params.delta_in = state->params.delta_out = expm1(growth) / births;
    state->peak = 0;
    for (int i = 0; i <= GRID; i++)
        for (int j = 0; j <= GRID; j++)
            improves(state, (double)i / GRID, (double)j / GRID);
    for (int halvings = 1, moves = 0; halvings <= HALVINGS && moves < MAX_MOVES; moves++) {
        double step = ldexp(1.0 / GRID, -halvings), x = state->theta[0], y = state->theta[1];
        halvings += !(improves(state, x + step, y) || improves(state, x - step, y) ||
                      improves(state, x, y + step) || improves(state, x, y - step));
    }
    return log(CLAMP(state->peak, 0x1p-200, 0x1p200));
}

double pav_threshold_guess(double theta[2], const pav_dmpa_params *params, pav_norm norm) {
    climber state = {.norm = norm};
    pav_dmpa_params_get_d(&state.params, params);
    /* Regula falsi in its Illinois form. The excess falls with a slope of at least 2. */
    double old = 0x1p-40, old_excess = excess(&state, old);
    bool positive = old_excess > 0;
    double last = old_excess / 2 + old, last_excess = positive ? excess(&state, last) : 0;
    for (int i = 0; i < MAX_SECANTS && fabs(last_excess) > 0x1p-47 && old_excess * last_excess < 0;
         i++) {
        double next = last - last_excess * (last - old) / (last_excess - old_excess);
        double next_excess = excess(&state, next);
        bool crossed = next_excess * last_excess < 0;
        old = crossed ? last : old;
        old_excess = crossed ? last_excess : old_excess / 2;
        last = next;
        last_excess = next_excess;
    }
    theta[0] = state.theta[0];
    theta[1] = state.theta[1];
    return positive ? fmin(state.params.delta_in, 0x1p1000) : 0;
}
