// Which version of an operator its tensors and options call for, and which
// release of the interpreter first had that version.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_VERSIONS_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_VERSIONS_H_

#include "plugins/formats/tflite/record.h"

// `tensors` are those that the operator's indices count among.
int versions_needed(int code, const Record *op, Records tensors);

// The later of `release`, which may be empty, and the first that has this
// version of an operator.
const char *versions_later_release(const char *release, int code,
                                   int64_t version);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_VERSIONS_H_
