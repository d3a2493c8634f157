// Removes the ops that only watch a model:
//
//   %y = Print(%x, %more); PrintV2(%text); use(%y)    =>    use(%x)
//
// Assertions decide whether a call fails, so they go only when asked.

#include "holm/analyses/effects.h"
#include "holm/dialects/func.h"
#include "holm/interfaces/patterns.h"
#include "holm/strings.h"

// Each gives nothing, or its first operand.
#define WATCHERS                                                           \
  "tf.DebugGradientIdentity tf.DebugIdentity tf.DebugIdentityV2 "          \
  "tf.DebugIdentityV3 "                                                    \
  "tf.Print tf.PrintV2 tf.WriteAudioSummary tf.WriteGraphSummary "         \
  "tf.WriteHistogramSummary tf.WriteImageSummary tf.WriteRawProtoSummary " \
  "tf.WriteScalarSummary tf.WriteSummary tf.FlushSummaryWriter"
#define ASSERTIONS "tf.Assert tf.CheckNumerics tf.CheckNumericsV2"

static const void *find_debug_op(HolmContext *context, HolmArena *arena,
                                 HolmStr name) {
  (void)arena;
  return holm_words_contain(holm_str(WATCHERS " " ASSERTIONS), name) ? context
                                                                     : NULL;
}

static void strip(HolmBuilder *builder, HolmOp *op, const char *names) {
  size_t count = holm_op_num_results(op);
  if (!holm_words_contain(holm_str(names), holm_op_name(op)) || count > 1 ||
      count > holm_op_num_operands(op))
    return;
  HolmValueList values = holm_op_operands(builder->arena, op);
  values.size = count;
  holm_replace_all(builder, values);
}

static void strip_watcher(HolmBuilder *builder, HolmOp *op) {
  strip(builder, op, WATCHERS);
}

static void strip_any(HolmBuilder *builder, HolmOp *op) {
  strip(builder, op, WATCHERS " " ASSERTIONS);
}

// What only computed a message is then dead, and goes too.
static bool run(HolmPass *pass, HolmOp *func) {
  bool is_needed = false;
  HOLM_WALK (op, func) is_needed |= holm_op_memoized(op, find_debug_op) != NULL;
  return !is_needed ||
         holm_rewrite(
             pass, func,
             holm_pass_bool(pass, "assertions") ? strip_any : strip_watcher);
}

static const HolmOptionDef OPTIONS[] = {
    {"assertions", HOLM_OPTION_BOOL, "false",
     "Also remove Assert and CheckNumerics"}};

HOLM_PASS_PLUGIN(.name = "strip-debug-ops",
                 .summary = "Remove the ops that print or write summaries",
                 .anchor = HOLM_FUNC,
                 .needs = "dialect:func dialect:tf analysis:" HOLM_EFFECTS,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
