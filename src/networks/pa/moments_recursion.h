/* The recursion of proofs-notes/moments.md, over any kind of number. A file includes this once,
 * after it has defined the type `number`, the attribute CELL_LOOP, and
 *
 *   zero(), release(x), set_rational(out, x), set_count(out, n), add(out, a, b), mul(out, a, b),
 *   invert(out, a), negligible(chance, cutoff), cost(x). */
#ifndef PAV_NETWORKS_PA_MOMENTS_RECURSION_H
#define PAV_NETWORKS_PA_MOMENTS_RECURSION_H

#include "networks/pa/moments_plan.h"

#include <inttypes.h>
#include <math.h>

#define scratch __attribute__((cleanup(release))) number

enum { STEPS_BETWEEN_REPORTS = 256 };

/* Cell c of an array stands for first_count + c nodes. */
typedef struct {
    pav_moment_product product;
    number *rules; /* PAV_RULE_SIZE for each pair of phases */
    number *mass;  /* the product's expectation on that many nodes */
    number *gains; /* sums to the expected number of edges that the product counts */
} moment_row;

typedef struct {
    /* Set by the caller. */
    const pav_moments_plan *plan;
    size_t capacity;   /* the most cells that a step can fill */
    double cutoff;     /* a node count of a smaller chance is dropped */
    double work_left;  /* in the unit of cost() */
    number *results;   /* one for each moment, zero at first */
    uint64_t *dropped; /* likewise: how many node counts had been dropped by its time */

    uint64_t step, first_count;
    size_t width;
    double step_work; /* of the last step; later ones cost more */
    moment_row *rows;
    number *deltas, *ones, *counts, *over_in, *over_out, *stay, *grow;
    number *storage;
    size_t stored;
} moment_sweep;

static number *take_numbers(moment_sweep *sweep, size_t count) {
    number *numbers = sweep->storage + sweep->stored;
    for (size_t i = 0; i < count; i++)
        numbers[i] = zero();
    sweep->stored += count;
    return numbers;
}

enum { RULE_NUMBERS = PAV_NODE_PHASES * PAV_NODE_PHASES * PAV_RULE_SIZE };

static number *rule_at(const moment_row *row, pav_node_phase in, pav_node_phase out) {
    return row->rules + ((size_t)in * PAV_NODE_PHASES + out) * PAV_RULE_SIZE;
}

static uint64_t youngest_node(pav_moment_product product) {
    return MAX(product.in.node, product.out.node);
}

static void start_row(moment_row *row, pav_moment_product product, moment_sweep *sweep) {
    row->product = product;
    row->rules = take_numbers(sweep, RULE_NUMBERS);
    row->mass = take_numbers(sweep, sweep->capacity);
    row->gains = take_numbers(sweep, sweep->capacity);
    mpq_t exact[PAV_RULE_SIZE];
    for (size_t i = 0; i < PAV_RULE_SIZE; i++)
        mpq_init(exact[i]);
    for (pav_node_phase in = 0; in < PAV_NODE_PHASES; in++)
        for (pav_node_phase out = 0; out < PAV_NODE_PHASES; out++) {
            pav_moment_rule(exact, product, in, out, sweep->plan->params);
            for (size_t i = 0; i < PAV_RULE_SIZE; i++)
                set_rational(rule_at(row, in, out) + i, exact[i]);
        }
    /* G(0) is node 1 with a loop. */
    pav_moment_value(exact[0], product, 1, 1, sweep->plan->params);
    set_rational(row->mass, exact[0]);
    set_count(row->gains, youngest_node(product) == 1);
    for (size_t i = 0; i < PAV_RULE_SIZE; i++)
        mpq_clear(exact[i]);
}

