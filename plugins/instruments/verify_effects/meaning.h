// What ops mean to a trace, worked out once for each name and each dictionary.

#ifndef HOLM_VERIFY_EFFECTS_MEANING_H_
#define HOLM_VERIFY_EFFECTS_MEANING_H_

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
  Term name;
  // The attributes that name its callees: for a conditional in the order of its
  // regions, and for a loop with the condition first.
  const char *callees[2];
} Meaning;

typedef struct Meanings {
  HolmArena *arena;
  HolmMap *by_name;
  HolmMap *by_attrs;
} Meanings;

Meanings meanings_create(HolmArena *arena);

const Meaning *meaning_of(Meanings *meanings, const HolmOp *op);

// The attributes that decide what an op computes. That leaves out its device,
// the marks that start with `_`, and symbols, which passes rename.
Term meaning_of_attrs(Meanings *meanings, const HolmOp *op);

#endif  // HOLM_VERIFY_EFFECTS_MEANING_H_
