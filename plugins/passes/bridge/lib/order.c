#include "plugins/passes/bridge/lib/order.h"

bool order_init(Order *order, const HolmPass *pass, OrderKind kind) {
  HolmArena *arena = holm_pass_arena(pass);
  *order = (Order){
      .settings = {.arena = arena,
                   .effects = holm_effects_get(holm_pass_analyses(pass)),
                   .calls = holm_calls_get(holm_pass_analyses(pass)),
                   .trust = kind == ORDER_HANDLES ? HOLM_TRUST_HANDLES
                                                  : HOLM_TRUST_NOTHING},
      .kind = kind,
      .places = holm_table_create(arena, sizeof(Place))};
  return order->settings.effects && order->settings.calls;
}

void order_add_block(const Order *order, const HolmBlock *block) {
  if (place_of(order, holm_block_last(block))->position) return;
  HolmConflicts conflicts = order->settings;
  HolmArena *arena = conflicts.arena;
  const HolmEffects *effects = conflicts.effects;
  HolmSequence *customary =
      order->kind == ORDER_CUSTOMARY
          ? effects->sequence(effects, arena, HOLM_ORDER_CUSTOMARY)
          : NULL;
  size_t position = 0;
  HOLM_FOR_OPS (op, block) {
    Place *place = place_of(order, op);
    place->position = ++position;
    if (!holm_op_next(op) || (order->ignores && order->ignores(op))) continue;
    HolmOpList awaited = customary ? effects->append(customary, op)
                                   : holm_conflicts_append(&conflicts, op);
    for (size_t i = 0; i < awaited.size; i++) {
      if (awaited.data[i] == op) continue;
      HOLM_PUSH(arena, &place->before, awaited.data[i]);
      HOLM_PUSH(arena, &place_of(order, awaited.data[i])->after, op);
    }
  }
}

bool all_in(HolmOpList ops, const HolmMap *set) {
  for (size_t i = 0; i < ops.size; i++) {
    if (!holm_map_get(set, ops.data[i])) return false;
  }
  return true;
}
