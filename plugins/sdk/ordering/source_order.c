#include "holm/sdk/source_order.h"

#include "holm/sdk/edges.h"
#include "holm/sdk/effect_order.h"

typedef struct Entry {
  const HolmAttr *attr;
  HolmOp *op;             // NULL if it is gone.
  const HolmOp *visitor;  // The last op whose search came by.
} Entry;

struct HolmSourceOrder {
  HolmArena *arena;
  HolmMap *entries;  // By key.
  HolmAttrList pending;
  HolmOpList awaited;
};

static const HolmAttr *field(const HolmAttr *entry, const char *name) {
  return holm_dict_get(entry, holm_str(name));
}

static Entry *entry_of(const HolmSourceOrder *order, const HolmOp *op) {
  const HolmAttr *key = holm_edges_key_of(op);
  return key ? holm_map_get(order->entries, key) : NULL;
}

HolmSourceOrder *holm_source_order_read(HolmArena *arena,
                                        const HolmEffects *effects,
                                        const HolmBlock *block) {
  const HolmOp *func = holm_block_parent(block);
  while (holm_str_is(holm_op_dialect(func), "tf_executor"))
    func = holm_op_parent(func);
  HolmSourceOrder *order = HOLM_NEW(arena, HolmSourceOrder, 1);
  *order = (HolmSourceOrder){.arena = arena, .entries = holm_map_create(arena)};
  HolmAttrList list = holm_attr_items(holm_op_attr(func, HOLM_TF_EDGES_ATTR));
  size_t num_missing = 0;
  for (size_t i = 0; i < list.size; i++) {
    const HolmAttr *key = field(list.data[i], HOLM_EDGES_NODE);
    if (!key) continue;
    Entry *entry = HOLM_NEW(arena, Entry, 1);
    entry->attr = list.data[i];
    holm_map_set(order->entries, key, entry);
    num_missing += field(entry->attr, HOLM_EDGES_EFFECTS) != NULL;
  }
  HOLM_FOR_OPS (op, block) {
    Entry *entry = entry_of(order, op);
    if (entry && !entry->op) {
      entry->op = op;
      num_missing -= field(entry->attr, HOLM_EDGES_EFFECTS) != NULL;
    } else if (holm_op_next(op) && holm_op_has_effects(effects, op)) {
      return NULL;
    }
  }
  return list.size && !num_missing ? order : NULL;
}

static void push_sources(HolmSourceOrder *order, const Entry *entry) {
  HOLM_PUSH_ALL(order->arena, &order->pending,
                holm_attr_items(field(entry->attr, HOLM_EDGES_INPUTS)));
  HOLM_PUSH_ALL(order->arena, &order->pending,
                holm_attr_items(field(entry->attr, HOLM_EDGES_AFTER)));
}

HolmOpList holm_source_order_awaited(HolmSourceOrder *order, const HolmOp *op) {
  order->awaited.size = 0;
  const Entry *own = entry_of(order, op);
  if (own && own->op == op) push_sources(order, own);
  while (order->pending.size) {
    Entry *source = holm_map_get(order->entries, HOLM_POP(&order->pending));
    if (!source || source->visitor == op) continue;
    source->visitor = op;
    if (source->op && holm_op_is_before(source->op, op)) {
      HOLM_PUSH(order->arena, &order->awaited, source->op);
    } else {
      push_sources(order, source);
    }
  }
  return order->awaited;
}
