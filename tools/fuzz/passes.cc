// Runs every pass on a module that verifies. A pass may refuse it with an
// error. Otherwise it must leave IR that verifies and prints faithfully, and
// most passes must leave nothing for a second run to do.

#include <set>

#include "tools/fuzz/harness.h"

namespace {

// Each pass and pipeline, and each pass again with one of its switches flipped.
std::vector<std::string> AllVariants() {
  Session session;
  std::vector<std::string> variants = PassNames(session);
  for (size_t i = 0; i < holm_context_num_plugins(session.context()); i++) {
    const HolmPlugin *plugin = holm_context_open_plugin(
        session.context(), holm_context_plugin(session.context(), i));
    for (const HolmPassDef &pass : Rows<HolmPassDef>(plugin->passes)) {
      for (const HolmOptionDef &option : Rows<HolmOptionDef>(pass.options)) {
        if (option.kind != HOLM_OPTION_BOOL) continue;
        variants.push_back(pass.name + ("{" + std::string(option.name)) +
                           (IsOn(option) ? "=false}" : "=true}"));
      }
    }
  }
  return variants;
}

// The ops of a name, or without one, those that refer to a symbol.
size_t Count(const HolmOp *module, const char *name = nullptr) {
  size_t count = 0;
  HOLM_WALK (op, const_cast<HolmOp *>(module))
    count += name ? holm_op_is(op, name) : holm_op_has_symbol_refs(op);
  return count;
}

// A later pass of a pipeline may well leave work for an earlier one.
bool IsPipeline(Session &session, const std::string &variant) {
  HolmPipeline *pipeline = holm_pipeline_create(session.context());
  holm_pipeline_parse(pipeline, Str(variant));
  size_t count = holm_pipeline_num_passes(pipeline);
  holm_pipeline_destroy(pipeline);
  return count > 1;
}

// Whether a run that made `result` of `input` must leave nothing to do.
bool IsIdempotent(const std::string &variant, const HolmOp *input,
                  const HolmOp *result) {
  std::string pass = variant.substr(0, variant.find('{'));
  // It may have broken a cycle, whose functions shared all their effects.
  if (pass == "cse") return Count(result) == Count(input);
  // An answered question may have been the last use of a handle.
  const char *question = "tf.VarIsInitializedOp";
  if (pass == "tf-resource-op-lifting")
    return Count(result, question) >= Count(input, question);
  // These two leave an op that was nested in another.
  if (pass == "tf-parallel-execute-to-islands")
    return !Count(result, "tf_device.parallel_execute");
  if (pass == "tf-replicate-to-island")
    return !Count(result, "tf_device.replicate");
  // Once the graph is split, it follows TensorFlow's customs for these.
  if (pass == "tf-executor-update-control-dependencies" &&
      Count(result, "tf_device.replicate"))
    return false;

  static const std::set<std::string> kOthers = {
      // It judges effects as they were before it ran.
      "canonicalize",
      "inline",
      // It merges again if another caller keeps the save function.
      "quant-merge-save-function-ops-to-main",
      // Like TensorFlow's, it may put the same nodes in another order.
      "tf-executor-island-coarsening",
      // It may list the same fetched nodes in another order.
      "simplify-graph",
      // What was in the way may have moved, or merged.
      "tf-hoist-replicate-invariant-resource-writes",
      "tf-merge-control-flow",
      // Shardings that did not fit under SPMD may fit without it.
      "tf-tpu-sharding-identification",
      // It leaves the metadata inside a block that has its own.
      "tf-tpu-cluster-formation",
  };
  return !kOthers.count(pass);
}

struct Outcome {
  bool ok = false;
  bool has_changed = false;
  bool is_being_verified = false;
};

void Observe(void *user, HolmPassEvent event, const HolmPass *pass,
             const HolmOp *) {
  auto *outcome = static_cast<Outcome *>(user);
  outcome->has_changed |= holm_pass_has_changed_ir(pass);
  if (event != HOLM_PASS_FAILED)
    outcome->is_being_verified = event == HOLM_PASS_FINISHED;
}

Outcome Run(Session &session, const std::string &pass, HolmOp *module,
            const char *instrument = nullptr, const std::string &value = "") {
  Outcome outcome;
  session.TakeErrors();
  HolmPipeline *pipeline = holm_pipeline_create(session.context());
  holm_pipeline_add_observer(pipeline, Observe, &outcome);
  if (!holm_pipeline_parse(pipeline, Str(pass)) ||
      (instrument && !holm_pipeline_add_instrument(
                         pipeline, holm_str(instrument), Str(value))))
    Fail(pass + " cannot be loaded", session.TakeErrors());
  outcome.ok = session.Accepted(holm_pipeline_run(pipeline, module), pass);
  holm_pipeline_destroy(pipeline);
  if (!outcome.ok && outcome.is_being_verified) {
    std::string errors = session.TakeErrors();
    Fail(pass + " fails a check: " + errors.substr(0, 50), errors);
  }
  return outcome;
}

// A short module may rightly grow by a great many replicas.
bool IsHuge(HolmOp *module) {
  constexpr size_t kMaxOps = 2000;
  size_t count = 0;
  HOLM_WALK (op, module) count++;
  return count > kMaxOps;
}

void CheckResult(Session &session, const std::string &pass, const HolmOp *input,
                 HolmOp *result) {
  CheckPrinting(session, result, 0, pass);
  if (IsPipeline(session, pass) || !IsIdempotent(pass, input, result)) return;
  std::string once = Print(result);
  Outcome again = Run(session, pass, result);
  if (again.ok && again.has_changed && Print(result) != once)
    Fail(pass + " is not idempotent", once + "// -----\n" + Print(result));
}

// Instruments cost more than most passes, so each input tries only one.
void CheckInstrument(Session &session, const std::string &pass,
                     const HolmOp *module, size_t choice) {
  constexpr size_t kNumChoices = 8;
  HolmOp *copy = holm_op_clone(module, nullptr);
  if (choice % kNumChoices == 0) {
    Scratch scratch;
    Run(session, pass, copy, "report", scratch.path() + "/report.html");
  } else {
    Run(session, pass, copy,
        choice % kNumChoices == 1 ? "explain" : "verify-effects");
  }
}

}  // namespace

void Check(std::string_view input) {
  Session session;
  const HolmOp *module = session.Read(input);
  if (!module) return;
  session.Write(module, "dot");
  static const std::vector<std::string> kPasses = AllVariants();
  HolmOp *copy = holm_op_clone(module, nullptr);
  for (const std::string &pass : kPasses) {
    Outcome outcome = Run(session, pass, copy);
    if (outcome.ok && !outcome.has_changed) continue;
    if (outcome.ok && !IsHuge(copy)) {
      CheckResult(session, pass, module, copy);
      CheckInstrument(session, pass, module, input.size());
    }
    holm_op_erase(copy);
    copy = holm_op_clone(module, nullptr);
  }
}
