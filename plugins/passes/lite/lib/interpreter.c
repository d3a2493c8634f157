#include "plugins/passes/lite/lib/interpreter.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/passes/lite/lib/operators.h"

Execution interpreter_execution(HolmArena *arena, const HolmBlock *subgraph,
                                bool has_edges) {
  Precedence operators = precedence_create(arena);
  operators.ignores_tokens = !has_edges;
  const HolmOp *last_suspect = NULL;
  HOLM_FOR_OPS (op, subgraph) {
    if (!holm_op_next(op)) break;
    const HolmOp *inner = lite_unwrap(op);
    if (!lite_is_operator(inner)) {
      precedence_leave_out(&operators, op);
      continue;
    }
    precedence_add_op(&operators, op);
    if (has_edges || !lite_is_suspected_of_effects(inner)) continue;
    if (last_suspect) precedence_add_effect(&operators, last_suspect);
    last_suspect = op;
  }
  return (Execution){operators, rounds_from_first_op(&operators)};
}

bool interpreter_swaps(const Execution *execution, const HolmOp *earlier,
                       const HolmOp *later) {
  const uint32_t *first =
      holm_table_op(execution->operators.positions, earlier);
  if (!*first) return false;
  uint32_t round = execution->rounds.of[*first - 1];
  const uint32_t *second = holm_table_op(execution->operators.positions, later);
  return *second && execution->rounds.of[*second - 1] < round;
}

static bool swaps_an_edge(HolmArena *arena, const HolmBlock *subgraph) {
  Execution execution = interpreter_execution(arena, subgraph, false);
  HOLM_FOR_OPS (op, subgraph) {
    if (!holm_op_is(op, HOLM_TFL_CONTROL_NODE)) continue;
    for (size_t i = 0; i < holm_op_num_operands(op); i++) {
      const HolmOp *source = holm_value_op(holm_op_operand(op, i));
      if (source && interpreter_swaps(&execution, source, op)) return true;
    }
  }
  return false;
}

bool interpreter_needs_edges(HolmArena *arena, const HolmOp *module) {
  if (!holm_tfl_has_metadata(module, HOLM_TFL_CONTROL_EDGES_METADATA))
    return false;
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (holm_op_is(func, HOLM_FUNC) && holm_func_body(func) &&
        swaps_an_edge(arena, holm_func_body(func)))
      return true;
  }
  return false;
}
