// Makes a well-typed program of the input, and runs passes on it one after the
// other, under --verify-effects and --verify-results.

#include <cstdlib>
#include <iostream>
#include <memory>
#include <utility>

#include "tools/fuzz/pass_checks.h"
#include "tools/fuzz/program.h"

namespace {

constexpr size_t kMaxSteps = 6;

// These bring a program into the forms that other passes are for.
const std::vector<std::string> kRoutes[] = {
    {},
    {"tf-region-control-flow-to-functional"},
    {"tf-functional-to-executor-conversion", "tf-executor-break-up-islands"},
    {"tf-region-control-flow-to-functional",
     "tf-functional-to-executor-conversion", "tf-executor-break-up-islands"},
    {"tf-canonicalize-compile-and-replicate-attributes",
     "tf-tpu-cluster-formation"},
    {"tf-canonicalize-compile-and-replicate-attributes",
     "tf-functional-to-executor-conversion", "tf-executor-break-up-islands",
     "tf-executor-tpu-v1-island-coarsening",
     "tf-executor-tpu-v1-island-outlining"},
    {"tf-region-control-flow-to-functional", "graphdef"},
    {"tf-canonicalize-compile-and-replicate-attributes",
     "tf-replicated-clustering-bridge-v2"},
};

// Loading the plugins takes longer than a run, but a context only grows.
Session &SharedSession() {
  constexpr size_t kRunsPerSession = 200;
  static std::unique_ptr<Session> session;
  static size_t num_runs = 0;
  if (num_runs++ % kRunsPerSession == 0) session = std::make_unique<Session>();
  return *session;
}

// These return a new module, or nothing if all stays as it is.

HolmOp *ThroughFile(Session &session, const HolmOp *module,
                    const char *format) {
  std::optional<std::string> bytes = session.Write(module, format);
  return bytes ? session.Read(*bytes, format) : nullptr;
}

HolmOp *ThroughPass(Session &session, HolmOp *module, const std::string &pass) {
  HolmOp *result = holm_op_clone(module, nullptr);
  std::string text = Print(module);
  if (std::getenv("HOLM_FUZZ_TRACE"))
    std::cout << "// -----\n// " << pass << '\n' << text << std::flush;
  SetSubject(std::move(text));
  Outcome outcome = RunPass(session, pass, result);
  if (!outcome.ok || !outcome.has_changed || IsHuge(result)) {
    holm_op_erase(result);
    return nullptr;
  }
  HolmOp *checked = holm_op_clone(module, nullptr);
  RunPass(session, pass, checked, kVerifiers);
  holm_op_erase(checked);
  CheckRerun(session, pass, module, result);
  return result;
}

}  // namespace

void Check(std::string_view input) {
  Choices choices(input);
  std::vector<std::string> steps = choices.Of(kRoutes);
  for (size_t i = 0; i < kMaxSteps; i++) {
    size_t index = choices.Below(256) * 256;
    index += choices.Below(256);
    steps.push_back(PassVariants()[index % PassVariants().size()]);
  }
  std::string text = WriteProgram(choices);
  Session &session = SharedSession();
  HolmOp *module = session.Read(text);
  if (!module || !holm_check_types(module, HOLM_CHECK_STRICTLY))
    return Fail("the program is wrong", text + session.TakeErrors());
  for (const std::string &step : steps) {
    HolmOp *next = step == "graphdef" ? ThroughFile(session, module, "graphdef")
                                      : ThroughPass(session, module, step);
    if (next) holm_op_erase(std::exchange(module, next));
  }
  holm_op_erase(module);
}
