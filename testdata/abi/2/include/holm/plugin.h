// All that a plugin needs: the other headers for it, and its descriptor.
//
// A plugin is a shared object that leaves the holm_* functions undefined, for
// its host to supply, and exports one HolmPlugin.

#ifndef HOLM_PLUGIN_H_
#define HOLM_PLUGIN_H_

#include "holm/arena.h"
#include "holm/attr.h"
#include "holm/base.h"
#include "holm/context.h"
#include "holm/diagnostic.h"
#include "holm/dialect.h"
#include "holm/edit.h"
#include "holm/format.h"
#include "holm/instrument.h"
#include "holm/interface.h"
#include "holm/ir.h"
#include "holm/location.h"
#include "holm/parser.h"
#include "holm/pass.h"
#include "holm/pipeline.h"
#include "holm/printer.h"
#include "holm/rewrite.h"
#include "holm/symbol.h"
#include "holm/text.h"
#include "holm/type.h"
#include "holm/verify.h"

HOLM_BEGIN_DECLS

// The descriptor of a plugin. HOLM_PLUGIN fills in the fields before `name`.
typedef struct HolmPlugin {
  uint32_t size;
  uint32_t abi;
  // The ABI again, where it can be found in a file that does not load.
  const char *abi_mark;
  // Shows which copy of the core the plugin is bound to.
  const char *(*core)(void);
  const char *version;

  // The name of its files. With NULL, that of the first thing that it provides.
  const char *name;
  // One line about it. With NULL, that of the first thing that it provides.
  const char *summary;
  // What it needs from other plugins, besides what its passes and dialects do,
  // as in "dialect:func analysis:effects.v1".
  const char *needs;
  // What it provides: HolmPassDef, HolmPipelineDef, HolmDialectDef,
  // HolmAnalysisDef, HolmFormatDef, HolmTranslationDef, HolmInstrumentDef,
  // HolmFallbackDef and HolmInterfaceDef rows.
  HolmRows passes;
  HolmRows pipelines;
  HolmRows dialects;
  HolmRows analyses;
  HolmRows formats;
  HolmRows translations;
  HolmRows instruments;
  HolmRows fallbacks;
  HolmRows interfaces;
} HolmPlugin;

// The version in a plugin's manifest. Define it before including this header.
#ifndef HOLM_PLUGIN_VERSION
#define HOLM_PLUGIN_VERSION "0.0.0"
#endif

// The symbol of the descriptor. To link several plugins into one program,
// define it differently for each, and pass each to holm_context_add_plugin.
#ifndef HOLM_PLUGIN_ENTRY
#define HOLM_PLUGIN_ENTRY holm_plugin
#endif

// What `abi_mark` starts with.
#define HOLM_ABI_MARK "holm-plugin-abi="

// The text of a macro's value.
#define HOLM_QUOTE_(text) #text
#define HOLM_QUOTE_VALUE_(macro) HOLM_QUOTE_(macro)

// Defines the descriptor, from designated initializers for `name` and the
// fields after it.
#define HOLM_PLUGIN(...)                                             \
  HOLM_BEGIN_DECLS                                                   \
  extern HOLM_API const HolmPlugin HOLM_PLUGIN_ENTRY;                \
  HOLM_END_DECLS                                                     \
  const HolmPlugin HOLM_PLUGIN_ENTRY = {                             \
      .size = sizeof(HolmPlugin),                                    \
      .abi = HOLM_ABI_VERSION,                                       \
      .abi_mark = HOLM_ABI_MARK HOLM_QUOTE_VALUE_(HOLM_ABI_VERSION), \
      .core = holm_version,                                          \
      .version = HOLM_PLUGIN_VERSION,                                \
      __VA_ARGS__}

// Defines a plugin with one pass, from initializers for its HolmPassDef.
#define HOLM_PASS_PLUGIN(...)                                \
  static const HolmPassDef holm_passes_[] = {{__VA_ARGS__}}; \
  HOLM_PLUGIN(.passes = HOLM_ROWS(holm_passes_))

// Defines a plugin with one dialect, from a line about it and initializers for
// its HolmDialectDef.
#define HOLM_DIALECT_PLUGIN(about, ...)                           \
  static const HolmDialectDef holm_dialects_[] = {{__VA_ARGS__}}; \
  HOLM_PLUGIN(.summary = (about), .dialects = HOLM_ROWS(holm_dialects_))

HOLM_END_DECLS

#endif  // HOLM_PLUGIN_H_
