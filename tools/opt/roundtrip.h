// --verify-roundtrip: checks that a module's text reads back as that module.
// This finds a dialect whose printer and parser disagree, and a pass that makes
// a type or an attribute that its dialect does not have.

#ifndef HOLM_TOOLS_OPT_ROUNDTRIP_H_
#define HOLM_TOOLS_OPT_ROUNDTRIP_H_

#include "tools/lib/tool.h"

// Checks the generic form of a module that verifies, and the custom form too if
// `with_custom`. `what` is a noun for the module. Returns false after a
// diagnostic.
bool roundtrip_check(Tool *tool, const HolmOp *module, const char *what,
                     bool with_custom);

#endif  // HOLM_TOOLS_OPT_ROUNDTRIP_H_
