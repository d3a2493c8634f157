#include "plugins/sdk/signature/groups.h"

int64_t holm_tf_size_in(const HolmTfAttrDef *def, const HolmAttr *value) {
  if (holm_attr_kind(value) !=
      (def->is_list ? HOLM_ATTR_ARRAY : HOLM_ATTR_INTEGER))
    return -1;
  return def->is_list ? (int64_t)holm_attr_items(value).size
                      : holm_attr_as_int(value);
}

// Or -1. A derived attribute is passed over, as a pass may have left it stale.
static int64_t stated_size(HolmTfArgs args, size_t index, const HolmAttr *attrs,
                           const char *segments) {
  const HolmTfArg *arg = &args.data[index];
  const HolmTfAttrDef *def = arg->count ? arg->count : arg->types;
  if (!def) return 1;
  const HolmAttr *sizes = holm_dict_get(attrs, holm_str(segments));
  if (holm_attr_kind(sizes) == HOLM_ATTR_DENSE_ARRAY &&
      holm_type_is_integer(holm_attr_type(sizes), 32) &&
      holm_attr_num_elements(sizes) == args.size)
    return holm_attr_int_at(sizes, index);
  return def->derivation
             ? -1
             : holm_tf_size_in(def, holm_dict_get(attrs, holm_str(def->name)));
}

bool holm_tf_divide(HolmTfArgs args, size_t total, const HolmAttr *attrs,
                    const char *segments, HolmTfGroups *groups) {
  int64_t sizes[HOLM_TF_MAX_SIGNATURE_ITEMS];
  size_t rest = total;
  size_t num_open = 0;
  for (size_t i = 0; i < args.size; i++) {
    sizes[i] = stated_size(args, i, attrs, segments);
    if (sizes[i] > (int64_t)rest) return false;
    if (sizes[i] < 0) {
      num_open++;
    } else {
      rest -= (size_t)sizes[i];
    }
  }
  groups->starts[0] = 0;
  for (size_t i = 0; i < args.size; i++) {
    size_t size = sizes[i] < 0 && num_open ? rest / num_open : (size_t)sizes[i];
    groups->starts[i + 1] = groups->starts[i] + size;
  }
  return groups->starts[args.size] == total;
}
