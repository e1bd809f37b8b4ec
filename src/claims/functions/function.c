#include "claims/functions/function.h"

#include <string.h>

static const pav_function *const families[] = {pav_basic_functions, pav_trigonometric_functions,
                                               pav_special_functions, pav_higher_functions};

const pav_function *pav_function_at(size_t index) {
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        for (const pav_function *f = families[i]; f->name; f++)
            if (index-- == 0)
                return f;
    return NULL;
}

const pav_function *pav_function_find(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        for (const pav_function *f = families[i]; f->name; f++)
            if (strcmp(f->name, name) == 0)
                return f;
    return NULL;
}

const pav_function *pav_function_taking(const pav_function *first, size_t count) {
    for (const pav_function *f = first; f->name && strcmp(f->name, first->name) == 0; f++)
        if (f->values.arity == count)
            return f;
    return first;
}
