/* Every real solution of polynomial equations in two unknowns. */
#include "base/algebraic/system.h"
#include "base/scoped.h"
#include "box_support.h"

#include <math.h>

#define SQUARE "[0,1] [0,1]"

/* "(x,y)" for each solution in turn, or NULL where they are infinitely many. */
static const char *solutions(const char *equations, const char *box, bool divided) {
    fmpz_mpoly_ctx_t ctx;
    fmpz_mpoly_ctx_init(ctx, 3, ORD_LEX);
    const char *names[] = {"y", "unused", "x"};
    pav_plane plane = {ctx, {2, 0}};
    g_auto(GStrv) texts = g_strsplit(equations, ",", -1);
    guint count = g_strv_length(texts);
    fmpz_mpoly_struct storage[4];
    const fmpz_mpoly_struct *polys[4];
    for (guint k = 0; k < count; k++) {
        fmpz_mpoly_init(storage + k, ctx);
        require(fmpz_mpoly_set_str_pretty(storage + k, texts[k], names, ctx) == 0, "%s", texts[k]);
        polys[k] = storage + k;
    }
    g_autoptr(pav_box_cell) cell = box_from(box, 2);
    const pav_range *sides = cell->ranges;
    pav_rectangle rectangle = {{sides[0].low, sides[1].low}, {sides[0].high, sides[1].high}};
    g_autoptr(GArray) points =
        (divided ? pav_system_solve : pav_system_locate)(polys, count, &plane, &rectangle);

    g_autoptr(GString) found = g_string_new(NULL);
    pav_scoped(mpfi) value;
    mpfi_init2(value, 80);
    for (guint i = 0; points && i < points->len; i++) {
        pav_algebraic_point *point = &g_array_index(points, pav_algebraic_point, i);
        require(!divided || fmpq_poly_is_one(point->divisor), "a divisor is left");
        for (int axis = 0; axis < 2; axis++) {
            pav_algebraic_point_enclose(value, point, axis);
            g_string_append_printf(found, axis ? ",%.4g)" : "(%.4g", mpfi_get_d(value) + 0.0);
        }
        for (guint k = 0; k < count; k++)
            require(pav_algebraic_point_sign(polys[k], &plane, point) == 0, "not a solution");
    }
    for (guint k = 0; k < count; k++)
        fmpz_mpoly_clear(storage + k, ctx);
    fmpz_mpoly_ctx_clear(ctx);
    return points ? test_format("%s", found->str) : NULL;
}

