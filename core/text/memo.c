#include "core/text/memo.h"

enum {
  FEWEST_MEMOS = 64,
  MOST_MEMOS = 8192,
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

void holm_memo_keep(HolmParser *parser, HolmMemoProbe probe,
                    HolmMeaning meaning) {
  HolmMemo *memo = probe.slot;
  size_t length = (size_t)(holm_lex_last_end(parser) - probe.key.data);
  if (!memo || (uintptr_t)parser->heavy_use >= (uintptr_t)probe.key.data ||
      length > probe.key.size || probe.key.size > HOLM_LONGEST_MEMO_KEY)
    return;
  if (probe.key.size > memo->key_capacity) {
    memo->key_capacity = SHORTEST_KEY_ROOM;
    while (memo->key_capacity < probe.key.size) memo->key_capacity *= 2;
    memo->key = holm_arena_take(parser->arena, memo->key_capacity);
  }
  memcpy(memo->key, probe.key.data, probe.key.size);
  memo->key_size = (uint16_t)probe.key.size;
  memo->length = (uint16_t)length;
  memo->kind = (uint16_t)probe.kind;
  memo->meaning = meaning;
}
