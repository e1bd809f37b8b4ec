/* The simulators beside igraph's generator, in CPU time. Run from the build folder:
 * bench/bench_simulate [growth|chain|section|memory|threads]... */
#include <paverify/simulate.h>

#include "networks/dmpa/params.h"
#include "networks/graph/growth/cleanup.h"
#include "networks/pa/params.h"
#include "timing.h"

#include <igraph.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define DMPA "r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3"
#define DMPA_RARE "r=1e-6 p=0.3 q=0.3 rho_red=1e-12 rho_blue=0.999999999999 delta=1"
#define DMPA_BIRTHS "r=0.5 p=0.5 q=0.5 rho_red=0.7 rho_blue=0.9 delta=3"
#define PA_BIRTHS "alpha=0.5 beta=0 delta=1"

static const char *const section_3_3[] = {"alpha=0.1 beta=0.8 delta_in=2 delta_out=1",
                                          "alpha=0.1 beta=0.8 delta=0.4",
                                          "alpha=0.05 beta=0.9 delta=1"};

static void insist(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static pav_process *process_of(const char *text) {
    g_auto(pav_pa_params) pa;
    g_auto(pav_dmpa_params) dmpa;
    pav_pa_params_init(&pa);
    pav_dmpa_params_init(&dmpa);
    pav_process *process = NULL;
    if (pav_pa_params_parse(&pa, text, NULL) == PAV_OK)
        pav_pa_process_new(&process, &pa, NULL, NULL);
    else if (pav_dmpa_params_parse(&dmpa, text, NULL) == PAV_OK)
        pav_dmpa_process_new(&process, &dmpa, NULL, NULL);
    insist(process, text);
    return process;
}

static double igraph_seconds(double edges, bool with_reciprocity) {
    double start = cpu_seconds();
    igraph_t graph;
    igraph_real_t reciprocity = 0;
    igraph_barabasi_game(&graph, (igraph_integer_t)edges + 1, 1, 1, NULL, false, 1, true,
                         IGRAPH_BARABASI_BAG, NULL);
    if (with_reciprocity)
        igraph_reciprocity(&graph, &reciprocity, false, IGRAPH_RECIPROCITY_DEFAULT);
    igraph_destroy(&graph);
    return cpu_seconds() - start;
}

/* The next two give the best of a few tries, in ns an edge, with allocation and freeing. */
static int repeats(double edges) {
    return (int)CLAMP(3e6 / edges, 2, 20);
}

static double time_igraph(double edges) {
    double best = INFINITY;
    for (int i = 0; i < repeats(edges); i++)
        best = fmin(best, igraph_seconds(edges, false));
    return best * 1e9 / edges;
}

static double time_growth(const char *text, double edges, bool in_order) {
    g_autoptr(pav_process) process = process_of(text);
    double best = INFINITY;
    for (int i = 0; i < repeats(edges); i++) {
        double start = cpu_seconds();
        pav_growth *growth = NULL;
        insist(pav_growth_new(&growth, process, (uint64_t)edges, NULL) == PAV_OK, "growth");
        pav_growth_restart(growth, PAV_DEFAULT_SEED, (uint64_t)i);
        pav_growth_advance_to(growth, (uint64_t)edges);
        if (in_order)
            pav_growth_graph(growth);
        pav_growth_free(growth);
        best = fmin(best, cpu_seconds() - start);
    }
    return best * 1e9 / edges;
}

static void print_ratio(const char *job, double size, double ours, double peer, int target) {
    printf("%-34s %5.0e %7.2f ns  igraph %6.1f ns  %6.1fx", job, size, ours, peer, peer / ours);
    if (target)
        printf("  target %dx", target);
    printf("\n");
}

static void bench_growth(void) {
    for (int power = 5; power <= 7; power++) {
        double edges = pow(10, power), peer = time_igraph(edges);
        print_ratio("pa graph", edges, time_growth(section_3_3[0], edges, true), peer, 25);
        print_ratio("dmpa graph", edges, time_growth(DMPA, edges, false), peer, 15);
        print_ratio("dmpa graph, edges put in order", edges, time_growth(DMPA, edges, true), peer,
                    0);
        print_ratio("dmpa graph, acceptance 1e-12", edges, time_growth(DMPA_RARE, edges, false),
                    peer, 15);
    }
}

static void bench_chain(void) {
    const uint64_t steps = 1000000;
    g_autoptr(pav_process) process = process_of(DMPA);
    g_autoptr(pav_chain) chain = NULL;
    insist(pav_chain_new(&chain, process, NULL) == PAV_OK, "chain");
    double peer = time_igraph(1e6);
    for (size_t runs = 1; runs <= PAV_CHAIN_LANES; runs *= 8) {
        double start = cpu_seconds();
        pav_chain_restart(chain, PAV_DEFAULT_SEED, 0, runs);
        pav_chain_advance_to(chain, steps);
        g_autofree char *job = g_strdup_printf("count chain, %zu side by side", runs);
        print_ratio(job, (double)steps, (cpu_seconds() - start) * 1e9 / (double)(steps * runs),
                    peer, runs == PAV_CHAIN_LANES ? 75 : 0);
    }
}

typedef struct {
    double cpu, wall, bytes;
} cost;

static cost run_command(const char *model, const char *params, const char *options) {
    g_autofree char *line = g_strdup_printf("./paverify simulate %s %s %s", model, params, options);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    gint64 start = g_get_monotonic_time();
    GPid child = 0;
    int status = 1;
    struct rusage used;
    insist(g_spawn_async(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                         NULL, NULL, &child, NULL) &&
               wait4(child, &status, 0, &used) == child && status == 0,
           line);
    return (cost){(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                      (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6,
                  (double)(g_get_monotonic_time() - start) / 1e6, (double)used.ru_maxrss * 1024};
}

/* Both are means: ours of all 3000 runs, and igraph's of 150. */
static void bench_section(void) {
    double ours = 0, peer = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(section_3_3); i++) {
        ours += run_command("pa", section_3_3[i], "--steps 1e5 --runs 1000 --threads 1").cpu;
        for (int run = 0; run < 50; run++)
            peer += igraph_seconds(1e5, true);
    }
    print_ratio("Section 3.3, by the command", 3e8, ours * 1e9 / 3e8, peer * 1e9 / 150e5, 12);
}

/* Between two sizes, which leaves out the program's own footprint. */
static double bytes_an_edge(const char *model, const char *params, const char *option) {
    g_autofree char *small = g_strconcat("--steps 1e7", option, NULL);
    g_autofree char *large = g_strconcat("--steps 3e7", option, NULL);
    return (run_command(model, params, large).bytes - run_command(model, params, small).bytes) /
           2e7;
}

static void bench_memory(void) {
    const char *const jobs[][2] = {
        {"pa", section_3_3[0]}, {"pa", PA_BIRTHS}, {"dmpa", DMPA}, {"dmpa", DMPA_BIRTHS}};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        printf("bytes an edge: %4.1f to grow (target 12), %4.1f with reciprocity (24): %s %s\n",
               bytes_an_edge(jobs[i][0], jobs[i][1], " --no-reciprocity"),
               bytes_an_edge(jobs[i][0], jobs[i][1], ""), jobs[i][0], jobs[i][1]);
    printf("bytes a step:  %4.1f for the count chain\n",
           bytes_an_edge("dmpa", DMPA, " --counts-only"));
}

static void bench_checkpoints(void) {
    const char *const jobs[][2] = {{"pa", section_3_3[0]}, {"dmpa", DMPA}};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        printf("1e4 checkpoints: %.1fx the time of one, in 1e7 steps: %s\n",
               run_command(jobs[i][0], jobs[i][1], "--steps 1e7 --every 1e3").cpu /
                   run_command(jobs[i][0], jobs[i][1], "--steps 1e7").cpu,
               jobs[i][0]);
}

/* In wall time, so it needs two idle processors. */
static void bench_threads(void) {
    const char *const jobs[][3] = {{"pa", section_3_3[0], "--steps 1e5 --runs 2000"},
                                   {"dmpa", DMPA, "--steps 1e5 --runs 1000"},
                                   {"dmpa", DMPA, "--steps 1e5 --runs 8192 --counts-only"}};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        g_autofree char *one = g_strconcat(jobs[i][2], " --threads 1", NULL);
        g_autofree char *two = g_strconcat(jobs[i][2], " --threads 2", NULL);
        printf("two threads: %.2fx one (target 1.8x): %s %s\n",
               run_command(jobs[i][0], jobs[i][1], one).wall /
                   run_command(jobs[i][0], jobs[i][1], two).wall,
               jobs[i][0], jobs[i][2]);
    }
}

int main(int argc, char **argv) {
    /* Memory is first, as a child's peak starts from what its parent holds. */
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {
        {"memory", bench_memory},   {"growth", bench_growth},           {"chain", bench_chain},
        {"section", bench_section}, {"checkpoints", bench_checkpoints}, {"threads", bench_threads}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (argc == 1 || g_strv_contains((const char *const *)argv, parts[i].name))
            parts[i].run();
    return 0;
}
