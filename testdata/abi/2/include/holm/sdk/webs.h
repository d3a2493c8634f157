// Webs: the operands, arguments and results that the edges of control flow
// join, as in one value of a loop, or one argument of a function with what all
// its callers pass. A web can only be removed as a whole.

#ifndef HOLM_SDK_WEBS_H_
#define HOLM_SDK_WEBS_H_

#include "holm/interfaces/control_flow.h"
#include "holm/sdk/union_find.h"

HOLM_BEGIN_DECLS

// A web, as the number of one of its members. 0 is none.
typedef uint32_t HolmWeb;

// An operand that goes into a web, or a value that comes out of it.
typedef struct HolmWebMember {
  HolmOp *op;        // With the operand, the result or the argument's block.
  HolmValue *value;  // NULL for an operand.
  uint32_t index;
  uint32_t next;  // The members of a web form a ring.
} HolmWebMember;

// The webs of some ops.
typedef struct HolmWebs {
  HolmArena *arena;
  HOLM_LIST(HolmWebMember) members;
  HolmUnionFind partition;
  // For a value its number, and for an op that of its first operand.
  HolmTable *numbers;
} HolmWebs;

// Returns one without any. It has room for `capacity` members before it grows.
HolmWebs *holm_webs_create(HolmArena *arena, size_t capacity);

// Puts the two ends of an edge in one web. Its target may be NULL.
void holm_webs_add_edge(HolmWebs *webs, HolmFlowEdge edge);

// Adds all edges of a regular op.
void holm_webs_add_op(HolmWebs *webs, HolmSymbols *symbols, HolmOp *op);

// The web that a value comes out of.
HolmWeb holm_web_of_value(HolmWebs *webs, const HolmValue *value);

// The web that an operand goes into.
HolmWeb holm_web_of_operand(HolmWebs *webs, const HolmOp *op, size_t index);

// Visits the members of a web.
#define HOLM_FOR_WEB(member, webs, web)                                    \
  for (const HolmWebMember *member = &(webs)->members.data[web]; (member); \
       (member) = (member)->next == (web)                                  \
                      ? NULL                                               \
                      : &(webs)->members.data[(member)->next])

HOLM_END_DECLS

#endif  // HOLM_SDK_WEBS_H_
