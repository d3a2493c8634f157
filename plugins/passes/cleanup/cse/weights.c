// A buffer's index is a label: the writer stores two constants with the same
// one together only if their bytes are equal.

#include "plugins/passes/cleanup/cse/weights.h"

#include "holm/dialects/tfl.h"
#include "holm/sdk/hash.h"

void share_buffers(HolmArena *arena, HolmSignificance *significance,
                   HolmOp *root) {
  HolmMap *first_buffers = holm_map_create(arena);
  HOLM_WALK (op, root) {
    HolmAttrList tensors =
        holm_attr_items(holm_op_attr(op, HOLM_TFL_TENSORS_ATTR));
    if (tensors.size != 1 || holm_op_num_results(op) != 1 ||
        !holm_tfl_is_constant(op) || holm_op_is_irreplaceable(op))
      continue;
    const HolmAttr *own = holm_dict_get(tensors.data[0], holm_str("buffer"));
    if (!own) continue;
    const void *key = holm_hash_key(holm_hash_add_pointer(
        holm_hash_add_pointer(0, holm_op_result_type(op, 0)),
        holm_significant_attrs(significance, holm_op_attrs(op))));
    const HolmAttr *first = holm_map_get(first_buffers, key);
    if (!first) {
      holm_map_set(first_buffers, key, (void *)own);
    } else if (first != own) {
      const HolmAttr *tensor =
          holm_dict_with(tensors.data[0], holm_str("buffer"), first);
      holm_op_set_attr(
          op, HOLM_TFL_TENSORS_ATTR,
          holm_attr_array(holm_op_context(op), (HolmAttrList){&tensor, 1, 0}));
    }
  }
}
