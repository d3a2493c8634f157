// From records to the bytes of a file.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_ENCODE_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_ENCODE_H_

#include "plugins/formats/tflite/appended.h"

// A field of a record, or with this slot all of it.
enum { WHOLE_RECORD = -1 };

typedef struct Part {
  Record *record;
  int slot;
} Part;

typedef HOLM_LIST(Part) Parts;

// Where the weights go.
typedef enum Layout {
  // Among the tables. All of the file is built in memory.
  LAYOUT_MIXED,
  // After the tables, but still in the flatbuffer. They are streamed.
  LAYOUT_TRAILING,
  // After the flatbuffer, which has their offsets. They are streamed.
  LAYOUT_OFFSETS,
} Layout;

typedef struct Encoding {
  Record *root;
  // What to encode first, in order. This decides nothing but the positions.
  Parts plan;
  Layout layout;
  Parts weights;  // Buffers' data and custom options.
  Pieces appended;
  Records dispatchers;  // The operators that point at those. Their options are
                        // no weights.
  Cell attachment;
  uint64_t attachment_offset;  // Where it was in the file that it came from.
} Encoding;

// Whether weights of this size leave room for the tables.
bool encode_fits_in_flatbuffer(uint64_t size);

// Writes a model. Returns false if the sink did, or after an error at `module`.
bool encode_file(HolmArena *arena, const HolmOp *module,
                 const Encoding *encoding, HolmSink sink);

// Returns a flatbuffer without an identifier. It is empty if it is too large.
HolmStr encode_to_memory(HolmArena *arena, Record *root, Parts plan);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_ENCODE_H_
