// TensorFlow's device names, such as /job:worker/replica:0/task:1/device:TPU:3.
//
// Any part may be left out or given as `*`, the parts may come in any order,
// and /cpu:0 and /gpu:0 are older spellings of /device:CPU:0 and /device:GPU:0.

#ifndef HOLM_SDK_DEVICE_NAME_H_
#define HOLM_SDK_DEVICE_NAME_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// A number that a name leaves open. A job or a type that it leaves open is
// empty.
enum { HOLM_DEVICE_NAME_ANY = -1 };

// The parts of a name.
typedef struct HolmDeviceName {
  HolmStr job;
  int32_t replica;
  int32_t task;
  HolmStr type;
  int32_t id;
} HolmDeviceName;

// Reads `text`, which `name` then points into. Returns false if it is no device
// name. The empty text leaves every part open.
bool holm_device_name_parse(HolmStr text, HolmDeviceName *name);

// Whether `text` is a device name of the given type, such as "TPU".
bool holm_device_name_has_type(HolmStr text, const char *type);

// Whether XLA can compile for a type of device. The empty type leaves the
// choice to the runtime.
bool holm_device_type_has_compiler(HolmStr type);

// Returns `name` with each open part taken from `defaults`.
HolmDeviceName holm_device_name_complete(HolmDeviceName name,
                                         HolmDeviceName defaults);

// Returns the standard spelling of a name. That has no id without a type.
HolmStr holm_device_name_text(HolmArena *arena, HolmDeviceName name);

// Whether `op` has a device, or a mark that says where it is compiled.
bool holm_op_has_placement(const HolmOp *op);

// For an op that moves out of the body of `from`: what it left open of its
// device, and whether and where it is compiled, become those of `from`. Only an
// op of the tf dialect or a call changes.
void holm_op_inherit_placement(HolmArena *arena, HolmOp *op,
                               const HolmOp *from);

HOLM_END_DECLS

#endif  // HOLM_SDK_DEVICE_NAME_H_
