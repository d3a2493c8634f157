// Sources, and the positions in them that stand for locations.
//
// The sources of a context share one range of positions, so a location from
// text is just a number until someone asks for its line.

#ifndef HOLM_CORE_IR_SOURCE_H_
#define HOLM_CORE_IR_SOURCE_H_

#include <time.h>

#include "core/ir/context.h"
#include "holm/source.h"

HOLM_BEGIN_DECLS

struct HolmSource {
  HolmContext *context;
  const char *name;
  HolmStr bytes;
  uint64_t base;  // The position of the first byte.
  uint32_t first_line;
  bool has_resource_reader;  // Someone has asked for its external resources.
  size_t mapped_size;        // 0 unless `bytes` is a mapped file.
  int fd;                    // Of a mapped file, or else -1.
  struct timespec modified;  // When a mapped file last was, as it was opened.
  HOLM_LIST(size_t) line_starts;  // Filled as far as they are needed,
  size_t num_indexed;             // from this many bytes.
  size_t recent_line;             // In `line_starts`, that of the last place.
  char line_end;                  // 0 until then.
};

// A place in a source.
typedef struct HolmPlace {
  HolmFileRange range;
  HolmStr line_text;
} HolmPlace;

HolmPlace holm_source_place(HolmContext *context, uint64_t position);

// Copies bytes that may be a part of a mapped source, without mapping its
// pages.
void holm_source_copy(const HolmContext *context, HolmStr bytes, char *copy);

// A location is 0, the address of a location attribute, or an odd number that
// holds a position.
static inline HolmLoc holm_loc_at_position(uint64_t position) {
  HolmLoc loc = {position * 2 + 1};
  return loc;
}

static inline bool holm_loc_is_position(HolmLoc loc) { return loc.bits & 1; }

static inline uint64_t holm_loc_position(HolmLoc loc) { return loc.bits / 2; }

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_SOURCE_H_
