// What ops mean for a picture. This is all that the plugin knows of dialects.

#ifndef HOLM_PLUGINS_FORMATS_VIEWS_ROLES_H_
#define HOLM_PLUGINS_FORMATS_VIEWS_ROLES_H_

#include "holm/interfaces/control_flow.h"
#include "plugins/formats/views/scene.h"

// The kind of an op whose values can be followed through its regions, and
// otherwise HOLM_FLOW_NONE.
HolmFlowKind role_flow(const HolmOp *op);

// The argument that an operand of a replicating op becomes.
HolmValue *role_replicated_arg(const HolmOp *op, size_t operand);

// The kind of box for an op with regions.
ShapeKind role_box_kind(const HolmOp *op);

// What to call one of several regions.
const char *role_region_title(HolmArena *arena, const HolmRegion *region);

// The op that is drawn in place of an island that holds nothing else, or NULL.
HolmOp *role_wrapped_op(const HolmOp *op);

EdgeKind role_edge_kind(const HolmValue *value);

// The device attribute of an op or of a function's argument, or NULL.
const HolmAttr *role_op_device(const HolmOp *op);
const HolmAttr *role_arg_device(const HolmValue *arg);

#endif  // HOLM_PLUGINS_FORMATS_VIEWS_ROLES_H_
