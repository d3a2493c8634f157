// Locations: where an op or a block argument came from.

#ifndef HOLM_LOCATION_H_
#define HOLM_LOCATION_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// A location, passed by value and valid as long as its context. A zeroed one
// is the unknown location.
typedef struct HolmLoc {
  uint64_t bits;
} HolmLoc;

// The forms that a location takes in text.
typedef enum HolmLocKind {
  HOLM_LOC_UNKNOWN,
  HOLM_LOC_FILE,       // "file":line:column
  HOLM_LOC_NAME,       // "name"(child)
  HOLM_LOC_CALL_SITE,  // callsite(callee at caller)
  HOLM_LOC_FUSED,      // fused<metadata>[children]
} HolmLocKind;

// A range of a file. Lines and columns count from 1; a point ends where it
// starts.
typedef struct HolmFileRange {
  HolmStr file;
  uint32_t line;
  uint32_t column;
  uint32_t end_line;
  uint32_t end_column;
} HolmFileRange;

// Returns the unknown location.
static inline HolmLoc holm_loc_unknown(void) {
  HolmLoc loc = {0};
  return loc;
}

// Returns the location of the byte at `offset` in a source.
HOLM_API HolmLoc holm_loc_in_source(const HolmSource *source, size_t offset);

// Returns the location of a range of a file.
HOLM_API HolmLoc holm_loc_file(HolmContext *context, HolmFileRange range);

// Returns a named location. `child` may be unknown.
HOLM_API HolmLoc holm_loc_named(HolmContext *context, HolmStr name,
                                HolmLoc child);

// Returns the location of code from `callee` that was inlined at `caller`.
HOLM_API HolmLoc holm_loc_call_site(HolmContext *context, HolmLoc callee,
                                    HolmLoc caller);

// Returns a location that stands for several. Unknown and repeated ones are
// left out, and fused ones with the same `metadata` (which may be NULL) are
// flattened.
HOLM_API HolmLoc holm_loc_fused(HolmContext *context, const HolmLoc *locs,
                                size_t count, const HolmAttr *metadata);

// Whether two locations print alike.
HOLM_API bool holm_loc_equal(HolmContext *context, HolmLoc a, HolmLoc b);

// The form of a location.
HOLM_GETTER HolmLocKind holm_loc_kind(HolmLoc loc);

// The range of a file location. The file name lives as long as the context.
HOLM_API HolmFileRange holm_loc_range(HolmContext *context, HolmLoc loc);

// The name of a named location.
HOLM_GETTER HolmStr holm_loc_label(HolmLoc loc);

// The metadata of a fused location, or NULL.
HOLM_GETTER const HolmAttr *holm_loc_metadata(HolmLoc loc);

// How many locations `loc` holds: 1 for a name, 2 (callee, caller) for a call
// site, and any number for a fused one.
HOLM_GETTER size_t holm_loc_num_children(HolmLoc loc);

// One of the locations that `loc` holds.
HOLM_GETTER HolmLoc holm_loc_child(HolmLoc loc, size_t index);

HOLM_END_DECLS

#endif  // HOLM_LOCATION_H_
