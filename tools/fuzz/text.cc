// Fuzzes the parser, the verifier and the printer, with every dialect.

#include "tools/fuzz/harness.h"

void Check(std::string_view input) {
  Session session;
  const HolmOp *module = session.Read(input);
  if (!module) return;
  CheckPrinting(session, module, 0, "the custom form");
  CheckPrinting(session, module, HOLM_PRINT_LOCATIONS, "the located form");
  CheckPrinting(session, module, HOLM_PRINT_GENERIC, "the generic form");

  // Text that is stable could still have lost something on the first way out.
  const HolmOp *again = session.Read(Print(module));
  std::string generic = Print(module, HOLM_PRINT_GENERIC);
  if (again && Print(again, HOLM_PRINT_GENERIC) != generic) {
    Fail("the custom form loses something",
         generic + "// -----\n" + Print(again, HOLM_PRINT_GENERIC));
  }
  Print(module, HOLM_PRINT_LOCAL | HOLM_PRINT_ELIDE | HOLM_PRINT_LOCATIONS);
}
