// The layout of a context.

#ifndef HOLM_CORE_IR_CONTEXT_H_
#define HOLM_CORE_IR_CONTEXT_H_

#include "core/ir/worker.h"
#include "core/support/lock.h"
#include "holm/context.h"
#include "holm/diagnostic.h"
#include "holm/interface.h"

HOLM_BEGIN_DECLS

enum { HOLM_NUM_NODE_SHARDS = 8 };

// A part of the hash table of nodes, so that threads seldom wait for it.
typedef struct HolmNodeShard {
  HolmKeySet *nodes;
  HolmSpinLock lock;
  char padding[HOLM_CACHE_LINE];
} HolmNodeShard;

typedef HOLM_LIST(const HolmInterfaceDef *) HolmInterfaceDefs;

// Between a fork and its join, the arena, the sets, the tables and the loader
// are used only under HOLM_LOCK_CONTEXT.
struct HolmContext {
  HolmArena *arena;  // All that is not a worker's, including this struct.
  bool is_forked;
  size_t num_threads;     // 0 until it is asked for.
  struct HolmTeam *team;  // NULL until the first fork.

  HolmKeySet *samples;  // Of large constants. See lazy_dense.h.
  HolmKeySet *op_infos;
  HolmKeySet *dialects;
  HolmKeySet *interfaces;  // NULL until one is asked for.
  HolmKeySet *memos;
  const HolmAttr *empty_dict;
  // Whether some array or dictionary holds a location, which needs an alias.
  bool has_location_attrs;  // Atomic.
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
  HolmMap *checked_roots;  // The roots of patterns, by their addresses.
  uint32_t num_erased_at_compaction;  // See compact.h.

  // Types and attributes, other than first users.
  HolmNodeShard shards[HOLM_NUM_NODE_SHARDS];
  // Atomic. What the workers have taken.
  uint32_t num_node_ids;
  uint32_t num_op_ids;
  uint32_t num_value_ids;
  char padding[HOLM_CACHE_LINE];
  HolmWorker first_worker;
};

// On a thread that a context has started, its worker.
extern __thread HolmWorker *holm_thread_worker
    __attribute__((tls_model("initial-exec")));

// The worker of this thread.
static inline HolmWorker *holm_worker(HolmContext *context) {
  if (__builtin_expect(!context->is_forked, true))
    return &context->first_worker;
  HolmWorker *worker = holm_thread_worker;
  return worker && worker->context == context ? worker : &context->first_worker;
}

// How many diagnostics of this thread have gone unheard. An answer that added
// to them must not be kept, or nobody would hear them when the work is done
// again.
static inline uint64_t holm_num_muted(HolmContext *context) {
  return holm_worker(context)->num_muted;
}

struct HolmTeam *holm_team_lock(struct HolmTeam *team);
void holm_team_unlock(struct HolmTeam *team);

static inline void holm_team_unlock_at_exit(struct HolmTeam *const *team) {
  if (*team) holm_team_unlock(*team);
}

// Keeps other threads from what they share in a context, until the end of the
// enclosing block. A thread may do so again within that.
#define HOLM_LOCK_CONTEXT(context)                              \
  __attribute__((cleanup(holm_team_unlock_at_exit),             \
                 unused)) struct HolmTeam *const locked_team_ = \
      (context)->is_forked ? holm_team_lock((context)->team) : NULL

// As holm_key_set_find, for the op infos or the memos, and without the lock if
// this thread has lately found the same.
void *holm_context_find(HolmContext *context, const HolmKeySet *set,
                        HolmKey *probe);

// Returns a context that still needs the functions of its loader.
HolmContext *holm_context_alloc(void);

// As holm_report, with a va_list. If `subject` is not NULL, the message starts
// with that op name.
void holm_vreport(HolmContext *context, HolmSeverity severity, HolmLoc loc,
                  const char *subject, const char *format, va_list args)
    __attribute__((format(printf, 5, 0)));

// Reports diagnostics that were held.
void holm_report_held(HolmContext *context, const HolmHeldDiagnostics *held);

// The location under which to report about `op`. Unlike the op's own, it leads
// to a line of the source whenever the op was read from one.
HolmLoc holm_op_report_loc(const HolmOp *op);

// Has `copy`, whose location is that of `op`, be reported where `op` is.
void holm_op_inherit_report_loc(const HolmOp *copy, const HolmOp *op);

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_CONTEXT_H_
