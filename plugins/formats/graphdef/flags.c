// The shapes and types of feeds are written so:
//
//   --tf-input-shapes=2,?:*:                three: 2x?, unranked and a scalar
//   --tf-input-data-types=,DT_INT32         the tensor's own, and i32
//   DT_RESOURCE(2,3:DT_FLOAT;DT_INT32)      a type with two subtypes

#include "plugins/formats/graphdef/flags.h"

#include "plugins/formats/graphdef/message/names.h"

typedef struct Reader {
  HolmArena *arena;
  HolmContext *context;
  const HolmAttr *flags;
  ElementTypes elements;
} Reader;

static HolmStr text_of(const Reader *reader, const char *flag) {
  return holm_attr_as_str(holm_dict_get(reader->flags, holm_str(flag)));
}

// Splits at each separator that is outside parentheses. Empty text has no
// parts.
static Words split(HolmArena *arena, HolmStr text, char separator) {
  Words parts = {0};
  size_t start = 0;
  ptrdiff_t depth = 0;
  for (size_t i = 0; text.size && i <= text.size; i++) {
    if (i < text.size) depth += (text.data[i] == '(') - (text.data[i] == ')');
    if (i < text.size && (depth || text.data[i] != separator)) continue;
    HOLM_PUSH(arena, &parts, (HolmStr){text.data + start, i - start});
    start = i + 1;
  }
  return parts;
}

static Words names_in(const Reader *reader, const char *flag) {
  Words names = {0};
  for (HolmStr rest = text_of(reader, flag); rest.size;) {
    HolmStr name = text_take_until(&rest, ',');
    if (name.size) HOLM_PUSH(reader->arena, &names, name);
  }
  return names;
}

static bool reject(const Reader *reader, const char *flag, const char *expected,
                   HolmStr text) {
  return holm_error(reader->context, holm_loc_unknown(),
                    "--%s needs %s, not '%.*s'", flag, expected,
                    NAME_ARG(text));
}

static bool read_shape(HolmArena *arena, HolmStr text, HolmShape *shape) {
  *shape = (HolmShape){.is_unranked = holm_str_is(text, "*")};
  HOLM_LIST(int64_t) dims = {0};
  while (text.size && !shape->is_unranked) {
    HolmStr word = text_take_until(&text, ',');
    uint64_t size = 0;
    if (text_is_among(word, "? -1 ")) {
      HOLM_PUSH(arena, &dims, HOLM_DYNAMIC);
    } else if (text_to_number(word, &size)) {
      HOLM_PUSH(arena, &dims, (int64_t)size);
    } else if (word.size) {
      return false;
    }
  }
  shape->dims = dims.data;
  shape->rank = dims.size;
  return true;
}

static const HolmAttr *read_subtype(const Reader *reader, HolmStr text) {
  HolmShape shape = {0};
  if (memchr(text.data, ':', text.size) &&
      !read_shape(reader->arena, text_take_until(&text, ':'), &shape))
    return NULL;
  const HolmType *element = reader->elements.of[dtype_named(text)];
  return element ? holm_attr_of_type(holm_type_tensor(element, shape)) : NULL;
}

static const HolmType *read_type(const Reader *reader, HolmStr text) {
  DataType dtype = dtype_named(text_take_until(&text, '('));
  const HolmType *type = reader->elements.of[dtype];
  if (!text.size) return type;
  if ((dtype != DT_RESOURCE && dtype != DT_VARIANT) ||
      text.data[--text.size] != ')')
    return NULL;
  HolmAttrList subtypes = {0};
  while (text.size) {
    const HolmAttr *subtype = read_subtype(reader, text_take_until(&text, ';'));
    if (!subtype) return NULL;
    HOLM_PUSH(reader->arena, &subtypes, subtype);
  }
  return holm_type_dialect(reader->context, holm_type_name(type), subtypes);
}

static bool check_count(const Reader *reader, const char *flag, Words parts,
                        size_t count) {
  return !parts.size || parts.size == count ||
         holm_error(reader->context, holm_loc_unknown(),
                    "--%s has %zu items, but --" FLAG_INPUTS " has %zu", flag,
                    parts.size, count);
}

