// Checks the operands and results of an op against its signature. The first
// value that a type attribute describes binds it, and the others must agree.

#include "holm/sdk/text_buffer.h"
#include "plugins/sdk/signature/groups.h"

// An operand or a result.
typedef struct Place {
  bool is_result;
  size_t index;
} Place;

// The first values that an attribute describes.
typedef struct Binding {
  Place first;
  size_t count;
} Binding;

typedef struct Checker {
  HolmArena *arena;
  const HolmOp *op;
  const HolmTfSignature *signature;
  bool allows_any_type;
  uint64_t bound;  // A bit for each attribute that has a binding.
  Binding bindings[HOLM_TF_MAX_SIGNATURE_ITEMS];
} Checker;

static const HolmType *type_at(const Checker *checker, Place place) {
  return place.is_result ? holm_op_result_type(checker->op, place.index)
                         : holm_op_operand_type(checker->op, place.index);
}

static const char *side_of(Place place) {
  return place.is_result ? "result" : "operand";
}

static const char *describe(const Checker *checker, Place place) {
  return holm_arena_format(checker->arena, "%s as %s #%zu",
                           holm_type_text(type_at(checker, place)),
                           side_of(place), place.index);
}

static HolmDtype storage_of(HolmDtype dtype) {
  switch (dtype) {
    case HOLM_DT_QINT8:
      return HOLM_DT_INT8;
    case HOLM_DT_QINT16:
      return HOLM_DT_INT16;
    case HOLM_DT_QINT32:
      return HOLM_DT_INT32;
    case HOLM_DT_QUINT8:
      return HOLM_DT_UINT8;
    case HOLM_DT_QUINT16:
      return HOLM_DT_UINT16;
    default:
      return dtype;
  }
}

static bool agree(HolmDtype a, HolmDtype b) {
  return a == b || !a || !b || storage_of(a) == storage_of(b);
}

static bool types_agree(const Checker *checker, const HolmType *a,
                        const HolmType *b) {
  const HolmDtypes *dtypes = checker->signature->dtypes;
  return a == b || agree(holm_dtype_of(dtypes, a), holm_dtype_of(dtypes, b));
}

// Each release of TensorFlow lets more ops take the types of a few bits.
static bool is_allowed(HolmDtype dtype, uint64_t allowed) {
  if (allowed >> dtype & 1 || dtype >= HOLM_DT_FLOAT8_E5M2) return true;
  for (HolmDtype other = HOLM_DT_FLOAT; other < HOLM_NUM_DTYPES; other++) {
    if (allowed >> other & 1 && agree(dtype, other)) return true;
  }
  return false;
}

static const char *check_allowed(const Checker *checker, Place place,
                                 uint64_t allowed) {
  const HolmDtypes *dtypes = checker->signature->dtypes;
  if (!allowed ||
      is_allowed(holm_dtype_of(dtypes, type_at(checker, place)), allowed))
    return NULL;
  HolmTextBuffer text = {.arena = checker->arena};
  for (HolmDtype dtype = HOLM_DT_FLOAT; allowed; dtype++) {
    if (!(allowed >> dtype & 1)) continue;
    allowed ^= UINT64_C(1) << dtype;
    if (text.bytes.size) holm_text_add(&text, allowed ? ", " : " or ");
    holm_text_add(&text, holm_type_text(dtypes->plain[dtype]));
  }
  return holm_arena_format(checker->arena, "has %s, but needs elements of %.*s",
                           describe(checker, place), HOLM_STR_ARG(text.bytes));
}

