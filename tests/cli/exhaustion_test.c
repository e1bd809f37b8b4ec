#include "support/test.h"

#include "cli/exhaustion.h"

#include <signal.h>
#include <stdlib.h>

#include <flint/flint.h>

/* The test ends here, as the command would. */
static void leave(int status) {
    fflush(stderr);
    ck_assert_int_eq(status, 2);
    assert_contains(test_read(test_scratch_path("messages")), "paverify: out of memory");
    test_clean_up();
    exit(EXIT_SUCCESS);
}

static void ask_for_too_much(int library) {
    void *(*gmp_allocate)(size_t) = NULL;
    mp_get_memory_functions(&gmp_allocate, NULL, NULL);
    void *(*const allocators[])(size_t) = {g_malloc, gmp_allocate, flint_malloc};
    ck_assert_ptr_null(allocators[library](SIZE_MAX / 2));
}

/* ASan ends the process at such a request, so there only GLib's complaint is imitated. */
#ifdef TEST_SANITIZED
enum { LIBRARIES = 0 };
#else
enum { LIBRARIES = 3 };
#endif

TEST_CASES(running_out_of_memory_is_named_and_is_no_abort, LIBRARIES + 1) {
    ck_assert_ptr_nonnull(freopen(test_scratch_path("messages"), "w", stderr));
    pav_exit_when_memory_runs_out(leave);
    if (_i < LIBRARIES)
        ask_for_too_much(_i);
    else
        g_log("GLib", G_LOG_LEVEL_ERROR, "failed to allocate 1 byte");
    ck_abort_msg("the process went on");
}

static void on_abort(int number G_GNUC_UNUSED) {
    fflush(stderr);
    assert_contains(test_read(test_scratch_path("messages")), "another fault");
    test_clean_up();
    exit(EXIT_SUCCESS);
}

TEST(another_fatal_error_keeps_its_own_message) {
    ck_assert_ptr_nonnull(freopen(test_scratch_path("messages"), "w", stderr));
    pav_exit_when_memory_runs_out(leave);
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = on_abort}, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, NULL);
    g_log("GLib", G_LOG_LEVEL_ERROR, "another fault");
    ck_abort_msg("the process went on");
}
