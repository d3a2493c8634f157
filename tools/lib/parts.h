// Texts that hold several modules: test files, and logs of dumps.

#ifndef HOLM_TOOLS_LIB_PARTS_H_
#define HOLM_TOOLS_LIB_PARTS_H_

#include "holm/holm.h"

#define SPLIT_MARKER "// -----"

typedef struct Part {
  HolmStr text;
  uint32_t first_line;
} Part;

typedef HOLM_LIST(Part) PartList;

// Divides a source where a dump starts that cannot share a module with those
// before it. With `at_markers`, lines of SPLIT_MARKER divide it too. Without,
// only a source that opens with a dump is looked into.
PartList parts_find(HolmArena *arena, const HolmSource *source,
                    bool at_markers);

#endif  // HOLM_TOOLS_LIB_PARTS_H_
