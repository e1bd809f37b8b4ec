#include "support/test.h"

#include "base/spelling.h"

static const struct {
    const char *typed, *nearest;
} misspellings[] = {{"detla", "delta"},      {"Delta", "delta"}, {"rho_rd", "rho_red"},
                    {"rho_blu", "rho_blue"}, {"x", NULL},        {"something", NULL}};

TEST_EACH(suggests_only_what_is_near, misspellings) {
    static const char *const known[] = {"rho_red", "rho_blue", "delta", "delta_in", "r"};
    pav_spelling spelling = {.typed = misspellings[_i].typed};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        pav_spelling_offer(&spelling, known[i]);
    ck_assert_pstr_eq(spelling.nearest, misspellings[_i].nearest);
}

TEST(ignores_a_name_too_long_to_compare) {
    pav_spelling spelling = {.typed = test_keep(g_strnfill(100, 'a'))};
    pav_spelling_offer(&spelling, spelling.typed);
    ck_assert_str_eq(spelling.advice, "");
}
