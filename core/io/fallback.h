// Reading a source with the help of the fallbacks.

#ifndef HOLM_CORE_IO_FALLBACK_H_
#define HOLM_CORE_IO_FALLBACK_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

typedef struct HolmReader {
  const char *name;  // Of its format or translation.
  // Returns a new module, or NULL after a diagnostic.
  HolmOp *(*read)(HolmSource *source, const void *user);
  const void *user;
} HolmReader;

// Reads and verifies a module. If that fails, each fallback may respell the
// source for another try, or replace the errors with one of its own.
HolmOp *holm_read_with_fallbacks(HolmSource *source, HolmReader reader);

HOLM_END_DECLS

#endif  // HOLM_CORE_IO_FALLBACK_H_