// Checks the value that binds an attribute, or its item `index`.
static const char *check_first(const Checker *checker, Place place,
                               const HolmTfAttrDef *attr, size_t index) {
  const HolmAttr *own =
      attr->derivation ? NULL : holm_op_attr(checker->op, attr->name);
  HolmAttrList items = holm_attr_items(own);
  if (attr->is_list) own = index < items.size ? items.data[index] : NULL;
  if (holm_attr_kind(own) != HOLM_ATTR_TYPE ||
      types_agree(checker, holm_attr_type(own), type_at(checker, place)))
    return check_allowed(checker, place,
                         checker->allows_any_type ? 0 : attr->allowed_types);
  return holm_arena_format(
      checker->arena, "has %s, but its attribute '%s' says %s",
      describe(checker, place), attr->name, holm_attr_text(own));
}

static const char *check_same(const Checker *checker, Place first,
                              Place place) {
  if (types_agree(checker, type_at(checker, first), type_at(checker, place)))
    return NULL;
  return holm_arena_format(checker->arena,
                           "has %s and %s, which need the same element type",
                           describe(checker, first), describe(checker, place));
}

// Returns the binding of `attr`, which becomes `group` if there is none.
static Binding bind(Checker *checker, const HolmTfAttrDef *attr,
                    Binding group) {
  ptrdiff_t index = attr - checker->signature->attrs.data;
  if (!(checker->bound >> index & 1)) checker->bindings[index] = group;
  checker->bound |= UINT64_C(1) << index;
  return checker->bindings[index];
}

static const char *check_size(Checker *checker, const HolmTfArg *arg,
                              Binding group) {
  const HolmTfAttrDef *attr = arg->count ? arg->count : arg->types;
  size_t count = attr ? bind(checker, attr, group).count : group.count;
  if (count == group.count) return NULL;
  return holm_arena_format(checker->arena,
                           "has %zu values for '%s', but needs %zu",
                           group.count, arg->name, count);
}

static const char *check_value(Checker *checker, const HolmTfArg *arg,
                               Binding group, size_t index) {
  Place place = {group.first.is_result, group.first.index + index};
  const HolmTfAttrDef *attr = arg->type ? arg->type : arg->types;
  if (!attr) return check_allowed(checker, place, UINT64_C(1) << arg->dtype);
  Place first = bind(checker, attr, group).first;
  if (attr->is_list) first.index += index;
  return first.is_result == place.is_result && first.index == place.index
             ? check_first(checker, place, attr, index)
             : check_same(checker, first, place);
}

static const char *check_side(Checker *checker, HolmTfArgs args,
                              bool of_results) {
  HolmTfGroups groups;
  const HolmOp *op = checker->op;
  if (!holm_tf_divide_op(checker->signature, op, of_results, &groups)) {
    const HolmTfSignatureDef *def = checker->signature->def;
    const char *wanted = of_results ? def->outputs : def->inputs;
    return holm_arena_format(
        checker->arena, "has the wrong number of %s, %zu, for (%s)",
        of_results ? "results" : "operands",
        of_results ? holm_op_num_results(op) : holm_op_num_operands(op),
        wanted ? wanted : "");
  }
  const char *problem = NULL;
  for (size_t i = 0; i < args.size && !problem; i++) {
    Binding group = {{of_results, groups.starts[i]},
                     groups.starts[i + 1] - groups.starts[i]};
    problem = check_size(checker, &args.data[i], group);
    for (size_t j = 0; j < group.count && !problem; j++)
      problem = check_value(checker, &args.data[i], group, j);
  }
  return problem;
}

static const char *check(HolmArena *arena, const HolmOp *op,
                         bool allows_any_type) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  if (!signature) return NULL;
  // The bindings are many, and are not read until they are set.
  Checker checker;
  checker.arena = arena;
  checker.op = op;
  checker.signature = signature;
  checker.allows_any_type = allows_any_type;
  checker.bound = 0;
  const char *problem = check_side(&checker, signature->inputs, false);
  return problem ? problem : check_side(&checker, signature->outputs, true);
}

const char *holm_tf_check_elements(HolmArena *arena, const HolmOp *op) {
  return check(arena, op, false);
}

const char *holm_tf_check_agreement(HolmArena *arena, const HolmOp *op) {
  return check(arena, op, true);
}
