// The spellings that a plain replacement brings up to date.

#ifndef HOLM_PLUGINS_FALLBACKS_OLD_SPELLINGS_RULES_H_
#define HOLM_PLUGINS_FALLBACKS_OLD_SPELLINGS_RULES_H_

#include "plugins/fallbacks/old_spellings/tokens.h"

// The patterns are those of tokens_accept.
typedef struct Rule {
  const char *old;      // A pattern, whose first token is no wildcard.
  const char *current;  // `?` is what matched `?`. With NULL, nothing changes.
  const char *before;   // A pattern that must follow, or NULL.
  const char *in_op;    // What the latest quoted op name must be, or NULL.
} Rule;

// Of those that match, the first applies. The last has no `old`.
extern const Rule RULES[];

#endif  // HOLM_PLUGINS_FALLBACKS_OLD_SPELLINGS_RULES_H_
