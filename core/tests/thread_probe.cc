#include "core/tests/thread_probe.h"

#include <chrono>

#include "holm/find.h"

const std::thread::id kMainThread = std::this_thread::get_id();
std::atomic<int> num_helped[kNumStages];
bool expects_help;

namespace {

// The main thread waits a little for help, which a busy machine is slow to
// give.
void Note(Stage stage, int64_t number) {
  if (std::this_thread::get_id() != kMainThread) {
    num_helped[stage]++;
    return;
  }
  auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  while (expects_help && number % 64 == 63 && !num_helped[stage] &&
         std::chrono::steady_clock::now() < end)
    std::this_thread::yield();
}

int64_t NumberOf(const HolmOp *op) {
  return holm_attr_as_int(holm_op_attr(op, "n"));
}

bool ParseMark(HolmParser *parser) {
  if (!holm_parse_op_attrs(parser)) return false;
  Note(kParse, holm_attr_as_int(holm_parser_attr(parser, "n")));
  return true;
}

bool ParseUnsafely(HolmParser *) {
  Note(kUnsafeParse, 0);
  return true;
}

// Makes an attribute, as a hook may.
bool VerifyMark(const HolmOp *op) {
  Note(kVerify, NumberOf(op));
  const char *text = holm_attr_text(holm_attr_integer(
      holm_type_integer(holm_op_context(op), 32, HOLM_SIGNED), NumberOf(op)));
  if (holm_op_attr(op, "odd"))
    holm_report(holm_op_context(op), HOLM_SEVERITY_WARNING, holm_op_loc(op),
                "is %s", text);
  return !holm_op_attr(op, "bad") || holm_op_error(op, "is %s", text);
}

void PrintMark(HolmPrinter *printer, const HolmOp *op) {
  Note(kPrint, NumberOf(op));
  holm_print_op_attrs(printer, op, " ", nullptr);
}

// Replaces each mark with one of the opposite number.
bool Negate(HolmPass *pass, HolmOp *function) {
  HolmContext *context = holm_op_context(function);
  HolmOpList marks =
      holm_ops_named(holm_pass_arena(pass), function, "probe.mark");
  for (size_t i = 0; i < marks.size; i++) {
    HolmOp *mark = marks.data[i];
    Note(kPass, NumberOf(mark));
    if (holm_op_attr(mark, "stuck")) return holm_op_error(mark, "is stuck");
    HolmOp *copy = holm_op_clone(mark, nullptr);
    holm_op_set_attr(
        copy, "n",
        holm_attr_integer(holm_type_integer(context, 64, HOLM_SIGNLESS),
                          -NumberOf(mark)));
    holm_op_move_before(copy, mark);
    holm_op_erase(mark);
    holm_pass_add_statistic(pass, "negated", 1);
  }
  return true;
}

// Reads an attribute, prints its function and says so.
bool Transcribe(HolmPass *, HolmOp *function) {
  HolmContext *context = holm_op_context(function);
  holm_op_set_attr(function, "read",
                   holm_read_attr(holm_source_from_memory(
                       context, "attribute", holm_str("[1, 2]"), 1)));
  HolmSink discard = {[](void *, HolmStr) { return true; }, nullptr};
  holm_report(context, HOLM_SEVERITY_REMARK, holm_op_loc(function), "printed");
  return holm_write_text(function, {}, discard);
}

const HolmOpDef kOps[] = {{.name = "probe.mark"}};
const HolmOpHooks kHooks[] = {{.name = "probe.mark",
                               .parse = ParseMark,
                               .print = PrintMark,
                               .verify = VerifyMark}};
const HolmOpDef kUnsafeOps[] = {{.name = "unsafe.op"}};
const HolmOpHooks kUnsafeHooks[] = {
    {.name = "unsafe.op", .parse = ParseUnsafely}};
const HolmDialectDef kDialects[] = {{.name = "probe",
                                     .ops = HOLM_ROWS(kOps),
                                     .hooks = HOLM_ROWS(kHooks),
                                     .parses_in_parallel = true},
                                    {.name = "unsafe",
                                     .ops = HOLM_ROWS(kUnsafeOps),
                                     .hooks = HOLM_ROWS(kUnsafeHooks)}};
const HolmStatisticDef kStatistics[] = {{"negated", "Marks"}};
const HolmPassDef kPasses[] = {{.name = "negate",
                                .summary = "Negates marks",
                                .anchor = "func.func",
                                .run = Negate,
                                .statistics = HOLM_ROWS(kStatistics),
                                .is_thread_safe = true},
                               {.name = "transcribe",
                                .summary = "Reads and prints text",
                                .anchor = "func.func",
                                .run = Transcribe,
                                .statistics = HOLM_ROWS(kStatistics),
                                .is_thread_safe = true},
                               {.name = "negate-in-turn",
                                .summary = "Negates marks",
                                .anchor = "func.func",
                                .run = Negate,
                                .statistics = HOLM_ROWS(kStatistics)}};

}  // namespace

HOLM_PLUGIN(.summary = "Tells where its hooks and passes run",
            .passes = HOLM_ROWS(kPasses), .dialects = HOLM_ROWS(kDialects));