static void start_sweep(moment_sweep *sweep) {
    const pav_moments_plan *plan = sweep->plan;
    number **shared[] = {&sweep->ones,     &sweep->counts, &sweep->over_in,
                         &sweep->over_out, &sweep->stay,   &sweep->grow};
    sweep->storage = g_new(number, 2 + G_N_ELEMENTS(shared) * sweep->capacity +
                                       plan->product_count * (RULE_NUMBERS + 2 * sweep->capacity));
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        *shared[i] = take_numbers(sweep, sweep->capacity);
    for (size_t c = 0; c < sweep->capacity; c++) {
        set_count(&sweep->ones[c], 1);
        set_count(&sweep->counts[c], c);
    }
    sweep->deltas = take_numbers(sweep, 2);
    set_rational(&sweep->deltas[0], plan->params->delta_in);
    set_rational(&sweep->deltas[1], plan->params->delta_out);
    sweep->rows = g_new(moment_row, plan->product_count);
    for (size_t r = 0; r < plan->product_count; r++)
        start_row(&sweep->rows[r], plan->products[r], sweep);
    sweep->first_count = 1;
    sweep->width = 1;
}

static void clear_sweep(moment_sweep *sweep) {
    for (size_t i = 0; i < sweep->stored; i++)
        release(&sweep->storage[i]);
    g_free(sweep->storage);
    g_free(sweep->rows);
}

/* 1/(n + 1 + delta N), the denominators of (1.1). */
CELL_LOOP static void invert_totals(number *restrict over, const number *restrict delta,
                                    const moment_sweep *sweep) {
    scratch edges = zero(), first = zero(), total = zero();
    set_count(&edges, sweep->step + 1);
    set_count(&first, sweep->first_count);
    for (size_t c = 0; c < sweep->width; c++) {
        add(&total, &first, &sweep->counts[c]);
        mul(&total, &total, delta);
        add(&total, &total, &edges);
        invert(&over[c], &total);
    }
}

/* Equations (1) and (2) on cells that share a rule. */
CELL_LOOP static void spread_cells(number *restrict stay, number *restrict grow,
                                   number *restrict gains, const number *mass, const number *x,
                                   const number *y, const number *rule, size_t count) {
    scratch one = zero(), in = zero(), out = zero(), term = zero();
    set_count(&one, 1);
    for (size_t c = 0; c < count; c++) {
        mul(&in, &rule[PAV_RULE_P], &x[c]);
        add(&in, &in, &one);
        mul(&out, &rule[PAV_RULE_Q], &y[c]);
        add(&out, &out, &one);

        mul(&term, &in, &out);
        mul(&term, &term, &rule[PAV_RULE_BETA]);
        mul(&stay[c], &term, &mass[c]);

        mul(&in, &in, &rule[PAV_RULE_ALPHA]);
        mul(&out, &out, &rule[PAV_RULE_GAMMA]);
        add(&term, &in, &out);
        mul(&grow[c], &term, &mass[c]);

        mul(&term, &x[c], &y[c]);
        mul(&term, &term, &rule[PAV_RULE_GAIN]);
        mul(&term, &term, &mass[c]);
        add(&gains[c], &gains[c], &term);
    }
}

/* How many cells, from that of `nodes` on, have the factor in the same phase. */
static uint64_t phase_length(pav_moment_factor factor, uint64_t nodes) {
    return nodes >= factor.node ? UINT64_MAX : MAX(factor.node - nodes - 1, 1);
}

static const number *scale_of(pav_moment_factor factor, pav_node_phase phase, const number *over,
                              const moment_sweep *sweep) {
    return factor.order && phase == PAV_NODE_BORN ? over : sweep->ones;
}

/* Leaves the row's next masses as stay + grow, in one more cell than before. */
static void spread_row(moment_sweep *sweep, const moment_row *row) {
    pav_moment_factor in = row->product.in, out = row->product.out;
    for (size_t c = 0, count = 0; c < sweep->width; c += count) {
        uint64_t nodes = sweep->first_count + c;
        pav_node_phase in_phase = pav_moment_phase(in, nodes);
        pav_node_phase out_phase = pav_moment_phase(out, nodes);
        count = MIN(phase_length(in, nodes), phase_length(out, nodes));
        count = MIN(count, sweep->width - c);
        spread_cells(sweep->stay + c, sweep->grow + c + 1, row->gains + c, row->mass + c,
                     scale_of(in, in_phase, sweep->over_in, sweep) + c,
                     scale_of(out, out_phase, sweep->over_out, sweep) + c,
                     rule_at(row, in_phase, out_phase), count);
    }
    set_count(&sweep->stay[sweep->width], 0);
}

