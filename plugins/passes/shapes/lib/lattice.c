#include "plugins/passes/shapes/lib/lattice.h"

#include "holm/dialects/tf_type.h"

bool has_subtypes(const HolmType *type) {
  return holm_tf_type_is_resource(type) ||
         holm_type_is(holm_type_element(type), HOLM_TF_TYPE_VARIANT);
}

typedef const HolmType *(*Combine)(HolmArena *, const HolmType *,
                                   const HolmType *);

// Returns NULL unless both elements hold the same kinds of tensor.
static const HolmType *combine_subtypes(HolmArena *arena, const HolmType *a,
                                        const HolmType *b, Combine combine) {
  HolmAttrList ours = holm_type_params(a);
  HolmAttrList theirs = holm_type_params(b);
  if (!ours.size || ours.size != theirs.size) return NULL;
  HolmAttrList both = {0};
  for (size_t i = 0; i < ours.size; i++) {
    const HolmType *x = holm_attr_type(ours.data[i]);
    const HolmType *y = holm_attr_type(theirs.data[i]);
    if (holm_type_element(x) != holm_type_element(y) &&
        !(has_subtypes(x) && has_subtypes(y)))
      return NULL;
    HOLM_PUSH(arena, &both, holm_attr_of_type(combine(arena, x, y)));
  }
  return holm_type_dialect(holm_type_context(a), holm_type_name(a), both);
}

static const HolmType *element_meet(HolmArena *arena, const HolmType *declared,
                                    const HolmType *found) {
  if (declared == found || !has_subtypes(declared) ||
      !holm_str_equal(holm_type_name(declared), holm_type_name(found)))
    return declared;
  if (!holm_type_params(declared).size) return found;
  const HolmType *both = combine_subtypes(arena, declared, found, type_meet);
  return both ? both : declared;
}

const HolmType *type_meet(HolmArena *arena, const HolmType *declared,
                          const HolmType *found) {
  if (declared == found || !holm_type_is_tensor(declared) ||
      !holm_type_is_tensor(found))
    return declared;
  HolmShape shape = holm_type_shape(declared);
  if (holm_shape_is_compatible(shape, holm_type_shape(found)))
    shape = holm_shape_meet(arena, shape, holm_type_shape(found));
  return holm_type_tensor(element_meet(arena, holm_type_element(declared),
                                       holm_type_element(found)),
                          shape);
}

const HolmType *type_join(HolmArena *arena, const HolmType *a,
                          const HolmType *b) {
  if (a == b || !holm_type_is_tensor(a) || !holm_type_is_tensor(b)) return a;
  const HolmType *element = holm_type_element(a);
  if (element != holm_type_element(b) && has_subtypes(a)) {
    const HolmType *both =
        combine_subtypes(arena, element, holm_type_element(b), type_join);
    element =
        both ? both
             : holm_type_dialect(holm_type_context(a), holm_type_name(element),
                                 (HolmAttrList){0});
  }
  return holm_type_tensor(
      element, holm_shape_join(arena, holm_type_shape(a), holm_type_shape(b)));
}

static bool join_ints(HolmInts *ints, HolmInts other) {
  if (!ints->data) return false;
  if (!other.data || other.size != ints->size) {
    *ints = (HolmInts){0};
    return true;
  }
  bool has_changed = false;
  for (size_t i = 0; i < other.size; i++) {
    if (ints->data[i] == other.data[i] || !holm_is_known(ints->data[i]))
      continue;
    ((int64_t *)ints->data)[i] = HOLM_DYNAMIC;
    has_changed = true;
  }
  return has_changed;
}

bool state_join(HolmArena *arena, State *state, State other) {
  if (!state->type) {
    *state = other;
    if (other.ints.data)
      state->ints.data =
          holm_shape_copy(
              arena, (HolmShape){other.ints.data, other.ints.size, false}, NULL)
              .dims;
    return true;
  }
  State old = *state;
  state->type = type_join(arena, old.type, other.type);
  if (old.constant != other.constant) state->constant = NULL;
  return join_ints(&state->ints, other.ints) || state->type != old.type ||
         state->constant != old.constant;
}
