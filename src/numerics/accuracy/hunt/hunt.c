/* A round draws inputs and computes the exact values there, on all threads; runs the code once on
 * them all; and judges its values, again on all threads. Each input has a random stream of its own,
 * so the threads change nothing. */
#include "numerics/accuracy/hunt/hunt.h"

#include "base/arith/enclosed.h"
#include "base/parallel.h"
#include "numerics/accuracy/gate.h"
#include "numerics/accuracy/hunt/draws.h"
#include "numerics/accuracy/hunt/elite.h"
#include "numerics/accuracy/score.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_SAMPLES = 8000,
    MOST_SAMPLES = 1000000,
    CLIMBS = 4,
    ROWS_PER_JOB = 32,
    DRAW_ATTEMPTS = 8,
    /* Values that a quick look leaves open get a long one, so many at a time. */
    LONG_LOOKS = 8
};

/* Inputs, with what is known at them. */
typedef struct {
    pav_results rows;
    double *points; /* all of the code's inputs, of which a row has those that the outputs use */
    double *rounding, *scores; /* by row and output */
    bool *replayed;
} round_table;

typedef struct {
    pav_draws *draws;
    pav_judge *judge;
} worker;

typedef struct hunt hunt;
struct hunt {
    const pav_binding *binding;
    const pav_model *space; /* the code's inputs */
    bool by_region;
    const pav_hunt_options *options;
    const pav_floats *floats;
    const pav_control *control;
    uint64_t samples, drawn, tried, unsettled;
    int threads, round;
    bool cut_short; /* some value got no long look */
    worker *workers;
    pav_elite *elites; /* by output */
    pav_score *score;
    GHashTable *seen;
    GArray *replays;
    GPtrArray *notes;
    round_table now, overflows;
    double coarsest[PAV_ACCURACY_MAX_OUTPUTS]; /* the greatest share of a value that print lost */
    /* What the threads are doing, to which rows. */
    void (*task)(hunt *h, const worker *own, size_t row);
    const size_t *chosen; /* or NULL for all */
    size_t task_count, task_rows;
};

static round_table round_table_new(const hunt *h, size_t most) {
    size_t values = most * h->binding->model.output_count;
    return (round_table){pav_results_new(&h->binding->model, most),
                         g_new0(double, most * h->space->input_count), g_new0(double, values),
                         g_new0(double, values), g_new0(bool, most)};
}

static void round_table_clear(round_table *table) {
    g_free(table->rows.bytes);
    g_free(table->points);
    g_free(table->rounding);
    g_free(table->scores);
    g_free(table->replayed);
    *table = (round_table){0};
}

