// Says how many partitions the TensorFlow Lite interpreter will hand to the
// Flex delegate, and which operator or edge splits each from the one before:
//
//   %a = FlexErf(%x)         remark: 2 Flex partitions in the model
//   %b = tanh(%a)       =>   note: partition 2 (1 operator): #2 FlexAtan needs
//   %c = FlexAtan(%b)              #1 tfl.tanh, which depends on #0 FlexErf
//
// It changes nothing.

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "plugins/passes/lite/lib/interpreter.h"
#include "plugins/passes/lite/lib/operators.h"
#include "plugins/passes/lite/report_partitions/partitions.h"

// A name from the model is cut to this many bytes.
enum { MAX_NAME = 60 };

typedef struct Subgraph {
  const HolmOp *func;
  Partitions partitions;
} Subgraph;

typedef HOLM_LIST(Subgraph) Subgraphs;

typedef struct Reporter {
  HolmContext *context;
  HolmArena *arena;
  uint64_t notes_left;
  uint64_t num_left_out;
} Reporter;

static Subgraphs find_delegating_subgraphs(HolmArena *arena,
                                           const HolmOp *module,
                                           bool has_edges) {
  Subgraphs subgraphs = {0};
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_op_is(func, HOLM_FUNC) || !holm_func_body(func)) continue;
    Subgraph subgraph = {
        func, partitions_find(arena, holm_func_body(func), has_edges)};
    if (subgraph.partitions.count) HOLM_PUSH(arena, &subgraphs, subgraph);
  }
  return subgraphs;
}

static const char *counted(HolmArena *arena, size_t count, const char *noun) {
  return holm_arena_format(arena, "%zu %s%s", count, noun,
                           count == 1 ? "" : "s");
}

// A name from the model must not break the line or steer the terminal.
static const char *printable(HolmArena *arena, HolmStr name) {
  if (name.size > MAX_NAME) name.size = MAX_NAME;
  char *text = holm_arena_copy(arena, name);
  for (size_t i = 0; i < name.size; i++) {
    if (text[i] < ' ' || text[i] > '~') text[i] = '?';
  }
  return text;
}

static const char *describe_operator(const Precedence *operators,
                                     uint32_t position) {
  const HolmOp *op = lite_unwrap(operators->vertices.data[position].op);
  HolmStr name = holm_op_is(op, HOLM_TFL_CUSTOM)
                     ? holm_attr_as_str(holm_op_attr(op, "custom_code"))
                     : holm_op_name(op);
  return holm_arena_format(operators->arena, "#%u %s", position,
                           printable(operators->arena, name));
}

static const char *describe_split(const Precedence *operators, Split split) {
  HolmArena *arena = operators->arena;
  const char *waiter = describe_operator(operators, split.waiter);
  const char *builtin = describe_operator(operators, split.builtin);
  if (split.cause == CAUSE_START)
    return holm_arena_format(
        arena, "%s waits for %s, and the subgraph starts with a Flex operator",
        waiter, builtin);
  const char *origin = describe_operator(operators, split.origin);
  if (split.cause == CAUSE_DATA)
    return holm_arena_format(arena, "%s needs %s, which depends on %s", waiter,
                             builtin, origin);
  return holm_arena_format(
      arena, "%s follows %s by way of %s from %s to %s", waiter, origin,
      split.edge.kind == EDGE_CONTROL ? "the control edge"
                                      : "the interpreter's own edge",
      describe_operator(operators, split.edge.source),
      describe_operator(operators, split.edge_target));
}

// Returns whether there is room for one more note.
static bool take_note(Reporter *reporter) {
  if (!reporter->notes_left) {
    reporter->num_left_out++;
    return false;
  }
  reporter->notes_left--;
  return true;
}

static void report_subgraph(Reporter *reporter, const Subgraph *subgraph) {
  HolmArena *arena = reporter->arena;
  const Partitions *partitions = &subgraph->partitions;
  if (take_note(reporter)) {
    holm_report(
        reporter->context, HOLM_SEVERITY_NOTE, (HolmLoc){0},
        "@%s delegates %u of %s, in %s",
        printable(arena, holm_attr_as_str(holm_symbol_name(subgraph->func))),
        partitions->num_delegated,
        counted(arena, partitions->operators.vertices.size, "operator"),
        counted(arena, partitions->count, "partition"));
  }
  for (uint32_t i = 1; i < partitions->count; i++) {
    if (!take_note(reporter)) continue;
    holm_report(reporter->context, HOLM_SEVERITY_NOTE, (HolmLoc){0},
                "  partition %u (%s): %s", i + 1,
                counted(arena, partitions->sizes[i], "operator"),
                describe_split(&partitions->operators, partitions->splits[i]));
  }
}

static void report_subgraphs(const HolmPass *pass, HolmContext *context,
                             Subgraphs subgraphs, uint64_t max_notes) {
  Reporter reporter = {context, holm_pass_arena(pass), max_notes, 0};
  for (size_t i = 0; i < subgraphs.size; i++)
    report_subgraph(&reporter, &subgraphs.data[i]);
  if (!reporter.num_left_out || !max_notes) return;
  holm_report(context, HOLM_SEVERITY_NOTE, (HolmLoc){0},
              "%s left out; --%s=max-notes=%zu shows all",
              counted(reporter.arena, reporter.num_left_out, "note"),
              holm_pass_name(pass),
              (size_t)(max_notes + reporter.num_left_out));
}

// Control edges name operators by index, and the interpreter does not renumber
// them once a delegate has replaced some.
static void warn_of_second_delegate(HolmContext *context) {
  holm_report(context, HOLM_SEVERITY_WARNING, (HolmLoc){0},
              "the model came with control edges that its Flex operators need, "
              "so they stay; TensorFlow Lite 2.19 can crash or compute wrong "
              "results if it applies a second delegate to such a model, as it "
              "does XNNPACK by default");
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmContext *context = holm_op_context(module);
  HolmArena *arena = holm_pass_arena(pass);
  int64_t max_notes = holm_pass_int(pass, "max-notes");
  if (max_notes < 0)
    return holm_error(context, (HolmLoc){0},
                      "max-notes of %s must be 0 or more",
                      holm_pass_name(pass));

  bool has_edges = interpreter_needs_edges(arena, module);
  Subgraphs subgraphs = find_delegating_subgraphs(arena, module, has_edges);
  size_t total = 0;
  for (size_t i = 0; i < subgraphs.size; i++)
    total += subgraphs.data[i].partitions.count;
  holm_pass_add_statistic(pass, "partitions", total);

  HolmStr label = holm_pass_string(pass, "label");
  holm_report(context, HOLM_SEVERITY_REMARK, (HolmLoc){0},
              "%.*s%s%s in the model", HOLM_STR_ARG(label),
              label.size ? ": " : "", counted(arena, total, "Flex partition"));
  report_subgraphs(pass, context, subgraphs, (uint64_t)max_notes);
  if (total && has_edges) warn_of_second_delegate(context);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"label", HOLM_OPTION_STRING, NULL, "What the remark starts with"},
    {"max-notes", HOLM_OPTION_INT, "10",
     "How many notes on subgraphs and partitions may follow it"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"partitions", "Partitions for the Flex delegate, in all subgraphs"},
};

HOLM_PASS_PLUGIN(
        .name = "tfl-report-partitions",
        .summary =
            "Say which Flex partitions the interpreter will form, and why",
        .anchor = HOLM_MODULE, .run = run, .options = HOLM_ROWS(OPTIONS),
        .statistics = HOLM_ROWS(STATISTICS));
