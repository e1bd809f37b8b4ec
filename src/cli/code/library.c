/* Only the child loads the library, which may change how the processor rounds as it loads. */
#include "cli/code/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 16 };

/* The calling conventions of POSIX systems let a function ignore arguments that it does not take.
 */
#define FOUR(type) type, type, type, type
#define ARGUMENTS(x)                                                                               \
    (x)[0], (x)[1], (x)[2], (x)[3], (x)[4], (x)[5], (x)[6], (x)[7], (x)[8], (x)[9], (x)[10],       \
        (x)[11], (x)[12], (x)[13], (x)[14], (x)[15]
typedef union {
    void *address;
    double (*of_doubles)(FOUR(double), FOUR(double), FOUR(double), FOUR(double));
    float (*of_floats)(FOUR(float), FOUR(float), FOUR(float), FOUR(float));
} function;

typedef struct {
    bool loaded;
    size_t done;
    pav_error problem;
    double values[];
} shared;

static double call(function f, pav_accuracy_type type, const double *inputs, size_t count) {
    double wide[MOST_ARGUMENTS] = {0};
    float narrow[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; i++)
        narrow[i] = (float)(wide[i] = inputs[i]);
    return type == PAV_ACCURACY_FLOAT32 ? f.of_floats(ARGUMENTS(narrow))
                                        : f.of_doubles(ARGUMENTS(wide));
}

static void call_on_all(volatile shared *results, const pav_library_code *code,
                        const pav_accuracy_batch *batch) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    /* A bare name means the file here if there is one, which dlopen would not look for. */
    g_autofree char *here = g_canonicalize_filename(code->path, NULL);
    void *library = dlopen(g_file_test(here, G_FILE_TEST_EXISTS) ? here : code->path, RTLD_NOW);
    function f = {library ? dlsym(library, code->symbol) : NULL};
    if (!f.address) {
        pav_error_set((pav_error *)&results->problem, "%s", dlerror());
        return;
    }
    results->loaded = true;
    for (size_t k = 0; k < batch->row_count; results->done = ++k)
        results->values[k] =
            call(f, code->type, batch->inputs + k * batch->input_count, batch->input_count);
}

static pav_status run_child(shared *results, const pav_library_code *code,
                            const pav_accuracy_batch *batch, pav_error *error) {
    pid_t child = pav_child_fork();
    if (child == 0) {
        call_on_all(results, code, batch);
        exit(EXIT_SUCCESS);
    }
    pav_error cause = {"ended the process"};
    pav_status status = pav_child_wait(child, &code->limits, &cause);
    if (status == PAV_STOPPED)
        return pav_fail(error, status, "%s", cause.message);
    if (*results->problem.message)
        return pav_fail(error, PAV_INVALID, "cannot load the function: %s",
                        results->problem.message);
    if (!results->loaded)
        return pav_fail(error, PAV_INVALID, "loading %.200s %s", code->path, cause.message);
    if (results->done == batch->row_count)
        return PAV_OK;
    g_autofree char *row = pav_batch_describe_row(batch, results->done);
    return pav_fail(error, PAV_INVALID, "%.60s %s at %s", code->symbol, cause.message, row);
}

pav_status pav_library_run(void *data, const pav_accuracy_batch *batch, pav_error *error) {
    if (batch->input_count > MOST_ARGUMENTS)
        return pav_fail(error, PAV_LIMIT, "--library passes at most %d variables; use --run",
                        MOST_ARGUMENTS);
    size_t size = sizeof(shared) + batch->row_count * sizeof(double);
    shared *results = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (results == MAP_FAILED)
        return pav_fail(error, PAV_LIMIT, "shared memory: %s", g_strerror(errno));
    pav_status status = run_child(results, data, batch, error);
    memcpy(batch->outputs, results->values, batch->row_count * sizeof(double));
    munmap(results, size);
    return status;
}
