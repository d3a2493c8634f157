// Finds what a misspelt op name was meant to be. An interface cannot list its
// ops, so each name that is one slip away is looked up.

#include "holm/sdk/signature.h"

// No name is this long, and the work grows with the square of the size.
enum { MAX_NAME_SIZE = 100 };

#define LETTERS \
  "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// Tries `name` with `count` bytes at `at` replaced.
static const char *try_edit(HolmArena *arena, HolmContext *context,
                            HolmStr name, size_t at, size_t count,
                            HolmStr replacement) {
  if (at + count > name.size) return NULL;
  const char *edited = holm_arena_format(
      arena, "%.*s%.*s%.*s", (int)at, name.data, HOLM_STR_ARG(replacement),
      (int)(name.size - at - count), name.data + at + count);
  return holm_interface_find(context, holm_str(edited), HOLM_TF_SIGNATURE)
             ? edited
             : NULL;
}

static const char *try_edits_at(HolmArena *arena, HolmContext *context,
                                HolmStr name, size_t at) {
  const char *found = NULL;
  if (at + 1 < name.size) {
    char swapped[] = {name.data[at + 1], name.data[at]};
    found = try_edit(arena, context, name, at, 2, (HolmStr){swapped, 2});
  }
  if (!found) found = try_edit(arena, context, name, at, 1, holm_str(""));
  for (const char *letter = LETTERS; *letter && !found; letter++) {
    found = try_edit(arena, context, name, at, 1, (HolmStr){letter, 1});
    if (!found)
      found = try_edit(arena, context, name, at, 0, (HolmStr){letter, 1});
  }
  return found;
}

const char *holm_tf_similar_op(HolmArena *arena, HolmContext *context,
                               HolmStr op_name) {
  if (!holm_str_starts_with(op_name, "tf.") || op_name.size > MAX_NAME_SIZE)
    return NULL;
  const char *found = NULL;
  for (size_t at = strlen("tf."); at <= op_name.size && !found; at++)
    found = try_edits_at(arena, context, op_name, at);
  return found;
}
