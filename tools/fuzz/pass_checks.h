// What every pass must keep true, whatever module it is given.

#ifndef HOLM_TOOLS_FUZZ_PASS_CHECKS_H_
#define HOLM_TOOLS_FUZZ_PASS_CHECKS_H_

#include "tools/fuzz/harness.h"

// Each pass and pipeline, and each pass again with one of its switches flipped.
const std::vector<std::string> &PassVariants();

// An instrument, and the value of its flag.
using Instruments = std::vector<std::pair<const char *, std::string>>;

extern const Instruments kVerifiers;

struct Outcome {
  bool ok = false;
  bool has_changed = false;
  bool is_being_verified = false;
};

// A pass may refuse a module with an error. It fails the check if what it
// leaves does not verify, or if an instrument objects.
Outcome RunPass(Session &session, const std::string &pass, HolmOp *module,
                const Instruments &instruments = {});

// A short module may rightly grow by a great many replicas.
bool IsHuge(HolmOp *module);

// Fails unless `pass` makes the same of `input` again, and unless that leaves
// nothing for a second run to do. It changes `input`.
void CheckRerun(Session &session, const std::string &pass, HolmOp *input,
                const HolmOp *result);

#endif  // HOLM_TOOLS_FUZZ_PASS_CHECKS_H_
