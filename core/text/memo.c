#include "core/text/memo.h"

enum {
  FEWEST_MEMOS = 64,
  MOST_MEMOS = 4096,
  SOURCE_BYTES_PER_MEMO = 256,
  SHORTEST_KEY_ROOM = 32,
};

void holm_memos_create(HolmParser *parser) {
  size_t wanted = (size_t)(parser->end - parser->at) / SOURCE_BYTES_PER_MEMO;
  size_t count = FEWEST_MEMOS;
  while (count < wanted && count < MOST_MEMOS) count *= 2;
  parser->memos = HOLM_NEW(parser->arena, HolmMemo, count);
  parser->memo_mask = count - 1;
}

const char *holm_memo_guess_op_end(const HolmParser *parser) {
  const char *end = holm_memo_find_near(parser, parser->at, '\n');
  if (!end || !parser->has_trailing_locs) return end;
  for (const char *at = parser->at + 1;
       at < end && (at = memchr(at, '(', (size_t)(end - at))); at++) {
    if (at - parser->at > 4 && memcmp(at - 4, " loc", 4) == 0) return at - 4;
  }
  return end;
}

bool holm_memo_is_continued(HolmParser *parser, const HolmMemo *memo) {
  const char *start = parser->at;
  HolmStr gap = parser->gap;
  parser->at += memo->length;
  bool is_continued = holm_lex_peek(parser) == '<';
  parser->at = parser->token = start;
  parser->gap = gap;
  return is_continued;
}

void holm_memo_keep(HolmParser *parser, HolmMemoProbe probe,
                    HolmMeaning meaning) {
  if (parser->trailer_depth) return;  // The same may be an error elsewhere.
  HolmMemo *memo = probe.slot;
  const char *end = holm_lex_last_end(parser);
  size_t length = (size_t)(end - probe.key.data);
  uint64_t weight = probe.weight_left - parser->weight_left;
  if (!memo || length > probe.key.size ||
      probe.key.size > HOLM_LONGEST_MEMO_KEY || weight > UINT32_MAX)
    return;
  if (memo->candidate != probe.hash) {
    memo->candidate = probe.hash;
    return;
  }
  if (probe.key.size > memo->key_capacity) {
    memo->key_capacity = SHORTEST_KEY_ROOM;
    while (memo->key_capacity < probe.key.size) memo->key_capacity *= 2;
    memo->key = holm_arena_take(parser->arena, memo->key_capacity);
  }
  memcpy(memo->key, probe.key.data, probe.key.size);
  memo->key_size = (uint16_t)probe.key.size;
  memo->length = (uint16_t)length;
  memo->hash = probe.hash;
  memo->kind = (uint8_t)probe.kind;
  memo->is_open_ended =
      probe.kind != HOLM_MEMO_ENTRY && holm_byte_is(end[-1], HOLM_BYTE_NAME);
  memo->weight = (uint32_t)weight;
  memo->meaning = meaning;
}
