// holm-reduce: shrinks a module to a few valid ops on which a test still ends
// as it did. Each move is tried on all its places at once, then on each half of
// them, and so on.

#include <stdio.h>

#include "holm/dialects/tf_executor.h"
#include "holm/strings.h"
#include "tools/lib/job.h"
#include "tools/lib/paths.h"
#include "tools/lib/suffixes.h"
#include "tools/reduce/moves.h"
#include "tools/reduce/trial.h"

typedef struct Reducer {
  JobSettings job;
  const char *test;
  int64_t timeout;
  Trial trial;
  const char *goal;  // How the test is to end.
  bool is_well_typed;
  HolmOp *module;
} Reducer;

static const Flag FLAGS[] = {
    {"test", "COMMAND", FLAG_SOLE_TEXT, offsetof(Reducer, test),
     "A shell command, to which the path of a module is added"},
    {"o", "FILE", FLAG_TEXT, offsetof(Reducer, job.output),
     "Where the result goes. The test gets modules of this format"},
    {"timeout", "SECONDS", FLAG_NUMBER, offsetof(Reducer, timeout),
     "When a test counts as hanging, if not after 60"},
    {"load-pass", "FILE", FLAG_LIST, offsetof(Reducer, job.plugins),
     "Load a plugin"},
    {"allow-unregistered-dialect", NULL, FLAG_SWITCH,
     offsetof(Reducer, job.allow_unknown_dialects), "Accept unknown dialects"},
    {"version", NULL, FLAG_SWITCH, offsetof(Reducer, job.version),
     "Print the version"},
    {"help", NULL, FLAG_SWITCH, offsetof(Reducer, job.help), "Print this"},
    {"h", NULL, FLAG_SWITCH, offsetof(Reducer, job.help), NULL},
    TOOL_COLOR_FLAG,
};

static const FlagTable TABLE = {FLAGS, HOLM_COUNT(FLAGS)};

// ## Searching

static void ignore(void *user, const HolmDiagnostic *diagnostic) {
  (void)user;
  (void)diagnostic;
}

static bool reaches_goal(Reducer *self, HolmArena *arena,
                         const HolmOp *module) {
  if (!holm_verify(module) ||
      (self->is_well_typed && !holm_check_types(module, HOLM_CHECK_QUIETLY)))
    return false;
  const char *ending = trial_run(&self->trial, arena, module).text;
  return ending && strcmp(ending, self->goal) == 0;
}

static bool try_move(Reducer *self, Move move, HolmSpan chosen) {
  HolmArena *arena = holm_arena_create();
  HolmOp *smaller = holm_op_clone(self->module, NULL);
  move(arena, smaller, chosen);
  bool is_kept = reaches_goal(self, arena, smaller);
  holm_op_erase(is_kept ? self->module : smaller);
  if (is_kept) self->module = smaller;
  holm_arena_destroy(arena);
  return is_kept;
}

static size_t count_places(const Reducer *self, Move move) {
  HolmArena *arena = holm_arena_create();
  size_t count = move(arena, self->module, (HolmSpan){0, 0});
  holm_arena_destroy(arena);
  return count;
}

// The last places go first, so that the numbers of the others stay as they are.
static bool exhaust(Reducer *self, Move move) {
  bool has_shrunk = false;
  for (size_t size = count_places(self, move); size; size /= 2) {
    for (size_t end = count_places(self, move); end;) {
      size_t count = size < end ? size : end;
      end -= count;
      has_shrunk |= try_move(self, move, (HolmSpan){end, count});
    }
  }
  return has_shrunk;
}

// Modules, functions, graphs and terminators, and the island around a node.
static bool is_scaffolding(const HolmOp *op) {
  return holm_op_has_trait(op, HOLM_TRAIT_ISOLATED) ||
         holm_op_has_trait(op, HOLM_TRAIT_TERMINATOR) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND);
}

static size_t count_ops(HolmOp *module) {
  size_t count = 0;
  HOLM_WALK (op, module) {
    count += !is_scaffolding(op);
  }
  return count;
}

// ## The test

// A test that gives 0 on the input may mean "still there", as with grep. One
// that ends alike on nothing at all tells nothing.
static bool set_goal(Reducer *self, const char *input) {
  Tool *tool = self->trial.tool;
  Ending ending = trial_run(&self->trial, tool->arena, self->module);
  if (!ending.text)
    return holm_file_error(tool->context, input,
                           "the test cannot be run on it");
  self->goal = ending.text;
  if (!self->test && ending.is_success)
    return holm_file_error(tool->context, input,
                           "holm-opt does not fail on it");
  holm_context_on_diagnostic(tool->context, ignore, NULL);
  bool is_blind = reaches_goal(
      self, tool->arena, holm_module_create(tool->context, holm_loc_unknown()));
  holm_context_on_diagnostic(tool->context, tool_handle_diagnostic, tool);
  return !is_blind ||
         holm_file_error(tool->context, input,
                         "the test ends with %s on this, and also on an empty "
                         "module",
                         self->goal);
}

