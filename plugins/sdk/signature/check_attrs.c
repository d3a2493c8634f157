// Checks the attributes of an op against the bounds in its signature.

#include "plugins/sdk/signature/groups.h"

// Gives the value of an int or the size of a list, if the op tells it.
static bool find_size(HolmArena *arena, const HolmOp *op,
                      const HolmTfAttrDef *def, int64_t *size) {
  const HolmAttr *value = def->derivation ? holm_tf_implied_attr(arena, op, def)
                                          : holm_op_attr(op, def->name);
  *size = holm_tf_size_in(def, value);
  return holm_attr_kind(value) ==
         (def->is_list ? HOLM_ATTR_ARRAY : HOLM_ATTR_INTEGER);
}

const char *holm_tf_check_attrs(HolmArena *arena, const HolmOp *op) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  for (size_t i = 0; signature && i < signature->attrs.size; i++) {
    const HolmTfAttrDef *def = &signature->attrs.data[i];
    int64_t size = 0;
    if (def->minimum != INT64_MIN && find_size(arena, op, def, &size) &&
        size < def->minimum)
      return holm_arena_format(arena,
                               "needs %s'%s' to be at least %lld, not %lld",
                               def->is_list ? "the length of " : "", def->name,
                               (long long)def->minimum, (long long)size);
  }
  return NULL;
}
