// The builtin dialect: the module, and the cast that stands for any other.

#ifndef HOLM_CORE_TEXT_BUILTIN_H_
#define HOLM_CORE_TEXT_BUILTIN_H_

#include "holm/dialect.h"

HOLM_BEGIN_DECLS

extern const HolmDialectDef HOLM_BUILTIN_DIALECT;

HOLM_END_DECLS

#endif  // HOLM_CORE_TEXT_BUILTIN_H_
