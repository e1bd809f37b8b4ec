#ifndef PAV_CLAIMS_MARKOV_MARKOV_H
#define PAV_CLAIMS_MARKOV_MARKOV_H

#include <paverify/markov.h>

#include "claims/document/document.h"
#include "claims/simulation/program.h"

struct pav_markov {
    pav_document *document;
    pav_lowering *lowering;
    pav_program *program;
    char *caveat;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_markov, pav_markov_free)

#endif
