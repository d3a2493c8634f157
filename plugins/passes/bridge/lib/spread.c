#include "plugins/passes/bridge/lib/spread.h"

typedef struct Node {
  const HolmAttr *label;
  HolmValueList targets;
} Node;

static Node *node_of(const Spread *spread, const HolmValue *value) {
  return holm_table_value(spread->nodes, value);
}

Spread spread_create(HolmArena *arena) {
  return (Spread){arena, holm_table_create(arena, sizeof(Node)), {0}};
}

void spread_seed(Spread *spread, HolmValue *value, const HolmAttr *label) {
  if (!label || node_of(spread, value)->label) return;
  node_of(spread, value)->label = label;
  HOLM_PUSH(spread->arena, &spread->queue, value);
}

void spread_add_edge(Spread *spread, const HolmValue *from, HolmValue *to) {
  HOLM_PUSH(spread->arena, &node_of(spread, from)->targets, to);
}

void spread_run(Spread *spread) {
  for (size_t next = 0; next < spread->queue.size; next++) {
    const Node *node = node_of(spread, spread->queue.data[next]);
    for (size_t i = 0; i < node->targets.size; i++)
      spread_seed(spread, node->targets.data[i], node->label);
  }
}

const HolmAttr *spread_label(const Spread *spread, const HolmValue *value) {
  return node_of(spread, value)->label;
}
