#include "claims/search/z3/z3.h"

#include "base/contain/program.h"
#include "base/rational.h"

#include <string.h>

/* The resource limit is what normally ends a run, so that verdicts do not depend on speed. */
enum { RESOURCE_LIMIT = 5000000, BACKUP_SECONDS = 8 };

void pav_z3_answer_clear(pav_z3_answer *answer) {
    for (size_t i = 0; i < answer->count; i++)
        if (answer->values[i]) {
            mpq_clear((mpq_ptr)answer->values[i]);
            g_free((void *)answer->values[i]);
        }
    g_free(answer->values);
    g_free(answer->text);
}

/* z3 then prints, a line each, its version, its answer and each value exactly and in decimals. */
static char *whole_script(const char *script, size_t variables, unsigned effort) {
    GString *text = g_string_new("");
    g_string_printf(
        text, "(get-info :version)\n(set-option :rlimit %u)\n(set-option :pp.single_line true)\n%s",
        RESOURCE_LIMIT * effort, script);
    for (int decimal = 0; decimal < 2; decimal++) {
        for (size_t i = 0; i < variables; i++)
            g_string_append_printf(text, "(eval x%zu :completion true)\n", i);
        g_string_append(text,
                        "(set-option :pp.decimal true)\n(set-option :pp.decimal_precision 30)\n");
    }
    return g_string_free(text, FALSE);
}

/* What z3 printed. Of a run that was cut off, only the line with the version counts. */
static char *run(const char *program, const char *script, unsigned effort) {
    const char *arguments[] = {program, "-smt2", "-memory:2000", "-in", NULL};
    bool finished = false;
    char *output = pav_program_output(&finished, arguments, script, BACKUP_SECONDS * effort);
    char *line_end = strchr(output, '\n');
    if (!finished && line_end)
        line_end[1] = '\0';
    return output;
}

/* Reads the likes of 3, (- 0.25), (/ 1.0 3.0), (- (/ 1.0 3.0)) and 1.414? but no root-obj. */
static mpq_srcptr read_value(const char *line) {
    g_auto(GStrv) words = g_strsplit_set(line, " ()?", -1);
    GString *text = g_string_new("");
    for (char **word = words; *word; word++) {
        if (g_str_has_suffix(*word, ".0"))
            (*word)[strlen(*word) - 2] = '\0';
        if (**word && **word != '/')
            g_string_append_printf(
                text, "%s%s", text->len && g_ascii_isdigit(text->str[text->len - 1]) ? "/" : "",
                *word);
    }
    mpq_ptr value = g_malloc(sizeof(mpq_t));
    mpq_init(value);
    if (pav_rational_parse(value, text->str, NULL) != PAV_OK) {
        mpq_clear(value);
        g_clear_pointer(&value, g_free);
    }
    g_string_free(text, TRUE);
    return value;
}

static void read_answer(pav_z3_answer *answer, const char *output, size_t variables) {
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    char version[32];
    size_t count = g_strv_length(lines);
    if (count < 2 || sscanf(lines[0], "(:version \"%31[0-9.]", version) != 1) {
        answer->text = g_strdup("z3 gave no answer");
    } else if (strcmp(lines[1], "unsat") == 0) {
        answer->result = PAV_Z3_NO_POINT;
        answer->text = g_strdup_printf("z3 %s", version);
    } else if (strcmp(lines[1], "sat") == 0 && count >= 2 + 2 * variables) {
        answer->result = PAV_Z3_POINT;
        answer->text =
            g_strdup_printf("z3 %s offers a counterexample that could not be confirmed", version);
        answer->values = g_new(mpq_srcptr, variables);
        for (size_t i = 0; i < variables; i++, answer->count++) {
            mpq_srcptr exact = read_value(lines[2 + i]);
            answer->values[i] = exact ? exact : read_value(lines[2 + variables + i]);
        }
    } else {
        answer->text = g_strdup_printf("z3 %s did not settle it within its limit either", version);
    }
}

void pav_z3_check(pav_z3_answer *answer, const pav_lowered *statement, const pav_expr *formula,
                  unsigned effort) {
    *answer = (pav_z3_answer){.result = PAV_Z3_UNKNOWN};
    g_autofree char *script = pav_smt_script(statement, formula);
    if (!script)
        return;
    g_autofree char *program = g_find_program_in_path("z3");
    if (!program) {
        answer->text = g_strdup("z3, which is not installed, would have been asked next");
        return;
    }
    g_autofree char *whole = whole_script(script, statement->variable_count, effort);
    g_autofree char *output = run(program, whole, effort);
    read_answer(answer, output, statement->variable_count);
}
