// A SparsityParameters record, and the attribute that stands for it.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_SPARSITY_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_SPARSITY_H_

#include "plugins/formats/tflite/kept.h"

const HolmAttr *sparsity_attr(const Scope *scope, const Record *sparsity);

// Each list of indices gets the narrowest type that holds it.
Record *sparsity_of_attr(HolmArena *arena, const HolmAttr *attr);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_SPARSITY_H_
