#include "support/test.h"

#include "cli/exhaustion.h"

#include <setjmp.h>

#include <flint/flint.h>

static jmp_buf escape;
static int exit_status;

static void leave(int status) {
    exit_status = status;
    longjmp(escape, 1);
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
    const char *path = test_scratch_path("messages");
    ck_assert_ptr_nonnull(freopen(path, "w", stderr));
    pav_exit_when_memory_runs_out(leave);
    if (!setjmp(escape)) {
        if (_i < LIBRARIES)
            ask_for_too_much(_i);
        g_log("GLib", G_LOG_LEVEL_ERROR, "failed to allocate 1 byte");
    }
    fflush(stderr);
    ck_assert_int_eq(exit_status, 2);
    assert_contains(test_read(path), "paverify: out of memory");
}
