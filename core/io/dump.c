// Printing from a debugger, which may stop anywhere and hold any handle.

#include <stdio.h>

#include "core/ir/handles.h"
#include "holm/text.h"

static bool write_to_stderr(void *unused, HolmStr bytes) {
  (void)unused;
  return fwrite(bytes.data, 1, bytes.size, stderr) == bytes.size;
}

void holm_op_dump(const HolmOp *op) {
  if (!holm_op_is_live(op)) {
    fputs(op ? "<erased op>\n" : "<NULL>\n", stderr);
    return;
  }
  HolmPrintOptions options = {HOLM_PRINT_LOCAL | HOLM_PRINT_ELIDE, 64};
  holm_write_text(op, options, (HolmSink){write_to_stderr, NULL});
}

void holm_value_dump(const HolmValue *value) {
  if (!holm_value_is_live(value)) {
    fputs(value ? "<erased value>\n" : "<NULL>\n", stderr);
    return;
  }
  fprintf(stderr, "%s #%zu, a %s, of:\n",
          value->is_arg ? "block argument" : "result", holm_value_index(value),
          holm_type_text(HOLM_AT(value->type)));
  holm_op_dump(holm_value_owner(value));
}