// The one beside this program, or else that on the path.
static const char *find_holm_opt(HolmArena *arena) {
  const char *self = path_resolve(arena, "/proc/self/exe");
  const char *beside = holm_arena_format(
      arena, "%s/holm-opt", holm_path_dir(arena, self ? self : ""));
  return path_is_file(beside) ? beside : "holm-opt";
}

static HolmNameList command_of(const Reducer *self, HolmArena *arena) {
  HolmNameList words = {0};
  if (self->test) {
    const char *shell[] = {
        "sh", "-c", holm_arena_format(arena, "%s \"$1\"", self->test), "sh"};
    HOLM_PUSH_ALL(arena, &words, (HolmNameList){shell, HOLM_COUNT(shell), 0});
    return words;
  }
  HOLM_PUSH(arena, &words, find_holm_opt(arena));
  if (self->job.allow_unknown_dialects)
    HOLM_PUSH(arena, &words, "--allow-unregistered-dialect");
  for (size_t i = 0; i < self->job.plugins.size; i++)
    HOLM_PUSH(
        arena, &words,
        holm_arena_format(arena, "--load-pass=%s", self->job.plugins.data[i]));
  for (size_t i = 0; i < self->job.arguments.other_flags.size; i++) {
    OtherFlag flag = self->job.arguments.other_flags.data[i];
    HOLM_PUSH(arena, &words,
              holm_arena_format(arena, "--%.*s%s%.*s", HOLM_STR_ARG(flag.name),
                                flag.value.size ? "=" : "",
                                HOLM_STR_ARG(flag.value)));
  }
  return words;
}

// ## The program

static bool open_trial(Reducer *self) {
  Trial *trial = &self->trial;
  HolmContext *context = trial->tool->context;
  const char *output = self->job.output;
  trial->format = suffix_format(context, trial->tool->arena, output);
  if (!trial->format) return false;
  if (holm_format_is_directory(context, trial->format) ||
      path_is_directory(output))
    return holm_file_error(context, output, "name a file, such as small.mlir");
  const char *suffix = strrchr(holm_path_base(output), '.');
  trial->command = command_of(self, trial->tool->arena);
  trial->reads_errors = !self->test;
  trial->timeout = (double)self->timeout;
  return trial_open(
      trial, strcmp(trial->format, HOLM_FORMAT_TEXT) != 0 && suffix ? suffix
                                                                    : ".mlir");
}

static bool reduce(void *user, HolmSource *source, OutputFile *output) {
  Reducer *self = user;
  Tool *tool = self->trial.tool;
  self->module = holm_read(source, NULL);
  if (!self->module || !open_trial(self) ||
      !set_goal(self, holm_source_name(source)))
    return false;
  self->is_well_typed = holm_check_types(self->module, HOLM_CHECK_QUIETLY);
  size_t num_ops = count_ops(self->module);

  tool_begin(tool, "reducing the module");
  holm_context_on_diagnostic(tool->context, ignore, NULL);
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (const Move *move = MOVES; *move; move++)
      has_shrunk |= exhaust(self, *move);
  }
  holm_context_on_diagnostic(tool->context, tool_handle_diagnostic, tool);
  tool_begin(tool, NULL);

  holm_report(tool->context, HOLM_SEVERITY_REMARK, holm_loc_unknown(),
              "%zu of %zu ops are left after %zu tests, which end with %s",
              count_ops(self->module), num_ops, self->trial.num_runs,
              self->goal);
  return holm_write(self->module, self->trial.format, (HolmPrintOptions){0},
                    output_file_sink(output));
}

static ExitStatus run(Tool *tool, char **argv) {
  Reducer self = {JOB_DEFAULTS, .timeout = 60, .trial.tool = tool};
  const Arguments *rest = &self.job.arguments;
  if (!tool_read_flags(tool, TABLE, argv, &self, &self.job.arguments))
    return EXIT_BAD_USAGE;
  if (self.job.version) tool_print_version(tool);
  if (self.job.help) {
    puts(
        "Usage: holm-reduce FILE --test=COMMAND [-o FILE]\n"
        "       holm-reduce FILE HOLM_OPT_FLAG... [-o FILE]\n\n"
        "Shrinks a module to a few valid ops on which the command still ends "
        "with\nthe same status, or on which holm-opt still fails in the same "
        "way.\n");
    tool_print_flags(tool, TABLE);
  }
  if (self.job.version || self.job.help) return EXIT_OK;
  if (!self.test == !rest->other_flags.size) {
    tool_usage_error(tool, "give either --test, or flags for holm-opt");
    return EXIT_BAD_USAGE;
  }
  const char *input = job_input(tool, &self.job);
  if (!input) return EXIT_BAD_USAGE;
  return job_find_plugins(tool, &self.job) &&
                 job_run(tool, &self.job, input, reduce, &self)
             ? EXIT_OK
             : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "holm-reduce");
  return tool_finish(&tool, run(&tool, argv + (argc > 0)));
}
