#include "plugins/instruments/verify_results/trials.h"

#include "holm/dialects/func.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/type_compat.h"

static const HolmAttr *name_attr(const Trial *trial, const char *name) {
  return holm_attr_string(holm_op_context(trial->programs[AFTER].func),
                          holm_str(name));
}

static uint64_t add_name(uint64_t key, const char *name) {
  return holm_hash_add_bytes(holm_hash_add(key, 0), name, strlen(name));
}

// An input that only one version has gets no value. Returns false if the
// arguments of a function have changed.
static bool match_inputs(HolmArena *arena, Trial *trial) {
  HolmPortList old = trial->programs[BEFORE].inputs;
  HolmPortList inputs = trial->programs[AFTER].inputs;
  HolmMap *old_types = holm_map_create(arena);
  for (size_t i = 0; i < old.size; i++)
    holm_map_set(old_types, name_attr(trial, old.data[i].name),
                 (void *)holm_value_type(old.data[i].value));
  trial->input_types = holm_map_create(arena);
  for (size_t i = 0; i < inputs.size; i++) {
    const HolmAttr *name = name_attr(trial, inputs.data[i].name);
    const HolmType *type = holm_value_type(inputs.data[i].value);
    const HolmType *old_type = holm_map_get(old_types, name);
    if (!old_type || inputs.data[i].has_default) continue;
    if (!holm_types_cast_compatible(old_type, type)) return false;
    type = holm_types_refine(old_type, type);
    holm_map_set(trial->input_types, name, (void *)type);
    trial->key =
        holm_hash_add_pointer(holm_hash_add_pointer(trial->key, name), type);
  }
  return holm_block_num_args(holm_func_body(trial->programs[BEFORE].func)) ==
         holm_block_num_args(holm_func_body(trial->programs[AFTER].func));
}

// A node runs only what it needs, so each is a trial of its own. The last nodes
// of a graph tend to be those that it is for.
static void add_nodes(HolmArena *arena, Trials *trials, const Trial *whole) {
  HolmPortList outputs = whole->programs[AFTER].outputs;
  for (size_t i = outputs.size; i--;) {
    HolmPort old = holm_program_output(arena, &whole->programs[BEFORE],
                                       outputs.data[i].name);
    if (!old.value) continue;
    Trial trial = *whole;
    HOLM_PUSH(arena, &trial.outputs[BEFORE], old);
    HOLM_PUSH(arena, &trial.outputs[AFTER], outputs.data[i]);
    trial.key = add_name(trial.key, old.name);
    HOLM_PUSH(arena, &trials->all, trial);
  }
}

static bool add_function(HolmArena *arena, Trials *trials, const char *name,
                         HolmOp *before, HolmOp *after) {
  Trial trial = {
      name,
      {holm_program_of(arena, before), holm_program_of(arena, after)},
      .key = add_name(0, name)};
  const HolmProgram *programs = trial.programs;
  if (!match_inputs(arena, &trial) ||
      !programs[BEFORE].nodes != !programs[AFTER].nodes)
    return false;
  size_t count = trials->all.size;
  if (programs[AFTER].nodes) {
    add_nodes(arena, trials, &trial);
  } else if (programs[BEFORE].outputs.size == programs[AFTER].outputs.size) {
    trial.outputs[BEFORE] = programs[BEFORE].outputs;
    trial.outputs[AFTER] = programs[AFTER].outputs;
    HOLM_PUSH(arena, &trials->all, trial);
  }
  return trials->all.size > count;
}

static bool is_entry(const HolmOp *op) {
  return holm_op_is(op, HOLM_FUNC) && holm_func_body(op) &&
         holm_symbol_is_public(op);
}

Trials find_trials(HolmArena *arena, HolmOp *before, HolmOp *after) {
  HolmSymbols *symbols = holm_symbols_create(arena);
  Trials trials = {0};
  HOLM_FOR_OPS (func, holm_op_body(after, 0)) {
    if (!is_entry(func)) continue;
    HolmOp *old = holm_symbols_lookup(symbols, before, holm_symbol_name(func));
    const char *name = holm_attr_text(holm_attr_symbol(holm_symbol_name(func)));
    if (!is_entry(old) || !add_function(arena, &trials, name, old, func))
      HOLM_PUSH(arena, &trials.missing, name);
  }
  return trials;
}

Outcome run_trial(HolmArena *arena, const Trial *trial, Side side,
                  HolmMachineOptions options, size_t num_calls) {
  const HolmProgram *program = &trial->programs[side];
  Outcome outcome = {.machine = holm_machine_create(arena, options)};
  const HolmDatum **inputs =
      HOLM_NEW(arena, const HolmDatum *, program->inputs.size);
  for (unsigned call = 0; call < num_calls; call++) {
    for (size_t i = 0; i < program->inputs.size; i++) {
      const char *name = program->inputs.data[i].name;
      const HolmType *type =
          holm_map_get(trial->input_types, name_attr(trial, name));
      if (type)
        inputs[i] = holm_machine_sample(outcome.machine, name, type, call);
    }
    outcome.calls[call] = holm_machine_run(outcome.machine, program, inputs,
                                           trial->outputs[side]);
  }
  return outcome;
}
