#include "tools/opt/ir_dumps.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include "holm/strings.h"
#include "tools/lib/paths.h"

struct IrDumps {
  Tool *tool;
  const Settings *settings;
  const char *input;
  const HolmOp *running;  // The op that the pass has yet to succeed on.
  uint64_t num_edits;     // Before it started there.
  bool has_shown_failure;
  HolmMap *counts;  // Of the files in each directory of the tree, by its path.
  bool has_failed;
};

// ## The tree of files
//
// An op has a directory inside that of its parent. The name of a file starts
// with the number of the latest file in each directory on the way to it.

typedef struct TreePlace {
  const char *directory;
  const char *prefix;
} TreePlace;

static size_t *count_in(IrDumps *dumps, const char *directory) {
  const HolmAttr *key =
      holm_attr_string(dumps->tool->context, holm_str(directory));
  if (!holm_map_get(dumps->counts, key))
    holm_map_set(dumps->counts, key, HOLM_NEW(dumps->tool->arena, size_t, 1));
  return holm_map_get(dumps->counts, key);
}

// A symbol may hold any bytes, and be longer than the name of a file may.
static const char *directory_name(HolmArena *arena, const HolmOp *op) {
  const HolmAttr *symbol = holm_symbol_name(op);
  char *name = holm_arena_format(
      arena, "%.60s_%.160s", holm_op_name(op).data,
      symbol ? holm_attr_as_str(symbol).data : "no-symbol-name");
  for (char *c = name; *c; c++) {
    if (!isalnum((uint8_t)*c) && *c != '-') *c = '_';
  }
  return name;
}

// A pipeline bounds how deep an anchor lies, and so this recursion.
static TreePlace place_of(IrDumps *dumps, HolmArena *arena, const HolmOp *op,
                          bool takes_number) {
  const HolmOp *parent = holm_op_parent(op);
  TreePlace place = parent ? place_of(dumps, arena, parent, false)
                           : (TreePlace){dumps->settings->print_tree_dir, ""};
  place.directory = holm_arena_format(arena, "%s/%s", place.directory,
                                      directory_name(arena, op));
  size_t *count = count_in(dumps, place.directory);
  *count += takes_number;
  place.prefix =
      holm_arena_format(arena, "%s%zu_", place.prefix, *count ? *count - 1 : 0);
  return place;
}

static OutputFile *open_in_tree(IrDumps *dumps, HolmArena *arena,
                                const HolmPass *pass, const HolmOp *op) {
  Tool *tool = dumps->tool;
  TreePlace place = place_of(dumps, arena, op, true);
  const char *path = holm_arena_format(arena, "%s/%s%s.mlir", place.directory,
                                       place.prefix, holm_pass_name(pass));
  if (!job_check_file(tool, dumps->input, dumps->settings->print_tree_dir))
    return NULL;
  if (!path_make_directories(arena, place.directory)) {
    holm_file_error(tool->context, place.directory,
                    "cannot make this directory: %s", strerror(errno));
    return NULL;
  }
  if (path_is_input(path, dumps->input)) {
    holm_file_error(
        tool->context, path,
        "a dump would write over the input; name another directory");
    return NULL;
  }
  return output_file_replace(tool->context, arena, path, OUTPUT_MODE);
}

// ## Dumps

static bool write_to_stderr(void *unused, HolmStr bytes) {
  (void)unused;
  return fwrite(bytes.data, 1, bytes.size, stderr) == bytes.size;
}

static const char *describe_scope(HolmArena *arena, const HolmOp *op) {
  const HolmAttr *symbol = holm_symbol_name(op);
  return holm_arena_format(
      arena, " ('%s' operation%s%s)", holm_op_name(op).data, symbol ? ": " : "",
      symbol ? holm_attr_text(holm_attr_symbol(symbol)) : "");
}

