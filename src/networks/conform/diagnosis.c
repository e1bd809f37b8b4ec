#include "networks/conform/diagnosis.h"

#include "base/stats/stats.h"

#include <math.h>

enum { SHOWN_OF_A_PART = 3, MAX_POOLED = 6 };

/* Some of an epoch's tallies, whose steps are pooled. */
typedef struct {
    const char *condition;
    unsigned members; /* a bit for each tally, in the order of their array */
} pool;

/* One outcome, to be tested in each pool over each span of epochs from the first. The first pool
 * holds all the others. */
typedef struct {
    pav_part part;
    char *what;
    size_t offset; /* of the array of tallies, within pav_tallies */
    int outcome;
    const pool *pools;
    size_t pool_count;
} question;

typedef struct {
    pav_deviation deviation;
    double strength; /* the excess, in units of the least that rejects */
} suspect;

static const pool whole[] = {{"", 1}};
static const pool choice_pools[] = {{"", 15},
                                    {", where the other end is not new", 3},
                                    {", where the other end is new", 12},
                                    {", where it is red", 5},
                                    {", where it is blue", 10}};
static const pool birth_pools[] = {{"", 3}, {", in event 1", 1}, {", in event 2", 2}};
static const pool group_pools[] = {{"", 63},
                                   {", in event 1 with a red source", 1},
                                   {", in event 1 with a blue source", 2},
                                   {", in event 2 with a red target", 4},
                                   {", in event 2 with a blue target", 8},
                                   {", in event 3 with a red source", 16},
                                   {", in event 3 with a blue source", 32}};

/* What is said of a node in a class, for the end in that direction. */
static char *class_text(int which, int direction) {
    static const char *const ages[PAV_AGE_CLASSES] = {"is the first node",
                                                      "is the initial graph's last node",
                                                      "is in the initial graph",
                                                      "is among the 16 oldest nodes",
                                                      "is in the younger half of the nodes",
                                                      "is among the 256 newest nodes",
                                                      "is among the 16 newest nodes",
                                                      "is the newest node"};
    if (which >= PAV_DEGREE_CLASSES)
        return g_strdup(ages[which - PAV_DEGREE_CLASSES]);
    bool in = (direction == PAV_IN) == (which < PAV_OWN_DEGREE_CLASSES);
    return g_strdup_printf("has %s-degree %d or more", in ? "in" : "out", pav_least_degree[which]);
}

static void ask(GArray *questions, question asked, const char *format, ...) G_GNUC_PRINTF(3, 4);
static void ask(GArray *questions, question asked, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    asked.what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_val(questions, asked);
}

#define ABOUT(part, member, outcome, pools, pool_count)                                            \
    ((question){part, NULL, offsetof(pav_tallies, member), outcome, pools, pool_count})

static void ask_of_choices(GArray *questions, bool grouped) {
    size_t pools = grouped ? G_N_ELEMENTS(choice_pools) : 3;
    for (int which = 0; which < PAV_CLASSES; which++) {
        g_autofree char *source = class_text(which, PAV_OUT);
        g_autofree char *target = class_text(which, PAV_IN);
        ask(questions, ABOUT(PAV_PART_SOURCE, choices[PAV_OUT], which, choice_pools, pools),
            "the source %s", source);
        ask(questions, ABOUT(PAV_PART_TARGET, choices[PAV_IN], which, choice_pools, pools),
            "the target %s", target);
        ask(questions, ABOUT(PAV_PART_DEPENDENCE, correlations, which, whole, 1),
            "a source that %s meets a target that %s (a correlation)", source, target);
    }
    ask(questions, ABOUT(PAV_PART_SOURCE, returns[PAV_OUT], 0, choice_pools, pools),
        "the source is that of the edge before");
    ask(questions, ABOUT(PAV_PART_TARGET, returns[PAV_IN], 0, choice_pools, pools),
        "the target is that of the edge before");
    ask(questions, ABOUT(PAV_PART_LOOPS, pairs, PAV_IS_LOOP, whole, 1), "the edge is a loop");
    ask(questions, ABOUT(PAV_PART_DEPENDENCE, pairs, PAV_IS_REPEAT, whole, 1),
        "the edge duplicates its source's last outgoing edge");
    ask(questions, ABOUT(PAV_PART_DEPENDENCE, pairs, PAV_IS_REVERSAL, whole, 1),
        "the edge reverses its source's last incoming edge");
}