static bool read_feeds(const Reader *reader, Feeds *feeds) {
  Words names = names_in(reader, FLAG_INPUTS);
  Words types = split(reader->arena, text_of(reader, FLAG_INPUT_TYPES), ',');
  Words shapes = split(reader->arena, text_of(reader, FLAG_INPUT_SHAPES), ':');
  if (!check_count(reader, FLAG_INPUT_TYPES, types, names.size) ||
      !check_count(reader, FLAG_INPUT_SHAPES, shapes, names.size))
    return false;
  for (size_t i = 0; i < names.size; i++) {
    Feed feed = {.name = names.data[i], .has_shape = shapes.size > 0};
    if (shapes.size && !read_shape(reader->arena, shapes.data[i], &feed.shape))
      return reject(reader, FLAG_INPUT_SHAPES, "shapes such as 2,?,3 or *",
                    shapes.data[i]);
    if (types.size && !text_is_among(types.data[i], " DT_INVALID ")) {
      feed.element = read_type(reader, types.data[i]);
      if (!feed.element) {
        return reject(reader, FLAG_INPUT_TYPES,
                      "types such as DT_FLOAT or DT_RESOURCE(2,3:DT_INT32)",
                      types.data[i]);
      }
    }
    HOLM_PUSH(reader->arena, feeds, feed);
  }
  return true;
}

static bool read_debug_info(const Reader *reader, Schema *schema,
                            HolmStr *message) {
  HolmStr path = text_of(reader, FLAG_DEBUG_INFO);
  if (!path.size) return true;
  const HolmSource *source = holm_source_from_file(reader->context, path.data);
  return source &&
         schema_read(schema, "DebugInfo", "a GraphDebugInfo", source, message);
}

static const char *refusal(const HolmAttr *flags,
                           const ImportOptions *options) {
  if (flag_is_on(flags, FLAG_UPGRADE)) {
    return "Holm does not turn Switch and Merge into If and While; leave out "
           "--" FLAG_UPGRADE " to import them as they are";
  }
  // Where each node has its shapes and they are trusted, nothing is left to
  // infer.
  if (options->needs_output_shapes && !options->trusts_output_shapes)
    return "Holm does not infer shapes; leave out --" FLAG_INFER_SHAPES;
  if (options->is_function &&
      (options->prunes || options->feeds.size || options->outputs.size)) {
    return "--" FLAG_AS_FUNCTION
           " finds the inputs and outputs itself; leave "
           "out --" FLAG_INPUTS ", --" FLAG_OUTPUTS " and --" FLAG_PRUNE;
  }
  return NULL;
}

bool flags_read(HolmArena *arena, HolmContext *context, Schema *schema,
                const HolmAttr *flags, ImportOptions *options) {
  Reader reader = {.arena = arena, .context = context, .flags = flags};
  *options = (ImportOptions){
      .outputs = names_in(&reader, FLAG_OUTPUTS),
      .control_outputs = names_in(&reader, FLAG_CONTROL_OUTPUTS),
      .compile_device_type = text_of(&reader, FLAG_DEVICE_TYPE),
      .is_as_tensorflow = flag_is_on(flags, FLAG_AS_TENSORFLOW),
      .declares_functions = flag_is_on(flags, FLAG_DECLARE),
      .prunes = flag_is_on(flags, FLAG_PRUNE),
      .converts_fed_inputs = flag_is_on(flags, FLAG_FED_INPUTS),
      .is_function = flag_is_on(flags, FLAG_AS_FUNCTION),
      .trusts_output_shapes = flag_is_on(flags, FLAG_OUTPUT_SHAPES),
      .needs_output_shapes = flag_is_on(flags, FLAG_INFER_SHAPES),
      .allows_soft_placement = flag_is_on(flags, FLAG_SOFT_PLACEMENT),
      .notes_original_names = flag_is_on(flags, FLAG_NOTE_NAMES)};
  if (!element_types_load(&reader.elements, context) ||
      !read_feeds(&reader, &options->feeds) ||
      !read_debug_info(&reader, schema, &options->debug_info))
    return false;
  const char *why = refusal(flags, options);
  return !why || holm_error(context, holm_loc_unknown(), "%s", why);
}
