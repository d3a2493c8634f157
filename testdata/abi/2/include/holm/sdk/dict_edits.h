// Several changes to a dictionary at once. holm_dict_with interns a dictionary
// for each change, and the context keeps them all.

#ifndef HOLM_SDK_DICT_EDITS_H_
#define HOLM_SDK_DICT_EDITS_H_

#include "holm/attr.h"

HOLM_BEGIN_DECLS

// Returns `dict` with each of `count` edits made, whose names must differ. An
// edit sets its name to its value, or removes the name if the value is NULL.
const HolmAttr *holm_dict_edited(HolmContext *context, const HolmAttr *dict,
                                 const HolmNamedAttr *edits, size_t count);

HOLM_END_DECLS

#endif  // HOLM_SDK_DICT_EDITS_H_