static void hunt_clear(hunt *h) {
    for (int k = 0; k < h->threads; k++) {
        pav_draws_free(h->workers[k].draws);
        pav_judge_free(h->workers[k].judge);
    }
    g_free(h->workers);
    g_free(h->elites);
    pav_score_free(h->score);
    g_hash_table_unref(h->seen);
    g_array_unref(h->replays);
    g_clear_pointer(&h->notes, g_ptr_array_unref);
    round_table_clear(&h->now);
    round_table_clear(&h->overflows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hunt, hunt_clear)

static double *point_of(const hunt *h, const round_table *table, size_t row) {
    return table->points + row * h->space->input_count;
}

static void *run_job(void *data, uint64_t job, int index) {
    hunt *h = data;
    worker *own = &h->workers[index];
    if (!own->judge)
        *own = (worker){pav_draws_new(h->space, h->floats, h->by_region),
                        pav_judge_new(h->binding, &h->options->gate)};
    for (size_t k = job * h->task_rows; k < MIN((job + 1) * h->task_rows, h->task_count); k++)
        h->task(h, own, h->chosen ? h->chosen[k] : k);
    return NULL;
}

static bool report_round(void *data, G_GNUC_UNUSED double done) {
    const hunt *h = data;
    return pav_control_report(h->control, (double)h->round / (CLIMBS + 2));
}

static pav_status for_rows(hunt *h, void (*task)(hunt *, const worker *, size_t),
                           const size_t *chosen, size_t count, pav_error *error) {
    h->task = task;
    h->chosen = chosen;
    h->task_count = count;
    h->task_rows = chosen ? 1 : ROWS_PER_JOB;
    const pav_jobs jobs = {.count = (count + h->task_rows - 1) / h->task_rows, h, run_job};
    return pav_parallel_run(&jobs, &(pav_control){h->threads, report_round, h}) == PAV_OK
               ? PAV_OK
               : pav_fail(error, PAV_STOPPED, "stopped");
}

static bool draw_point(double *point, const hunt *h, const worker *own, size_t k) {
    size_t count = h->space->input_count;
    pav_random random = pav_random_stream(h->options->seed, h->drawn + k);
    const pav_elite *elite = &h->elites[k % h->binding->model.output_count];
    if (h->now.replayed[k]) {
        memcpy(point, &g_array_index(h->replays, double, (k - h->samples) * count),
               count * sizeof *point);
        return pav_draw_rest(point, own->draws, &random);
    }
    for (uint64_t attempt = 0; attempt < DRAW_ATTEMPTS; attempt++) {
        if (elite->count)
            memcpy(point, pav_elite_pick(elite, &random), count * sizeof *point);
        if (elite->count
                ? pav_draw_step(point, own->draws, &random)
                : pav_draw_fresh(point, own->draws, h->drawn + k + attempt * h->samples, &random))
            return true;
    }
    return false;
}

/* A row that stays without a line has no inputs. */
static void prepare_row(hunt *h, const worker *own, size_t k) {
    const pav_result_row row = pav_results_row(&h->now.rows, k);
    double *point = point_of(h, &h->now, k);
    row.head->line = draw_point(point, h, own, k);
    for (size_t i = 0; i < h->binding->given_count; i++)
        row.inputs[i] = point[h->binding->input_columns[i]];
    if (row.head->line)
        pav_judge_refer(own->judge, &row, NULL);
}

static void keep_row(round_table *to, const hunt *h, size_t k) {
    size_t place = to->rows.count++;
    memmove(pav_results_row(&to->rows, place).head, pav_results_row(&h->now.rows, k).head,
            to->rows.row_size);
    memmove(point_of(h, to, place), point_of(h, &h->now, k),
            h->space->input_count * sizeof(double));
    to->replayed[place] = h->now.replayed[k];
}

/* Code is not asked where a formula is undefined, and is asked about overflows apart, since it may
 * well refuse either. */
static void sift_row(hunt *h, size_t k) {
    const pav_result_row row = pav_results_row(&h->now.rows, k);
    bool defined = row.head->line, unable = false, overflows = false;
    for (size_t o = 0; row.head->line && o < h->now.rows.output_count; o++) {
        const pav_exact *exact = &row.answers[o].exact;
        defined &= !pav_exact_is_undefined(exact);
        unable |= exact->outcome == PAV_UNABLE;
        overflows |= isinf(pav_floats_nearest(h->floats, exact->high));
    }
    if (!defined ||
        (!h->now.replayed[k] &&
         !g_hash_table_add(h->seen, g_bytes_new(point_of(h, &h->now, k),
                                                h->space->input_count * sizeof(double)))))
        return;
    if (unable)
        h->unsettled++;
    else if (!overflows)
        keep_row(&h->now, h, k);
    else if (h->round == 0)
        keep_row(&h->overflows, h, k);
}

static pav_status run_code(hunt *h, bool overflows, pav_error *error) {
    const pav_binding *binding = h->binding;
    size_t outputs = binding->model.output_count, inputs = h->space->input_count;
    const char *input_names[PAV_ACCURACY_MAX_INPUTS + 1] = {0};
    const char *output_names[PAV_ACCURACY_MAX_OUTPUTS + 1] = {0};
    for (size_t i = 0; i < inputs; i++)
        input_names[i] = h->space->inputs[i]->variable->name;
    for (size_t o = 0; o < outputs; o++)
        output_names[binding->output_columns[o] - inputs] = binding->names[o];
    size_t count = h->now.rows.count * outputs;
    g_autofree double *values = g_new(double, count), *rounding = g_new0(double, count);
    for (size_t k = 0; k < count; k++)
        values[k] = NAN;
    const pav_accuracy_batch batch = {input_names, output_names,      inputs,
                                      outputs,     h->now.rows.count, h->now.points,
                                      values,      rounding,          overflows};
    PAV_TRY(h->options->code(h->options->data, &batch, error));
    for (size_t k = 0; k < count; k++) {
        size_t o = k % outputs, from = k - o + binding->output_columns[o] - inputs;
        pav_results_row(&h->now.rows, k / outputs).answers[o].value =
            pav_floats_nearest(h->floats, values[from]);
        h->now.rounding[k] = rounding[from];
        h->coarsest[o] =
            fmax(h->coarsest[o], rounding[from] / (fabs(values[from]) + h->floats->least_normal));
    }
    return PAV_OK;
}

/* The hunt aims at the zeros of a formula, where even careful code is right only for inputs some
 * tens of ULP away. */
static int input_ulp(const hunt *h) {
    return h->floats->bits == DBL_MANT_DIG ? 256 : 32;
}

/* Printing that leaves no digits would hide most faults that the hunt looks for, so it passes
 * nothing. */
static void settle_row(hunt *h, const worker *own, size_t k, bool quick) {
    const pav_result_row row = pav_results_row(&h->now.rows, k);
    size_t outputs = h->now.rows.output_count;
    pav_allowance allowance;
    for (int margin = PAV_SURE; margin <= PAV_POSSIBLE; margin++) {
        for (size_t i = 0; i < h->binding->given_count; i++)
            allowance.radii[margin][i] = pav_input_leeway(
                row.inputs[i], h->binding->inputs[i]->variable, input_ulp(h), h->floats);
        for (size_t o = 0; o < outputs; o++) {
            double value = row.answers[o].value, rounding = h->now.rounding[k * outputs + o];
            bool counts = margin == PAV_POSSIBLE || pav_keeps_two_digits(value, rounding);
            allowance.tolerances[margin][o] =
                pav_value_leeway(value, h->floats) + (counts ? rounding : 0);
        }
    }
    pav_judge_settle(own->judge, &row, &allowance, quick);
}

/* The error that the gate limits. What the condition explains does not count towards the default
 * rule, or every climb would end at a zero of the formula. */
static double score_of(const hunt *h, const worker *own, const pav_result_row *row, size_t o) {
    const pav_accuracy_gate *gate = &h->options->gate;
    const pav_miss *miss = &row->answers[o].miss;
    if (gate->max_ulp || gate->min_digits)
        return miss->ulp;
    if (gate->max_abs)
        return miss->absolute;
    if (row->answers[o].standing != PAV_VALUE_PASSES)
        return row->answers[o].standing == PAV_VALUE_FAILS ? miss->ulp : 0;
    if (miss->ulp <= 2)
        return miss->ulp / 2;
    double score = miss->ulp / (1 + fmax(0, pav_judge_condition(own->judge, row, o)));
    return isfinite(score) ? score : 0;
}

static void judge_row(hunt *h, const worker *own, size_t k) {
    const pav_result_row row = pav_results_row(&h->now.rows, k);
    pav_judge_measure(own->judge, &row);
    if (pav_results_have(&h->now.rows, k, PAV_VALUE_WAITS))
        settle_row(h, own, k, true);
    for (size_t o = 0; o < h->now.rows.output_count; o++)
        h->now.scores[k * h->now.rows.output_count + o] = score_of(h, own, &row, o);
}

static void look_long(hunt *h, const worker *own, size_t k) {
    const pav_result_row row = pav_results_row(&h->now.rows, k);
    for (size_t o = 0; o < h->now.rows.output_count; o++)
        if (row.answers[o].standing == PAV_VALUE_UNDECIDED)
            row.answers[o].standing = PAV_VALUE_WAITS;
    settle_row(h, own, k, false);
}

static bool any_row_has(const hunt *h, const size_t *chosen, size_t count,
                        pav_value_standing standing) {
    bool found = false;
    for (size_t k = 0; k < count; k++)
        found |= pav_results_have(&h->now.rows, chosen ? chosen[k] : k, standing);
    return found;
}

/* Long looks end once something fails, or once one of them was in vain. */
static pav_status look_again(hunt *h, pav_error *error) {
    size_t count = h->now.rows.count, chosen[LONG_LOOKS];
    bool worthwhile = pav_gate_is_default(&h->options->gate) && !pav_score_failures(h->score) &&
                      !any_row_has(h, NULL, count, PAV_VALUE_FAILS);
    size_t k = 0;
    while (worthwhile && k < count) {
        size_t taken = 0;
        for (; k < count && taken < LONG_LOOKS; k++)
            if (pav_results_have(&h->now.rows, k, PAV_VALUE_UNDECIDED))
                chosen[taken++] = k;
        PAV_TRY(for_rows(h, look_long, chosen, taken, error));
        worthwhile = !any_row_has(h, chosen, taken, PAV_VALUE_FAILS) &&
                     !any_row_has(h, chosen, taken, PAV_VALUE_UNDECIDED);
    }
    for (; k < count; k++)
        h->cut_short |= pav_results_have(&h->now.rows, k, PAV_VALUE_UNDECIDED);
    return PAV_OK;
}

/* What is replayed is not climbed from, so that a baseline leaves the search as it was. */
static pav_status judge_round(hunt *h, pav_error *error) {
    size_t outputs = h->now.rows.output_count;
    PAV_TRY(for_rows(h, judge_row, NULL, h->now.rows.count, error));
    PAV_TRY(look_again(h, error));
    for (size_t k = 0; k < h->now.rows.count; k++) {
        const pav_result_row row = pav_results_row(&h->now.rows, k);
        row.head->line = ++h->tried;
        pav_score_add(h->score, &row);
        for (size_t o = 0; o < outputs && !h->now.replayed[k]; o++)
            pav_elite_offer(&h->elites[o], h->now.scores[k * outputs + o], point_of(h, &h->now, k),
                            h->space->input_count);
    }
    return PAV_OK;
}

static pav_status play_round(hunt *h, size_t drawn, size_t replayed, pav_error *error) {
    round_table_clear(&h->now);
    h->now = round_table_new(h, drawn + replayed);
    for (size_t k = drawn; k < drawn + replayed; k++)
        h->now.replayed[k] = true;
    PAV_TRY(for_rows(h, prepare_row, NULL, drawn + replayed, error));
    h->drawn += drawn;
    for (size_t k = 0; k < drawn + replayed; k++)
        sift_row(h, k);
    if (h->now.rows.count == 0)
        return PAV_OK;
    PAV_TRY(run_code(h, false, error));
    return judge_round(h, error);
}

static pav_status play_overflows(hunt *h, pav_error *error) {
    round_table_clear(&h->now);
    h->now = h->overflows;
    h->overflows = (round_table){0};
    if (h->now.rows.count == 0)
        return PAV_OK;
    pav_error cause = {""};
    pav_status status = run_code(h, true, &cause);
    if (status == PAV_OK)
        return judge_round(h, error);
    if (status != PAV_UNDEFINED || h->tried == 0)
        return pav_fail(error, status, "%s", cause.message);
    g_ptr_array_add(h->notes, g_strdup_printf("Inputs at which the result overflows were not "
                                              "judged, since %.*s.",
                                              (int)strcspn(cause.message, "\n"), cause.message));
    return PAV_OK;
}

/* An input that the record lacks is left as NaN. */
static void list_replays(hunt *h, const pav_accuracy_record *record) {
    size_t width = record->case_count ? g_strv_length((char **)record->input_names) : 0;
    for (size_t c = 0; c < record->case_count; c++)
        for (size_t column = 0; column < h->space->input_count; column++) {
            double value = NAN;
            for (size_t i = 0; i < h->binding->given_count; i++)
                for (size_t j = 0; j < width && h->binding->input_columns[i] == column; j++)
                    if (strcmp(record->input_names[j], h->binding->inputs[i]->variable->name) == 0)
                        value = record->inputs[c * width + j];
            g_array_append_val(h->replays, value);
        }
}

static bool can_get_worse(const hunt *h) {
    bool can = false;
    for (size_t o = 0; o < h->binding->model.output_count; o++)
        can |= !isinf(h->elites[o].members[0].score);
    return can;
}

static pav_accuracy_report *make_report(hunt *h) {
    const pav_accuracy_gate *gate = &h->options->gate;
    if (h->unsettled)
        g_ptr_array_add(h->notes,
                        g_strdup_printf("%" PRIu64 " more inputs were not tried, for want "
                                        "of a reference value.",
                                        h->unsettled));
    bool by_default = pav_gate_is_default(gate), coarse = false;
    for (size_t o = 0; o < h->binding->model.output_count; o++)
        coarse |= h->coarsest[o] > pav_floats_spacing(h->floats, 16);
    if (coarse)
        g_ptr_array_add(
            h->notes, g_strdup("The code's output was rounded in print; %.17g keeps every digit."));
    if (by_default && h->cut_short)
        g_ptr_array_add(
            h->notes,
            g_strdup(
                "Once the result was clear, values that are slow to decide were left undecided."));
    pav_accuracy_report *report = pav_score_report(h->score, gate, g_steal_pointer(&h->notes));
    report->rounding = by_default ? g_strdup_printf("%d ULP in each input", input_ulp(h))
                                  : pav_gate_describe_exact_inputs(gate);
    for (size_t o = 0; by_default && o < report->count; o++)
        report->quantities[o].digits_required =
            (int)CLAMP(round(1 - log10(2 * h->coarsest[o])), PAV_FEWEST_CHECKING_DIGITS,
                       h->floats->digits_judged);
    return report;
}

static pav_status run_hunt(pav_accuracy_report **report, const pav_binding *binding,
                           const pav_model *space, bool by_region, const pav_hunt_options *options,
                           const pav_control *control, pav_error *error) {
    if (space->input_count == 0 || space->input_count > PAV_ACCURACY_MAX_INPUTS)
        return pav_fail(error, PAV_INVALID,
                        "the model has %zu variables; a hunt needs from 1 to %d",
                        space->input_count, PAV_ACCURACY_MAX_INPUTS);
    if (options->samples > MOST_SAMPLES / binding->model.output_count * 4 ||
        options->samples > MOST_SAMPLES)
        return pav_fail(error, PAV_LIMIT,
                        "a hunt takes at most %d samples, and %d values in a round", MOST_SAMPLES,
                        4 * MOST_SAMPLES);
    PAV_TRY(pav_gate_validate(&options->gate, &binding->model, error));
    g_auto(hunt) h = {.binding = binding,
                      .space = space,
                      .by_region = by_region,
                      .options = options,
                      .floats = pav_floats_of(options->gate.type),
                      .control = control,
                      .samples = options->samples ? options->samples : DEFAULT_SAMPLES,
                      .threads = pav_thread_count(control),
                      .elites = g_new0(pav_elite, binding->model.output_count),
                      .score = pav_score_new(binding),
                      .seen = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                    (GDestroyNotify)g_bytes_unref, NULL),
                      .replays = g_array_new(FALSE, FALSE, sizeof(double)),
                      .notes = g_ptr_array_new_with_free_func(g_free)};
    h.workers = g_new0(worker, (size_t)h.threads);
    for (size_t k = 0; k < options->gate.baseline_count; k++)
        list_replays(&h, &options->gate.baseline[k]);
    size_t replayed = h.replays->len / space->input_count;
    h.overflows = round_table_new(&h, h.samples + replayed);
    PAV_TRY(play_round(&h, h.samples, replayed, error));
    for (h.round = 1; h.round <= CLIMBS && can_get_worse(&h); h.round++)
        PAV_TRY(play_round(&h, (h.samples + CLIMBS - 1) / CLIMBS, 0, error));
    PAV_TRY(play_overflows(&h, error));
    if (h.tried == 0)
        return pav_fail(error, PAV_UNDEFINED,
                        "found no %s in the domains at which every output has a value",
                        h.floats->plural);
    *report = make_report(&h);
    return PAV_OK;
}

