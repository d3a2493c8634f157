// Bytes after the flatbuffer that no field of the schema points at, such as
// code that was compiled for an accelerator.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_APPENDED_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_APPENDED_H_

#include "plugins/formats/tflite/record.h"

// The custom operator of LiteRT that runs such code.
#define DISPATCH_CODE "DISPATCH_OP"

// Some bytes of a file.
typedef struct Piece {
  uint64_t offset;
  Cell bytes;
  bool is_code;    // Whether a dispatch operator points at it.
  bool is_fixed;   // Whether something that Holm cannot correct may do so.
  uint64_t start;  // For the encoder: where it is now.
} Piece;

typedef HOLM_LIST(Piece) Pieces;

static inline uint64_t piece_end(const Piece *piece) {
  return piece->offset + (uint64_t)piece->bytes.number;
}

bool opcode_is_dispatch(const Record *opcode);

// Finds where the options of a dispatch operator say that its code is. Returns
// false if they name none.
bool dispatch_find_code(HolmStr options, uint64_t *offset, uint64_t *size);

// Points such options at the start that their code has among `pieces`, which
// are in order. Returns false if the options have no room for that number.
bool dispatch_follow_code(uint8_t *options, size_t size, Pieces pieces);

// Returns, in order, the code among `claims`, and what `file` has from `start`
// on that is neither claimed nor padding. The claims must be in the file.
Pieces appended_find(HolmArena *arena, HolmStr file, uint64_t start,
                     Pieces claims);

// Starts each piece at its offset, or if something reaches past that, some
// pages later. Updates the `end` of the file. Returns a fixed piece that would
// have to move, or NULL.
const Piece *appended_place(Pieces pieces, uint64_t *end);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_APPENDED_H_
