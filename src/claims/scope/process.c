#include "claims/scope/process.h"

#include <string.h>

static const pav_node *const *next_state(pav_tree *tree, const pav_chain_rules *process,
                                         const pav_node *line, size_t first) {
    const pav_node **next =
        pav_arena_copy(&tree->arena, process->state, process->state_count * sizeof(void *));
    for (size_t k = first; k < line->count; k++)
        for (size_t i = 0; i < process->state_count; i++)
            if (line->operands[k]->operands[0] == process->state[i])
                next[i] = line->operands[k]->operands[1];
    return next;
}

pav_chain_rules pav_process_of(pav_tree *tree, const pav_node *call) {
    const pav_node *rules = call->body, *first = rules->operands[0];
    const pav_node **values = pav_arena_zeros(&tree->arena, 2 * first->count * sizeof(void *));
    pav_process_line *lines = pav_arena_zeros(&tree->arena, rules->count * sizeof *lines);
    pav_chain_rules process = {call->definition->name,
                               first->count,
                               rules->count - 1,
                               values,
                               values + first->count,
                               lines,
                               false};
    for (size_t i = 0; i < first->count; i++) {
        values[i] = first->operands[i]->operands[0];
        values[first->count + i] = first->operands[i]->operands[1];
    }
    pav_scoped(mpq) one;
    mpq_init(one);
    mpq_set_ui(one, 1, 1);
    const pav_node *rest = pav_node_rational(tree, one);
    for (size_t k = 0; k < process.line_count; k++) {
        const pav_node *line = rules->operands[k + 1];
        process.has_otherwise = strcmp(line->text, "otherwise") == 0;
        lines[k] = (pav_process_line){process.has_otherwise ? rest : line->operands[0],
                                      next_state(tree, &process, line, !process.has_otherwise)};
        rest = pav_node_join(tree, PAV_NODE_SUB, rest, lines[k].chance);
    }
    return process;
}
