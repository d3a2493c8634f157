// Op interfaces: how any plugin says something about any op.
//
// An interface is a struct, usually of functions, with a name such as
// "infer.v1". The core knows none. The header of each gives its struct, whose
// first field is a `const char *` that lists the ops that it is for.

#ifndef HOLM_INTERFACE_H_
#define HOLM_INTERFACE_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// No interface is larger. A field that a plugin's row lacks reads as zero, so
// an interface can gain fields at its end.
#define HOLM_INTERFACE_MAX_SIZE 256

// What a plugin says about the ops of one dialect, through one interface. Any
// number of plugins may do so for the same dialect, and one may do so several
// times. They are opened when an op of that dialect is first asked about.
typedef struct HolmInterfaceDef {
  // As in "infer.v1".
  const char *name;
  const char *dialect;
  // Rows of the interface's struct. Each starts with the names of its ops,
  // without the dialect, as in "Sin Cos". Of two rows for one op, that of a
  // plugin that was loaded by itself wins, and otherwise the first.
  HolmRows ops;
  // Answers for an op that no plugin has a row for, given its name without the
  // dialect: fills in `row`, which is zeroed, or returns false. It may be NULL.
  bool (*fallback)(HolmStr op, void *row);
  // More rows like `ops`, as from other files. The list ends in NULL, or is
  // NULL.
  const HolmRows *const *more_ops;
} HolmInterfaceDef;

// The struct that implements `interface` for `op`, or NULL. It lives as long as
// the context. A plugin that cannot be opened is reported once. The answer is
// kept under the address of `interface`, which must never change, as a literal
// does not.
HOLM_API const void *holm_op_interface(const HolmOp *op, const char *interface);

// The same for the op whose full name is `op`, which no dialect need define,
// and with any string as `interface`.
HOLM_API const void *holm_interface_find(HolmContext *context, HolmStr op,
                                         const char *interface);

// Works something out for all ops whose full name is `op`, such as a parsed
// form of their row. The arena lives as long as the context, and so does `op`.
typedef const void *(*HolmMemoizedFn)(HolmContext *context, HolmArena *arena,
                                      HolmStr op);

// What `compute` gives for the name of `op`. The result is kept, unless it
// came with a diagnostic that nobody saw.
HOLM_API const void *holm_op_memoized(const HolmOp *op, HolmMemoizedFn compute);

// The same for any name.
HOLM_API const void *holm_memoized(HolmContext *context, HolmStr op,
                                   HolmMemoizedFn compute);

HOLM_END_DECLS

#endif  // HOLM_INTERFACE_H_