/* The list depends on the model alone, as the error level requires. */
static GArray *list_questions(bool grouped) {
    static const char *const events[PAV_EVENT_OUTCOMES][3] = {
        {"the source is new", " (alpha)", " (p)"},
        {"the target is new", " (gamma)", " (q)"},
        {"neither end is new", " (beta)", " (1 - p - q)"},
        {"a step is of the same kind as the one before", "", ""}};
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(question));
    for (int i = 0; i < PAV_EVENT_OUTCOMES; i++)
        ask(questions, ABOUT(PAV_PART_EVENT_MIX, events, i, whole, 1), "%s%s", events[i][0],
            events[i][1 + grouped]);
    ask_of_choices(questions, grouped);
    if (!grouped)
        return questions;
    ask(questions, ABOUT(PAV_PART_GROUP_MIX, red_birth, 0, birth_pools, G_N_ELEMENTS(birth_pools)),
        "the new node is red (r)");
    ask(questions, ABOUT(PAV_PART_HOMOPHILY, same_group, 0, group_pools, G_N_ELEMENTS(group_pools)),
        "both ends are in one group");
    ask(questions, ABOUT(PAV_PART_HOMOPHILY, red_source, 0, whole, 1),
        "the source is red, in event 3");
    return questions;
}

static void add_epoch(pav_martingale *sums, double *hits, const question *asked, unsigned members,
                      const pav_tallies *epoch) {
    const pav_tally *tallies = (const void *)((const char *)epoch + asked->offset);
    for (int i = 0; i < MAX_POOLED; i++)
        if (members >> i & 1) {
            const pav_tally *tally = &tallies[i];
            pav_martingale_merge(sums, &(pav_martingale){tally->excess[asked->outcome],
                                                         fmax(tally->variance[asked->outcome], 0),
                                                         tally->steps});
            *hits += tally->hits[asked->outcome];
        }
}

static pav_deviation describe(const question *asked, const pool *where, size_t epoch,
                              const pav_martingale *sums, double hits) {
    bool correlation = asked->offset == offsetof(pav_tallies, correlations);
    pav_deviation deviation = {.part = asked->part,
                               .too_often = sums->excess > 0,
                               .steps = sums->steps,
                               .observed = correlation ? sums->excess : hits,
                               .expected = correlation ? 0 : fmax(hits - sums->excess, 0)};
    g_autofree char *when = g_strdup_printf(", in a run's first %zu steps", pav_epoch_end[epoch]);
    g_snprintf(deviation.what, sizeof deviation.what, "%s%s%s", asked->what, where->condition,
               epoch + 1 < PAV_EPOCHS ? when : "");
    return deviation;
}

/* Returns the question's strongest rejection; its strength is 0 if there is none. Of equals, the
 * one with the fewest conditions is kept. */
static suspect examine(pav_part_summary *summary, const question *asked, const pav_replay *replay,
                       double tests) {
    suspect worst = {0};
    for (const pool *where = asked->pools; where < asked->pools + asked->pool_count; where++) {
        pav_martingale spans[PAV_EPOCHS], sums = {0};
        double hits[PAV_EPOCHS], running = 0;
        for (size_t epoch = 0; epoch < PAV_EPOCHS; epoch++) {
            add_epoch(&sums, &running, asked, where->members, &replay->epochs[epoch]);
            spans[epoch] = sums;
            hits[epoch] = running;
        }
        for (size_t epoch = PAV_EPOCHS; sums.steps && epoch-- > 0;) {
            pav_test test = pav_martingale_test(&spans[epoch], PAV_CONFORM_LEVEL / tests);
            double p_value = fmin(1, test.p_value * tests);
            double strength = 2 * fabs(test.observed) / test.detectable;
            summary->p_value = fmin(summary->p_value, p_value);
            if (where == asked->pools && epoch + 1 == PAV_EPOCHS &&
                test.samples >= summary->steps) {
                summary->steps = test.samples;
                summary->detectable = fmax(summary->detectable, test.detectable);
            }
            if (p_value <= PAV_CONFORM_LEVEL && strength > worst.strength * (1 + 1e-9)) {
                worst =
                    (suspect){describe(asked, where, epoch, &spans[epoch], hits[epoch]), strength};
                worst.deviation.p_value = p_value;
            }
        }
    }
    return worst;
}

static int by_falling_strength(const void *left, const void *right) {
    const suspect *a = left, *b = right;
    return (a->strength < b->strength) - (a->strength > b->strength);
}

void pav_judge_tallies(pav_part_summary *parts, GArray *deviations, const pav_replay *replay) {
    g_autoptr(GArray) questions = list_questions(replay->law.grouped);
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(suspect));
    size_t tests = 0, shown[PAV_PARTS] = {0};
    for (guint i = 0; i < questions->len; i++)
        tests += PAV_EPOCHS * g_array_index(questions, question, i).pool_count;
    for (int part = 0; part < PAV_PARTS; part++)
        parts[part] = (pav_part_summary){.p_value = 1};
    for (guint i = 0; i < questions->len; i++) {
        question *asked = &g_array_index(questions, question, i);
        suspect found = examine(&parts[asked->part], asked, replay, (double)tests);
        if (found.strength > 0)
            g_array_append_val(suspects, found);
        g_free(asked->what);
    }
    g_array_sort(suspects, by_falling_strength);
    g_array_set_size(deviations, 0);
    for (guint i = 0; i < suspects->len; i++) {
        const pav_deviation *deviation = &g_array_index(suspects, suspect, i).deviation;
        if (shown[deviation->part]++ < SHOWN_OF_A_PART)
            g_array_append_vals(deviations, deviation, 1);
    }
}
