// Finds the one place where the meaning of a value's name is kept.
//
// Printers number their names (%12, %arg3, %outputs_4071), so a name is split
// into a stem and a number, and the bindings of neighbouring numbers share a
// bucket. Most names then find their bucket in a cache, with no hashing.

#ifndef HOLM_CORE_TEXT_BINDINGS_H_
#define HOLM_CORE_TEXT_BINDINGS_H_

#include "core/support/hash.h"
#include "core/text/lexer.h"

HOLM_BEGIN_DECLS

enum { HOLM_BUCKET_SIZE = 16 };

// What a name stands for, as scopes.h keeps it.
typedef struct HolmBinding {
  union {
    HolmValue *first;
    struct HolmForward *forwards;  // If `count` is 0.
  };
  uint32_t count;
  uint32_t scope;
} HolmBinding;

// The tag of the key is 0 for a name without a number, which is alone here.
typedef struct HolmBucket {
  HolmKey key;
  struct HolmBucket *older;
  HolmBinding *twin;  // Those of the same names in other HolmBindings.
  HolmBinding bindings[];
} HolmBucket;

static inline size_t holm_bucket_size(uint64_t tag) {
  return tag ? HOLM_BUCKET_SIZE : 1;
}

// A bucket of a stem that fits one word.
typedef struct HolmCachedBucket {
  uint64_t stem;
  uint64_t tag;  // Its place among those of the stem, from 1.
  HolmBinding *bindings;
} HolmCachedBucket;

typedef struct HolmBindings {
  HolmArena *arena;
  HolmKeySet *buckets;
  HolmBucket *newest;
  HolmCachedBucket *cache;
  size_t cache_mask;  // The cache keeps up with `num_cached`.
  size_t num_cached;
} HolmBindings;

HolmBindings *holm_bindings_create(HolmArena *arena);

// The bindings in the bucket with this tag and stem.
HolmBinding *holm_bindings_of_bucket(HolmBindings *all, uint64_t tag,
                                     HolmStr stem);

// The binding of a name, which is given without its sigil.
HolmBinding *holm_binding_find(HolmParser *parser, HolmStr name);

static inline HolmCachedBucket *holm_bindings_slot(const HolmBindings *all,
                                                   uint64_t stem,
                                                   uint64_t tag) {
  // A stem fills the top of its word, so a plain product would lose it.
  uint64_t start = holm_hash_fold(stem, HOLM_HASH_SPREAD);
  return &all->cache[(start + tag) & all->cache_mask];
}

// Reads the `%name` that is next, and returns its binding.
static inline HolmBinding *holm_lex_binding(HolmParser *parser) {
  const char *name = parser->at + 1;
  const char *digits = holm_skip_bytes(name, HOLM_BYTE_STEM);
  size_t stem_size = (size_t)(digits - name);
  uint64_t word = holm_lex_load(parser, digits);
  size_t count = holm_word_count_digits(word);
  if (count && stem_size <= HOLM_WORD_SIZE && (*digits != '0' || count == 1) &&
      !holm_byte_is(digits[count], HOLM_BYTE_NAME)) {
    uint32_t number = holm_word_read_digits(word, count);
    uint64_t tag = number / HOLM_BUCKET_SIZE + 1;
    uint64_t stem =
        stem_size ? holm_lex_load(parser, name) << (64 - 8 * stem_size) : 0;
    const HolmCachedBucket *bucket =
        holm_bindings_slot(parser->bindings, stem, tag);
    if (bucket->tag == tag && bucket->stem == stem) {
      parser->at = digits + count;
      return &bucket->bindings[number % HOLM_BUCKET_SIZE];
    }
  }
  return holm_binding_find(parser, holm_lex_sigil_name(parser));
}

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_BINDINGS_H_
