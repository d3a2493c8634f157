// MLIR text as a row of tokens, whether or not it parses.

#ifndef HOLM_PLUGINS_FALLBACKS_OLD_SPELLINGS_TOKENS_H_
#define HOLM_PLUGINS_FALLBACKS_OLD_SPELLINGS_TOKENS_H_

#include "holm/plugin.h"

// A place in a source. A copy serves to look ahead.
typedef struct Tokens {
  HolmStr last;  // The token before that place.
  const char *end;
  bool last_starts_line;
} Tokens;

Tokens tokens_of(const HolmSource *source);

// Takes a string, a word or number with any sigil, or one other byte. At the
// end, the result is empty.
HolmStr tokens_take(Tokens *tokens);

// Takes the tokens of `pattern`, which spaces separate, if they all come next.
// In it, `?` is any token, which goes to `*any` unless that is NULL, and `a*`
// is any that starts with `a`, which may be nothing.
bool tokens_accept(Tokens *tokens, const char *pattern, HolmStr *any);

// Whether they come next.
bool tokens_look_at(Tokens tokens, const char *pattern);

// 1 for a token that opens `(`, `[` or `{`, -1 for one that closes it, or 0.
int token_nesting(HolmStr token);

#endif  // HOLM_PLUGINS_FALLBACKS_OLD_SPELLINGS_TOKENS_H_
