// Names for what is made of an op, such as a node, a tensor or a function.
//
// They come from locations, which is where importers keep the names in a model.

#ifndef HOLM_SDK_LOCATION_NAMES_H_
#define HOLM_SDK_LOCATION_NAMES_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The name in a location, which is empty if it has none:
//
//   "a/b@function"                   a/b
//   "AddV2:"                         none, as this is the type of an op
//   callsite("a" at "b")             a
//   fused["AddV2:", "a", "b"]        a;b
//   fused["a", "file":1:2, "b"]      a;;b
//
// Parts after the first megabyte are left out. The bytes live as long as both
// the arena and the context, and need not end in NUL.
HolmStr holm_loc_node_name(HolmArena *arena, HolmLoc loc);

// The name in the location of an op, or else the op's own full name.
HolmStr holm_op_node_name(HolmArena *arena, const HolmOp *op);

// Hands out names, none of them twice.
typedef struct HolmUniquifier HolmUniquifier;

// Returns one that has handed out nothing yet.
HolmUniquifier *holm_uniquifier_create(HolmArena *arena, HolmContext *context);

// Hands out the first of NAME, NAME1, NAME2, ... that is still free, as a
// string attribute. The time does not grow with how often NAME was asked for.
const HolmAttr *holm_uniquifier_take(HolmUniquifier *uniquifier, HolmStr name);

// The same for NAME and then NAME, `joint` and each number from `first` on.
const HolmAttr *holm_uniquifier_take_joined(HolmUniquifier *uniquifier,
                                            HolmStr name, const char *joint,
                                            size_t first);

// Whether `name` has been handed out.
bool holm_uniquifier_has(const HolmUniquifier *uniquifier, HolmStr name);

HOLM_END_DECLS

#endif  // HOLM_SDK_LOCATION_NAMES_H_
