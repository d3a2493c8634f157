#include "holm/sdk/device_name.h"
#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"

// Not <ctype.h>, whose answers depend on the host's locale.
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static HolmStr take(HolmStr *rest, size_t size) {
  HolmStr head = {rest->data, size};
  *rest = (HolmStr){rest->data + size, rest->size - size};
  return head;
}

static bool accept(HolmStr *rest, const char *prefix) {
  if (!holm_str_starts_with(*rest, prefix)) return false;
  take(rest, strlen(prefix));
  return true;
}

static bool read_word(HolmStr *rest, HolmStr *word) {
  *word = holm_str("");
  if (accept(rest, "*")) return true;
  if (!rest->size || !is_letter(rest->data[0])) return false;
  size_t size = 1;
  while (size < rest->size &&
         (is_letter(rest->data[size]) || is_digit(rest->data[size]) ||
          rest->data[size] == '_'))
    size++;
  *word = take(rest, size);
  return true;
}

static bool read_number(HolmStr *rest, int32_t *number) {
  *number = HOLM_DEVICE_NAME_ANY;
  if (accept(rest, "*")) return true;
  if (!rest->size || !is_digit(rest->data[0])) return false;
  int64_t value = 0;
  while (rest->size && is_digit(rest->data[0])) {
    value = value * 10 + (take(rest, 1).data[0] - '0');
    if (value > INT32_MAX) return false;
  }
  *number = (int32_t)value;
  return true;
}

static bool read_part(HolmStr *rest, HolmDeviceName *name) {
  if (accept(rest, "/job:")) return read_word(rest, &name->job);
  if (accept(rest, "/replica:")) return read_number(rest, &name->replica);
  if (accept(rest, "/task:")) return read_number(rest, &name->task);
  if (accept(rest, "/device:")) {
    name->id = HOLM_DEVICE_NAME_ANY;
    return read_word(rest, &name->type) &&
           (!accept(rest, ":") || read_number(rest, &name->id));
  }
  if (accept(rest, "/cpu:") || accept(rest, "/CPU:")) {
    name->type = holm_str("CPU");
  } else if (accept(rest, "/gpu:") || accept(rest, "/GPU:")) {
    name->type = holm_str("GPU");
  } else {
    return false;
  }
  return read_number(rest, &name->id);
}

bool holm_device_name_parse(HolmStr text, HolmDeviceName *name) {
  *name = (HolmDeviceName){.job = holm_str(""),
                           .replica = HOLM_DEVICE_NAME_ANY,
                           .task = HOLM_DEVICE_NAME_ANY,
                           .type = holm_str(""),
                           .id = HOLM_DEVICE_NAME_ANY};
  if (holm_str_is(text, "/")) return true;
  while (text.size) {
    if (!read_part(&text, name)) return false;
  }
  return true;
}

bool holm_device_name_has_type(HolmStr text, const char *type) {
  HolmDeviceName name;
  return holm_device_name_parse(text, &name) && holm_str_is(name.type, type);
}

bool holm_device_type_has_compiler(HolmStr type) {
  return !type.size || holm_str_is(type, "CPU") || holm_str_is(type, "GPU") ||
         holm_str_is(type, "TPU");
}

HolmDeviceName holm_device_name_complete(HolmDeviceName name,
                                         HolmDeviceName defaults) {
  if (!name.job.size) name.job = defaults.job;
  if (name.replica == HOLM_DEVICE_NAME_ANY) name.replica = defaults.replica;
  if (name.task == HOLM_DEVICE_NAME_ANY) name.task = defaults.task;
  if (!name.type.size) name.type = defaults.type;
  if (name.id == HOLM_DEVICE_NAME_ANY) name.id = defaults.id;
  return name;
}

HolmStr holm_device_name_text(HolmArena *arena, HolmDeviceName name) {
  const char *text = "";
  if (name.job.size)
    text = holm_arena_format(arena, "/job:%.*s", HOLM_STR_ARG(name.job));
  if (name.replica != HOLM_DEVICE_NAME_ANY)
    text = holm_arena_format(arena, "%s/replica:%d", text, name.replica);
  if (name.task != HOLM_DEVICE_NAME_ANY)
    text = holm_arena_format(arena, "%s/task:%d", text, name.task);
  if (name.type.size) {
    const char *id = name.id == HOLM_DEVICE_NAME_ANY
                         ? "*"
                         : holm_arena_format(arena, "%d", name.id);
    text = holm_arena_format(arena, "%s/device:%.*s:%s", text,
                             HOLM_STR_ARG(name.type), id);
  }
  return holm_str(text);
}

static void inherit_device(HolmArena *arena, HolmOp *op, const HolmOp *from) {
  HolmStr device = holm_tf_device_of(from);
  HolmStr own = holm_tf_device_of(op);
  HolmDeviceName defaults;
  HolmDeviceName name;
  if (!holm_tf_string_attr(from, HOLM_TF_DEVICE_ATTR) ||
      !holm_device_name_parse(device, &defaults))
    return;
  if (own.size) {
    if (!holm_device_name_parse(own, &name)) return;
    device =
        holm_device_name_text(arena, holm_device_name_complete(name, defaults));
  }
  holm_op_set_attr(op, HOLM_TF_DEVICE_ATTR,
                   holm_attr_string(holm_op_context(op), device));
}

static const char *const MARKS[] = {HOLM_TF_COMPILE_DEVICE_TYPE_ATTR,
                                    HOLM_TF_REPLICATION_INFO_ATTR,
                                    HOLM_TF_LEGACY_REPLICATE_ATTR};

bool holm_op_has_placement(const HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(MARKS); i++) {
    if (holm_op_attr(op, MARKS[i])) return true;
  }
  return holm_tf_string_attr(op, HOLM_TF_DEVICE_ATTR) != NULL;
}

void holm_op_inherit_placement(HolmArena *arena, HolmOp *op,
                               const HolmOp *from) {
  if (!holm_str_is(holm_op_dialect(op), "tf") &&
      !holm_op_is(op, HOLM_FUNC_CALL))
    return;
  inherit_device(arena, op, from);
  for (size_t i = 0; i < HOLM_COUNT(MARKS); i++) {
    const HolmAttr *mark = holm_op_attr(from, MARKS[i]);
    if (mark && !holm_op_attr(op, MARKS[i]))
      holm_op_set_attr(op, MARKS[i], mark);
  }
}
