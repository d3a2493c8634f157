// A model repeats a few types and dictionaries thousands of times, so what a
// rule makes of some bytes is remembered. Aliases are never redefined, so
// within one source equal bytes mean the same.
//
// A rule guesses where its text ends, and those bytes are the key. If the rule
// turns out to read beyond them, nothing is remembered. The memos are a cache
// of a fixed size, and a key gets in only when it comes a second time. So text
// that never repeats is not copied, and pushes nothing out.

#ifndef HOLM_CORE_TEXT_MEMO_H_
#define HOLM_CORE_TEXT_MEMO_H_

#include "core/support/hash.h"
#include "core/text/lexer.h"

HOLM_BEGIN_DECLS

enum { HOLM_LONGEST_MEMO_KEY = 768 };

typedef enum HolmMemoKind {
  HOLM_MEMO_TYPE = 1,
  HOLM_MEMO_DICT,
  HOLM_MEMO_ENTRY,
  HOLM_MEMO_OP_NAME,
  HOLM_MEMO_OP_TAIL,
} HolmMemoKind;

// What follows the operands of an op in the generic form.
typedef struct HolmOpTail {
  const HolmAttr *properties;  // NULL if it has none.
  const HolmAttr *attrs;       // With the properties. NULL if it has none.
  const HolmType *signature;
} HolmOpTail;

// What a rule made, by HolmMemoKind.
typedef union HolmMeaning {
  const void *node;
  HolmNamedAttr entry;
  const HolmOpInfo *op;
  HolmOpTail tail;
} HolmMeaning;

typedef struct HolmMemo {
  char *key;  // A copy, as the source is given back behind the parser.
  uint16_t key_size;
  uint16_t key_capacity;
  uint16_t length;  // Of the text that the rule read.
  uint8_t kind;
  bool is_open_ended;  // It ends in a name, so a `<` would continue it.
  uint32_t weight;     // Of the aliases that it uses.
  uint16_t hash;
  uint16_t candidate;  // The hash of the last key that was turned away.
  HolmMeaning meaning;
} HolmMemo;

// A key, and the one place where its memo can be.
typedef struct HolmMemoProbe {
  HolmMemoKind kind;
  uint16_t hash;  // Bits that did not choose the slot.
  HolmStr key;
  uint64_t weight_left;  // In the parser, before the rule runs.
  HolmMemo *slot;        // NULL if there is no key.
} HolmMemoProbe;

// Gives a parser its memos.
void holm_memos_create(HolmParser *parser);

// The first `c` from `from` on, if it is near enough to end a key, or NULL.
static inline const char *holm_memo_find_near(const HolmParser *parser,
                                              const char *from, char c) {
  size_t left = (size_t)(parser->end - from);
  return (const char *)memchr(
      from, c, left < HOLM_LONGEST_MEMO_KEY ? left : HOLM_LONGEST_MEMO_KEY);
}

// Where the text of an op probably ends: at the end of the line, or before a
// location, which would make each key unique. NULL if that is far.
const char *holm_memo_guess_op_end(const HolmParser *parser);

// A probe for the bytes from the next one up to `key_end`, which may be NULL.
static inline HolmMemoProbe holm_memo_probe(const HolmParser *parser,
                                            HolmMemoKind kind,
                                            const char *key_end) {
  HolmMemoProbe probe = {kind, 0, {parser->at, 0}, parser->weight_left, NULL};
  if (!key_end) return probe;
  probe.key = holm_str_between(parser->at, key_end);
  uint64_t hash = holm_hash_bytes(HOLM_HASH_SPREAD * kind,
                                  HOLM_HASH_OPEN_SECRET, probe.key);
  probe.hash = (uint16_t)(hash >> 48);
  probe.slot = &parser->memos[hash & parser->memo_mask];
  return probe;
}

// Whether a `<` follows the text that `memo` would skip.
bool holm_memo_is_continued(HolmParser *parser, const HolmMemo *memo);

// If the key is known, skips what its rule read and returns what that made.
static inline const HolmMeaning *holm_memo_recall(HolmParser *parser,
                                                  HolmMemoProbe probe) {
  const HolmMemo *memo = probe.slot;
  if (!memo || memo->hash != probe.hash || memo->kind != probe.kind)
    return NULL;
  HolmStr key = {memo->key, memo->key_size};
  if (!holm_bytes_equal(key, probe.key) || memo->weight > parser->weight_left ||
      (memo->is_open_ended && holm_memo_is_continued(parser, memo)))
    return NULL;
  parser->weight_left -= memo->weight;
  parser->at += memo->length;
  return &memo->meaning;
}

// Remembers what a rule has just made, if it stayed within the key.
void holm_memo_keep(HolmParser *parser, HolmMemoProbe probe,
                    HolmMeaning meaning);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_MEMO_H_
