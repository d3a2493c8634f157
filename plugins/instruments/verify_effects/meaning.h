// What ops mean to a trace, worked out once for each name and each dictionary.

#ifndef HOLM_VERIFY_EFFECTS_MEANING_H_
#define HOLM_VERIFY_EFFECTS_MEANING_H_

#include "holm/sdk/significant_attrs.h"
#include "plugins/instruments/verify_effects/term.h"

typedef enum Role {
  ROLE_PLAIN,
  ROLE_CONSTANT,
  ROLE_IDENTITY,
  ROLE_CAST,
  ROLE_WRAPPER,  // Runs its one region.
  ROLE_PARALLEL,
  ROLE_REPLICATE,
  ROLE_CALL,
  ROLE_BRANCH,
  ROLE_LOOP,
  ROLE_NODE,  // Of TensorFlow 1 control flow.
} Role;

typedef struct Meaning {
  Role role;
  bool is_commutative;  // If it has two operands.
  bool is_pure;         // By its definition, and so not counting callees.
  Term name;
} Meaning;

// What all ops with one name and one dictionary have in common.
typedef struct Kind {
  const char *name;
  const HolmAttr *attrs;
  const Meaning *meaning;
  // The name, and the attributes that decide what an op computes. That leaves
  // out its device, the marks that start with `_`, and symbols, which passes
  // rename.
  Term label;
  bool may_call;
} Kind;

enum { RECENT_KIND_BITS = 9 };

typedef struct Meanings {
  HolmArena *arena;
  HolmMap *by_name;
  HolmMap *by_attrs;
  Kind *recent;
  HolmSignificance *significance;  // NULL until an op has attributes.
  bool ignores_shapes;             // In attributes.
} Meanings;

Meanings meanings_create(HolmArena *arena);

Kind kind_work_out(Meanings *meanings, const HolmOp *op);

// The result lasts until the next call.
static inline const Kind *kind_of(Meanings *meanings, const HolmOp *op) {
  const char *name = holm_op_name(op).data;
  const HolmAttr *attrs = holm_op_attrs(op);
  Term hash = ((uintptr_t)name * 3 + (uintptr_t)attrs) * TERM_SPREAD;
  Kind *kind = &meanings->recent[hash >> (64 - RECENT_KIND_BITS)];
  if (kind->name != name || kind->attrs != attrs)
    *kind = kind_work_out(meanings, op);
  return kind;
}

#endif  // HOLM_VERIFY_EFFECTS_MEANING_H_
