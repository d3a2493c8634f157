#include "core/text/print_loc.h"

#include <stdlib.h>

typedef struct Alias {
  const HolmAttr *loc;
  size_t depth;   // Above that of each alias in its definition.
  size_t number;  // While collecting, the order in which it was met.
  // Only the location of an op may use an alias that is defined later.
  bool precedes_ops;
} Alias;

struct HolmLocAliases {
  HolmArena *arena;
  HolmMap *by_loc;
  HOLM_LIST(Alias *) all;
  bool is_collecting;
  bool is_in_op_loc;
  size_t deepest;  // Of the aliases in the definition that is being collected.
};

HolmLocAliases *holm_loc_aliases_create(HolmArena *arena) {
  HolmLocAliases *aliases = HOLM_NEW(arena, HolmLocAliases, 1);
  aliases->arena = arena;
  aliases->by_loc = holm_map_create(arena);
  aliases->is_collecting = true;
  return aliases;
}

static int compare_aliases(const void *a, const void *b) {
  const Alias *left = *(Alias *const *)a;
  const Alias *right = *(Alias *const *)b;
  if (left->depth != right->depth) return left->depth < right->depth ? -1 : 1;
  return (left->number > right->number) - (left->number < right->number);
}

void holm_loc_aliases_number(HolmLocAliases *aliases) {
  aliases->is_collecting = false;
  if (!aliases->all.size) return;
  qsort(aliases->all.data, aliases->all.size, sizeof(Alias *), compare_aliases);
  for (size_t i = 0; i < aliases->all.size; i++)
    aliases->all.data[i]->number = i;
}

static void print_reference(HolmPrinter *printer, HolmLoc loc);

static void print_range(HolmPrinter *printer, HolmFileRange range) {
  holm_print_quoted(printer, range.file);
  holm_put(printer, ":");
  holm_put_unsigned(printer, range.line);
  holm_put(printer, ":");
  holm_put_unsigned(printer, range.column);
  if (range.end_line == range.line && range.end_column == range.column) return;
  holm_put(printer, " to ");
  if (range.end_line != range.line) holm_put_unsigned(printer, range.end_line);
  holm_put(printer, ":");
  holm_put_unsigned(printer, range.end_column);
}

static void print_children(HolmPrinter *printer, HolmLoc loc, const char *open,
                           const char *separator, const char *close) {
  holm_put(printer, open);
  for (size_t i = 0; i < holm_loc_num_children(loc); i++) {
    if (i) holm_put(printer, separator);
    print_reference(printer, holm_loc_child(loc, i));
  }
  holm_put(printer, close);
}

static void print_definition(HolmPrinter *printer, HolmLoc loc) {
  switch (holm_loc_kind(loc)) {
    case HOLM_LOC_UNKNOWN:
      holm_put(printer, "unknown");
      break;
    case HOLM_LOC_FILE:
      print_range(printer, holm_loc_range(printer->context, loc));
      break;
    case HOLM_LOC_NAME:
      holm_print_quoted(printer, holm_loc_label(loc));
      if (holm_loc_child(loc, 0).bits)
        print_children(printer, loc, "(", "", ")");
      break;
    case HOLM_LOC_CALL_SITE:
      print_children(printer, loc, "callsite(", " at ", ")");
      break;
    case HOLM_LOC_FUSED:
      holm_put(printer, "fused");
      if (holm_loc_metadata(loc)) {
        holm_put(printer, "<");
        holm_print_attr(printer, holm_loc_metadata(loc));
        holm_put(printer, ">");
      }
      print_children(printer, loc, "[", ", ", "]");
      break;
  }
}

static void collect(HolmPrinter *printer, HolmLoc loc) {
  HolmLocAliases *aliases = printer->aliases;
  const HolmAttr *attr = holm_loc_to_node(printer->context, loc);
  Alias *alias = holm_map_get(aliases->by_loc, attr);
  bool is_new = !alias;
  if (is_new) {
    alias = HOLM_NEW(aliases->arena, Alias, 1);
    *alias = (Alias){.loc = attr, .number = aliases->all.size};
    holm_map_set(aliases->by_loc, attr, alias);
    HOLM_PUSH(aliases->arena, &aliases->all, alias);
  }
  size_t outer_deepest = aliases->deepest;
  if (is_new || (!alias->precedes_ops && !aliases->is_in_op_loc)) {
    alias->precedes_ops = !aliases->is_in_op_loc;
    aliases->deepest = 0;
    print_definition(printer, loc);
    alias->depth = aliases->deepest + 1;
  }
  aliases->deepest =
      alias->depth > outer_deepest ? alias->depth : outer_deepest;
}

static bool is_collecting(const HolmPrinter *printer) {
  return printer->aliases && printer->aliases->is_collecting;
}

static void print_alias_name(HolmPrinter *printer, const Alias *alias) {
  holm_put(printer, "#loc");
  if (alias->number) holm_put_unsigned(printer, alias->number);
}

static void print_reference(HolmPrinter *printer, HolmLoc loc) {
  if (!printer->aliases) {
    print_definition(printer, loc);
  } else if (is_collecting(printer)) {
    collect(printer, loc);
  } else {
    print_alias_name(printer,
                     holm_map_get(printer->aliases->by_loc,
                                  holm_loc_to_node(printer->context, loc)));
  }
}

void holm_print_aliases(HolmPrinter *printer, bool before_ops) {
  if (!printer->aliases || is_collecting(printer)) return;
  for (size_t i = 0; i < printer->aliases->all.size; i++) {
    const Alias *alias = printer->aliases->all.data[i];
    if (alias->precedes_ops != before_ops) continue;
    print_alias_name(printer, alias);
    holm_put(printer, " = loc(");
    print_definition(printer, holm_loc_from_attr(alias->loc));
    holm_put(printer, ")\n");
  }
}

void holm_collect_op_loc(HolmPrinter *printer, HolmLoc loc) {
  if (!is_collecting(printer)) return;
  printer->aliases->is_in_op_loc = true;
  collect(printer, loc);
  printer->aliases->is_in_op_loc = false;
}

void holm_print_op_loc(HolmPrinter *printer, HolmLoc loc) {
  if (is_collecting(printer)) return;
  holm_put(printer, " loc(");
  print_reference(printer, loc);
  holm_put(printer, ")");
}

void holm_print_arg_loc(HolmPrinter *printer, HolmLoc loc) {
  holm_put(printer, " loc(");
  (is_collecting(printer) ? collect : print_definition)(printer, loc);
  holm_put(printer, ")");
}

void holm_print_loc_attr(HolmPrinter *printer, const HolmAttr *attr) {
  holm_put(printer, printer->aliases ? "" : "loc(");
  print_reference(printer, holm_loc_from_attr(attr));
  holm_put(printer, printer->aliases ? "" : ")");
}
