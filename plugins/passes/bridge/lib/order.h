// Which ops of a block wait for the effects of which.

#ifndef HOLM_PLUGINS_PASSES_BRIDGE_LIB_ORDER_H_
#define HOLM_PLUGINS_PASSES_BRIDGE_LIB_ORDER_H_

#include "holm/sdk/conflicts.h"

// What a pass needs in order to ask.
#define ORDER_NEEDS "analysis:" HOLM_CALLS " analysis:" HOLM_EFFECTS

typedef enum OrderKind {
  ORDER_ACTUAL,     // An unknown op may touch anything.
  ORDER_HANDLES,    // It reaches no variable unless it is handed one.
  ORDER_CUSTOMARY,  // As TensorFlow's control edges have it.
} OrderKind;

typedef struct Order {
  HolmConflicts settings;
  OrderKind kind;
  HolmTable *places;
  bool (*ignores)(const HolmOp *op);  // May be NULL.
} Order;

// Any two ops that conflict are joined by a path of these.
typedef struct Place {
  size_t position;  // From 1. It is 0 in a block that was not added.
  HolmOpList before;
  HolmOpList after;
} Place;

// Returns false after a diagnostic. Call it before changing anything.
bool order_init(Order *order, const HolmPass *pass, OrderKind kind);

// Orders the ops of a block but for its terminator, unless that has been done.
void order_add_block(const Order *order, const HolmBlock *block);

static inline Place *place_of(const Order *order, const HolmOp *op) {
  return holm_table_op(order->places, op);
}

// Whether `set` has each of `ops` as a key.
bool all_in(HolmOpList ops, const HolmMap *set);

#endif  // HOLM_PLUGINS_PASSES_BRIDGE_LIB_ORDER_H_
