/* What every suite needs: registration, seeded randomness, scratch files and the command. */
#ifndef PAV_TEST_H
#define PAV_TEST_H

#include "base/random.h"
#include "base/status.h"

#include <check.h>
#include <glib.h>
#include <gmp.h>
#include <jansson.h>

void test_register(const char *file, const TTest *test, int cases);

/* Tests register themselves, so none can be written and left out. `_i` counts the cases. */
#define TEST_CASES(name, cases)                                                                    \
    static const TTest *name; /* NOLINT(bugprone-macro-parentheses): a declaration */              \
    __attribute__((constructor)) static void register_##name(void) {                               \
        test_register(__FILE__, name, (int)(cases));                                               \
    }                                                                                              \
    START_TEST(name)
#define TEST(name) TEST_CASES(name, 1)
#define TEST_EACH(name, array) TEST_CASES(name, G_N_ELEMENTS(array))

/* Like ck_assert_msg but silent on success, where Check writes to a file: for hot loops. */
#define require(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

void assert_contains(const char *text, const char *part);
void assert_ok(pav_status status, const pav_error *error);
void assert_rational(mpq_srcptr value, const char *expected);

/* A stream from the fixed test seed, which PAV_TEST_SEED overrides. */
pav_random test_random(uint64_t stream);

/* `count` times PAV_TEST_SCALE: how many random cases a property test tries. */
int test_count(int count);

/* The same for a test of thousands of claims. The slow, instrumented builds try a fifth of them. */
int test_many(int count);

/* The results below live until the test ends, which also removes its scratch folder. */
const char *test_keep(char *text);
const char *test_format(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *test_source_path(const char *relative);
const char *test_build_path(const char *relative);
const char *test_scratch_path(const char *name);
const char *test_write(const char *name, const char *text);
const char *test_read(const char *path);
json_t *test_json(const char *text);

typedef struct {
    int status;
    const char *out, *err;
} test_result;

/* Runs a shell line in the scratch folder, with the `paverify` under test first on PATH. */
test_result test_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Removes the scratch folder and frees what the test was given. The runner calls it. */
void test_clean_up(void);

#endif
