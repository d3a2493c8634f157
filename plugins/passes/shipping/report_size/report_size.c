// Says how many nodes a model has, and how many bytes of weights. After
// --freeze=note-size, it also says what they were before.

#include "holm/sdk/model_size.h"

static bool run(HolmPass *pass, HolmOp *module) {
  HolmStr earlier =
      holm_attr_as_str(holm_op_attr(module, HOLM_EARLIER_SIZE_ATTR));
  if (earlier.size) holm_op_set_attr(module, HOLM_EARLIER_SIZE_ATTR, NULL);
  holm_report(holm_op_context(module), HOLM_SEVERITY_REMARK, holm_loc_unknown(),
              "%s%s%s", earlier.size ? earlier.data : "",
              earlier.size ? " became " : "",
              holm_size_text(holm_pass_arena(pass), module));
  return true;
}

HOLM_PASS_PLUGIN(.name = "report-size",
                 .summary = "Say how many nodes and bytes of weights there are",
                 .anchor = HOLM_MODULE, .needs = "dialect:tf_type", .run = run);
