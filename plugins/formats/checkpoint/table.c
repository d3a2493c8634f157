// A file is a run of blocks, and then a footer that locates the last. That
// block has a row for each of the others, which locates it. Within a block,
// each key gives only the bytes in which it differs from the one before.

#include "plugins/formats/checkpoint/table.h"

#include <stdlib.h>

#include "holm/strings.h"
#include "plugins/formats/checkpoint/crc32c.h"
#include "plugins/formats/graphdef/message/wire.h"

#define MAGIC "\x57\xfb\x80\x8b\x24\x75\x47\xdb"

enum {
  FOOTER_SIZE = 48,
  TRAILER_SIZE = 5,  // How a block is compressed, and its checksum.
  // Writers spell a key out every 16 rows. A file that does so far less often
  // could make its keys fill any memory.
  MAX_KEY_GROWTH = 256,
};

typedef struct Reader {
  HolmArena *arena;
  HolmStr file;
  uint64_t key_allowance;
} Reader;

static uint32_t word_at(const char *data) {
  uint32_t word;
  memcpy(&word, data, sizeof word);
  return word;
}

// Takes the place of a block off `handle`, and gives its rows as bytes.
static const char *locate(const Reader *reader, HolmStr *handle,
                          HolmStr *block) {
  uint64_t offset = 0, size = 0, room = reader->file.size - TRAILER_SIZE;
  if (!wire_take_varint(handle, &offset) || !wire_take_varint(handle, &size) ||
      offset > room || size > room - offset || size < sizeof(uint32_t))
    return "a block lies outside the file";
  const char *start = reader->file.data + offset;
  if (crc32c_mask(crc32c_extend(0, (HolmStr){start, size + 1})) !=
      word_at(start + size + 1))
    return "a block does not match its checksum";
  if (start[size]) return "a block is compressed, as TensorFlow's never are";
  uint64_t tail = (word_at(start + size - sizeof(uint32_t)) + UINT64_C(1)) *
                  sizeof(uint32_t);
  if (tail > size) return "a block is shorter than it says";
  *block = (HolmStr){start, size - tail};
  return NULL;
}

static const char *read_block(Reader *reader, HolmStr handle, Rows *rows) {
  HolmStr block, key = holm_str("");
  const char *problem = locate(reader, &handle, &block);
  while (!problem && block.size) {
    uint64_t shared = 0, own = 0, size = 0;
    if (!wire_take_varint(&block, &shared) || !wire_take_varint(&block, &own) ||
        !wire_take_varint(&block, &size) || shared > key.size ||
        own > block.size || size > block.size - own)
      return "a row does not fit its block";
    if (shared + own > reader->key_allowance) return "its keys are too long";
    reader->key_allowance -= shared + own;
    char *bytes = HOLM_NEW(reader->arena, char, shared + own + 1);
    memcpy(bytes, key.data, shared);
    memcpy(bytes + shared, holm_str_take(&block, own).data, own);
    key = (HolmStr){bytes, shared + own};
    if (rows->size &&
        holm_str_compare(rows->data[rows->size - 1].key, key) >= 0)
      return "its keys are out of order";
    HOLM_PUSH(reader->arena, rows, (Row){key, holm_str_take(&block, size)});
  }
  return problem;
}

const char *table_read(HolmArena *arena, HolmStr file, Rows *rows) {
  if (file.size < FOOTER_SIZE || !holm_str_ends_with(file, MAGIC))
    return "it does not end as an index does, and may be cut short";
  Reader reader = {arena, file, (uint64_t)file.size * MAX_KEY_GROWTH};
  HolmStr footer = holm_str_skip(file, file.size - FOOTER_SIZE), unused;
  Rows blocks = {0};
  const char *problem = locate(&reader, &footer, &unused);
  if (!problem) problem = read_block(&reader, footer, &blocks);
  for (size_t i = 0; !problem && i < blocks.size; i++) {
    size_t before = rows->size;
    problem = read_block(&reader, blocks.data[i].value, rows);
    if (!problem && rows->size == before) problem = "a block is empty";
  }
  return problem;
}

static int compare_with_row(const void *key, const void *row) {
  return holm_str_compare(*(const HolmStr *)key, ((const Row *)row)->key);
}

const Row *table_find(Rows rows, HolmStr key) {
  return rows.size ? bsearch(&key, rows.data, rows.size, sizeof(Row),
                             compare_with_row)
                   : NULL;
}
