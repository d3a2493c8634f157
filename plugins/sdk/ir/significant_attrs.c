#include "holm/sdk/significant_attrs.h"

#include "holm/computed.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/hash.h"

typedef struct Label {
  const char *attr;
  // If only one key of the attribute is a label. The attribute is then a
  // dictionary, or an array of them.
  const char *key;
  const char *beside;  // If it is a label only beside this attribute.
} Label;

static const Label LABELS[] = {
    {.attr = HOLM_TFL_TENSORS_ATTR, .key = "buffer"},
    {.attr = HOLM_TFL_TENSORS_ATTR, .key = "index"},
    {.attr = HOLM_TFL_TENSORS_ATTR, .key = "name"},
    {.attr = "tfl.operator", .key = "debug_metadata_index"},
    {.attr = HOLM_TF_NODE_NAME_ATTR},
    {.attr = HOLM_TF_PINNED_ATTR},
    {.attr = "graphdef.absent"},
    {.attr = "graphdef.control_output"},
    {.attr = "graphdef.encoding"},
    {.attr = "graphdef.key"},
    {.attr = "buffer_index", .beside = "tfl.data"},
};

typedef struct Weights {
  const HolmAttr *attr;
  const struct Weights *next;  // With the same hash.
} Weights;

struct HolmSignificance {
  HolmContext *context;
  HolmArena *arena;
  HolmMap *answers;  // For each dictionary and each dense attribute.
  HolmMap *weights;  // By the hash of their type and bytes.
  HolmMap *samples;  // The first with each type and beginning.
};

HolmSignificance *holm_significance_create(HolmContext *context,
                                           HolmArena *arena) {
  HolmSignificance *self = HOLM_NEW(arena, HolmSignificance, 1);
  *self = (HolmSignificance){context, arena, holm_map_create(arena),
                             holm_map_create(arena), holm_map_create(arena)};
  return self;
}

// ## Labels

// Returns NULL if nothing else is left.
static const HolmAttr *without_key(HolmSignificance *self,
                                   const HolmAttr *value, HolmStr key) {
  if (holm_attr_kind(value) == HOLM_ATTR_DICT) {
    value = holm_dict_with(value, key, NULL);
    return holm_dict_size(value) ? value : NULL;
  }
  if (holm_attr_kind(value) != HOLM_ATTR_ARRAY) return value;
  HolmAttrList items = holm_attr_items(value);
  const HolmAttr **rest = HOLM_NEW(self->arena, const HolmAttr *, items.size);
  bool has_rest = false;
  for (size_t i = 0; i < items.size; i++) {
    rest[i] = without_key(self, items.data[i], key);
    has_rest |= rest[i] != NULL;
    if (!rest[i]) rest[i] = holm_attr_dict(self->context, NULL, 0);
  }
  return has_rest ? holm_attr_array(self->context,
                                    (HolmAttrList){rest, items.size, 0})
                  : NULL;
}

static const HolmAttr *without_labels(HolmSignificance *self,
                                      const HolmAttr *attrs) {
  for (size_t i = 0; i < HOLM_COUNT(LABELS); i++) {
    const Label *label = &LABELS[i];
    const HolmAttr *value = holm_dict_get(attrs, holm_str(label->attr));
    if (!value ||
        (label->beside && !holm_dict_get(attrs, holm_str(label->beside))))
      continue;
    const HolmAttr *rest =
        label->key ? without_key(self, value, holm_str(label->key)) : NULL;
    attrs = holm_dict_with(attrs, holm_str(label->attr), rest);
  }
  return attrs;
}

// ## Weights

// Most weights differ in their first bytes, and the rest is then never read.
enum { SAMPLE_SIZE = 256 };

// Returns the first dense attribute seen with the type and bytes of `attr`.
static const HolmAttr *first_equal(HolmSignificance *self,
                                   const HolmAttr *attr) {
  const HolmAttr *known = holm_map_get(self->answers, attr);
  if (known) return known;
  const HolmType *type = holm_attr_type(attr);
  HolmStr start = holm_attr_first_bytes(attr);
  if (start.size > SAMPLE_SIZE) {
    const void *sample = holm_hash_key(holm_hash_add_bytes(
        holm_hash_add_pointer(0, type), start.data, SAMPLE_SIZE));
    known = holm_map_get(self->samples, sample);
    if (!known) holm_map_set(self->samples, sample, (void *)(known = attr));
    if (known == attr ||
        (holm_attr_type(known) == type &&
         holm_str_equal(holm_attr_bytes(known), holm_attr_bytes(attr)))) {
      holm_map_set(self->answers, attr, (void *)known);
      return known;
    }
  }
  HolmStr bytes = holm_attr_bytes(attr);
  const void *key = holm_hash_key(holm_hash_add_bytes(
      holm_hash_add_pointer(0, type), bytes.data, bytes.size));
  const Weights *first = holm_map_get(self->weights, key);
  const Weights *equal = first;
  while (equal && !(holm_attr_type(equal->attr) == type &&
                    holm_str_equal(holm_attr_bytes(equal->attr), bytes)))
    equal = equal->next;
  if (!equal) {
    Weights *added = HOLM_NEW(self->arena, Weights, 1);
    *added = (Weights){attr, first};
    holm_map_set(self->weights, key, added);
    equal = added;
  }
  holm_map_set(self->answers, attr, (void *)equal->attr);
  return equal->attr;
}

static const HolmAttr *with_first_weights(HolmSignificance *self,
                                          const HolmAttr *attrs) {
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr entry = holm_dict_entry(attrs, i);
    if (holm_attr_kind(entry.value) == HOLM_ATTR_DENSE)
      attrs = holm_dict_with(attrs, holm_attr_as_str(entry.name),
                             first_equal(self, entry.value));
  }
  return attrs;
}

const HolmAttr *holm_significant_attrs(HolmSignificance *self,
                                       const HolmAttr *attrs) {
  if (!holm_dict_size(attrs)) return attrs;
  const HolmAttr *answer = holm_map_get(self->answers, attrs);
  if (answer) return answer;
  answer = without_labels(self, attrs);
  // Only an op from a model borrows its weights, and such an op has labels.
  // Other weights are interned, and need not be read.
  if (answer != attrs) answer = with_first_weights(self, answer);
  holm_map_set(self->answers, attrs, (void *)answer);
  return answer;
}

// ## Ops that stay

// A caller of a TFLite model knows each output by its tensor's name. Whatever
// leaves a block may be one.
static bool gives_named_output(const HolmOp *op) {
  if (!holm_op_attr(op, HOLM_TFL_TENSORS_ATTR)) return false;
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    HOLM_FOR_USES (use, holm_op_result(op, i)) {
      if (holm_op_has_trait(holm_use_op(use), HOLM_TRAIT_TERMINATOR))
        return true;
    }
  }
  return false;
}

bool holm_op_is_irreplaceable(const HolmOp *op) {
  return holm_op_attr(op, HOLM_TFL_IS_VARIABLE_ATTR) ||
         holm_tfl_is_referenced(op) || gives_named_output(op);
}

bool holm_op_hand_over_labels(const HolmOp *op, HolmOp *equal) {
  if (!holm_op_is_irreplaceable(op)) return true;
  if (!gives_named_output(op) || holm_op_is_irreplaceable(equal)) return false;
  holm_op_set_attr(equal, HOLM_TFL_TENSORS_ATTR,
                   holm_op_attr(op, HOLM_TFL_TENSORS_ATTR));
  holm_op_set_loc(equal, holm_op_loc(op));
  return true;
}
