#include "claims/simulation/runner.h"

#include "claims/simulation/exact.h"

#include <float.h>
#include <stdlib.h>

enum { GROUP = 8, DRAW_PRICE = 4 };

typedef double row[PAV_MAX_LANES];

struct pav_runner {
    _Alignas(PAV_CACHE_LINE) pav_random_lanes draws;
    const char *failures[PAV_MAX_LANES];
    row *registers;
    const pav_program *program;
    pav_exact_run **exact; /* by instruction, once it is needed */
    size_t width;          /* the lanes in use, in whole groups */
    uint64_t step_price, work;
};

pav_runner *pav_runner_new(const pav_program *program) {
    static const unsigned prices[PAV_DO_GUARD + 1] = {
        [PAV_DO_DIV] = 4,  [PAV_DO_SQRT] = 6, [PAV_DO_FLOOR] = 6,
        [PAV_DO_EXP] = 40, [PAV_DO_LOG] = 40, [PAV_DO_POW] = 100};
    pav_runner *runner = aligned_alloc(PAV_CACHE_LINE, sizeof(pav_runner));
    row *registers = aligned_alloc(PAV_CACHE_LINE, program->initial->len * sizeof(row));
    g_assert(runner && registers);
    *runner = (pav_runner){.registers = registers,
                           .program = program,
                           .exact = g_new0(pav_exact_run *, program->instructions->len),
                           .step_price = DRAW_PRICE};
    for (size_t i = 0; i < program->initial->len; i++)
        for (size_t lane = 0; lane < PAV_MAX_LANES; lane++)
            registers[i][lane] = g_array_index(program->initial, double, i);
    for (guint i = 0; i < program->instructions->len; i++)
        runner->step_price +=
            1 + prices[g_array_index(program->instructions, pav_instruction, i).code];
    return runner;
}

void pav_runner_free(pav_runner *runner) {
    if (!runner)
        return;
    for (guint i = 0; i < runner->program->instructions->len; i++)
        pav_exact_free(runner->exact[i]);
    g_free(runner->exact);
    free(runner->registers);
    free(runner);
}

void pav_runner_restart(pav_runner *runner, uint64_t seed, uint64_t first_run, size_t runs) {
    const pav_program *program = runner->program;
    runner->width = (runs + GROUP - 1) / GROUP * GROUP;
    for (size_t lane = 0; lane < runner->width; lane++) {
        pav_lane_store(&runner->draws, lane, pav_random_stream(seed, first_run + lane));
        /* A lane without a run counts as failed, so nothing slow is done for it. */
        runner->failures[lane] = lane < runs ? NULL : "idle";
        for (size_t i = 0; i < program->instance.state_count; i++)
            runner->registers[i][lane] = g_array_index(program->initial, double, i);
    }
}

static void settle(pav_runner *runner, size_t index) {
    const pav_chain_instance *instance = &runner->program->instance;
    const pav_instruction *now =
        &g_array_index(runner->program->instructions, pav_instruction, index);
    for (size_t lane = 0; lane < runner->width; lane++) {
        if (runner->registers[now->b][lane] >= 0 || runner->failures[lane])
            continue;
        if (!runner->exact[index])
            runner->exact[index] = pav_exact_new(now->term, instance->state, instance->state_count);
        runner->registers[now->out][lane] =
            pav_exact_at(runner->exact[index], pav_runner_state(runner, lane), PAV_MAX_LANES);
    }
}

#define EACH_LANE _Pragma("omp simd") for (size_t i = 0; i < width; i++)

PAV_LANE bool copy_and_doubt(double *out, const double *guess, const double *margin, size_t width) {
    pav_mask doubt = 0;
#pragma omp simd reduction(| : doubt)
    for (size_t i = 0; i < width; i++) {
        out[i] = guess[i];
        doubt |= ~pav_less(-DBL_TRUE_MIN, margin[i]);
    }
    return doubt;
}

PAV_LANE bool copy_and_guard(double *out, const double *value, double limit, size_t width) {
    pav_mask within = ~(pav_mask)0;
#pragma omp simd reduction(& : within)
    for (size_t i = 0; i < width; i++) {
        out[i] = value[i];
        within &= pav_less(fabs(value[i]), limit);
    }
    return within;
}

