// The attributes that go along when a control-flow op changes between its
// functional form and its region form.

#ifndef HOLM_PLUGINS_PASSES_CONTROL_FLOW_LIB_CARRIED_ATTRS_H_
#define HOLM_PLUGINS_PASSES_CONTROL_FLOW_LIB_CARRIED_ATTRS_H_

#include "holm/plugin.h"

typedef HOLM_LIST(HolmNamedAttr) NamedAttrs;

// Returns, as a dictionary, those that say where and how an op runs: `device`,
// and all whose name starts with an underscore.
const HolmAttr *carried_to_helper(HolmArena *arena, const HolmOp *op);

// Returns the dictionary for the other form of `op`. It holds:
//   - `added`, which comes before all else;
//   - what carried_to_helper gives;
//   - those with a dot in their name, such as `then_branch.T`;
//   - those that both forms define, with their defaults spelled out.
const HolmAttr *carried_to_other_form(HolmArena *arena, const HolmOp *op,
                                      NamedAttrs added);

#endif  // HOLM_PLUGINS_PASSES_CONTROL_FLOW_LIB_CARRIED_ATTRS_H_
