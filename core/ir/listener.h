// A listener hears of each edit to the IR of a context. It is called in the
// middle of the edit, so it may take notes but not make edits of its own.

#ifndef HOLM_CORE_IR_LISTENER_H_
#define HOLM_CORE_IR_LISTENER_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

typedef struct HolmListener {
  // The op's attributes, operands, results, blocks or children change.
  void (*op_changed)(struct HolmListener *listener, HolmOp *op);
  // The op, which may be new, has been put in a block.
  void (*op_placed)(struct HolmListener *listener, HolmOp *op);
  // The op is about to be freed.
  void (*op_erased)(struct HolmListener *listener, HolmOp *op);
  // The value has lost a use.
  void (*use_dropped)(struct HolmListener *listener, HolmValue *value);
} HolmListener;

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_LISTENER_H_
