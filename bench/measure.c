/* measure against igraph's reader plus igraph_reciprocity, and conform against measure.
 * Usage: bench_measure [EDGES [--alone]]. Every job is a child process, which gives its CPU time
 * and its peak memory. --alone leaves igraph out, to show growth at sizes where it is slow. */

#include <paverify/conform.h>
#include <paverify/measure.h>
#include <paverify/process.h>

#include <glib.h>
#include <igraph.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { BY_BIRTH, SCATTERED, SPARSE, WORDS } naming;

typedef struct {
    const char *title, *params;
    naming names;
    int fraction; /* of the largest size */
} input;

typedef struct {
    const input *kind;
    uint64_t edges;
    const char *path;
    pav_pa_params params;
} job;

typedef struct {
    double seconds, bytes;
} cost;

#define HUBS "alpha=0.1 beta=0.8 delta_in=2 delta_out=1"
#define LEAVES "alpha=0.5 beta=0.1 delta_in=0.2 delta_out=0.3"

static const input inputs[] = {
    {"hubs", HUBS, BY_BIRTH, 100},         {"hubs", HUBS, BY_BIRTH, 10},
    {"hubs", HUBS, BY_BIRTH, 1},           {"leaves", LEAVES, BY_BIRTH, 4},
    {"scattered ids", HUBS, SCATTERED, 4}, {"64-bit ids", HUBS, SPARSE, 10},
    {"text names", HUBS, WORDS, 10}};

static void write_node(FILE *file, naming names, uint64_t node, uint64_t nodes, char after) {
    uint64_t id = names == BY_BIRTH    ? node
                  : names == SCATTERED ? node * UINT64_C(2654435761) % nodes
                                       : node * UINT64_C(0x9E3779B97F4A7C15) >> 1;
    fprintf(file, names == WORDS ? "user_%" PRIx64 "%c" : "%" PRIu64 "%c", id, after);
}

static bool write_input(const job *work) {
    pav_process *process = NULL;
    pav_growth *growth = NULL;
    FILE *file = fopen(work->path, "w");
    if (!file || pav_pa_process_new(&process, &work->params, NULL, NULL) != PAV_OK ||
        pav_growth_new(&growth, process, work->edges, NULL) != PAV_OK)
        return false;
    pav_growth_advance_to(growth, work->edges - 1);
    pav_graph graph = pav_growth_graph(growth);
    for (size_t i = 0; i < graph.edge_count; i++) {
        write_node(file, work->kind->names, graph.edges[i].source, graph.node_count, ' ');
        write_node(file, work->kind->names, graph.edges[i].target, graph.node_count, '\n');
    }
    return fclose(file) == 0;
}

static bool run_igraph(const job *work) {
    igraph_t graph;
    igraph_real_t reciprocity = 0;
    FILE *file = fopen(work->path, "r");
    if (work->kind->names >= SPARSE)
        igraph_read_graph_ncol(&graph, file, NULL, false, IGRAPH_ADD_WEIGHTS_NO, true);
    else
        igraph_read_graph_edgelist(&graph, file, 0, true);
    igraph_reciprocity(&graph, &reciprocity, true, IGRAPH_RECIPROCITY_DEFAULT);
    return (uint64_t)igraph_ecount(&graph) == work->edges;
}

static bool run_measure(const job *work) {
    pav_edge_list *list = NULL;
    pav_measures measures;
    if (pav_edge_list_read(&list, work->path, NULL, NULL, NULL) != PAV_OK)
        return false;
    pav_graph graph = pav_edge_list_graph(list, 0);
    return pav_graph_measure(&measures, &graph, NULL) == PAV_OK && measures.edges == work->edges;
}

static bool run_conform(const job *work) {
    pav_edge_list *list = NULL;
    pav_conform *conform = NULL;
    return pav_edge_list_read(&list, work->path, NULL, NULL, NULL) == PAV_OK &&
           pav_pa_conform_new(&conform, &work->params, 0, NULL) == PAV_OK &&
           pav_conform_add_list(conform, list, NULL, NULL) == PAV_OK &&
           pav_conform_result(conform)->verdict == PAV_SUPPORTED;
}

static cost in_child(bool (*run)(const job *), const job *work) {
    pid_t child = fork();
    if (child == 0)
        _exit(!run(work));
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "a job on %s failed\n", work->kind->title);
        unlink(work->path);
        exit(1);
    }
    return (cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                      1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec),
                  1024 * (double)usage.ru_maxrss};
}

int main(int argc, char **argv) {
    double largest = argc > 1 ? g_ascii_strtod(argv[1], NULL) : 1e7;
    g_autofree char *path = NULL;
    close(g_file_open_tmp("paverify-XXXXXX.txt", &path, NULL));
    printf("Targets at 1e7 edges: igraph/measure >= 8, bytes <= 32, conform/measure <= 3.\n"
           "%-14s %9s %11s %6s %15s %16s\n",
           "input", "edges", "ns an edge", "bytes", "igraph/measure", "conform/measure");
    for (const input *kind = inputs; kind < inputs + G_N_ELEMENTS(inputs); kind++) {
        job work = {.kind = kind, .edges = (uint64_t)(largest / kind->fraction), .path = path};
        pav_pa_params_init(&work.params);
        pav_pa_params_parse(&work.params, kind->params, NULL);
        in_child(write_input, &work);
        cost ours = in_child(run_measure, &work), conform = in_child(run_conform, &work);
        double peer = argc > 2 ? NAN : in_child(run_igraph, &work).seconds;
        printf("%-14s %9" PRIu64 " %11.1f %6.1f %15.1f %16.2f\n", kind->title, work.edges,
               1e9 * ours.seconds / (double)work.edges, ours.bytes / (double)work.edges,
               peer / ours.seconds, conform.seconds / ours.seconds);
        fflush(stdout);
        pav_pa_params_clear(&work.params);
    }
    return unlink(path);
}
