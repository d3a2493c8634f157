// The layout of a context.

#ifndef HOLM_CORE_IR_CONTEXT_H_
#define HOLM_CORE_IR_CONTEXT_H_

#include "core/ir/listener.h"
#include "core/support/arena.h"
#include "core/support/map.h"
#include "holm/context.h"
#include "holm/diagnostic.h"
#include "holm/interface.h"

HOLM_BEGIN_DECLS

// Erased ops are kept for reuse, by their size in words.
enum { HOLM_NUM_OP_SIZES = 256 };

typedef HOLM_LIST(const HolmInterfaceDef *) HolmInterfaceDefs;

struct HolmContext {
  HolmArena *arena;     // All but the IR, including this struct.
  HolmArena *ir_arena;  // Apart, so that neighbouring ops are near in memory.
  HolmArena *scratch;   // For a function that calls no other user of it.

  HolmKeySet *nodes;    // Types and attributes, other than first users.
  HolmKeySet *samples;  // Of large constants. See lazy_dense.h.
  HolmKeySet *op_infos;
  HolmKeySet *dialects;
  HolmKeySet *interfaces;  // NULL until one is asked for.
  HolmKeySet *memos;       // NULL until a memoized function is called.
  const HolmAttr *empty_dict;
  // The last dialect type without parameters. Each node of a graph asks for
  // one.
  const HolmType *recent_plain_type;
  // Whether some array or dictionary holds a location, which needs an alias.
  bool has_location_attrs;
  bool allows_unknown_dialects;

  // Asked for a definition, such as the "dialect" called "func". Sets `*def` to
  // NULL if there is none, and returns false after a diagnostic if there is one
  // that cannot be loaded.
  bool (*find_def)(HolmContext *context, const char *kind, HolmStr name,
                   const void **def);
  // Opens each plugin that has an interface for a dialect, and returns what
  // they say, that which wins first.
  HolmInterfaceDefs (*find_interfaces)(HolmContext *context,
                                       const char *interface, HolmStr dialect);
  // Whether `find_def` would find a plugin. This loads none.
  bool (*has_provider)(HolmContext *context, const char *kind, HolmStr name);
  // Whether any interface says something about the op with this full name.
  bool (*has_interface_row)(HolmContext *context, HolmStr op);
  struct HolmLoader *loader;

  HOLM_LIST(HolmSource *) sources;  // In the order of their positions.
  HOLM_LIST(HolmSource *) mapped_sources;
  HolmTable *text_locs;  // Where an op with an explicit location was read.

  // The loaded dialects that check types, and the last module that passed.
  HOLM_LIST(const struct HolmDialectDef *) type_checkers;
  const HolmOp *well_typed;
  uint64_t well_typed_epoch;

  HolmDiagnosticHandler handler;
  void *handler_user;
  uint64_t num_errors;

  uint32_t num_nodes;
  uint32_t num_op_ids;
  uint32_t num_value_ids;
  uint32_t num_erased_ops;
  uint32_t num_erased_at_compaction;  // See compact.h.
  uint64_t epoch;                     // Advances with each change to the IR.
  HolmListener *listener;             // NULL unless a rewriter is running.
  struct HolmWorker *worker;  // NULL unless a second thread is reading the IR.
  const HolmOp *anchor;       // The op that a pass is running on, or NULL.
  HolmMap *checked_roots;     // The roots of patterns, by their addresses.
  struct {
    HolmOp *oldest;  // It leads to the others through `next`.
    HolmOp *newest;
    size_t size;
  } quarantine;  // See handles.h.
  void *free_ops[HOLM_NUM_OP_SIZES];
};

// Returns a context that still needs the functions of its loader.
HolmContext *holm_context_alloc(void);

// As holm_report, with a va_list. If `subject` is not NULL, the message starts
// with that op name.
void holm_vreport(HolmContext *context, HolmSeverity severity, HolmLoc loc,
                  const char *subject, const char *format, va_list args)
    __attribute__((format(printf, 5, 0)));

// The location under which to report about `op`. Unlike the op's own, it leads
// to a line of the source whenever the op was read from one.
HolmLoc holm_op_report_loc(const HolmOp *op);

// Has `copy`, whose location is that of `op`, be reported where `op` is.
void holm_op_inherit_report_loc(const HolmOp *copy, const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_CONTEXT_H_
