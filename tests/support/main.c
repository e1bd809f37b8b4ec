#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 300 };

static SRunner *runner;

void test_register(const char *file, const TTest *test, int cases) {
    static Suite *suite;
    static const char *suite_file;
    if (!suite || strcmp(file, suite_file) != 0) {
        g_autofree char *name = g_path_get_basename(file);
        *g_strrstr(name, "_test.c") = '\0';
        suite = suite_create(g_intern_string(name));
        suite_file = file;
        runner = runner ? runner : srunner_create(NULL);
        srunner_add_suite(runner, suite);
    }
    /* A case for each test lets CK_RUN_CASE name one. */
    TCase *holder = tcase_create(test->name);
    tcase_set_timeout(holder, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(holder, NULL, test_clean_up);
    tcase_add_loop_test(holder, test, 0, cases);
    suite_add_tcase(suite, holder);
}

int main(void) {
    /* A shell's background job inherits an ignored SIGINT, and the tests of interrupts need it. */
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
