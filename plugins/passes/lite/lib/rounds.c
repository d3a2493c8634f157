#include "plugins/passes/lite/lib/rounds.h"

#include "plugins/passes/lite/lib/operators.h"

static Rounds deal(const Precedence *precedence, uint32_t first_round) {
  size_t count = precedence->vertices.size;
  Rounds rounds = {HOLM_NEW(precedence->arena, uint32_t, count), 0};
  for (size_t i = 0; i < count; i++) {
    const Vertex *vertex = &precedence->vertices.data[i];
    uint32_t round = first_round;
    for (size_t j = vertex->first_edge; j < vertex->end_edge; j++) {
      uint32_t awaited = rounds.of[precedence->edges.data[j].source];
      if (awaited > round) round = awaited;
    }
    if (round_is_delegated(round) != lite_is_delegated(vertex->op)) round++;
    rounds.of[i] = round;
    if (round > rounds.last) rounds.last = round;
  }
  return rounds;
}

Rounds rounds_from_first_op(const Precedence *precedence) {
  return deal(precedence,
              precedence->vertices.size &&
                  lite_is_delegated(precedence->vertices.data[0].op));
}

Rounds rounds_from_builtins(const Precedence *precedence) {
  return deal(precedence, 0);
}
