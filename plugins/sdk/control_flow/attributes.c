#include "plugins/sdk/control_flow/attributes.h"

// One of the named attributes, and the names that are left.
typedef struct Cursor {
  const char *rest;
  HolmStr name;
  const HolmAttr *value;
} Cursor;

// Goes to the next attribute that `op` has. Returns false at the end.
static bool advance(Cursor *cursor, const HolmOp *op) {
  while (cursor->rest && *cursor->rest) {
    cursor->name = (HolmStr){cursor->rest, strcspn(cursor->rest, " ")};
    cursor->rest += cursor->name.size;
    cursor->rest += strspn(cursor->rest, " ");
    cursor->value = holm_dict_get(holm_op_attrs(op), cursor->name);
    if (cursor->value) return true;
  }
  return false;
}

static bool is_at(Cursor cursor, HolmAttrKind kind) {
  return holm_attr_kind(cursor.value) == kind;
}

static void set(HolmOp *op, Cursor cursor, const HolmAttr *value) {
  holm_op_set_attrs(op, holm_dict_with(holm_op_attrs(op), cursor.name, value));
}

static const HolmAttr *integer_like(const HolmAttr *model, size_t value) {
  return holm_attr_integer(holm_attr_type(model), (int64_t)value);
}

// TensorFlow's gradients leave lists behind that are too long or too short.
// Their first entries are still those of the first values.
void holm_attrs_filter_lists(HolmArena *arena, HolmOp *op, const char *names,
                             const bool *erase, size_t count) {
  for (Cursor at = {.rest = names}; advance(&at, op);) {
    if (!is_at(at, HOLM_ATTR_ARRAY)) continue;
    HolmAttrList items = holm_attr_items(at.value);
    HolmAttrList kept = {0};
    for (size_t i = 0; i < items.size && i < count; i++) {
      if (!erase[i]) HOLM_PUSH(arena, &kept, items.data[i]);
    }
    set(op, at, holm_attr_array(holm_op_context(op), kept));
  }
}

// Returns, for each i up to `count`, how many values before the i-th stay.
static const size_t *count_kept(HolmArena *arena, const bool *erase,
                                size_t count) {
  size_t *num_kept = HOLM_NEW(arena, size_t, count + 1);
  for (size_t i = 0; i < count; i++) num_kept[i + 1] = num_kept[i] + !erase[i];
  return num_kept;
}

void holm_attrs_renumber(HolmArena *arena, HolmOp *op, const char *names,
                         const bool *erase, size_t count) {
  for (Cursor at = {.rest = names}; advance(&at, op);) {
    const size_t *num_kept = count_kept(arena, erase, count);
    if (is_at(at, HOLM_ATTR_INTEGER)) {
      uint64_t end = (uint64_t)holm_attr_as_int(at.value);
      set(op, at, integer_like(at.value, num_kept[end < count ? end : count]));
    }
    if (!is_at(at, HOLM_ATTR_ARRAY)) continue;
    HolmAttrList items = holm_attr_items(at.value);
    HolmAttrList kept = {0};
    for (size_t i = 0; i < items.size; i++) {
      const HolmAttr *item = items.data[i];
      uint64_t position = (uint64_t)holm_attr_as_int(item);
      // TensorFlow's passes leave positions behind that name nothing any more.
      if (holm_attr_kind(item) == HOLM_ATTR_INTEGER && position < count &&
          !erase[position])
        HOLM_PUSH(arena, &kept, integer_like(item, num_kept[position]));
    }
    set(op, at, holm_attr_array(holm_op_context(op), kept));
  }
}

static const HolmAttr *blank_like(HolmContext *context, const HolmAttr *model) {
  if (holm_attr_kind(model) == HOLM_ATTR_DICT)
    return holm_attr_dict(context, NULL, 0);
  return holm_attr_kind(model) == HOLM_ATTR_STRING
             ? holm_attr_string(context, holm_str(""))
             : NULL;
}

void holm_attrs_extend_lists(HolmArena *arena, HolmOp *op, const char *names,
                             size_t count, size_t num_added) {
  HolmContext *context = holm_op_context(op);
  for (Cursor at = {.rest = names}; num_added && advance(&at, op);) {
    if (!is_at(at, HOLM_ATTR_ARRAY)) continue;
    HolmAttrList items = holm_attr_items(at.value);
    const HolmAttr *blank =
        items.size ? blank_like(context, items.data[0]) : NULL;
    HolmAttrList longer = {0};
    for (size_t i = 0; blank && i < count + num_added; i++)
      HOLM_PUSH(arena, &longer,
                i < items.size && i < count ? items.data[i] : blank);
    set(op, at, blank ? holm_attr_array(context, longer) : NULL);
  }
}

void holm_attrs_extend_counts(HolmOp *op, const char *names, size_t count,
                              size_t num_added) {
  for (Cursor at = {.rest = names}; advance(&at, op);) {
    if (is_at(at, HOLM_ATTR_INTEGER) &&
        (uint64_t)holm_attr_as_int(at.value) == count)
      set(op, at, integer_like(at.value, count + num_added));
  }
}
