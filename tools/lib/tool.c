#include "tools/lib/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "holm/strings.h"
#include "tools/lib/bail.h"
#include "tools/lib/crash.h"
#include "tools/lib/faults.h"
#include "tools/lib/progress.h"

enum { HELP_COLUMN = 34 };

// `bazel run` starts a tool among its runfiles, and says where the caller is.
// The variable alone proves nothing: a script that Bazel ran passes it on.
static void return_to_caller(void) {
  const char *caller = getenv("BUILD_WORKING_DIRECTORY");
  char here[PATH_MAX];
  if (!caller || !getcwd(here, sizeof here)) return;
  char *runfiles = strstr(here, ".runfiles/");
  if (!runfiles) return;
  *runfiles = '\0';
  if (strcmp(holm_path_base(here), program_invocation_short_name) == 0 &&
      chdir(caller) != 0)
    perror(caller);
}

static void keep_error(Tool *tool, const HolmDiagnostic *error) {
  enum { MOST_KEPT = 100 };
  if (tool->errors.size == MOST_KEPT) return;
  const char *line = error->line ? holm_arena_format(tool->arena, ":%u:%u",
                                                     error->line, error->column)
                                 : "";
  HOLM_PUSH(tool->arena, &tool->errors,
            holm_arena_format(
                tool->arena, "%.*s%s%s%.*s%s%s", HOLM_STR_ARG(error->file),
                line, error->file.size ? ": " : "", HOLM_STR_ARG(error->label),
                error->label.size ? ": " : "", error->message));
}

void tool_print_diagnostic(void *tool, const HolmDiagnostic *diagnostic) {
  Tool *self = tool;
  if (diagnostic->severity == HOLM_SEVERITY_ERROR) keep_error(self, diagnostic);
  self->has_reported_error |= diagnostic->severity == HOLM_SEVERITY_ERROR;
  self->has_blamed_a_file |=
      diagnostic->severity == HOLM_SEVERITY_ERROR && diagnostic->file.size;
  if (!diagnostic->file.size && !diagnostic->label.size)
    fprintf(stderr, "%s: ", self->name);
  (self->has_color ? holm_diagnostic_print_in_color : holm_diagnostic_print)(
      stderr, diagnostic);
}

void tool_handle_diagnostic(void *tool, const HolmDiagnostic *diagnostic) {
  const Tool *self = tool;
  HolmDiagnostic located = *diagnostic;
  bool is_about_input =
      self->input && !located.source_line.size &&
      (located.label.size || located.severity == HOLM_SEVERITY_ERROR);
  if (is_about_input && !located.file.size) {
    located.file = holm_str(self->input);
  } else if (is_about_input && located.label.size &&
             !holm_str_is(located.file, self->input)) {
    // The file is that of the program which made the node.
    located.label = holm_str(holm_arena_format(
        self->arena, "%s: %.*s", self->input, HOLM_STR_ARG(located.label)));
  }
  tool_print_diagnostic(tool, &located);
}

static bool terminal_takes_escapes(void) {
  const char *kind = getenv("TERM");
  return kind && *kind && strcmp(kind, "dumb") != 0 && isatty(STDERR_FILENO);
}

static bool is_color_welcome(void) {
  return !holm_str_or_empty(getenv("NO_COLOR")).size &&
         terminal_takes_escapes();
}

// Otherwise the output could get the number of standard error, and with it the
// diagnostics. Each stand-in refuses its stream's use, as the closed one did.
static void fill_closed_streams(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    if (fcntl(fd, F_GETFD) < 0 &&
        open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
      return;
  }
}

// A signal handler takes no argument of ours.
static volatile sig_atomic_t has_met_closed_pipe;

static void note_closed_pipe(int number) {
  (void)number;
  has_met_closed_pipe = true;
}

void tool_start(Tool *tool, const char *name) {
  fill_closed_streams();
  *tool = (Tool){.name = name,
                 .context = holm_context_create(),
                 .arena = holm_arena_create(),
                 .has_color = is_color_welcome()};
  holm_context_on_diagnostic(tool->context, tool_handle_diagnostic, tool);
  if (terminal_takes_escapes()) progress_start(name);
  // With a buffer from the start, printing after a crash needs no malloc.
  static char buffer[BUFSIZ];
  setvbuf(stderr, buffer, _IOLBF, sizeof buffer);
  bail_watch(tool);
  crash_watch();
  faults_watch();
  // A closed pipe or a full quota then fails a write, and the run cleans up.
  signal(SIGPIPE, note_closed_pipe);
  signal(SIGXFSZ, SIG_IGN);
  return_to_caller();
}

