// Runs every pass on a module that verifies.

#include "tools/fuzz/pass_checks.h"

namespace {

// Instruments cost more than most passes, so each input tries only one choice.
void CheckInstruments(Session &session, const std::string &pass,
                      const HolmOp *module, size_t choice) {
  constexpr size_t kNumChoices = 8;
  HolmOp *copy = holm_op_clone(module, nullptr);
  if (choice % kNumChoices == 0) {
    Scratch scratch;
    RunPass(session, pass, copy, {{"report", scratch.path() + "/report.html"}});
  } else {
    RunPass(
        session, pass, copy,
        choice % kNumChoices == 1 ? Instruments{{"explain", ""}} : kVerifiers);
  }
  holm_op_erase(copy);
}

}  // namespace

void Check(std::string_view input) {
  Session session;
  const HolmOp *module = session.Read(input);
  if (!module) return;
  session.Write(module, "dot");
  HolmOp *copy = holm_op_clone(module, nullptr);
  for (const std::string &pass : PassVariants()) {
    Outcome outcome = RunPass(session, pass, copy);
    if (outcome.ok && !outcome.has_changed) continue;
    if (outcome.ok && !IsHuge(copy)) {
      CheckPrinting(session, copy, 0, pass);
      CheckRerun(session, pass, holm_op_clone(module, nullptr), copy);
      CheckInstruments(session, pass, module, input.size());
    }
    holm_op_erase(copy);
    copy = holm_op_clone(module, nullptr);
  }
}