pav_status pav_hunt_model(pav_accuracy_report **report, const pav_model *model,
                          const pav_hunt_options *options, const pav_control *control,
                          pav_error *error) {
    PAV_DEFAULT_MPFR;
    *report = NULL;
    g_autofree pav_binding *binding = g_new(pav_binding, 1);
    PAV_TRY(pav_model_bind(binding, model, error));
    return run_hunt(report, binding, model, false, options, control, error);
}

pav_status pav_hunt_subject(pav_accuracy_report **report, pav_subject *subject,
                            const pav_hunt_options *options, const pav_control *control,
                            pav_error *error) {
    g_autofree pav_binding *binding = g_new(pav_binding, 1);
    PAV_TRY(pav_subject_bind_code(binding, subject, options->outputs, error));
    bool built_in = subject->kind != PAV_SUBJECT_CLAIMS;
    pav_model space = pav_subject_space(subject);
    space.outputs = binding->outputs;
    space.output_count = built_in ? 0 : binding->model.output_count;
    return run_hunt(report, binding, &space, built_in, options, control, error);
}

pav_status pav_accuracy_hunt(pav_accuracy_report **report, const char *model,
                             const pav_hunt_options *options, const pav_control *control,
                             pav_error *error) {
    PAV_DEFAULT_MPFR;
    *report = NULL;
    g_autoptr(pav_subject) subject = NULL;
    PAV_TRY(pav_subject_open(&subject, model, error));
    return pav_hunt_subject(report, subject, options, control, error);
}
