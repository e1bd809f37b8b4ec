#include "report/accuracy.h"
#include "base/rational.h"
#include "cli/commands.h"
#include "numerics/accuracy/tally.h"

#include <float.h>

enum { DEFAULT_SAMPLES = 2000, MOST_SAMPLES = 1000000000 };

typedef struct {
    char *max_ulp, *min_digits, *cases, *samples, *kernel, *save_worst;
} options;

static void options_clear(options *given) {
    g_free(given->max_ulp);
    g_free(given->min_digits);
    g_free(given->cases);
    g_free(given->samples);
    g_free(given->kernel);
    g_free(given->save_worst);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)

/* Points *limit at `place`, holding the option's number, if the option was given. */
static pav_status read_limit(const double **limit, double *place, const char *option,
                             const char *text, double most, pav_error *error) {
    if (!text)
        return PAV_OK;
    pav_scoped(mpq) number;
    mpq_init(number);
    bool read = pav_rational_parse(number, text, NULL) == PAV_OK;
    *place = read ? pav_rational_nearest_double(number) : -1;
    *limit = place;
    if (*place < 0 || *place > most)
        return pav_fail(error, PAV_INVALID, "%s %.60s: give a number from 0 to %.3g", option, text,
                        most);
    return PAV_OK;
}

static pav_status finish(pav_cli *cli, const pav_accuracy_report *report, const GString *text,
                         pav_error *error) {
    cli->exit = report->failures    ? PAV_EXIT_FAILED
                : report->undecided ? PAV_EXIT_UNDECIDED
                                    : PAV_EXIT_OK;
    return pav_cli_write(cli, text, error);
}

static pav_status sweep(pav_cli *cli, const options *given, const double *max_ulp,
                        pav_error *error) {
    pav_sweep_options how = {.seed = cli->seed,
                             .samples = DEFAULT_SAMPLES,
                             .kernel = given->kernel,
                             .printed = true,
                             .max_ulp = max_ulp};
    PAV_TRY(pav_cli_count(&how.samples, "--samples", given->samples, 1, MOST_SAMPLES, error));
    how.climb_steps = how.samples / 2;
    g_autoptr(pav_output) worst = NULL;
    PAV_TRY(pav_cli_open(&worst, given->save_worst, error));
    g_autoptr(pav_accuracy_report) report = NULL;
    PAV_TRY(pav_accuracy_sweep(&report, &how, &cli->control, error));
    g_autoptr(GString) text = g_string_new(NULL);
    if (worst) {
        pav_report_worst_cases(text, report, cli->command_line);
        PAV_TRY(pav_output_finish(worst, text, error));
    }
    pav_report_sweep(g_string_truncate(text, 0), report, cli->seed, cli->format);
    return finish(cli, report, text, error);
}

