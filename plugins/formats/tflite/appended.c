#include "plugins/formats/tflite/appended.h"

#include <stdlib.h>

#include "plugins/formats/tflite/model.h"
#include "third_party/flatbuffers/shim.h"

#define CODE_OFFSET "bytecode_offset"
#define CODE_SIZE "bytecode_size"

enum {
  // Writers fill less than this between two weights with whatever they like.
  MOST_PADDING = 64,
  // Code may be mapped, so it moves by whole pages.
  PAGE = 4096,
};

// ## Dispatch operators

bool opcode_is_dispatch(const Record *opcode) {
  return opcode_builtin(opcode) == BUILTIN_CUSTOM &&
         holm_str_is(record_bytes(opcode, OPERATOR_CODE_CUSTOM_CODE),
                     DISPATCH_CODE);
}

bool dispatch_find_code(HolmStr options, uint64_t *offset, uint64_t *size) {
  FbBytes bytes = {(const uint8_t *)options.data, options.size};
  return flex_find_number(bytes, CODE_OFFSET, offset) &&
         *offset >= FIRST_REAL_OFFSET &&
         flex_find_number(bytes, CODE_SIZE, size) && *size;
}

static int locate(const void *key, const void *item) {
  uint64_t offset = *(const uint64_t *)key;
  const Piece *piece = item;
  return (offset >= piece_end(piece)) - (offset < piece->offset);
}

bool dispatch_follow_code(uint8_t *options, size_t size, Pieces pieces) {
  uint64_t offset = 0;
  uint64_t code_size = 0;
  if (!pieces.size || !dispatch_find_code((HolmStr){(char *)options, size},
                                          &offset, &code_size))
    return true;
  const Piece *piece =
      bsearch(&offset, pieces.data, pieces.size, sizeof *piece, locate);
  return !piece || flex_set_number(options, size, CODE_OFFSET,
                                   offset - piece->offset + piece->start);
}

// ## Reading

static int compare_offsets(const void *a, const void *b) {
  const Piece *left = a;
  const Piece *right = b;
  return (left->offset > right->offset) - (left->offset < right->offset);
}

// Pieces that overlap become one.
static void add_piece(HolmArena *arena, Pieces *pieces, Piece piece) {
  if (!pieces->size ||
      piece_end(&pieces->data[pieces->size - 1]) <= piece.offset) {
    HOLM_PUSH(arena, pieces, piece);
    return;
  }
  Piece *last = &pieces->data[pieces->size - 1];
  if (piece_end(last) < piece_end(&piece))
    last->bytes.number = (int64_t)(piece_end(&piece) - last->offset);
}

static void add_unclaimed(HolmArena *arena, Pieces *pieces, HolmStr file,
                          uint64_t from, uint64_t to) {
  while (from < to && !file.data[from]) from++;
  if (from < to)
    add_piece(
        arena, pieces,
        (Piece){.offset = from, .bytes = cell_of(file.data + from, to - from)});
}

Pieces appended_find(HolmArena *arena, HolmStr file, uint64_t start,
                     Pieces claims) {
  if (claims.size)
    qsort(claims.data, claims.size, sizeof *claims.data, compare_offsets);
  Pieces pieces = {0};
  for (size_t i = 0; i < claims.size; i++) {
    const Piece *claim = &claims.data[i];
    if (claim->offset >= start + MOST_PADDING)
      add_unclaimed(arena, &pieces, file, start, claim->offset);
    if (claim->is_code) add_piece(arena, &pieces, *claim);
    if (piece_end(claim) > start) start = piece_end(claim);
  }
  add_unclaimed(arena, &pieces, file, start, file.size);
  return pieces;
}

// ## Writing

const Piece *appended_place(Pieces pieces, uint64_t *end) {
  for (size_t i = 0; i < pieces.size; i++) {
    Piece *piece = &pieces.data[i];
    piece->start = piece->offset;
    if (piece->start < *end) {
      if (piece->is_fixed) return piece;
      piece->start = *end + (piece->offset - *end) % PAGE;
    }
    *end = piece->start + (uint64_t)piece->bytes.number;
  }
  return NULL;
}
