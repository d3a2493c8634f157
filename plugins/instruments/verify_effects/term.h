// Terms: hashes that stand for how a value is computed.

#ifndef HOLM_VERIFY_EFFECTS_TERM_H_
#define HOLM_VERIFY_EFFECTS_TERM_H_

#include "holm/plugin.h"

typedef uint64_t Term;

#define TERM_SPREAD UINT64_C(0x9E3779B97F4A7C15)

// Combines two terms, in an order that matters.
static inline Term term_mix(Term a, Term b) {
  Term sum = a * TERM_SPREAD + b + 1;
  sum = (sum ^ sum >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  return sum ^ sum >> 29;
}

// The term of something that is interned.
static inline Term term_of(const void *interned) {
  return term_mix(0, (uintptr_t)interned);
}

// A term as the key of a HolmMap.
static inline const void *term_key(Term term) {
  return (const void *)(uintptr_t)term;
}

#endif  // HOLM_VERIFY_EFFECTS_TERM_H_
