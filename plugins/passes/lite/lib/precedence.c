#include "plugins/passes/lite/lib/precedence.h"

#include "holm/dialects/tfl.h"
#include "plugins/passes/lite/lib/operators.h"

Precedence precedence_create(HolmArena *arena) {
  return (Precedence){.arena = arena,
                      .positions = holm_table_create(arena, sizeof(uint32_t))};
}

static uint32_t *entry_of(const Precedence *precedence, const HolmOp *op) {
  return holm_table_op(precedence->positions, op);
}

static void add_edge(Precedence *precedence, const HolmOp *from,
                     EdgeKind kind) {
  uint32_t entry = from ? *entry_of(precedence, from) : 0;
  if (!entry) return;
  uint32_t target = (uint32_t)precedence->vertices.size - 1;
  Vertex *source = &precedence->vertices.data[entry - 1];
  if (source->newest_target == target) return;
  source->newest_target = target;
  HOLM_PUSH(precedence->arena, &precedence->edges, (Edge){entry - 1, kind});
  precedence->vertices.data[target].end_edge++;
}

void precedence_add_op(Precedence *precedence, HolmOp *op) {
  uint32_t first_edge = (uint32_t)precedence->edges.size;
  HOLM_PUSH(precedence->arena, &precedence->vertices,
            (Vertex){op, first_edge, first_edge, 0});
  // This walk comes to the tokens of a node last, so data edges win.
  HOLM_WALK (user, op) {
    EdgeKind kind =
        holm_op_is(user, HOLM_TFL_CONTROL_NODE) ? EDGE_CONTROL : EDGE_DATA;
    if (kind == EDGE_CONTROL && precedence->ignores_tokens) continue;
    for (size_t i = 0; i < holm_op_num_operands(user); i++)
      add_edge(precedence, holm_value_op(holm_op_operand(user, i)), kind);
  }
  *entry_of(precedence, op) = (uint32_t)precedence->vertices.size;
}

void precedence_leave_out(Precedence *precedence, const HolmOp *op) {
  const HolmOp *producer =
      holm_op_num_operands(op) ? holm_value_op(holm_op_operand(op, 0)) : NULL;
  if (producer) *entry_of(precedence, op) = *entry_of(precedence, producer);
}

void precedence_add_effect(Precedence *precedence, const HolmOp *earlier) {
  add_edge(precedence, earlier, EDGE_EFFECT);
}

Precedence precedence_of_block(HolmArena *arena, const HolmEffects *effects,
                               const HolmBlock *block) {
  Precedence precedence = precedence_create(arena);
  HolmSequence *sequence = effects->sequence(effects, arena, HOLM_ORDER_ACTUAL);
  HOLM_FOR_OPS (op, block) {
    if (!holm_op_next(op)) break;
    precedence_add_op(&precedence, op);
    if (!lite_is_operator(op)) continue;
    HolmOpList conflicts = effects->append(sequence, op);
    for (size_t i = 0; i < conflicts.size; i++)
      precedence_add_effect(&precedence, conflicts.data[i]);
  }
  return precedence;
}