CELL_LOOP static void add_cells(number *restrict sums, const number *a, const number *b,
                                size_t count) {
    for (size_t c = 0; c < count; c++)
        add(&sums[c], &a[c], &b[c]);
}

static bool is_negligible(const moment_sweep *sweep, size_t cell) {
    scratch chance = zero();
    add(&chance, &sweep->stay[cell], &sweep->grow[cell]);
    return negligible(&chance, sweep->cutoff);
}

static void take_step(moment_sweep *sweep) {
    /* The law of the node count comes first, and says which cells every row keeps. */
    size_t first = 0, last = sweep->width;
    sweep->step_work = 0;
    spread_row(sweep, sweep->rows);
    while (is_negligible(sweep, first))
        first++;
    while (is_negligible(sweep, last))
        last--;
    for (size_t r = 0; r < sweep->plan->product_count; r++) {
        moment_row *row = &sweep->rows[r];
        if (r > 0)
            spread_row(sweep, row);
        add_cells(row->mass, sweep->stay + first, sweep->grow + first, last + 1 - first);
        sweep->step_work += (double)sweep->width * cost(&row->mass[(last - first) / 2]);
    }
    sweep->work_left -= sweep->step_work;
    sweep->first_count += first;
    sweep->width = last + 1 - first;
    sweep->step++;
}

static void read_moment(number *sum, pav_pa_quantity quantity, const moment_row *row,
                        const moment_sweep *sweep) {
    if (quantity != PAV_PA_ATTACHMENT && quantity != PAV_PA_RISING) {
        for (size_t c = 0; c < sweep->capacity; c++)
            add(sum, sum, &row->gains[c]);
        return;
    }
    const number *x = quantity == PAV_PA_ATTACHMENT ? sweep->over_in : sweep->ones;
    const number *y = quantity == PAV_PA_ATTACHMENT ? sweep->over_out : sweep->ones;
    scratch term = zero();
    for (size_t c = 0; c < sweep->width; c++)
        if (sweep->first_count + c >= youngest_node(row->product)) {
            mul(&term, &x[c], &y[c]);
            mul(&term, &term, &row->mass[c]);
            add(sum, sum, &term);
        }
}

static void read_due_moments(moment_sweep *sweep) {
    const pav_moments_plan *plan = sweep->plan;
    for (size_t m = 0; m < plan->moment_count; m++)
        if (plan->moments[m].steps == sweep->step) {
            read_moment(&sweep->results[m], plan->moments[m].quantity,
                        &sweep->rows[plan->product_of[m]], sweep);
            sweep->dropped[m] = sweep->step + 1 - sweep->width;
        }
}

static bool may_go_on(const moment_sweep *sweep, const pav_control *control) {
    if ((sweep->step + 1) % STEPS_BETWEEN_REPORTS)
        return true;
    double share = (double)sweep->step / (double)sweep->plan->steps;
    return pav_control_report(control, share * sqrt(share));
}

static pav_status run_sweep(const moment_sweep *settings, const pav_control *control,
                            pav_error *error) {
    __attribute__((cleanup(clear_sweep))) moment_sweep sweep = *settings;
    for (start_sweep(&sweep);; take_step(&sweep)) {
        invert_totals(sweep.over_in, &sweep.deltas[0], &sweep);
        invert_totals(sweep.over_out, &sweep.deltas[1], &sweep);
        read_due_moments(&sweep);
        if (sweep.step == sweep.plan->steps)
            return PAV_OK;
        if (sweep.work_left < sweep.step_work * (double)(sweep.plan->steps - sweep.step))
            return pav_fail(error, PAV_LIMIT,
                            "at these parameters, the exact moments of %" PRIu64 " steps are too "
                            "long; ask for fewer steps, or for floating point",
                            sweep.plan->steps);
        if (!may_go_on(&sweep, control))
            return pav_fail(error, PAV_STOPPED, "stopped after %" PRIu64 " steps", sweep.step);
    }
}

#endif