static const struct {
    const char *equations, *box, *solutions;
} systems[] = {
    {"x^2+y^2-1,x-y", "", "(-0.7071,-0.7071)(0.7071,0.7071)"},
    {"x^2+y^2-1,x-y", SQUARE, "(0.7071,0.7071)"},
    {"x^2-2,y^2-2", "", "(-1.414,-1.414)(-1.414,1.414)(1.414,-1.414)(1.414,1.414)"},
    {"x^2-x,y^2-y", SQUARE, "(0,0)(0,1)(1,0)(1,1)"},
    {"x^2+y^2-1,y-1", "", "(0,1)"},
    {"x^2-y^3,x^3-y^2", "", "(0,0)(1,1)"},
    {"y^5+x*y-x,y^4+x^3-2", "", "(1.181,0.7703)"},
    {"y^6-x,y^4-x^2", "", "(0,0)(1,-1)(1,1)"},
    {"x*y-1,x*y+x-1", "", ""},
    {"x-1,x-2", "", ""},
    {"x-y,3", "", ""},
    {"0,x*y,x*(x-1),y*(y-2)-x*(x-1)", "", "(0,0)(0,2)(1,0)"},
    {"x*y,x*(x-1)-y,y+x*y", "", "(0,0)(1,0)"},
    {"x^2-1,y,y+x-1", "", "(1,0)"},
    {"x^2+y^2", "", "(0,0)"},
    {"x^2+y^2+1", "", ""},
    {"(x+y)*x,(x+y)*y", SQUARE, "(0,0)"},
    {"(x+y-2)*(2*x-1),(x+y-2)*(3*y-1)", SQUARE, "(0.5,0.3333)(1,1)"},
    {"(x-2)*x,(x-2)*y", SQUARE, "(0,0)"},
    {"(2*x-1)^2+y", SQUARE, "(0.5,0)"},
    {"(x-1)*x,(x-1)*y", SQUARE, NULL},
    {"y", SQUARE, NULL},
    {"x-y", "", NULL},
    {"x+y^2", "", NULL},
    {"x-y^2", "", NULL},
    {"(100*x-50)^2+(100*y-50)^2-1", SQUARE, NULL},
    {"0,0", SQUARE, NULL},
    {"y^2-x^2*(x-1)", "[-5,1/2]", "(0,0)"},
    {"y^2-x^2*(x-1)", "(-inf,1]", "(0,0)(1,0)"},
    {"y^2-x^2*(x-1)", "[1,inf)", NULL},
    {"y^2+x^2*(x+1)", "[-1,inf)", "(-1,0)(0,0)"},
    {"y^2+x^2*(x+1)", "(-inf,0]", NULL},
    {"y^2-x+7", "(-inf,7] [-9,9]", "(7,0)"},
    {"x^2+y^2-2", "[1,2] [1,2]", "(1,1)"},
    {"x^2+y^2-2", "(-inf,inf) [2,3]", ""},
    {"x*y-1", "(-inf,0] [0,inf)", ""},
    {"y^2-x^2-1", "", NULL},
    {"y-x^2", "(-inf,inf) [-1,0]", "(0,0)"},
    /* Remainders that drop several degrees, and a common root that is triple. */
    {"y^7-x*y^2+x-1,y^5-x", "", "(1,1)"},
    {"y^8+x*y^3-2*x,y^6+x*y-2*x^2", "[1/2,2] [0,2]", "(1,1)"},
    {"(y-2)^3+x,(y-2)^4+x*y", "[-1,1]", "(0,2)"},
    {"(y^2-1)*(y-2)+x,(y^2-1)*(y-2)*y+x^2", "[-1/9,1/9]", "(0,-1)(0,1)(0,2)"},
    /* The order of these shows in no enclosure that is tried. */
    {"(x-y^2)*(10^1500*(x-y^2)+y),y^2-2", "(-inf,inf) [0,2]", "(2,1.414)(2,1.414)"},
    {"10^1500*(x-1)+y,y^2-2", "", "(1,1.414)(1,-1.414)"},
};

TEST_EACH(test_systems_have_their_known_solutions, systems) {
    for (int divided = 0; divided < 2; divided++)
        ck_assert_pstr_eq(solutions(systems[_i].equations, systems[_i].box, divided),
                          systems[_i].solutions);
}
END_TEST

/* a u + b y + c = 0, or the point (a/c, b/c) with c > 0. */
typedef struct {
    long a, b, c;
} triple;

enum { EQUATIONS = 3, FACTORS = 2, EDGES = 4, LINES = EQUATIONS * FACTORS + EDGES, FAR = 1000 };

typedef struct {
    triple lines[LINES]; /* each equation's factors, and then the edges of the box */
    int equations;
    long ends[2][2]; /* of u and y; FAR stands for infinity */
} arrangement;

static bool is_on(triple line, triple point) {
    return line.a * point.a + line.b * point.b + line.c * point.c == 0;
}

static bool solves(const arrangement *given, triple point) {
    bool inside = given->ends[0][0] * point.c <= point.a &&
                  point.a <= given->ends[0][1] * point.c &&
                  given->ends[1][0] * point.c <= point.b && point.b <= given->ends[1][1] * point.c;
    for (size_t k = 0; k < (size_t)given->equations; k++)
        inside &= is_on(given->lines[2 * k], point) || is_on(given->lines[2 * k + 1], point);
    return inside;
}

