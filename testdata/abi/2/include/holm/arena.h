// Arenas, and the lists and maps that live in them.
//
// Everything in an arena is freed with it, so an early return needs no
// clean-up. Allocation never returns NULL: when memory is exhausted the process
// ends with a message and exit status 1.

#ifndef HOLM_ARENA_H_
#define HOLM_ARENA_H_

#include <stdarg.h>

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Returns an empty arena, which the caller destroys.
HOLM_API HolmArena *holm_arena_create(void);

// Frees an arena and all that is in it. Accepts NULL.
HOLM_API void holm_arena_destroy(HolmArena *arena);

// Returns `count` zeroed items of `size` bytes, aligned for a pointer.
HOLM_API void *holm_arena_alloc(HolmArena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));

// Returns `count` zeroed objects of `type`.
#define HOLM_NEW(arena, type, count) \
  ((type *)holm_arena_alloc((arena), (count), sizeof(type)))

// Returns a copy of `str` that ends in NUL.
HOLM_API char *holm_arena_copy(HolmArena *arena, HolmStr str);

// Returns what printf would print.
HOLM_API char *holm_arena_format(HolmArena *arena, const char *format, ...)
    HOLM_PRINTF(2);

// As holm_arena_format, with a va_list.
HOLM_API char *holm_arena_vformat(HolmArena *arena, const char *format,
                                  va_list args)
    __attribute__((format(printf, 2, 0)));

// Sees to it that the next `size` bytes come without a call of malloc, as they
// must in a signal handler.
HOLM_API void holm_arena_reserve(HolmArena *arena, size_t size);

// Ends the process with a message and exit status 1, as a failed allocation
// does.
HOLM_API void holm_out_of_memory(void) __attribute__((noreturn));

// Whether that is why the process ends, for a handler of exit.
HOLM_API bool holm_is_out_of_memory(void);

// Calls `cleanup(data)` when the arena is freed. The latest runs first.
HOLM_API void holm_arena_defer(HolmArena *arena, void (*cleanup)(void *data),
                               void *data);

// The type of a growable array. A zeroed one is empty.
#define HOLM_LIST(type) \
  struct {              \
    type *data;         \
    size_t size;        \
    size_t capacity;    \
  }

// Appends an item to the list that `list` points to. This may move its data.
#define HOLM_PUSH(arena, list, ...)                                    \
  do {                                                                 \
    __typeof__(*(list)->data) holm_item_ = (__VA_ARGS__);              \
    if ((list)->size >= (list)->capacity)                              \
      holm_list_grow((arena), (list), sizeof(__typeof__(holm_item_))); \
    (list)->data[(list)->size++] = holm_item_;                         \
  } while (0)

// Appends each item of another list, or each byte of a HolmStr.
#define HOLM_PUSH_ALL(arena, list, ...)                                \
  do {                                                                 \
    __typeof__(__VA_ARGS__) holm_items_ = (__VA_ARGS__);               \
    for (size_t holm_at_ = 0; holm_at_ < holm_items_.size; holm_at_++) \
      HOLM_PUSH((arena), (list), holm_items_.data[holm_at_]);          \
  } while (0)

// Removes and gives the last item of a list that is not empty.
#define HOLM_POP(list) ((list)->data[--(list)->size])

// Makes room for one more item in a HOLM_LIST. HOLM_PUSH calls it.
HOLM_API void holm_list_grow(HolmArena *arena, void *list, size_t item_size);

// Lists of handles. One that is only read may point at any array, with
// capacity 0.
typedef HOLM_LIST(HolmOp *) HolmOpList;
typedef HOLM_LIST(HolmValue *) HolmValueList;
typedef HOLM_LIST(const HolmType *) HolmTypeList;
typedef HOLM_LIST(const HolmAttr *) HolmAttrList;

// A list of C strings.
typedef HOLM_LIST(const char *) HolmNameList;

// Returns an empty map from pointers to pointers. It cannot be iterated, so
// nothing can depend on its order. To key on ops or values, prefer a HolmTable.
HOLM_API HolmMap *holm_map_create(HolmArena *arena);

// Returns the value of `key`, or NULL if it has none.
HOLM_API void *holm_map_get(const HolmMap *map, const void *key);

// Sets the value of `key`.
HOLM_API void holm_map_set(HolmMap *map, const void *key, void *value);

// Returns a table that gives each op and each value an entry of `entry_size`
// bytes, zeroed at first. It costs only for what is asked, is faster than a
// HolmMap, and never confuses a new op with an erased one. Entries do not move.
HOLM_API HolmTable *holm_table_create(HolmArena *arena, size_t entry_size);

HOLM_END_DECLS

#endif  // HOLM_ARENA_H_
