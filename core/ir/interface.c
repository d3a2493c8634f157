// Finds the row of an op in an interface. The rows of a dialect are indexed
// when it is first asked about, and each answer is kept on the op's name.

#include "holm/interface.h"

#include "core/ir/handles.h"
#include "core/ir/op_info.h"
#include "core/support/rows.h"
#include "holm/strings.h"

// The answer of either an interface or a memoized function.
typedef struct HolmAnswer {
  const char *interface;
  HolmMemoizedFn compute;
  const void *table;
  const struct HolmAnswer *next;
} HolmAnswer;

// All that plugins say about one dialect through one interface.
typedef struct Index {
  HolmKey key;  // INTERFACE/DIALECT
  HolmInterfaceDefs defs;
  HolmRowIndex *rows;
  HolmKeySet *entries;  // Of the ops that were asked about.
} Index;

typedef struct Entry {
  HolmKey key;        // The name of an op, without its dialect.
  const void *table;  // A padded copy of its row, or NULL.
} Entry;

typedef struct Memo {
  HolmKey key;  // The full name of an op, with the function as its tag.
  const void *result;
  bool is_void;  // Atomic. It has to be computed again. See holm_num_muted.
} Memo;

static void *new_table(HolmContext *context) {
  return HOLM_NEW(context->arena, uint64_t,
                  HOLM_INTERFACE_MAX_SIZE / sizeof(uint64_t));
}

static void add_def(Index *index, const HolmInterfaceDef *def) {
  holm_row_index_add(index->rows, def->ops);
  for (const HolmRows *const *more = def->more_ops; more && *more; more++)
    holm_row_index_add(index->rows, **more);
}

static Index *add_index(HolmContext *context, const HolmKey *probe,
                        HolmInterfaceDefs defs) {
  Index *index = holm_key_set_add_new(context->interfaces, context->arena,
                                      probe, sizeof *index);
  index->defs = defs;
  index->rows = holm_row_index_create(context->arena);
  index->entries = holm_key_set_create(context->arena);
  for (size_t i = 0; i < defs.size; i++) add_def(index, defs.data[i]);
  return index;
}

// Returns NULL if a plugin cannot be opened, and this thread cannot say so.
static Index *index_of(HolmContext *context, const char *interface,
                       HolmStr dialect) {
  HolmArena *arena = holm_arena_create();
  HolmStr name = holm_str(
      holm_arena_format(arena, "%s/%.*s", interface, HOLM_STR_ARG(dialect)));
  if (!context->interfaces)
    context->interfaces = holm_key_set_create(context->arena);
  HolmKey probe = holm_key(0, name);
  Index *index = holm_key_set_find(context->interfaces, &probe);
  if (!index) {
    uint64_t num_muted = holm_num_muted(context);
    HolmInterfaceDefs defs =
        context->find_interfaces(context, interface, dialect);
    if (holm_num_muted(context) == num_muted)
      index = add_index(context, &probe, defs);
  }
  holm_arena_destroy(arena);
  return index;
}

static const void *make_table(HolmContext *context, const Index *index,
                              HolmStr op) {
  HolmRows row = holm_row_index_find(index->rows, op);
  if (row.count) {
    void *table = new_table(context);
    holm_descriptor_read(table, HOLM_INTERFACE_MAX_SIZE, row.rows,
                         row.row_size);
    return table;
  }
  for (size_t i = 0; i < index->defs.size; i++) {
    const HolmInterfaceDef *def = index->defs.data[i];
    uint64_t filled[HOLM_INTERFACE_MAX_SIZE / sizeof(uint64_t)] = {0};
    if (def->fallback && def->fallback(op, filled))
      return memcpy(new_table(context), filled, sizeof filled);
  }
  return NULL;
}

const void *holm_interface_find(HolmContext *context, HolmStr op,
                                const char *interface) {
  HOLM_LOCK_CONTEXT(context);
  HolmStr dialect = holm_str_take_until(&op, '.');
  Index *index = index_of(context, interface, dialect);
  if (!index) return NULL;
  HolmKey probe = holm_key(0, op);
  Entry *entry = holm_key_set_find(index->entries, &probe);
  if (!entry) {
    entry = holm_key_set_add_new(index->entries, context->arena, &probe,
                                 sizeof *entry);
    entry->table = make_table(context, index, op);
  }
  return entry->table;
}

const void *holm_memoized(HolmContext *context, HolmStr op,
                          HolmMemoizedFn compute) {
  HolmKey probe = holm_key((uintptr_t)compute, op);
  Memo *memo = holm_context_find(context, context->memos, &probe);
  if (memo && !__atomic_load_n(&memo->is_void, __ATOMIC_ACQUIRE))
    return memo->result;
  HOLM_LOCK_CONTEXT(context);
  memo = holm_key_set_find(context->memos, &probe);
  if (memo && !memo->is_void) return memo->result;
  if (!memo) {
    memo = holm_key_set_add_new(context->memos, context->arena, &probe,
                                sizeof *memo);
  }
  uint64_t num_muted = holm_num_muted(context);
  memo->result = compute(context, context->arena, holm_key_bytes(&memo->key));
  __atomic_store_n(&memo->is_void, holm_num_muted(context) != num_muted,
                   __ATOMIC_RELEASE);
  return memo->result;
}

static const HolmAnswer *first_answer(const HolmOp *op) {
  return __atomic_load_n(&HOLM_AT(op->info)->answers, __ATOMIC_ACQUIRE);
}

// Asks the question in `answer`, and keeps what it learns on the op's name.
__attribute__((noinline)) static const void *ask(const HolmOp *op,
                                                 HolmAnswer answer) {
  HolmOpInfo *info = (HolmOpInfo *)HOLM_AT(op->info);
  HolmContext *context = info->context;
  uint64_t num_muted = holm_num_muted(context);
  answer.table =
      answer.compute
          ? holm_memoized(context, info->name, answer.compute)
          : holm_interface_find(context, info->name, answer.interface);
  if (holm_num_muted(context) != num_muted) return answer.table;

  HOLM_LOCK_CONTEXT(context);
  HolmAnswer *kept = HOLM_NEW(context->arena, HolmAnswer, 1);
  *kept = answer;
  kept->next = info->answers;
  __atomic_store_n(&info->answers, kept, __ATOMIC_RELEASE);
  return answer.table;
}

// Each plugin has its own copy of a name, and so its own answer.
const void *holm_op_interface(const HolmOp *op, const char *interface) {
  HOLM_CHECK_HANDLE(op);
  for (const HolmAnswer *known = first_answer(op); known; known = known->next) {
    if (known->interface == interface) return known->table;
  }
  return ask(op, (HolmAnswer){.interface = interface});
}

const void *holm_op_memoized(const HolmOp *op, HolmMemoizedFn compute) {
  HOLM_CHECK_HANDLE(op);
  for (const HolmAnswer *known = first_answer(op); known; known = known->next) {
    if (known->compute == compute) return known->table;
  }
  return ask(op, (HolmAnswer){.compute = compute});
}