static int in_order(const void *first, const void *second) {
    const triple *p = first, *q = second;
    long gap = p->a * q->c - q->a * p->c;
    gap = gap ? gap : p->b * q->c - q->b * p->c;
    return (gap > 0) - (gap < 0);
}

/* Isolated solutions are crossings. A segment of them shows between two crossings. */
static const char *crossings(const arrangement *given, bool cubed) {
    triple found[LINES * LINES];
    size_t count = 0;
    for (int i = 0; i < LINES * LINES; i++) {
        triple p = given->lines[i / LINES], q = given->lines[i % LINES];
        triple point = {p.b * q.c - p.c * q.b, p.c * q.a - p.a * q.c, p.a * q.b - p.b * q.a};
        if (point.c > 0 && solves(given, point))
            found[count++] = point;
    }
    qsort(found, count, sizeof *found, in_order);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        triple p = found[i];
        for (size_t k = 0; k < i; k++) {
            triple q = found[k];
            triple between = {100 * p.a * q.c + 203 * q.a * p.c, 100 * p.b * q.c + 203 * q.b * p.c,
                              303 * p.c * q.c};
            if (in_order(&p, &q) != 0 && solves(given, between))
                return NULL;
        }
        double u = (double)p.a / (double)p.c;
        if (i == 0 || in_order(&p, &found[i - 1]) != 0)
            text =
                test_format("%s(%.4g,%.4g)", text, cubed ? cbrt(u) : u, (double)p.b / (double)p.c);
    }
    return text;
}

static const char *draw_box(arrangement *given, pav_random *random) {
    const char *sides[2][2];
    for (int axis = 0; axis < 2; axis++) {
        long low = random_between(random, -1, 0),
             ends[] = {low, random_between(random, low + 1, 1)};
        for (int upper = 0; upper < 2; upper++) {
            bool finite = random_between(random, 0, 1);
            long end = given->ends[axis][upper] = finite ? ends[upper] : upper ? FAR : -FAR;
            given->lines[LINES - 1 - 2 * axis - upper] = (triple){axis == 0, axis == 1, -end};
            sides[axis][upper] = finite ? test_format("%ld", end) : "inf";
        }
    }
    return test_format("[%s,%s] [%s,%s]", sides[0][0], sides[0][1], sides[1][0], sides[1][1]);
}

/* u is x, or x^3 for solutions that are irrational. */
TEST(test_products_of_lines_meet_where_the_lines_cross) {
    pav_random random = test_random(0);
    int infinite = 0, trials = test_count(400);
    for (int trial = 0; trial < trials; trial++) {
        arrangement given = {.equations = 2 + (trial % 5 == 0)};
        bool cubed = trial % 3 == 0;
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < FACTORS * given.equations; i++) {
            triple *line = &given.lines[i];
            while (!line->a && !line->b) {
                line->a = random_between(&random, -2, 2);
                line->b = random_between(&random, -1, 2);
            }
            line->c = random_between(&random, -2, 2);
            if (i >= FACTORS && i % FACTORS == 0 && trial % 2)
                *line = given.lines[0];
            g_string_append_printf(text, "%s((%ld)*x^%d+(%ld)*y+(%ld))",
                                   i % FACTORS ? "*"
                                   : i         ? ","
                                               : "",
                                   line->a, cubed ? 3 : 1, line->b, line->c);
        }
        const char *box = draw_box(&given, &random), *expected = crossings(&given, cubed);
        const char *found = solutions(text->str, box, trial % 4 == 0);
        require(g_strcmp0(found, expected) == 0, "%s on %s: %s", text->str, box,
                found ? found : "");
        infinite += !expected;
    }
    ck_assert(infinite > trials / 5 && infinite < 3 * trials / 5);
}
END_TEST
