// Lists the devices that a module is to run on, as a runtime does before its
// bridge.

#include "holm/sdk/device_name.h"
#include "plugins/passes/bridge/lib/ops.h"

#define TASK "/job:localhost/replica:0/task:0/device:"

enum { MAX_CORES = 1 << 16 };

static HolmAttrList one_host(HolmArena *arena, const HolmOp *module,
                             int64_t num_cores) {
  HolmAttrList names = {0};
  HOLM_PUSH(arena, &names, text_attr(module, TASK "CPU:0"));
  HOLM_PUSH(arena, &names, text_attr(module, TASK "TPU_SYSTEM:0"));
  for (int i = 0; i < num_cores; i++)
    HOLM_PUSH(arena, &names,
              text_attr(module, holm_arena_format(arena, TASK "TPU:%d", i)));
  return names;
}

static bool is_full_name(HolmStr text) {
  HolmDeviceName name;
  return holm_device_name_parse(text, &name) && name.job.size &&
         name.type.size && name.replica >= 0 && name.task >= 0 && name.id >= 0;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmAttrList names = holm_pass_list(pass, "devices");
  if (!names.size) return true;
  int64_t count = 0;
  if (names.size == 1 &&
      holm_str_to_int(holm_attr_as_str(names.data[0]), &count) && count > 0 &&
      count <= MAX_CORES)
    names = one_host(holm_pass_arena(pass), module, count);
  for (size_t i = 0; i < names.size; i++) {
    if (!is_full_name(holm_attr_as_str(names.data[i])))
      return holm_error(
          holm_op_context(module), holm_loc_unknown(),
          "'devices' takes a number of cores from 1 to %d, or full "
          "names such as " TASK "TPU:0, but was given %s",
          MAX_CORES, holm_attr_text(names.data[i]));
  }
  holm_pass_explain(pass, holm_op_loc(module), "the module has %zu devices",
                    names.size);
  holm_op_set_attr(module, "tf.devices", array_attr(module, names));
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"devices", HOLM_OPTION_LIST, NULL,
     "A number of TPU cores on one host, or the names of all devices"},
};

HOLM_PASS_PLUGIN(.name = "tf-set-devices",
                 .summary = "List the devices that a module is to run on",
                 .anchor = HOLM_MODULE, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
