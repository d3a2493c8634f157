// Has a file leave out each attribute that has its default, so that a runtime
// from before the attribute takes the op:
//
//   MatMul {grad_a = false, transpose_b = true}
//     =>   MatMul {transpose_b = true}
//
// The IR keeps them, as the dialect requires some.

#include "holm/dialects/func.h"

#include "holm/sdk/signature.h"

// The attributes that a file does not get if they have their defaults. That
// also reaches those which only the types of an op tell.
#define ABSENT_ATTR "graphdef.absent"

static void strip(HolmArena *arena, HolmOp *op) {
  const HolmTfSignature *signature = holm_tf_signature(op);
  if (!signature) return;
  HolmContext *context = holm_op_context(op);
  HolmAttrList absent = {0};
  for (size_t i = 0; i < signature->attrs.size; i++) {
    const HolmTfAttrDef *def = &signature->attrs.data[i];
    if (!def->default_value) continue;
    HOLM_PUSH(arena, &absent, holm_attr_string(context, holm_str(def->name)));
  }
  if (absent.size)
    holm_op_set_attr(op, ABSENT_ATTR, holm_attr_array(context, absent));
}

static bool run(HolmPass *pass, HolmOp *func) {
  HOLM_WALK (op, func) strip(holm_pass_arena(pass), op);
  return true;
}

HOLM_PASS_PLUGIN(.name = "strip-default-attributes",
                 .summary = "Leave out the attributes that have their defaults",
                 .anchor = HOLM_FUNC, .is_thread_safe = true,
                 .needs = "dialect:func dialect:tf",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