void tool_begin(Tool *tool, const char *activity) {
  tool->activity = (Activity){.text = activity};
  progress_show(activity);
}

// NULL unless a leak checker is in the process.
// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*,readability-identifier-naming)
__attribute__((weak)) void __lsan_do_leak_check(void);

int tool_finish(Tool *tool, ExitStatus status) {
  progress_stop();
  bail_watch(NULL);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    if (!has_met_closed_pipe) {
      holm_file_error(tool->context, "<stdout>", "cannot write this file: %s",
                      strerror(errno));
    }
    status = EXIT_BAD_INPUT;
  }
  holm_arena_destroy(tool->arena);
  if (status != EXIT_OK && has_met_closed_pipe && !tool->has_reported_error) {
    signal(SIGPIPE, SIG_DFL);
    raise(SIGPIPE);
  }
  // The system frees the IR faster, but a leak checker should see it done.
  if (__lsan_do_leak_check) holm_context_destroy(tool->context);
  return (int)status;
}

bool tool_usage_error(Tool *tool, const char *format, ...) {
  va_list args;
  va_start(args, format);
  const char *message = holm_arena_vformat(tool->arena, format, args);
  va_end(args);
  return holm_error(tool->context, holm_loc_unknown(), "%s", message);
}

void tool_print_version(Tool *tool) {
  printf("%s %s (plugin ABI %d)\n", tool->name, holm_version(),
         HOLM_ABI_VERSION);
}

bool tool_find_plugins(Tool *tool, HolmNameList dirs, bool with_defaults) {
  bool ok = true;
  for (size_t i = 0; i < dirs.size; i++)
    ok &= holm_context_add_plugin_dir(tool->context, dirs.data[i]);
  return (!with_defaults || holm_context_add_default_plugins(tool->context)) &&
         ok;
}

HolmNameList tool_provided_names(Tool *tool, const char *kind) {
  const char *prefix = holm_arena_format(tool->arena, "%s:", kind);
  HolmNameList names = {0};
  for (size_t i = 0; i < holm_context_num_plugins(tool->context); i++) {
    const HolmManifest *plugin = holm_context_plugin(tool->context, i);
    for (size_t j = 0; j < plugin->provides.size; j++) {
      const char *capability = plugin->provides.data[j];
      if (holm_str_starts_with(holm_str(capability), prefix) &&
          holm_context_provider(tool->context, capability) == plugin)
        HOLM_PUSH(tool->arena, &names, capability + strlen(prefix));
    }
  }
  holm_names_sort(names);
  return names;
}

static const char *dashes(const char *name) { return name[1] ? "--" : "-"; }

static bool set_color(Tool *tool, HolmStr when) {
  bool is_always = holm_words_contain(holm_str("always true 1"), when);
  bool is_auto = holm_str_is(when, "auto");
  if (!is_always && !is_auto &&
      !holm_words_contain(holm_str("never false 0"), when))
    return false;
  tool->has_color = is_auto ? is_color_welcome() : is_always;
  return true;
}

static bool set_flag(Tool *tool, const Flag *flag, const char *value,
                     void *field) {
  const char *expected = NULL;
  switch (flag->kind) {
    case FLAG_SWITCH: {
      HolmStr word = holm_str(value ? value : "true");
      *(bool *)field = holm_words_contain(holm_str("true True TRUE 1"), word);
      if (!*(bool *)field &&
          !holm_words_contain(holm_str("false False FALSE 0"), word))
        expected = "true or false";
      break;
    }
    case FLAG_NUMBER:
      if (!holm_str_to_int(holm_str(value), field) || *(int64_t *)field < 0)
        expected = "a number";
      break;
    case FLAG_SOLE_TEXT:
      if (*(const char **)field)
        return tool_usage_error(tool, "--%s may be given only once",
                                flag->name);
      *(const char **)field = value;
      break;
    case FLAG_TEXT:
      *(const char **)field = value;
      break;
    case FLAG_OPTIONAL_TEXT:
      *(const char **)field = value ? value : "";
      break;
    case FLAG_LIST:
      HOLM_PUSH(tool->arena, (HolmNameList *)field, value);
      break;
    case FLAG_COLOR:
      if (!set_color(tool, holm_str(value ? value : "always")))
        expected = "auto, always or never";
      break;
  }
  return !expected ||
         tool_usage_error(tool, "%s%s takes %s, not '%s'", dashes(flag->name),
                          flag->name, expected, value);
}