static void note_failures(pav_runner *runner, const pav_instruction *guard) {
    for (size_t lane = 0; lane < runner->width; lane++)
        if (!runner->failures[lane] &&
            !(fabs(runner->registers[guard->out][lane]) < runner->registers[guard->b][lane]))
            runner->failures[lane] = runner->program->causes->pdata[guard->c];
}

/* The C library's functions, which take one lane at a time. */
static void call_library(row *registers, const pav_instruction *now, size_t width) {
    for (size_t i = 0; i < width; i++) {
        double a = registers[now->a][i];
        registers[now->out][i] = now->code == PAV_DO_EXP   ? exp(a)
                                 : now->code == PAV_DO_LOG ? log(a)
                                                           : pow(a, registers[now->b][i]);
    }
}

/* NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat table of loops */
PAV_LANE void execute(pav_runner *runner, row *registers, const pav_instruction *code, size_t index,
                      size_t width) {
    const pav_instruction *now = code + index;
    double *out = registers[now->out];
    const double *a = registers[now->a], *b = registers[now->b], *c = registers[now->c],
                 *d = registers[now->d];
    /* NOLINTBEGIN(bugprone-branch-clone): it does not look into OpenMP loops */
    switch (now->code) {
    case PAV_DO_ADD:
        EACH_LANE out[i] = a[i] + b[i];
        break;
    case PAV_DO_SUB:
        EACH_LANE out[i] = a[i] - b[i];
        break;
    case PAV_DO_MUL:
        EACH_LANE out[i] = a[i] * b[i];
        break;
    case PAV_DO_DIV:
        EACH_LANE out[i] = a[i] / b[i];
        break;
    case PAV_DO_ABS:
        EACH_LANE out[i] = fabs(a[i]);
        break;
    case PAV_DO_RESIDUE:
        EACH_LANE out[i] = fma(a[i], b[i], -c[i]);
        break;
    case PAV_DO_LESS:
        EACH_LANE out[i] = pav_select(pav_less(a[i], b[i]), c[i], d[i]);
        break;
    case PAV_DO_SQRT:
        EACH_LANE out[i] = sqrt(a[i]);
        break;
    case PAV_DO_FLOOR:
        EACH_LANE out[i] = floor(a[i]);
        break;
    case PAV_DO_SETTLE:
        if (copy_and_doubt(out, a, b, width))
            settle(runner, index);
        break;
    case PAV_DO_GUARD:
        if (!copy_and_guard(out, a, *b, width))
            note_failures(runner, now);
        break;
    default:
        call_library(registers, now, width);
    }
    /* NOLINTEND(bugprone-branch-clone) */
}

PAV_LANE void take_steps_in(pav_runner *runner, uint64_t steps, size_t width) {
    const GArray *instructions = runner->program->instructions;
    const pav_instruction *code = &g_array_index(instructions, pav_instruction, 0);
    size_t length = instructions->len;
    row *registers = runner->registers;
    double *draw = registers[runner->program->instance.state_count];
    for (uint64_t step = 0; step < steps; step++) {
        EACH_LANE draw[i] = pav_lane_unit(&runner->draws, i);
        for (size_t index = 0; index < length; index++)
            execute(runner, registers, code, index, width);
    }
}

/* Loops of a known length are unrolled. */
PAV_VECTOR_CLONES static void take_steps(pav_runner *runner, uint64_t steps) {
    if (runner->width == PAV_MAX_LANES)
        take_steps_in(runner, steps, PAV_MAX_LANES);
    else
        take_steps_in(runner, steps, runner->width / GROUP * GROUP);
}

void pav_runner_advance(pav_runner *runner, uint64_t steps) {
    runner->work += steps * runner->width * runner->step_price;
    take_steps(runner, steps);
}

const double *pav_runner_state(const pav_runner *runner, size_t lane) {
    return (const double *)runner->registers + lane;
}

const char *pav_runner_failure(const pav_runner *runner, size_t lane) {
    return runner->failures[lane];
}

uint64_t pav_runner_work(const pav_runner *runner) {
    uint64_t work = runner->work;
    for (guint i = 0; i < runner->program->instructions->len; i++)
        work += runner->exact[i] ? pav_exact_work(runner->exact[i]) : 0;
    return work;
}
