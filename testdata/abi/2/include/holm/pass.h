// Passes and analyses: how a plugin defines them, and what they can ask for
// while they run.

#ifndef HOLM_PASS_H_
#define HOLM_PASS_H_

#include "holm/arena.h"
#include "holm/base.h"

HOLM_BEGIN_DECLS

// The type of a pass option.
typedef enum HolmOptionKind {
  HOLM_OPTION_BOOL,  // true or false; the name alone means true.
  HOLM_OPTION_INT,
  HOLM_OPTION_STRING,
  HOLM_OPTION_LIST,  // Strings, separated by commas.
} HolmOptionKind;

// An option of a pass, given as in `--pass='name=value other=value'`.
typedef struct HolmOptionDef {
  const char *name;
  HolmOptionKind kind;
  const char
      *default_value;  // As a user would write it. NULL is zero or empty.
  const char *summary;
} HolmOptionDef;

// Something that a pass counts.
typedef struct HolmStatisticDef {
  const char *name;
  const char *summary;
} HolmStatisticDef;

// What a pass changes on purpose, so that --verify-effects does not hold it
// against the pass. These are combined with `|`.
typedef enum HolmLiberty {
  // An op of unknown effects may pass an access to a resource that it does not
  // take.
  HOLM_LIBERTY_TRUSTS_UNKNOWN_OPS = 1 << 0,
  // Effects in different nodes of a graph may lose their order, or their way to
  // the fetch.
  HOLM_LIBERTY_REPLACES_EDGES = 1 << 1,
  // Any effects may.
  HOLM_LIBERTY_DROPS_ORDER = 1 << 2,
  // It adds, removes or replaces any effects, so nothing is checked.
  HOLM_LIBERTY_REWRITES_EFFECTS = 1 << 3,
  // It changes the shapes in the types of functions, and in attributes.
  HOLM_LIBERTY_REFINES_TYPES = 1 << 4,
  // It computes values with other pure ops, as a fusion or a fold does.
  HOLM_LIBERTY_REPLACES_VALUES = 1 << 5,
  // It does that, and also adds, removes or moves ops whose only effect is to
  // read or write through handles, or to make or destroy a variable.
  HOLM_LIBERTY_REWRITES_ACCESSES = 1 << 6,
  // It moves or copies effects from one function to another, and so changes
  // what each does. Outlining and inlining need no such liberty.
  HOLM_LIBERTY_MOVES_EFFECTS = 1 << 7,
  // It removes assertions, as when it has found that they hold.
  HOLM_LIBERTY_DROPS_ASSERTIONS = 1 << 8,
} HolmLiberty;

// A pass.
typedef struct HolmPassDef {  // NOLINT(*Padding): the ABI fixes the order.
  // Its flag, without dashes.
  const char *name;
  // One line for --help.
  const char *summary;
  // The op that it runs on, such as "func.func". With NULL, any. Unless a
  // pipeline nests the pass, such an op must be directly in the module.
  const char *anchor;
  // What it needs from other plugins, as in "dialect:func analysis:effects.v1".
  const char *needs;
  // Transforms `op` and changes nothing outside it. Returns false after
  // reporting an error. It may not erase or move `op` itself.
  bool (*run)(HolmPass *pass, HolmOp *op);
  // HolmOptionDef rows.
  HolmRows options;
  // HolmStatisticDef rows.
  HolmRows statistics;
  // HolmLiberty flags.
  uint32_t liberties;
  // In place of `run`, this makes it a pipeline with options: it gives the
  // passes that it stands for, as holm_pipeline_parse reads them. Returns NULL
  // after a diagnostic.
  const char *(*expand)(HolmContext *context, HolmArena *arena,
                        const HolmPass *pass);
  // Whether `run` may work on several functions at once. It must then read no
  // other function, ask for no analysis and change no state of its own. Nor may
  // it read a module, check types or run a pipeline in its context.
  bool is_thread_safe;
} HolmPassDef;

// The name of a pass.
HOLM_API const char *holm_pass_name(const HolmPass *pass);

// Scratch memory that is freed when `run` returns.
HOLM_API HolmArena *holm_pass_arena(const HolmPass *pass);

// The value of a HOLM_OPTION_BOOL option that the pass defines.
HOLM_API bool holm_pass_bool(const HolmPass *pass, const char *option);

// The value of a HOLM_OPTION_INT option that the pass defines.
HOLM_API int64_t holm_pass_int(const HolmPass *pass, const char *option);

// The value of a HOLM_OPTION_STRING option that the pass defines.
HOLM_API HolmStr holm_pass_string(const HolmPass *pass, const char *option);

// The values, as string attributes, of a HOLM_OPTION_LIST option that the pass
// defines.
HOLM_API HolmAttrList holm_pass_list(const HolmPass *pass, const char *option);

// How the options that are among the words of `names` were set, fit to stand in
// the braces of another pass. It lives as long as the pipeline.
HOLM_API const char *holm_pass_settings(const HolmPass *pass,
                                        const char *names);

// Asks for the pass to run once more on all its ops, with fresh analyses, since
// its changes may have opened the way to others. It runs at most 8 times.
HOLM_API void holm_pass_repeat(HolmPass *pass);

// Adds to a statistic that the pass defines.
HOLM_API void holm_pass_add_statistic(HolmPass *pass, const char *statistic,
                                      uint64_t amount);

// The analyses of the module that a pipeline is running on.
typedef struct HolmAnalyses HolmAnalyses;

// An analysis.
typedef struct HolmAnalysisDef {
  // Ends in a version, as in "effects.v1", which changes when callers must.
  const char *name;
  // Analyses `module`, allocating from `arena`. The result is a struct of the
  // analysis's own, which starts with its size so that it can grow. Returns
  // NULL after reporting an error.
  const void *(*compute)(HolmAnalyses *analyses, HolmArena *arena,
                         HolmOp *module);
} HolmAnalysisDef;

// The analyses that a pass may ask for.
HOLM_API HolmAnalyses *holm_pass_analyses(const HolmPass *pass);

// Returns the result of an analysis, or NULL after a diagnostic. It is computed
// when first asked for, and kept until the end of a pass that changes the IR.
// So ask before changing anything.
HOLM_API const void *holm_analyses_get(HolmAnalyses *analyses,
                                       const char *name);

HOLM_END_DECLS

#endif  // HOLM_PASS_H_
