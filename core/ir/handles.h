// Checks of the handles that a public function is given. They are always on.
//
// An erased object keeps a mark for as long as its memory is not used again.
// That is for ever with a block or a region. An op and its results wait in
// quarantine until HOLM_QUARANTINE_SIZE more ops have been erased.

#ifndef HOLM_CORE_IR_HANDLES_H_
#define HOLM_CORE_IR_HANDLES_H_

#include "core/ir/ir.h"
#include "core/support/check.h"

HOLM_BEGIN_DECLS

enum { HOLM_QUARANTINE_SIZE = 1024 };

// The id of an erased op or value, the number of ops in an erased block, and
// the index of an erased region.
#define HOLM_ERASED UINT32_MAX

static inline bool holm_op_is_live(const HolmOp *op) {
  return op && op->id != HOLM_ERASED;
}

static inline bool holm_value_is_live(const HolmValue *value) {
  return value && value->id != HOLM_ERASED;
}

static inline bool holm_use_is_live(const HolmUse *use) {
  return use && HOLM_AT(use->value);
}

static inline bool holm_block_is_live(const HolmBlock *block) {
  return block && block->num_ops != HOLM_ERASED;
}

static inline bool holm_region_is_live(const HolmRegion *region) {
  return region && region->index != HOLM_ERASED;
}

// For what lives as long as its context.
static inline bool holm_is_present(const void *handle) { return handle; }

// Aborts, and says that `what` is NULL or has been erased.
__attribute__((noreturn, cold)) void holm_bad_handle(const char *function,
                                                     const char *what,
                                                     const void *handle);

// clang-format off
#define HOLM_IS_LIVE(handle)                                                 \
  _Generic((handle),                                                         \
    HolmOp *: holm_op_is_live,         const HolmOp *: holm_op_is_live,      \
    HolmValue *: holm_value_is_live,   const HolmValue *: holm_value_is_live,\
    HolmUse *: holm_use_is_live,       const HolmUse *: holm_use_is_live,    \
    HolmBlock *: holm_block_is_live,   const HolmBlock *: holm_block_is_live,\
    HolmRegion *: holm_region_is_live,                                       \
    const HolmRegion *: holm_region_is_live,                                 \
    default: holm_is_present)(handle)
// clang-format on

#define HOLM_CHECK_HANDLE_IN(function, what, handle) \
  (HOLM_IS_LIVE(handle) ? (void)0 : holm_bad_handle(function, what, handle))

#define HOLM_CHECK_HANDLE(handle) \
  HOLM_CHECK_HANDLE_IN(__func__, "`" #handle "`", handle)

#define HOLM_CHECK_LIST_IN(function, what, list)                          \
  do {                                                                    \
    for (size_t item_ = 0; item_ < (list).size; item_++)                  \
      HOLM_CHECK_HANDLE_IN(function, "one of " what, (list).data[item_]); \
  } while (0)

#define HOLM_CHECK_LIST(list) HOLM_CHECK_LIST_IN(__func__, "`" #list "`", list)

// Marks a block, whose ops are erased, and its arguments.
void holm_block_mark_erased(HolmBlock *block);

// As holm_op_create, for the public `function` that was given `spec`.
HolmOp *holm_op_create_for(const char *function, HolmContext *context,
                           const HolmOpSpec *spec);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_HANDLES_H_
