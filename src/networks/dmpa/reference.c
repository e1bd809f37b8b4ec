#include "networks/dmpa/reference.h"

const pav_model *pav_dmpa_reference(void) {
    static pav_model_source source = {
        .path = "verify/models/dmpa_general.claims",
        .inputs = "r p q rho_red1 rho_red2 rho_red3 rho_blue1 rho_blue2 rho_blue3 "
                  "delta_in delta_out theta_in theta_out",
        .outputs = "F_in F_out J_in_in J_in_out J_out_in J_out_out "
                   "alpha_in_red alpha_out_red alpha_in_blue alpha_out_blue",
    };
    return pav_model_load(&source);
}

void pav_dmpa_point(mpq_srcptr point[PAV_DMPA_INPUT_COUNT], const pav_dmpa_params *params,
                    mpq_srcptr theta_in, mpq_srcptr theta_out) {
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, params);
    for (int i = 0; i < PAV_DMPA_PARAM_COUNT; i++)
        point[i] = slots[i].value;
    point[PAV_DMPA_THETA + PAV_IN] = theta_in;
    point[PAV_DMPA_THETA + PAV_OUT] = theta_out;
}

#define SPECIAL_CASE(names)                                                                        \
    { .path = "verify/models/dmpa_cases.claims", .inputs = "r p q delta", .outputs = (names) }

const pav_model *pav_dmpa_case_reference(pav_dmpa_case special) {
    static pav_model_source sources[] = {
        SPECIAL_CASE("i_theta i_theta i_alpha_in i_alpha_out i_alpha_in i_alpha_out"),
        SPECIAL_CASE("ii_theta ii_theta ii_alpha_in ii_alpha_out ii_alpha_in ii_alpha_out"),
        SPECIAL_CASE("iii_theta_in iii_theta_out iii_alpha_in_red iii_alpha_out_red "
                     "iii_alpha_in_blue iii_alpha_out_blue"),
        SPECIAL_CASE("iv_theta_in iv_theta_out iv_alpha_in_red iv_alpha_out_red "
                     "iv_alpha_in_blue iv_alpha_out_blue"),
    };
    return pav_model_load(&sources[special]);
}
