#include "experiments/experiment.h"

#include "base/rational.h"
#include "base/spelling.h"

#include <inttypes.h>
#include <string.h>

#define FULL_PREFIX "full_"

const pav_experiment *pav_experiment_find(const char *name, pav_error *error) {
    const pav_experiment *lists[] = {pav_dmpa_experiments, pav_pa_experiments,
                                     pav_kernel_experiments};
    pav_spelling spelling = {.typed = name};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const pav_experiment *experiment = lists[i]; experiment->name; experiment++) {
            if (strcmp(experiment->name, name) == 0)
                return experiment;
            pav_spelling_offer(&spelling, experiment->name);
        }
    pav_error_set(error, "unknown experiment '%.60s'%s", name, spelling.advice);
    return NULL;
}

static int index_of_word(const char *words, const char *word) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (int i = 0; list[i]; i++)
        if (g_strcmp0(list[i], word) == 0)
            return i;
    return -1;
}

static const pav_argument *find_argument(const pav_trial *trial, const char *key) {
    for (size_t i = 0; i < trial->claim->argument_count; i++)
        if (strcmp(trial->claim->arguments[i].key, key) == 0)
            return &trial->claim->arguments[i];
    return NULL;
}

pav_status pav_trial_rational(mpq_ptr value, const pav_trial *trial, const char *key,
                              pav_error *error) {
    const pav_argument *argument = find_argument(trial, key);
    if (argument && !argument->number)
        return pav_fail(error, PAV_INVALID, "%s = %.60s must be a number", key, argument->text);
    if (argument)
        mpq_set(value, argument->number);
    return PAV_OK;
}

static pav_status collect_parameters(GArray *settings, const pav_trial *trial, pav_error *error) {
    const char *keys = pav_experiment_find(trial->claim->experiment, NULL)->keys;
    for (size_t i = 0; i < trial->claim->argument_count; i++) {
        const char *key = trial->claim->arguments[i].key;
        const char *stem = g_str_has_prefix(key, FULL_PREFIX) ? key + strlen(FULL_PREFIX) : key;
        if (index_of_word(keys, stem) < 0)
            PAV_TRY(pav_trial_rational(pav_settings_add(settings, key), trial, key, error));
    }
    return PAV_OK;
}

pav_status pav_trial_dmpa(pav_dmpa_params *params, const pav_trial *trial, pav_error *error) {
    g_autoptr(GArray) settings = pav_settings_new();
    PAV_TRY(collect_parameters(settings, trial, error));
    return pav_dmpa_params_set(params, pav_settings_data(settings), settings->len, error);
}

pav_status pav_trial_pa(pav_pa_params *params, const pav_trial *trial, pav_error *error) {
    g_autoptr(GArray) settings = pav_settings_new();
    PAV_TRY(collect_parameters(settings, trial, error));
    return pav_pa_params_set(params, pav_settings_data(settings), settings->len, error);
}

pav_status pav_trial_no_params(const pav_trial *trial, pav_error *error) {
    g_autoptr(GArray) settings = pav_settings_new();
    PAV_TRY(collect_parameters(settings, trial, error));
    return pav_settings_assign(NULL, 0, pav_settings_data(settings), settings->len, error);
}

pav_status pav_trial_double(double *value, const pav_trial *trial, const char *key,
                            pav_error *error) {
    pav_auto_mpq exact;
    mpq_init(exact);
    PAV_TRY(pav_trial_rational(exact, trial, key, error));
    if (find_argument(trial, key))
        *value = pav_rational_nearest_double(exact);
    return PAV_OK;
}

pav_status pav_trial_count(uint64_t *value, const pav_trial *trial, const char *key, uint64_t least,
                           uint64_t most, pav_error *error) {
    g_autofree char *full_key = g_strconcat(FULL_PREFIX, key, NULL);
    const char *used = trial->full && find_argument(trial, full_key) ? full_key : key;
    pav_auto_mpq exact;
    mpq_init(exact);
    mpq_set_ui(exact, *value, 1);
    PAV_TRY(pav_trial_rational(exact, trial, used, error));
    if (mpz_cmp_ui(mpq_denref(exact), 1) != 0 || mpq_cmp_ui(exact, least, 1) < 0 ||
        mpq_cmp_ui(exact, most, 1) > 0) {
        g_autofree char *cause =
            g_strdup_printf("must be a whole number from %" PRIu64 " to %" PRIu64, least, most);
        return pav_refuse_value(used, exact, cause, error);
    }
    *value = mpz_get_ui(mpq_numref(exact));
    return PAV_OK;
}

pav_status pav_trial_choice(int *value, const pav_trial *trial, const char *key,
                            const char *choices, pav_error *error) {
    const pav_argument *argument = find_argument(trial, key);
    if (!argument)
        return PAV_OK;
    int index = index_of_word(choices, argument->text);
    if (index < 0)
        return pav_fail(error, PAV_INVALID, "%s must be one of: %s", key, choices);
    *value = index;
    return PAV_OK;
}
