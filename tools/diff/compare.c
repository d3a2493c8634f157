#include "tools/diff/compare.h"

#include "holm/strings.h"

typedef struct Item {
  const HolmAttr *key;
  HolmStr rest;
} Item;

// The lines of a listing, or the fields of a line.
typedef struct Items {
  HOLM_LIST(Item) list;
  HolmMap *by_key;
} Items;

static Items split(HolmContext *context, HolmArena *arena, HolmStr text,
                   char between, char after_key) {
  Items items = {.by_key = holm_map_create(arena)};
  while (text.size) {
    HolmStr rest = holm_str_take_until(&text, between);
    const HolmAttr *key =
        holm_attr_string(context, holm_str_take_until(&rest, after_key));
    HOLM_PUSH(arena, &items.list, (Item){key, rest});
  }
  for (size_t i = 0; i < items.list.size; i++)
    holm_map_set(items.by_key, items.list.data[i].key, &items.list.data[i]);
  return items;
}

static void print_whole(char sign, const Item *line, FILE *out) {
  fprintf(out, "%c %s", sign, holm_attr_as_str(line->key).data);
  const char *joint = ": ";
  for (HolmStr rest = line->rest; rest.size; joint = "; ") {
    HolmStr value = holm_str_take_until(&rest, '\t');
    HolmStr name = holm_str_take_until(&value, '=');
    if (holm_str_is(name, "op")) {
      fprintf(out, "%s%.*s", joint, HOLM_STR_ARG(value));
    } else {
      fprintf(out, "%s%.*s %.*s", joint, HOLM_STR_ARG(name),
              HOLM_STR_ARG(value));
    }
  }
  fputc('\n', out);
}

static void print_change(const char **joint, const HolmAttr *name,
                         const Item *before, const Item *after, FILE *out) {
  HolmStr old = before ? before->rest : holm_str("(none)"),
          now = after ? after->rest : holm_str("(none)");
  if (holm_str_equal(old, now)) return;
  fprintf(out, "%s%s %.*s -> %.*s", *joint, holm_attr_as_str(name).data,
          HOLM_STR_ARG(old), HOLM_STR_ARG(now));
  *joint = "; ";
}

static void print_changes(HolmContext *context, const Item *before,
                          const Item *after, FILE *out) {
  HolmArena *arena = holm_arena_create();
  Items old = split(context, arena, before->rest, '\t', '='),
        now = split(context, arena, after->rest, '\t', '=');
  fprintf(out, "~ %s", holm_attr_as_str(before->key).data);
  const char *joint = ": ";
  for (size_t i = 0; i < old.list.size; i++) {
    const Item *field = &old.list.data[i];
    print_change(&joint, field->key, field,
                 holm_map_get(now.by_key, field->key), out);
  }
  for (size_t i = 0; i < now.list.size; i++) {
    const Item *field = &now.list.data[i];
    if (!holm_map_get(old.by_key, field->key))
      print_change(&joint, field->key, NULL, field, out);
  }
  fputc('\n', out);
  holm_arena_destroy(arena);
}

size_t compare_listings(HolmContext *context, HolmArena *arena, HolmStr before,
                        HolmStr after, FILE *out) {
  Items old = split(context, arena, before, '\n', '\t'),
        now = split(context, arena, after, '\n', '\t');
  size_t count = 0;
  for (size_t i = 0; i < old.list.size; i++) {
    if (holm_map_get(now.by_key, old.list.data[i].key)) continue;
    count++;
    if (out) print_whole('-', &old.list.data[i], out);
  }
  for (size_t i = 0; i < now.list.size; i++) {
    const Item *line = &now.list.data[i],
               *twin = holm_map_get(old.by_key, line->key);
    if (twin && holm_str_equal(twin->rest, line->rest)) continue;
    count++;
    if (out && twin) print_changes(context, twin, line, out);
    if (out && !twin) print_whole('+', line, out);
  }
  return count;
}
