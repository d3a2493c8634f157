#include "tools/fuzz/pass_checks.h"

#include <iostream>
#include <set>

namespace {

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

// A later pass of a pipeline may well leave work for an earlier one.
bool IsPipeline(Session &session, const std::string &variant) {
  HolmPipeline *pipeline = holm_pipeline_create(session.context());
  holm_pipeline_parse(pipeline, Str(variant));
  size_t count = holm_pipeline_num_passes(pipeline);
  holm_pipeline_destroy(pipeline);
  return count > 1;
}

// Says at the end which passes never had anything to do.
class Reach {
 public:
  Reach() {
    for (const std::string &variant : PassVariants())
      idle_.insert(PassOf(variant));
  }
  Reach(const Reach &) = delete;
  Reach &operator=(const Reach &) = delete;
  ~Reach() {
    std::cerr << "These changed nothing:";
    for (const std::string &pass : idle_) std::cerr << ' ' << pass;
    std::cerr << '\n';
  }

  static void Add(const std::string &variant) {
    static Reach reach;
    reach.idle_.erase(PassOf(variant));
  }

 private:
  static std::string PassOf(const std::string &variant) {
    return variant.substr(0, variant.find('{'));
  }

  std::set<std::string> idle_;
};

void Observe(void *user, HolmPassEvent event, const HolmPass *pass,
             const HolmOp *) {
  auto *outcome = static_cast<Outcome *>(user);
  outcome->has_changed |= holm_pass_has_changed_ir(pass);
  if (event == HOLM_PASS_FINISHED && holm_pass_has_changed_ir(pass))
    Reach::Add(holm_pass_name(pass));
  if (event != HOLM_PASS_FAILED)
    outcome->is_being_verified = event == HOLM_PASS_FINISHED;
}

}  // namespace

const std::vector<std::string> &PassVariants() {
  static const std::vector<std::string> kAll = AllVariants();
  return kAll;
}

// A loop that doubles a tensor would otherwise exhaust a sanitizer's memory.
const Instruments kVerifiers = {
    {"verify-effects", "quiet"},
    {"verify-results", "quiet seconds=1 tensor-mib=16"}};

Outcome RunPass(Session &session, const std::string &pass, HolmOp *module,
                const Instruments &instruments) {
  Outcome outcome;
  session.TakeErrors();
  HolmPipeline *pipeline = holm_pipeline_create(session.context());
  holm_pipeline_add_observer(pipeline, Observe, &outcome);
  bool is_loaded = holm_pipeline_parse(pipeline, Str(pass));
  for (const auto &[name, value] : instruments)
    is_loaded &=
        holm_pipeline_add_instrument(pipeline, holm_str(name), Str(value));
  if (!is_loaded) Fail(pass + " cannot be loaded", session.TakeErrors());
  outcome.ok = session.Accepted(holm_pipeline_run(pipeline, module), pass);
  holm_pipeline_destroy(pipeline);
  if (outcome.ok && outcome.has_changed) Reach::Add(pass);
  if (!outcome.ok && outcome.is_being_verified) {
    std::string errors = session.TakeErrors();
    Fail(pass + " fails a check: " + errors.substr(0, 50), errors);
  }
  return outcome;
}

bool IsHuge(HolmOp *module) {
  constexpr size_t kMaxOps = 2000;
  size_t count = 0;
  HOLM_WALK (op, module) count++;
  return count > kMaxOps;
}

void CheckRerun(Session &session, const std::string &pass, HolmOp *input,
                const HolmOp *result) {
  std::string once = Print(result);
  RunPass(session, pass, input);
  if (Print(input) != once)
    Fail(pass + " is not deterministic", once + "// -----\n" + Print(input));
  if (IsPipeline(session, pass)) return;
  Outcome again = RunPass(session, pass, input);
  if (again.ok && again.has_changed && Print(input) != once)
    Fail(pass + " is not idempotent", once + "// -----\n" + Print(input));
}
