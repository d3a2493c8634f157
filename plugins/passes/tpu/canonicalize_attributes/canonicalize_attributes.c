// Rewrites the older marks of compiled ops into those that the bridge reads:
//
//   _tpu_replicate = "c"        =>   _replication_info = "c"
//                                    _xla_compile_device_type = "TPU"
//
//   _XlaMustCompile = true      =>   _xla_compile_device_type = "GPU"
//   device = "/device:GPU:0"         device = "/device:GPU:0"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/device_name.h"
#include "holm/sdk/dict_edits.h"

#define MUST_COMPILE "_XlaMustCompile"
#define OPS_REWRITTEN "ops-rewritten"

static const HolmAttr *with_device_type(const HolmOp *op, const HolmAttr *attrs,
                                        HolmStr type) {
  return holm_dict_with(attrs, holm_str(HOLM_TF_COMPILE_DEVICE_TYPE_ATTR),
                        holm_attr_string(holm_op_context(op), type));
}

// The edits that replace the mark of a cluster. The first gets its name.
typedef struct Remarking {
  HolmNamedAttr edits[3];
} Remarking;

static Remarking remarking_in(HolmContext *context) {
  return (Remarking){
      {holm_named_attr(context, HOLM_TF_REPLICATION_INFO_ATTR, NULL),
       holm_named_attr(context, HOLM_TF_LEGACY_REPLICATE_ATTR, NULL),
       holm_named_attr(context, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR,
                       holm_attr_string(context, holm_str("TPU")))}};
}

static const HolmAttr *rewrite_replicate(const HolmOp *op,
                                         Remarking remarking) {
  remarking.edits[0].value = holm_op_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR);
  return remarking.edits[0].value
             ? holm_dict_edited(holm_op_context(op), holm_op_attrs(op),
                                remarking.edits, HOLM_COUNT(remarking.edits))
             : holm_op_attrs(op);
}

// Returns NULL after an error.
static const HolmAttr *rewrite_must_compile(const HolmOp *op,
                                            const HolmAttr *attrs) {
  const HolmAttr *mark = holm_dict_get(attrs, holm_str(MUST_COMPILE));
  if (!mark) return attrs;
  attrs = holm_dict_with(attrs, holm_str(MUST_COMPILE), NULL);
  if (!holm_attr_is_true(mark) ||
      holm_dict_get(attrs, holm_str(HOLM_TF_COMPILE_DEVICE_TYPE_ATTR)))
    return attrs;

  HolmDeviceName device;
  if (holm_device_name_parse(holm_tf_device_of(op), &device) &&
      holm_device_type_has_compiler(device.type))
    return with_device_type(op, attrs, device.type);
  holm_op_error(op,
                "must be compiled, so its device must name a CPU, a GPU, a TPU "
                "or no type, but is %s",
                holm_attr_text(holm_op_attr(op, HOLM_TF_DEVICE_ATTR)));
  return NULL;
}

static bool run(HolmPass *pass, HolmOp *func) {
  // Neighbours often have the same attributes, and rewriting those is dear.
  const HolmAttr *before = NULL;
  const HolmAttr *after = NULL;
  Remarking remarking = remarking_in(holm_op_context(func));
  size_t rewritten = 0;
  HOLM_WALK (op, func) {
    if (!holm_op_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR) &&
        !holm_op_attr(op, MUST_COMPILE))
      continue;
    if (holm_op_attrs(op) != before) {
      before = holm_op_attrs(op);
      after = rewrite_must_compile(op, rewrite_replicate(op, remarking));
      if (!after) return false;
    }
    holm_op_set_attrs(op, after);
    rewritten++;
  }
  holm_pass_add_statistic(pass, OPS_REWRITTEN, rewritten);
  return true;
}

static const HolmStatisticDef STATISTICS[] = {
    {OPS_REWRITTEN, "Ops that had an older mark"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-canonicalize-compile-and-replicate-attributes",
        .summary = "Update the older marks of compiled and replicated ops",
        .anchor = HOLM_FUNC, .is_thread_safe = true, .needs = "dialect:func",
        .run = run, .statistics = HOLM_ROWS(STATISTICS));
