// Building a pipeline. Nesting is flattened: each pass records the way from the
// module to the ops that it runs on.
//
//   list := [item {',' item}]
//   item := name ['{' options '}'] | op-name '(' list ')'

#include "core/pass/pass.h"
#include "holm/ir.h"
#include "holm/strings.h"

// Also ends the expansion of a named pipeline that holds itself.
enum { MAX_DEPTH = 64 };

// Where passes are being added.
typedef struct Place {
  HolmPipeline *pipeline;
  const HolmAnchor *anchor;
  size_t depth;
} Place;

HolmPipeline *holm_pipeline_create(HolmContext *context) {
  HolmArena *arena = holm_arena_create();
  HolmPipeline *pipeline = HOLM_NEW(arena, HolmPipeline, 1);
  pipeline->context = context;
  pipeline->arena = arena;
  pipeline->scratch[0] = holm_arena_create();
  pipeline->analyses.arena = holm_arena_create();
  pipeline->verifies_each = true;
  return pipeline;
}

void holm_pipeline_destroy(HolmPipeline *pipeline) {
  if (!pipeline) return;
  holm_instruments_release(pipeline);
  holm_arena_destroy(pipeline->analyses.arena);
  for (size_t i = 0; i < HOLM_MAX_THREADS; i++)
    holm_arena_destroy(pipeline->scratch[i]);
  holm_arena_destroy(pipeline->arena);
}

void holm_pipeline_set_verify_each(HolmPipeline *pipeline, bool each) {
  pipeline->verifies_each = each;
}

void holm_pipeline_add_observer(HolmPipeline *pipeline,
                                HolmPassObserver observer, void *user) {
  HOLM_PUSH(pipeline->arena, &pipeline->observers,
            (HolmObserver){observer, user, false});
}

void holm_pipeline_add_coarse_observer(HolmPipeline *pipeline,
                                       HolmPassObserver observer, void *user) {
  HOLM_PUSH(pipeline->arena, &pipeline->observers,
            (HolmObserver){observer, user, true});
}

size_t holm_pipeline_num_passes(const HolmPipeline *pipeline) {
  return pipeline->passes.size;
}

const HolmPass *holm_pipeline_pass(const HolmPipeline *pipeline, size_t index) {
  return pipeline->passes.data[index];
}

static Place nest(Place place, HolmStr op_name) {
  HolmArena *arena = place.pipeline->arena;
  HolmAnchor *anchor = HOLM_NEW(arena, HolmAnchor, 1);
  *anchor = (HolmAnchor){place.anchor, holm_arena_copy(arena, op_name)};
  return (Place){place.pipeline, anchor, place.depth + 1};
}

static bool parse_all(Place place, HolmStr text);

static bool add_steps(Place place, HolmStr text) {
  HolmPipeline *pipeline = place.pipeline;
  size_t first = pipeline->passes.size;
  place.depth++;
  bool ok = parse_all(place, text);
  for (size_t i = first; i + 1 < pipeline->passes.size; i++)
    pipeline->passes.data[i]->is_inner = true;
  return ok;
}

static bool add_expansion(Place place, const HolmPass *pass) {
  const char *passes =
      pass->def->expand(place.pipeline->context, place.pipeline->arena, pass);
  return passes && add_steps(place, holm_str(passes));
}

static bool add_pass(Place place, const HolmPassDef *def, HolmStr options) {
  HolmPipeline *pipeline = place.pipeline;
  const char *here = place.anchor ? place.anchor->op_name : HOLM_MODULE;
  if (def->anchor && strcmp(def->anchor, here) != 0) {
    if (strcmp(here, HOLM_MODULE) != 0) {
      return holm_error(pipeline->context, holm_loc_unknown(),
                        "the pass '%s' runs on '%s', so it cannot stand in "
                        "%s(...)",
                        def->name, def->anchor, here);
    }
    place = nest(place, holm_str(def->anchor));
  }
  HolmPass *pass = HOLM_NEW(pipeline->arena, HolmPass, 1);
  pass->pipeline = pipeline;
  pass->def = def;
  pass->anchor = place.anchor;
  pass->statistics = HOLM_NEW(pipeline->arena, uint64_t, def->statistics.count);
  if (!holm_pass_read_options(pass, options)) return false;
  if (def->expand) return add_expansion(place, pass);
  HOLM_PUSH(pipeline->arena, &pipeline->passes, pass);
  return true;
}

static bool add_by_name(Place place, HolmStr name, HolmStr options) {
  HolmContext *context = place.pipeline->context;
  const void *def = NULL;
  if (!context->find_def(context, "pass", name, &def)) return false;
  if (def) return add_pass(place, def, options);
  if (!context->find_def(context, "pipeline", name, &def)) return false;
  if (!def) {
    return holm_error(context, holm_loc_unknown(),
                      "no plugin provides a pass or pipeline '%.*s'",
                      HOLM_STR_ARG(name));
  }
  if (options.size) {
    return holm_error(context, holm_loc_unknown(),
                      "the pipeline '%.*s' takes no options",
                      HOLM_STR_ARG(name));
  }
  return add_steps(place,
                   holm_str_or_empty(((const HolmPipelineDef *)def)->passes));
}

