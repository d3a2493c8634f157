// Finding a tree of ops, in a block or across the islands of a graph:
//
//   HolmValue *x, *y;
//   if (holm_match(op, HOLM_OP("tf.AddV2", HOLM_ANY(&x),
//                              HOLM_OP("tf.Neg", HOLM_ANY(&y))))) ...
//
// The two operands of a commutative op match in either order. A node that a
// caller feeds, or that reads a reference, matches only as HOLM_ANY. The macros
// are for C.

#ifndef HOLM_SDK_MATCH_H_
#define HOLM_SDK_MATCH_H_

#include "holm/sdk/tensor.h"

HOLM_BEGIN_DECLS

// What a value must be, and where to put it. A zeroed one matches any.
typedef struct HolmMatcher {
  const char *ops;  // The full names of ops, one of which gives it.
  const struct HolmMatcher *const *operands;  // Those of that op.
  size_t num_operands;
  const struct HolmMatcher *also;
  bool is_constant;
  bool is_used_once;
  HolmValue *const *same;
  HolmValue **value;
  HolmOp **op;
  const HolmAttr **constant;
} HolmMatcher;

// The first result of an op with just these operands. `names` may list several,
// as in "tf.Add tf.AddV2".
#define HOLM_OP(names, ...)                                               \
  (&(const HolmMatcher){                                                  \
      .ops = (names),                                                     \
      .operands = (const HolmMatcher *const[]){__VA_ARGS__},              \
      .num_operands = sizeof((const HolmMatcher *const[]){__VA_ARGS__}) / \
                      sizeof(const HolmMatcher *)})

// Any value, which goes to `*slot` unless that is NULL.
#define HOLM_ANY(slot) (&(const HolmMatcher){.value = (slot)})

// The value that an earlier part of the pattern put in `*slot`.
#define HOLM_SAME(slot) (&(const HolmMatcher){.same = (slot)})

// A constant, whose attribute goes to `*slot` unless that is NULL.
#define HOLM_CONSTANT(slot) \
  (&(const HolmMatcher){.is_constant = true, .constant = (slot)})

// What `matcher` matches. The op that gives it goes to `*slot`.
#define HOLM_BIND(slot, matcher) \
  (&(const HolmMatcher){.op = (slot), .also = (matcher)})

// What `matcher` matches, if it has no other use.
#define HOLM_ONCE(matcher) \
  (&(const HolmMatcher){.is_used_once = true, .also = (matcher)})

// Whether `op` is as a HOLM_OP says. The slots are valid only if so.
bool holm_match(const HolmOp *op, const HolmMatcher *matcher);

// The same for a value and any matcher.
bool holm_match_value(HolmValue *value, const HolmMatcher *matcher);

// The op that computes `value`, which may be one that an island wraps. NULL for
// an argument, and for a node that a caller feeds.
HolmOp *holm_value_producer(const HolmValue *value);

// The op that has the one use of `value`, or NULL.
HolmOp *holm_value_only_user(const HolmValue *value);

// The attribute of the constant that such an op is. NULL if it is none, or if
// its value contradicts its type.
const HolmAttr *holm_value_constant(const HolmValue *value);

// Gives a view of that constant, or returns false.
bool holm_value_tensor(HolmArena *arena, const HolmValue *value,
                       HolmTensor *tensor);

// Whether that is a constant of real numbers or booleans that are all `number`.
// For floats, 0.0 and -0.0 differ.
bool holm_value_is_all(HolmArena *arena, const HolmValue *value, double number);

HOLM_END_DECLS

#endif  // HOLM_SDK_MATCH_H_