const Flag *tool_find_flag(FlagTable flags, HolmStr name) {
  for (size_t i = 0; i < flags.size; i++) {
    if (holm_str_is(name, flags.data[i].name)) return &flags.data[i];
  }
  return NULL;
}

bool tool_read_flags(Tool *tool, FlagTable flags, char **argv, void *settings,
                     Arguments *rest) {
  bool flags_have_ended = false;
  for (; *argv; argv++) {
    const char *word = *argv;
    if (flags_have_ended || word[0] != '-' || !word[1]) {
      HOLM_PUSH(tool->arena, &rest->positional, word);
      continue;
    }
    flags_have_ended = strcmp(word, "--") == 0;
    if (flags_have_ended) continue;

    HolmStr after = holm_str(word + (word[1] == '-' ? 2 : 1));
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
    HolmStr name = holm_str_take_until(&after, '=');
    const Flag *flag = tool_find_flag(flags, name);
    if (!flag) {
      HOLM_PUSH(tool->arena, &rest->other_flags, (OtherFlag){name, after});
      continue;
    }
    if (!value && flag->kind != FLAG_SWITCH && flag->kind != FLAG_COLOR &&
        flag->kind != FLAG_OPTIONAL_TEXT) {
      value = *++argv;
      if (!value) return tool_usage_error(tool, "%s needs a value", word);
    }
    if (!set_flag(tool, flag, value, (char *)settings + flag->offset))
      return false;
  }
  return true;
}

bool tool_read_preset_flags(Tool *tool, FlagTable flags, const char *variable,
                            char **argv, void *settings, Arguments *rest) {
  HOLM_LIST(char *) words = {0};
  for (HolmStr text = holm_str_or_empty(getenv(variable)); text.size;) {
    HolmStr word = holm_str_take_until(&text, ' ');
    if (word.size)
      HOLM_PUSH(tool->arena, &words, holm_arena_copy(tool->arena, word));
  }
  HOLM_PUSH(tool->arena, &words, NULL);
  // Read apart, so that a last `-o` there cannot take the input as its value.
  return tool_read_flags(tool, flags, words.data, settings, rest) &&
         tool_read_flags(tool, flags, argv, settings, rest);
}

bool tool_unknown_flag(Tool *tool, HolmStr name, FlagTable flags,
                       HolmNameList others) {
  HolmSuggestion suggestion = {.typed = name};
  for (size_t i = 0; i < flags.size; i++)
    holm_suggestion_offer(&suggestion, holm_str(flags.data[i].name));
  for (size_t i = 0; i < others.size; i++)
    holm_suggestion_offer(&suggestion, holm_str(others.data[i]));
  const char *hint = holm_suggestion_hint(tool->arena, &suggestion, "--");
  return tool_usage_error(tool, "unknown flag '--%.*s'%s", HOLM_STR_ARG(name),
                          *hint ? hint : "; see --help");
}

void tool_print_entry(int indent, const char *term, const char *help) {
  int width = printf("%*s%s", indent, "", term);
  if (!help || !*help) {
    putchar('\n');
    return;
  }
  if (width + 2 > HELP_COLUMN) {
    putchar('\n');
    width = 0;
  }
  printf("%*s%s\n", HELP_COLUMN - width, "", help);
}

void tool_print_flags(Tool *tool, FlagTable flags) {
  for (size_t i = 0; i < flags.size; i++) {
    const Flag *flag = &flags.data[i];
    if (!flag->help) continue;
    const char *separator = flag->name[1] ? "=" : " ";
    tool_print_entry(
        2,
        holm_arena_format(tool->arena, "%s%s%s%s", dashes(flag->name),
                          flag->name, flag->value ? separator : "",
                          flag->value ? flag->value : ""),
        flag->help);
  }
}