static bool accept(HolmStr *rest, char c) {
  *rest = holm_str_trim(*rest);
  if (!rest->size || rest->data[0] != c) return false;
  *rest = holm_str_skip(*rest, 1);
  return true;
}

static bool expected(Place place, const char *what, HolmStr rest) {
  return holm_error(place.pipeline->context, holm_loc_unknown(),
                    "in the pipeline, expected %s %s%.*s%s", what,
                    rest.size ? "before '" : "at the end", HOLM_STR_ARG(rest),
                    rest.size ? "'" : "");
}

static HolmStr take_name(HolmStr *rest) {
  *rest = holm_str_trim(*rest);
  HolmStr name = {rest->data, 0};
  while (name.size < rest->size && !strchr("(){}, \t\n", name.data[name.size]))
    name.size++;
  *rest = holm_str_skip(*rest, name.size);
  return name;
}

static bool parse_list(Place place, HolmStr *rest);

static bool parse_item(Place place, HolmStr *rest) {
  HolmStr name = take_name(rest);
  if (!name.size) return expected(place, "the name of a pass", *rest);
  if (accept(rest, '(')) {
    return parse_list(nest(place, name), rest) &&
           (accept(rest, ')') || expected(place, "',' or ')'", *rest));
  }
  HolmStr options = {rest->data, 0};
  if (accept(rest, '{')) {
    options = (HolmStr){rest->data, holm_pipeline_span(*rest, "}")};
    if (options.size >= rest->size) return expected(place, "'}'", holm_str(""));
    *rest = holm_str_skip(*rest, options.size + 1);
  }
  return add_by_name(place, name, options);
}

static bool parse_list(Place place, HolmStr *rest) {
  if (place.depth > MAX_DEPTH) {
    return holm_error(
        place.pipeline->context, holm_loc_unknown(),
        "pipelines may nest at most %d deep; does one hold itself?", MAX_DEPTH);
  }
  *rest = holm_str_trim(*rest);
  if (!rest->size || rest->data[0] == ')') return true;
  do {
    if (!parse_item(place, rest)) return false;
  } while (accept(rest, ','));
  return true;
}

static bool parse_all(Place place, HolmStr text) {
  // An outermost builtin.module(...) is the module itself, not one inside it.
  HolmStr inside = text;
  HolmStr name = take_name(&inside);
  bool is_wrapped =
      (holm_str_is(name, HOLM_MODULE) || holm_str_is(name, HOLM_ANY_ANCHOR)) &&
      accept(&inside, '(');
  HolmStr rest = is_wrapped ? inside : text;
  if (!parse_list(place, &rest)) return false;
  if (is_wrapped && !accept(&rest, ')'))
    return expected(place, "',' or ')'", rest);
  rest = holm_str_trim(rest);
  return !rest.size || expected(place, is_wrapped ? "the end" : "','", rest);
}

// What failed leaves no pass behind.
static bool keep_if(bool ok, HolmPipeline *pipeline, size_t num_passes_before) {
  if (!ok) pipeline->passes.size = num_passes_before;
  return ok;
}

// Anchors and options are kept as C strings, which a NUL would cut short.
static bool check_text(const HolmPipeline *pipeline, HolmStr text) {
  return !text.size || !memchr(text.data, 0, text.size) ||
         holm_error(pipeline->context, holm_loc_unknown(),
                    "a pipeline and its options may hold no NUL");
}

bool holm_pipeline_add(HolmPipeline *pipeline, HolmStr name, HolmStr options) {
  if (!check_text(pipeline, name) || !check_text(pipeline, options))
    return false;
  size_t before = pipeline->passes.size;
  return keep_if(add_by_name((Place){.pipeline = pipeline}, name, options),
                 pipeline, before);
}

bool holm_pipeline_parse(HolmPipeline *pipeline, HolmStr text) {
  if (!check_text(pipeline, text)) return false;
  size_t before = pipeline->passes.size;
  return keep_if(parse_all((Place){.pipeline = pipeline}, text), pipeline,
                 before);
}

static const char *pass_text(HolmArena *arena, const HolmPass *pass) {
  const char *text = pass->def->name;
  if (*pass->options_text)
    text = holm_arena_format(arena, "%s{%s}", text, pass->options_text);
  for (const HolmAnchor *anchor = pass->anchor; anchor; anchor = anchor->outer)
    text = holm_arena_format(arena, "%s(%s)", anchor->op_name, text);
  return text;
}

const char *holm_pipeline_text(HolmArena *arena, const HolmPipeline *pipeline) {
  HOLM_LIST(char) list = {0};
  for (size_t i = 0; i < pipeline->passes.size; i++) {
    if (i) HOLM_PUSH(arena, &list, ',');
    for (const char *c = pass_text(arena, pipeline->passes.data[i]); *c; c++)
      HOLM_PUSH(arena, &list, *c);
  }
  HOLM_PUSH(arena, &list, '\0');
  return holm_arena_format(arena, HOLM_MODULE "(%s)", list.data);
}
