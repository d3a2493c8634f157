// Reading and writing MLIR text.

#ifndef HOLM_TEXT_H_
#define HOLM_TEXT_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Parses and verifies a source. Unless it holds exactly one module, a module is
// put around its ops. Returns NULL after a diagnostic.
HOLM_API HolmOp *holm_read_text(HolmSource *source);

// The same for text that Holm has just written: no fallback is asked, and types
// are not checked again.
HOLM_API HolmOp *holm_reread_text(HolmSource *source);

// Parses a source that holds one attribute, and perhaps the `{-# ... #-}` with
// its data. A type gives the attribute that holds it. Returns NULL after a
// diagnostic.
HOLM_API const HolmAttr *holm_read_attr(HolmSource *source);

// Receives output. It returns false to stop the writer.
typedef struct HolmSink {
  bool (*write)(void *user, HolmStr bytes);
  void *user;
} HolmSink;

// Ways to print, to be combined with `|`.
typedef enum HolmPrintFlag {
  // Every op in the generic form.
  HOLM_PRINT_GENERIC = 1 << 0,
  // With locations.
  HOLM_PRINT_LOCATIONS = 1 << 1,
  // Without aliases and the resource section.
  HOLM_PRINT_LOCAL = 1 << 2,
  // Large constants are replaced by a placeholder.
  HOLM_PRINT_ELIDE = 1 << 3,
  // The op is known to verify. Without this flag it is verified first, and
  // printed in the generic form if it is invalid.
  HOLM_PRINT_VERIFIED = 1 << 4,
} HolmPrintFlag;

// How to print. A zeroed one gives the ordinary text.
typedef struct HolmPrintOptions {
  uint32_t flags;        // HolmPrintFlag values.
  uint64_t elide_above;  // With HOLM_PRINT_ELIDE, the most elements to print.
} HolmPrintOptions;

// Prints an op and all that is in it, then a newline. Returns false if the sink
// did.
HOLM_API bool holm_write_text(const HolmOp *op, HolmPrintOptions options,
                              HolmSink sink);

// The text of a type, which lives as long as the context.
HOLM_API const char *holm_type_text(const HolmType *type);

// The text of an attribute, which lives as long as the context.
HOLM_API const char *holm_attr_text(const HolmAttr *attr);

// Reads one group of the `external_resources` in a source's `{-# ... #-}`, and
// nothing else; of several with that name, the last. Returns a dictionary of
// strings and bools, which is empty if there is no such group, or NULL after a
// diagnostic. holm_read_text then no longer warns that it leaves them out.
HOLM_API const HolmAttr *holm_read_external_resources(HolmSource *source,
                                                      const char *group);

// Prints an op to standard error, for use in a debugger. The op may be invalid,
// in no block, or NULL.
HOLM_API void holm_op_dump(const HolmOp *op);

// The same for a value: its position and type, and the op that it belongs to.
HOLM_API void holm_value_dump(const HolmValue *value);

HOLM_END_DECLS

#endif  // HOLM_TEXT_H_
