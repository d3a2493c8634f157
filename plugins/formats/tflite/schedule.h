// When each tensor is live, and the plan of TFLite Micro's arena that depends
// on it.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_SCHEDULE_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_SCHEDULE_H_

#include "plugins/formats/tflite/record.h"

// A number that changes with the order of the operators, with the tensors that
// they take and give, and with the sizes of those.
int64_t schedule_fingerprint(Records subgraphs);

// Fits a plan that was made for another schedule to the model `root`. A tensor
// keeps its offset where that is still safe, and is otherwise left for the
// runtime to place. Returns false after an error at `module`.
bool schedule_mend_plan(HolmArena *arena, const HolmOp *module,
                        const Record *root, Cell *plan);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_SCHEDULE_H_
