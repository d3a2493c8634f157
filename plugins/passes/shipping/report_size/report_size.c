// Says how many nodes a model has, and how many bytes of weights. After a run
// with `quiet`, the next one says how both have changed since.

#include "holm/sdk/describe.h"
#include "holm/sdk/model_size.h"

// The words for the earlier size, on the module.
#define EARLIER_ATTR "holm.earlier_size"

static uint64_t count_bytes(HolmOp *module) {
  uint64_t total = 0;
  HOLM_WALK (op, module) total += holm_op_weights(op).num_bytes;
  return total;
}

static const char *describe(HolmArena *arena, HolmOp *module) {
  size_t num_nodes = holm_count_nodes(module);
  return holm_arena_format(arena, "%zu node%s and %s of weights", num_nodes,
                           holm_plural(num_nodes),
                           holm_bytes_text(arena, count_bytes(module)));
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmContext *context = holm_op_context(module);
  const char *size = describe(holm_pass_arena(pass), module);
  if (holm_pass_bool(pass, "quiet")) {
    holm_op_set_attr(module, EARLIER_ATTR,
                     holm_attr_string(context, holm_str(size)));
    return true;
  }
  HolmStr earlier = holm_attr_as_str(holm_op_attr(module, EARLIER_ATTR));
  holm_op_set_attr(module, EARLIER_ATTR, NULL);
  holm_report(context, HOLM_SEVERITY_REMARK, holm_loc_unknown(), "%s%s%s",
              earlier.size ? earlier.data : "", earlier.size ? " became " : "",
              size);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"quiet", HOLM_OPTION_BOOL, "false",
     "Only note the size, for a later run to compare with"}};

HOLM_PASS_PLUGIN(.name = "report-size",
                 .summary = "Say how many nodes and bytes of weights there are",
                 .anchor = HOLM_MODULE, .needs = "dialect:tf_type", .run = run,
                 .options = HOLM_ROWS(OPTIONS));
