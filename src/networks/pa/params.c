#include "networks/pa/params.h"

#include "base/rational.h"

enum { EVENT_COUNT = 3 };

void pav_pa_slots(pav_param_slot slots[PAV_PA_PARAM_COUNT], const pav_pa_params *params) {
    pav_pa_params *places = (pav_pa_params *)params;
    slots[0] = (pav_param_slot){.name = "alpha", .value = places->alpha, .optional = true};
    slots[1] = (pav_param_slot){.name = "beta", .value = places->beta, .optional = true};
    slots[2] = (pav_param_slot){.name = "gamma", .value = places->gamma, .optional = true};
    slots[3] = (pav_param_slot){.name = "delta_in", .family = "delta", .value = places->delta_in};
    slots[4] = (pav_param_slot){.name = "delta_out", .family = "delta", .value = places->delta_out};
}

void pav_pa_params_init(pav_pa_params *params) {
    mpq_inits(params->alpha, params->beta, params->gamma, params->delta_in, params->delta_out,
              NULL);
    params->adjusted = NULL;
}

void pav_pa_params_clear(pav_pa_params *params) {
    mpq_clears(params->alpha, params->beta, params->gamma, params->delta_in, params->delta_out,
               NULL);
}

static pav_status sum_events(mpq_ptr sum, const pav_param_slot *slots, pav_error *error) {
    for (int i = 0; i < EVENT_COUNT; i++) {
        PAV_TRY(pav_require_probability(slots[i].name, slots[i].value, error));
        mpq_add(sum, sum, slots[i].value);
    }
    return PAV_OK;
}

pav_status pav_pa_params_check(const pav_pa_params *params, pav_error *error) {
    pav_param_slot slots[PAV_PA_PARAM_COUNT];
    pav_pa_slots(slots, params);
    pav_scoped(mpq) sum;
    mpq_init(sum);
    PAV_TRY(sum_events(sum, slots, error));
    if (mpq_cmp_ui(sum, 1, 1) != 0)
        return pav_refuse_value("alpha + beta + gamma", sum, "must be 1", error);
    if (mpq_cmp_ui(params->beta, 1, 1) == 0)
        return pav_refuse_value("beta", params->beta, "must be below 1, or no node is ever born",
                                error);
    PAV_TRY(pav_require_not_negative("delta_in", params->delta_in, error));
    return pav_require_not_negative("delta_out", params->delta_out, error);
}

/* Gives what the sum lacks to the parameter left out or, within the tolerance, to the largest. */
static pav_status complete_events(pav_pa_params *params, pav_param_slot *slots, pav_error *error) {
    pav_param_slot *absent = NULL, *largest = slots;
    for (pav_param_slot *slot = slots; slot < slots + EVENT_COUNT; slot++) {
        if (!slot->set_by && absent)
            return pav_fail(error, PAV_INVALID, "give at least two of alpha, beta and gamma");
        if (!slot->set_by) {
            absent = slot;
            mpq_set_ui(slot->value, 0, 1);
        }
        largest = mpq_cmp(slot->value, largest->value) > 0 ? slot : largest;
    }
    pav_scoped(mpq) lack;
    pav_scoped(mpq) gap;
    pav_scoped(mpq) tolerance;
    mpq_inits(lack, gap, tolerance, NULL);
    PAV_TRY(sum_events(gap, slots, error));
    mpq_set_ui(lack, 1, 1);
    mpq_sub(lack, lack, gap);
    mpq_abs(gap, lack);
    pav_rational_set_power_of_ten(tolerance, PAV_PA_SUM_TOLERANCE_EXPONENT);
    if (absent && mpq_sgn(lack) >= 0) {
        mpq_set(absent->value, lack);
    } else if (mpq_sgn(lack) != 0 && mpq_cmp(gap, tolerance) <= 0) {
        mpq_add(largest->value, largest->value, lack);
        params->adjusted = largest->name;
    }
    return PAV_OK;
}

pav_status pav_pa_params_set(pav_pa_params *params, const pav_setting *settings, size_t count,
                             pav_error *error) {
    pav_param_slot slots[PAV_PA_PARAM_COUNT];
    pav_pa_slots(slots, params);
    params->adjusted = NULL;
    PAV_TRY(pav_settings_assign(slots, PAV_PA_PARAM_COUNT, settings, count, error));
    PAV_TRY(complete_events(params, slots, error));
    return pav_pa_params_check(params, error);
}

pav_status pav_pa_params_parse(pav_pa_params *params, const char *text, pav_error *error) {
    g_autoptr(GArray) settings = pav_settings_new();
    PAV_TRY(pav_settings_parse(settings, text, error));
    return pav_pa_params_set(params, pav_settings_data(settings), settings->len, error);
}
