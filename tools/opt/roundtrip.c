#include "tools/opt/roundtrip.h"

static void free_text(void *text) { holm_free(text); }

static HolmStr text_of(HolmArena *arena, const HolmOp *module, uint32_t flags) {
  HolmPrintOptions options = {flags | HOLM_PRINT_VERIFIED, 0};
  size_t size = 0;
  char *text = holm_write_to_memory(module, HOLM_FORMAT_TEXT, options, &size);
  holm_arena_defer(arena, free_text, text);
  return (HolmStr){text, size};
}

// Shows the first line of `expected` that `actual` lacks.
static void note_difference(HolmContext *context, HolmStr expected,
                            HolmStr actual) {
  size_t at = 0;
  while (at < expected.size && at < actual.size &&
         expected.data[at] == actual.data[at])
    at++;
  HolmSource *source =
      holm_source_from_memory(context, "<roundtrip>", expected, 1);
  holm_report(context, HOLM_SEVERITY_NOTE, holm_loc_in_source(source, at),
              "this is what changed");
}

// Modules are compared in the generic form, which leaves nothing out.
static bool check_form(HolmArena *arena, const HolmOp *module, const char *what,
                       HolmStr generic, bool is_custom) {
  HolmContext *context = holm_op_context(module);
  HolmStr text = is_custom ? text_of(arena, module, 0) : generic;
  HolmOp *copy = holm_reread_text(
      holm_source_from_memory(context, "<roundtrip>", text, 1));
  HolmStr again = {0};
  if (copy) {
    again = text_of(arena, copy, HOLM_PRINT_GENERIC);
    holm_op_erase(copy);
    if (holm_str_equal(generic, again)) return true;
  }
  holm_error(context, holm_loc_unknown(), "the %s form of the %s %s",
             is_custom ? "custom" : "generic", what,
             copy ? "reads back as other IR" : "does not read back");
  if (copy) note_difference(context, generic, again);
  return false;
}

bool roundtrip_check(Tool *tool, const HolmOp *module, const char *what,
                     bool with_custom) {
  tool_begin(tool, "checking that the text reads back");
  HolmArena *arena = holm_arena_create();
  HolmStr generic = text_of(arena, module, HOLM_PRINT_GENERIC);
  bool ok = check_form(arena, module, what, generic, false) &&
            (!with_custom || check_form(arena, module, what, generic, true));
  holm_arena_destroy(arena);
  return ok;
}
