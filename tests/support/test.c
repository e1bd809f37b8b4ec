#include "support/test.h"

#include "base/rational.h"

#include <string.h>
#include <sys/wait.h>

static GSList *kept_text, *kept_json;
static char *scratch;

void assert_contains(const char *text, const char *part) {
    ck_assert_msg(text && strstr(text, part), "expected \"%.400s\" in:\n%.3000s", part,
                  text ? text : "(null)");
}

void assert_ok(pav_status status, const pav_error *error) {
    require(status == PAV_OK, "status %d: %s", status, error->message);
}

void assert_rational(mpq_srcptr value, const char *expected) {
    ck_assert_str_eq(test_keep(pav_rational_text(value)), expected);
}

static uint64_t from_environment(const char *name, uint64_t otherwise) {
    const char *text = g_getenv(name);
    return text ? g_ascii_strtoull(text, NULL, 10) : otherwise;
}

pav_random test_random(uint64_t stream) {
    return pav_random_stream(from_environment("PAV_TEST_SEED", 1), stream);
}

int test_count(int count) {
    return count * (int)from_environment("PAV_TEST_SCALE", 1);
}

int test_many(int count) {
#if defined PAV_COVERAGE || defined PAV_SANITIZE
    count /= 5;
#endif
    return test_count(count);
}

const char *test_keep(char *text) {
    kept_text = g_slist_prepend(kept_text, text);
    return text;
}

const char *test_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return test_keep(text);
}

const char *test_source_path(const char *relative) {
    return test_format("%s/%s", TEST_ROOT, relative);
}

const char *test_build_path(const char *relative) {
    return test_format("%s/%s", test_keep(g_path_get_dirname(TEST_COMMAND)), relative);
}

const char *test_scratch_path(const char *name) {
    scratch = scratch ? scratch : g_dir_make_tmp("paverify-test-XXXXXX", NULL);
    return test_keep(g_build_filename(scratch, name, NULL));
}

const char *test_write(const char *name, const char *text) {
    const char *path = test_scratch_path(name);
    g_mkdir_with_parents(test_keep(g_path_get_dirname(path)), 0700);
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}

const char *test_read(const char *path) {
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return test_keep(text);
}

json_t *test_json(const char *text) {
    json_error_t error;
    json_t *value = json_loads(text, JSON_DISABLE_EOF_CHECK, &error);
    ck_assert_msg(value, "not JSON (%s):\n%.3000s", error.text, text);
    kept_json = g_slist_prepend(kept_json, value);
    return value;
}

test_result test_shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "PATH",
                         test_format("%s:%s", test_build_path("."), g_getenv("PATH")), TRUE);
    const char *argv[] = {"/bin/sh", "-c", line, NULL};
    char *out = NULL, *err = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(test_scratch_path("."), (char **)argv, environment, G_SPAWN_DEFAULT,
                           NULL, NULL, &out, &err, &status, NULL));
    /* A sanitizer exits with 1, which a test could take for a failed claim. */
    require(!strstr(err, "Sanitizer") && !strstr(err, "runtime error:"), "%.3000s", err);
    return (test_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         test_keep(out), test_keep(err)};
}

static void release_json(void *value) {
    json_decref(value);
}

void test_clean_up(void) {
    if (scratch) {
        const char *argv[] = {"rm", "-rf", scratch, NULL};
        g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                     NULL);
    }
    g_clear_pointer(&scratch, g_free);
    g_clear_slist(&kept_text, g_free);
    g_clear_slist(&kept_json, release_json);
}
