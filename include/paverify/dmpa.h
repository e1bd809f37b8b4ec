/* Parameters of the directed mixed preferential attachment model (arXiv:2103.12149v1, Section 2.1).
 * An edge runs from the followed node to its follower. */
#ifndef PAVERIFY_DMPA_H
#define PAVERIFY_DMPA_H

#include <paverify/base.h>

typedef enum { PAV_RED, PAV_BLUE } pav_group;
typedef enum { PAV_IN, PAV_OUT } pav_direction;

/* rho_red[e] and rho_blue[e] belong to the paper's event e + 1. */
typedef struct {
    mpq_t r, p, q, rho_red[3], rho_blue[3], delta_in, delta_out;
} pav_dmpa_params;

typedef struct {
    double r, p, q, rho_red[3], rho_blue[3], delta_in, delta_out;
} pav_dmpa_params_d;

PAV_API void pav_dmpa_params_init(pav_dmpa_params *params);
PAV_API void pav_dmpa_params_clear(pav_dmpa_params *params);

/* Sets and checks every parameter. The names are r, p, q, rho_red1 to rho_red3, rho_blue1 to
 * rho_blue3, delta_in and delta_out; rho_red, rho_blue and delta each set all of their kind. */
PAV_API pav_status pav_dmpa_params_set(pav_dmpa_params *params, const pav_setting *settings,
                                       size_t count, pav_error *error);

/* The same from text: "r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3". */
PAV_API pav_status pav_dmpa_params_parse(pav_dmpa_params *params, const char *text,
                                         pav_error *error);

/* Checks the domain: probabilities in [0, 1], p + q <= 1 and deltas of 0 or more. */
PAV_API pav_status pav_dmpa_params_check(const pav_dmpa_params *params, pav_error *error);

/* Rounds each parameter to the nearest double. */
PAV_API void pav_dmpa_params_get_d(pav_dmpa_params_d *rounded, const pav_dmpa_params *params);

#endif
