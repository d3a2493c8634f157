// The parser's entry.

#ifndef HOLM_CORE_TEXT_PARSE_H_
#define HOLM_CORE_TEXT_PARSE_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// As holm_read_text, but the module is not verified.
HolmOp *holm_parse_module(HolmSource *source);

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_PARSE_H_
