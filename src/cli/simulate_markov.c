#include "cli/simulate_markov.h"

#include "claims/markov/markov.h"

#include <string.h>

typedef struct {
    pav_cli *cli;
    const pav_markov *chain;
    GStrv keys;
    GString *text;
    bool begun;
    pav_status status;
    pav_error *error;
} writer;

bool pav_names_claims_file(const pav_cli *cli) {
    const char *first = cli->arguments[0];
    return first && strcmp(first, "pa") != 0 && strcmp(first, "dmpa") != 0 &&
           (strcmp(first, "-") == 0 || g_str_has_suffix(first, ".claims") ||
            g_file_test(first, G_FILE_TEST_EXISTS));
}

static bool write_row(void *data, uint64_t run, uint64_t steps, const double *state) {
    writer *out = data;
    g_autoptr(json_t) record = json_object();
    json_object_set_new_nocheck(record, "seed", json_integer((json_int_t)out->cli->seed));
    json_object_set_new_nocheck(record, "run", json_integer((json_int_t)run));
    json_object_set_new_nocheck(record, "steps", json_integer((json_int_t)steps));
    for (size_t i = 0; out->keys[i]; i++)
        json_object_set_new_nocheck(record, out->keys[i],
                                    pav_markov_is_whole(out->chain, i)
                                        ? json_integer((json_int_t)state[i])
                                        : json_real(state[i]));
    g_string_truncate(out->text, 0);
    if (!out->begun)
        pav_record_header(out->text, record, out->cli->format);
    out->begun = true;
    pav_record_row(out->text, record, out->cli->format);
    out->status = pav_cli_write(out->cli, out->text, out->error);
    return out->status == PAV_OK;
}

/* A variable that has the name of a row's own key gets the process's name in front. */
static GStrv keys_of(const pav_markov *chain, const char *process) {
    static const char *const taken[] = {"seed", "run", "steps", NULL};
    GStrv keys = g_new0(char *, pav_markov_size(chain) + 1);
    for (size_t i = 0; i < pav_markov_size(chain); i++) {
        const char *name = pav_markov_variable(chain, i);
        keys[i] =
            g_strv_contains(taken, name) ? g_strjoin(".", process, name, NULL) : g_strdup(name);
    }
    return keys;
}

pav_status pav_simulate_markov(pav_cli *cli, const pav_simulate_options *options,
                               pav_error *error) {
    if (options->pairs || options->counts_only || options->no_reciprocity || options->edges ||
        options->degrees || options->initial)
        return pav_fail(error, PAV_INVALID,
                        "a process has no graph: --pair, --counts-only, --no-reciprocity, --edges, "
                        "--degrees and --initial are for dmpa and pa");
    g_autofree char *settings = pav_cli_take_settings(cli);
    if (g_strv_length(cli->arguments) != 2)
        return pav_fail(error, PAV_INVALID,
                        "give a claims file, the name of one of its processes, and NAME=VALUE for "
                        "each parameter; see paverify simulate --help");
    g_autoptr(pav_markov) chain = NULL;
    PAV_TRY(pav_markov_read(&chain, cli->arguments[0], cli->arguments[1], settings, &cli->control,
                            error));
    if (pav_markov_caveat(chain))
        pav_cli_note("warning: %s", pav_markov_caveat(chain));
    g_auto(GStrv) keys = keys_of(chain, cli->arguments[1]);
    g_autoptr(GString) text = g_string_new(NULL);
    writer out = {.cli = cli, .chain = chain, .keys = keys, .text = text, .error = error};
    const pav_simulation *asked = &options->plan;
    pav_markov_plan plan = {asked->seed,
                            asked->first_run,
                            asked->runs,
                            asked->checkpoints,
                            asked->checkpoint_count,
                            write_row,
                            &out};
    pav_status status = pav_markov_simulate(chain, &plan, &cli->control, error);
    return out.status == PAV_OK ? status : out.status;
}