static pav_status check_file(pav_cli *cli, const pav_accuracy_gate *gate, pav_error *error) {
    g_autoptr(pav_accuracy_report) report = NULL;
    PAV_TRY(pav_accuracy_check(&report, cli->arguments[0], cli->arguments[1], gate, &cli->control,
                               error));
    /* CSV has no place for these. */
    if (cli->format == PAV_FORMAT_CSV) {
        for (char **note = report->notes; *note; note++)
            pav_cli_note("%s", *note);
        pav_cli_note("Rounding allowed for: %s.", report->rounding);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    pav_report_checked_file(text, report, cli->format);
    return finish(cli, report, text, error);
}

typedef struct {
    pav_cli *cli;
    uint64_t written, count;
    pav_status status;
    pav_error cause;
} case_writer;

static bool write_case(void *data, const char *const *names, const double *inputs) {
    case_writer *writer = data;
    const pav_control *control = &writer->cli->control;
    g_autoptr(GString) line = g_string_new(NULL);
    pav_report_hard_case(line, names, inputs, writer->written++ == 0, writer->cli->format);
    writer->status = pav_cli_write(writer->cli, line, &writer->cause);
    return writer->status == PAV_OK &&
           pav_control_report(control, (double)writer->written / (double)writer->count);
}

static pav_status write_cases(pav_cli *cli, const char *count, pav_error *error) {
    case_writer writer = {.cli = cli};
    PAV_TRY(pav_cli_count(&writer.count, "--cases", count, 1, MOST_SAMPLES, error));
    pav_status status = pav_accuracy_hard_cases(cli->arguments[0], writer.count, cli->seed,
                                                write_case, &writer, error);
    return writer.status == PAV_OK ? status
                                   : pav_fail(error, writer.status, "%s", writer.cause.message);
}

/* The number of arguments chooses the job: 0 a sweep, 1 hard cases, 2 a file. */
static const char *misuse(const options *given, unsigned arguments) {
    if (arguments > 2)
        return "give one model and one file";
    if (arguments == 1 && !given->cases)
        return "give a model (dmpa, pa or a claims file), then a table of results or --cases N";
    if (arguments != 1 && given->cases)
        return "--cases goes with a model and no file";
    if (arguments != 0 && (given->samples || given->kernel || given->save_worst))
        return "--samples, --kernel and --save-worst are for the sweep, which takes no model";
    if ((arguments != 2 && given->min_digits) || (arguments == 1 && given->max_ulp))
        return "that limit is for a model and a table of results";
    return NULL;
}

static pav_status run(pav_cli *cli, pav_error *error) {
    g_auto(options) given = {0};
    const GOptionEntry entries[] = {{"max-ulp", 0, 0, G_OPTION_ARG_STRING, &given.max_ulp,
                                     "Fail an error above N ULP, taking the doubles as exact", "N"},
                                    {"min-digits", 0, 0, G_OPTION_ARG_STRING, &given.min_digits,
                                     "Fail a value with under N correct digits, likewise", "N"},
                                    {"cases", 0, 0, G_OPTION_ARG_STRING, &given.cases,
                                     "Write N hard inputs for MODEL, as CSV", "N"},
                                    {"samples", 0, 0, G_OPTION_ARG_STRING, &given.samples,
                                     "Random inputs in each region of the sweep (2000)", "N"},
                                    {"kernel", 0, 0, G_OPTION_ARG_STRING, &given.kernel,
                                     "Sweep only dmpa, pa, or one of case_i to case_iv", "NAME"},
                                    {"save-worst", 0, 0, G_OPTION_ARG_FILENAME, &given.save_worst,
                                     "Write the sweep's worst inputs in replayable form", "FILE"},
                                    {0}};
    PAV_TRY(pav_cli_parse(cli, entries, error));
    unsigned arguments = g_strv_length(cli->arguments);
    const char *mistake = misuse(&given, arguments);
    if (mistake)
        return pav_fail(error, PAV_INVALID, "%s; see paverify accuracy --help", mistake);
    double max_ulp = 0, min_digits = 0;
    pav_accuracy_gate gate = {0};
    PAV_TRY(read_limit(&gate.max_ulp, &max_ulp, "--max-ulp", given.max_ulp, DBL_MAX, error));
    PAV_TRY(read_limit(&gate.min_digits, &min_digits, "--min-digits", given.min_digits,
                       DBL_DECIMAL_DIG, error));
    return arguments == 0   ? sweep(cli, &given, gate.max_ulp, error)
           : arguments == 1 ? write_cases(cli, given.cases, error)
                            : check_file(cli, &gate, error);
}

const pav_command pav_accuracy_command = {
    .name = "accuracy",
    .usage = "[MODEL [FILE.csv]]",
    .summary = "Holds double-precision results, yours or the library's, against the reference.",
    .examples = "  paverify accuracy dmpa results.csv\n"
                "  paverify accuracy formulas.claims results.csv --max-ulp 4\n"
                "  paverify accuracy dmpa --cases 1000 > inputs.csv\n"
                "  paverify accuracy",
    .takes_seed = true,
    .run = run,
};
