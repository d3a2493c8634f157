// Runs passes on a module that verifies: those whose flags stand in the input
// or in HOLM_FUZZ_FOCUS, and a share of the others that the input picks.

#include <chrono>
#include <cstdlib>
#include <numeric>
#include <sstream>

#include "tools/fuzz/mutate.h"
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

// Some passes do nothing without options. A header gives them in lines such as
// `// --cut{outputs=y}`.
std::vector<std::string> PassesWithOptions(Session &session,
                                           std::string_view input) {
  constexpr std::string_view kStart = "// --";
  std::vector<std::string> passes;
  std::istringstream lines{std::string(HeaderOf(input))};
  for (std::string line; std::getline(lines, line);) {
    if (line.rfind(kStart, 0) != 0 || line.back() != '}') continue;
    line.erase(0, kStart.size());
    HolmPipeline *pipeline = holm_pipeline_create(session.context());
    if (holm_pipeline_parse(pipeline, Str(line))) passes.push_back(line);
    holm_pipeline_destroy(pipeline);
  }
  return passes;
}

std::vector<std::string> PassesFor(Session &session, std::string_view input) {
  constexpr size_t kShares = 8;
  const char *focus = std::getenv("HOLM_FUZZ_FOCUS");
  std::string flags = std::string(input) + (focus ? focus : "");
  size_t turn = std::accumulate(input.begin(), input.end(), size_t{0});
  std::vector<std::string> passes = PassesWithOptions(session, input);
  for (const std::string &pass : PassVariants()) {
    std::string flag = "--" + pass.substr(0, pass.find('{'));
    if (turn++ % kShares == 0 || flags.find(flag) != std::string::npos)
      passes.push_back(pass);
  }
  return passes;
}

}  // namespace

void Check(std::string_view input) {
  Session session;
  const HolmOp *module = session.Read(input);
  if (!module) return;
  session.Write(module, "dot");
  HolmOp *copy = holm_op_clone(module, nullptr);
  // A loop that never ends uses up the time of --verify-results after each
  // pass, which would add up to what looks like a hang.
  using Clock = std::chrono::steady_clock;
  constexpr auto kInstrumentTime = std::chrono::seconds(5);
  Clock::duration spent{};
  for (const std::string &pass : PassesFor(session, input)) {
    Outcome outcome = RunPass(session, pass, copy);
    if (outcome.ok && !outcome.has_changed) continue;
    if (outcome.ok && !IsHuge(copy)) {
      CheckPrinting(session, copy, 0, pass);
      CheckRerun(session, pass, holm_op_clone(module, nullptr), copy);
      Clock::time_point start = Clock::now();
      if (spent < kInstrumentTime)
        CheckInstruments(session, pass, module, input.size());
      spent += Clock::now() - start;
    }
    holm_op_erase(copy);
    copy = holm_op_clone(module, nullptr);
  }
}
