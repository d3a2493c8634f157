// What a TensorFlow op takes and gives, from its row in tf-signature.v1. Op
// names are full ones, as in "tf.Conv2D".

#ifndef HOLM_SDK_SIGNATURE_H_
#define HOLM_SDK_SIGNATURE_H_

#include "holm/interfaces/tf_signature.h"
#include "holm/sdk/dtypes.h"

HOLM_BEGIN_DECLS

// The attribute `name` of an op, or else its default, or else NULL.
const HolmAttr *holm_tf_attr(const HolmOp *op, const char *name);

// The dictionary `attrs`, which may be NULL, with the default of each attribute
// that it lacks. Those that say what types or how many values the op has are
// not added, since its operands and results may say otherwise.
const HolmAttr *holm_tf_with_defaults(HolmContext *context, HolmStr op_name,
                                      const HolmAttr *attrs);

// Gives the element type of each result of an op with such operands and
// attributes, or NULL for one that they and the defaults leave open. `attrs`
// may be NULL, and may hold derived attributes such as `DstT` or `num_split`.
// Returns false if the op has no signature, the number of operands does not fit
// it, or the number of results is open.
bool holm_tf_result_elements(HolmArena *arena, HolmContext *context,
                             HolmStr op_name, HolmTypeList operand_types,
                             const HolmAttr *attrs, HolmTypeList *elements);

// NULL, or why the number or the element types of an op's operands and results
// do not fit its signature. The text starts with a verb. References, subtypes
// and quantization make no difference, and a type that TensorFlow lacks fits
// all.
const char *holm_tf_check_elements(HolmArena *arena, const HolmOp *op);

// The same, but any type is allowed where the signature lists some.
const char *holm_tf_check_agreement(HolmArena *arena, const HolmOp *op);

// NULL, or which of an op's attributes is less than its signature allows.
const char *holm_tf_check_attrs(HolmArena *arena, const HolmOp *op);

// What an attribute, or each of its items, holds.
typedef enum HolmTfAttrKind {
  HOLM_TF_ATTR_STRING,
  HOLM_TF_ATTR_INT,
  HOLM_TF_ATTR_INT32,
  HOLM_TF_ATTR_FLOAT,
  HOLM_TF_ATTR_BOOL,
  HOLM_TF_ATTR_TYPE,
  HOLM_TF_ATTR_SHAPE,
  HOLM_TF_ATTR_TENSOR,
  HOLM_TF_ATTR_FUNC,
} HolmTfAttrKind;

// How an attribute follows from the values of one input or output.
typedef enum HolmTfDerivation {
  HOLM_TF_NOT_DERIVED,
  HOLM_TF_DERIVE_COUNT,
  HOLM_TF_DERIVE_ELEMENT_TYPE,
  HOLM_TF_DERIVE_ELEMENT_TYPES,
  HOLM_TF_DERIVE_SHAPE,
  HOLM_TF_DERIVE_SHAPES,
  HOLM_TF_DERIVE_SUBTYPE_ELEMENT_TYPE,
  HOLM_TF_DERIVE_SUBTYPE_SHAPE,
} HolmTfDerivation;

// An attribute of a signature.
typedef struct HolmTfAttrDef {
  const char *name;
  HolmTfAttrKind kind;
  bool is_list;
  bool describes_values;         // Whether an input or output names it.
  uint64_t allowed_types;        // A bit for each HolmDtype. With 0, any is.
  HolmAttrList allowed_strings;  // If empty, any is.
  int64_t minimum;  // Of an int, or of a list's size. Or INT64_MIN.
  const HolmAttr *default_value;  // Or NULL.
  HolmTfDerivation derivation;
  bool is_from_results;
  size_t group;  // The input or output that it is derived from.
} HolmTfAttrDef;

// An input or output, which stands for a run of operands or results.
typedef struct HolmTfArg {
  const char *name;
  HolmDtype dtype;  // If no attribute gives it.
  bool is_ref;
  // Each is NULL, or gives its type, its size, or a type for each value.
  const HolmTfAttrDef *type;
  const HolmTfAttrDef *count;
  const HolmTfAttrDef *types;
} HolmTfArg;

// The inputs or the outputs.
typedef HOLM_LIST(HolmTfArg) HolmTfArgs;

// The most attributes, inputs and outputs that a signature may have of each.
#define HOLM_TF_MAX_SIGNATURE_ITEMS 64

// A signature. It lives as long as the context.
typedef struct HolmTfSignature {
  const HolmTfSignatureDef *def;
  const HolmDtypes *dtypes;
  HolmTfArgs inputs;
  HolmTfArgs outputs;
  HOLM_LIST(HolmTfAttrDef) attrs;
} HolmTfSignature;

// The signature of an op, or NULL. A row that is malformed is reported once.
const HolmTfSignature *holm_tf_signature(const HolmOp *op);

// The same for an op's name.
const HolmTfSignature *holm_tf_signature_named(HolmContext *context,
                                               HolmStr op_name);

// The name of an op with a signature that is one slip of the keyboard away from
// `op_name`, or NULL. This is slow, and meant for messages.
const char *holm_tf_similar_op(HolmArena *arena, HolmContext *context,
                               HolmStr op_name);

// An attribute of a signature, or NULL. The signature may be NULL.
const HolmTfAttrDef *holm_tf_attr_def(const HolmTfSignature *signature,
                                      HolmStr name);

// The value that the operands and results of `op` give one of its signature's
// attributes. NULL if they do not tell.
const HolmAttr *holm_tf_implied_attr(HolmArena *arena, const HolmOp *op,
                                     const HolmTfAttrDef *attr);

HOLM_END_DECLS

#endif  // HOLM_SDK_SIGNATURE_H_
