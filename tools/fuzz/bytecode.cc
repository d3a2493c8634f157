// Fuzzes the reader of MLIR bytecode. What it reads must print faithfully.

#include "tools/fuzz/harness.h"

void Check(std::string_view input) {
  Session session;
  holm_context_allow_unknown_dialects(session.context(), true);
  if (const HolmOp *module = session.Read(input, "bytecode"))
    CheckPrinting(session, module, HOLM_PRINT_LOCATIONS, "bytecode");
}
