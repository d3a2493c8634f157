// Rewrite rules: for a pass of your own, or for --canonicalize.
//
//   // x + -y  =>  x - y
//   static void add_of_neg(HolmBuilder *b, HolmOp *op) {
//     HolmValue *x, *y;
//     if (holm_match(op, HOLM_OP("tf.AddV2", HOLM_ANY(&x),
//                                HOLM_OP("tf.Neg", HOLM_ANY(&y)))))
//       holm_replace(b, HOLM_TF(b, "Sub", x, y));
//   }

#ifndef HOLM_INTERFACES_PATTERNS_H_
#define HOLM_INTERFACES_PATTERNS_H_

#include "holm/sdk/builder.h"
#include "holm/sdk/match.h"

HOLM_BEGIN_DECLS

// The name of the interface that --canonicalize asks for.
#define HOLM_PATTERNS "patterns.v1"

// A rule is given a builder that stands before `op`. It makes nothing unless it
// goes on to replace or change the op.
typedef void (*HolmRewriteRule)(HolmBuilder *builder, HolmOp *op);

// The interface: the rules of an op. They are tried in order, up to the first
// NULL, until one has replaced the op.
typedef struct HolmPatternSet {
  const char *ops;
  HolmRewriteRule rules[8];
} HolmPatternSet;

// Defines such sets for a dialect, among the `interfaces` of a plugin.
#define HOLM_PATTERN_SETS(dialect_name, rows) \
  { .name = HOLM_PATTERNS, .dialect = (dialect_name), .ops = HOLM_ROWS(rows) }

// Applies `rule` to each op in `root` that a caller does not feed, until
// nothing changes, and erases the ops that are dead. Returns false after an
// error.
bool holm_rewrite(HolmPass *pass, HolmOp *root, HolmRewriteRule rule);

HOLM_END_DECLS

#endif  // HOLM_INTERFACES_PATTERNS_H_