static bool write_dump(const IrDumps *dumps, HolmArena *arena,
                       const char *title, const HolmOp *op, HolmSink sink) {
  bool is_whole = dumps->settings->print_module_scope;
  const char *banner =
      holm_arena_format(arena, "// -----// IR Dump %s%s //----- //\n", title,
                        is_whole ? describe_scope(arena, op) : "");
  while (is_whole && holm_op_parent(op)) op = holm_op_parent(op);
  return sink.write(sink.user, holm_str(banner)) &&
         holm_write_text(op, job_print_options(&dumps->settings->job), sink) &&
         sink.write(sink.user, holm_str("\n"));
}

static void dump(IrDumps *dumps, const char *when, const HolmPass *pass,
                 const char *outcome, const HolmOp *op) {
  HolmArena *arena = holm_arena_create();
  const char *name = holm_pass_name(pass);
  const char *title =
      holm_arena_format(arena, "%s %s%s (%s)", when, name, outcome, name);
  if (!dumps->settings->print_tree_dir) {
    write_dump(dumps, arena, title, op, (HolmSink){write_to_stderr, NULL});
  } else if (!dumps->has_failed) {
    OutputFile *file = open_in_tree(dumps, arena, pass, op);
    dumps->has_failed =
        !file || !write_dump(dumps, arena, title, op, output_file_sink(file)) ||
        !output_file_commit(file);
  }
  holm_arena_destroy(arena);
}

static bool prints_after(const Settings *settings, const HolmPass *pass) {
  return settings->print_after_all ||
         holm_names_contain(settings->print_after, holm_pass_name(pass));
}

static void show_failure(IrDumps *dumps, const HolmPass *pass,
                         const HolmOp *op) {
  if (prints_after(dumps->settings, pass))
    dump(dumps, "After", pass, " Failed", op);
  dumps->has_shown_failure = true;
}

static void observe(void *user, HolmPassEvent event, const HolmPass *pass,
                    const HolmOp *op) {
  IrDumps *dumps = user;
  const Settings *settings = dumps->settings;
  uint64_t num_edits = holm_context_num_edits(dumps->tool->context);
  if (dumps->running && event != HOLM_PASS_AFTER_OP)
    show_failure(dumps, pass, dumps->running);
  dumps->running = NULL;
  switch (event) {
    case HOLM_PASS_STARTED:
      dumps->has_shown_failure = false;
      break;
    case HOLM_PASS_BEFORE_OP:
      if (settings->print_before_all ||
          holm_names_contain(settings->print_before, holm_pass_name(pass)))
        dump(dumps, "Before", pass, "", op);
      dumps->running = op;
      dumps->num_edits = num_edits;
      break;
    case HOLM_PASS_AFTER_OP:
      if (prints_after(settings, pass) && !settings->print_after_failure &&
          !(settings->print_after_change && num_edits == dumps->num_edits))
        dump(dumps, "After", pass, "", op);
      break;
    case HOLM_PASS_FAILED:
      // The pass ran, and a check of the whole module then failed.
      if (!dumps->has_shown_failure && settings->print_after_failure)
        show_failure(dumps, pass, op);
      break;
    default:
      break;
  }
}

static bool prints_any(const Settings *settings) {
  return settings->print_before_all || settings->print_after_all ||
         settings->print_before.size || settings->print_after.size;
}

IrDumps *ir_dumps_create(Tool *tool, const Settings *settings,
                         const char *input, HolmPipeline *pipeline) {
  IrDumps *dumps = HOLM_NEW(tool->arena, IrDumps, 1);
  *dumps = (IrDumps){.tool = tool,
                     .settings = settings,
                     .input = input,
                     .counts = holm_map_create(tool->arena)};
  // An observer keeps each pass to one thread.
  if (prints_any(settings))
    holm_pipeline_add_observer(pipeline, observe, dumps);
  return dumps;
}

bool ir_dumps_have_failed(const IrDumps *dumps) { return dumps->has_failed; }
