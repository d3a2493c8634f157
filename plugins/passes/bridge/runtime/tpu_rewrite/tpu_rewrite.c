// Replaces each program for a TPU with the ops that compile and run it:
//
//   %r = cluster_func @f(%x)   =>   %ok, %key = launch "CPU" { compile "@f" }
//                                   launch "CPU" { assert(%ok) }
//                                   %r = launch "TPU" { execute(%x, %key) }
//
// Several cores run in a parallel_execute, beside any work of the host.

#include "holm/sdk/casts.h"
#include "holm/sdk/nodes.h"
#include "plugins/passes/bridge/lib/programs.h"
#include "plugins/passes/bridge/lib/wrappers.h"
#include "plugins/passes/bridge/runtime/tpu_rewrite/program.h"

#define AS_TEXT "tpu-compile-metadata-debug"
#define PROGRAMS "programs-rewritten"

typedef struct Rewriter {
  HolmPass *pass;
  HolmArena *arena;
  HolmSymbols *symbols;
  Devices devices;
  HolmMap
      *statuses;  // The TPUCompilationResult ops of the function, by cluster.
} Rewriter;

// ## Reading a program

static bool check_marks(const HolmOp *cluster) {
  const HolmAttr *name = holm_op_attr(cluster, HOLM_TF_REPLICATION_INFO_ATTR);
  const HolmAttr *type =
      holm_op_attr(cluster, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR);
  if (name && (!type || !holm_attr_as_str(name).size))
    return holm_op_error(
        cluster, "needs a name in '" HOLM_TF_REPLICATION_INFO_ATTR
                 "', and with it '" HOLM_TF_COMPILE_DEVICE_TYPE_ATTR "'");
  return holm_device_type_has_compiler(holm_attr_as_str(type)) ||
         holm_op_error(cluster, "is for %s, which has no compiler",
                       holm_attr_text(type));
}

static Sharding *read_shardings(HolmArena *arena, const HolmOp *cluster,
                                const char *name, size_t count) {
  if (!required_attr(cluster, name, HOLM_ATTR_ARRAY)) return NULL;
  HolmAttrList items = items_of(cluster, name);
  Sharding *shardings = HOLM_NEW(arena, Sharding, count);
  bool ok = items.size == count;
  for (size_t i = 0; ok && i < count; i++)
    ok = holm_attr_kind(items.data[i]) == HOLM_ATTR_STRING &&
         sharding_read(arena, holm_attr_as_str(items.data[i]), &shardings[i]);
  if (ok) return shardings;
  holm_op_error(cluster, "needs %zu shardings in '%s'", count, name);
  return NULL;
}

static bool read_program(const Rewriter *self, HolmOp *cluster,
                         Program *program) {
  HolmArena *arena = self->arena;
  size_t num_inputs = holm_op_num_operands(cluster);
  *program = (Program){.arena = arena,
                       .cluster = cluster,
                       .func = holm_flow_function(self->symbols, cluster, 0),
                       .is_bounded = HOLM_NEW(arena, bool, num_inputs)};
  if (!program->func) return holm_op_error(cluster, "names no function");
  HolmAttrList bounded = items_of(cluster, DYNAMIC_ARGS_ATTR);
  for (size_t i = 0; i < bounded.size; i++) {
    uint64_t index = (uint64_t)holm_attr_as_int(bounded.data[i]);
    if (index < num_inputs) program->is_bounded[index] = true;
  }
  if (!check_isolated(cluster) ||
      !place_cluster(&self->devices, cluster, &program->placement))
    return false;
  program->inputs =
      read_shardings(arena, cluster, INPUT_SHARDINGS_ATTR, num_inputs);
  if (!program->inputs) return false;
  program->outputs = read_shardings(arena, cluster, OUTPUT_SHARDINGS_ATTR,
                                    holm_op_num_results(cluster));
  return program->outputs != NULL;
}

// The cluster, or the parallel_execute of which it is a region. NULL after an
// error.
static HolmOp *outer_op(HolmOp *cluster) {
  HolmOp *parallel = op_around(cluster, HOLM_TF_DEVICE_PARALLEL_EXECUTE);
  if (!parallel) return cluster;
  const HolmOp *end = holm_op_next(cluster);
  bool is_alone = holm_op_parent(cluster) == parallel &&
                  !holm_op_prev(cluster) && !holm_op_next(end);
  for (size_t i = 0; is_alone && i < holm_op_num_operands(end); i++)
    is_alone = holm_value_op(holm_op_operand(end, i)) == cluster;
  if (is_alone) return parallel;
  holm_op_error(cluster, "must be all of its region of a parallel_execute");
  return NULL;
}

// ## Compiling

// A status that is used beyond the compilation's block leaves by way of the
// replicate op.
static bool replace_status(HolmArena *arena, HolmOp *op, HolmValue *status) {
  HolmOp *source = holm_value_op(status);
  HolmOp *replicate = holm_op_parent(source);
  if (holm_op_is_used(op) && holm_op_is(replicate, HOLM_TF_DEVICE_REPLICATE) &&
      !op_is_inside(op, replicate))
    source =
        replicate_add_results(arena, replicate, (HolmValueList){&status, 1, 0});
  HOLM_FOR_USES (use, holm_op_result(op, 0)) {
    const HolmOp *user =
        holm_op_ancestor_in(holm_use_op(use), holm_op_block(source));
    if (!user || !holm_op_is_before(source, user))
      return holm_op_error(op, "is used before its program is compiled");
  }
  holm_value_replace_uses(
      holm_op_result(op, 0),
      holm_cast_for(holm_op_result(op, 0), status, holm_op_next(source)));
  holm_op_erase(op);
  return true;
}

// Returns the launch that compiles, or NULL after an error.
static HolmOp *compile(const Rewriter *self, const Program *program,
                       HolmOp *anchor) {
  const HolmAttr *compiler = program->placement.compiler;
  HolmOp *op = make_compile(program, self->symbols, anchor,
                            holm_pass_bool(self->pass, AS_TEXT));
  if (!op) return NULL;
  HolmOp *launch = launch_op(op, compiler);
  HolmValue *status = holm_op_result(launch, 0);
  const HolmAttr *name =
      holm_op_attr(program->cluster, HOLM_TF_REPLICATION_INFO_ATTR);
  HolmOpList *askers = name ? holm_map_get(self->statuses, name) : NULL;
  for (size_t i = 0; askers && i < askers->size; i++) {
    HolmOp *asker = askers->data[i];
    status = holm_tf_identity_before(anchor, status);
    holm_op_set_loc(holm_value_op(status), holm_op_loc(asker));
    holm_op_set_attr(holm_value_op(status), HOLM_TF_DEVICE_ATTR,
                     holm_tf_device_of(asker).size
                         ? holm_op_attr(asker, HOLM_TF_DEVICE_ATTR)
                         : compiler);
    if (!replace_status(self->arena, asker, holm_op_result(launch, 0)))
      return NULL;
  }
  if (askers) askers->size = 0;
  launch_op(
      make_op(anchor, TPU_COMPILE_ASSERT, HOLM_VALUES(status), NO_TYPES, NULL),
      compiler);
  HOLM_WALK (key, anchor) {
    if (holm_op_is(key, TPU_PROGRAM_KEY))
      holm_op_replace(key, HOLM_VALUES(holm_op_result(launch, 1)));
  }
  return launch;
}

// ## Executing

static void assign_devices(const Program *program, HolmOp *replicate) {
  HolmArena *arena = program->arena;
  const Placement *placement = &program->placement;
  const HolmAttr *dict = holm_attr_dict(holm_op_context(replicate), NULL, 0);
  for (size_t core = 0; core < placement->num_cores; core++) {
    HolmAttrList tpus = {0};
    HolmAttrList hosts = {0};
    for (size_t i = 0; i < placement->num_replicas; i++) {
      HOLM_PUSH(arena, &tpus,
                placement->cores[i * placement->num_cores + core].tpu);
      HOLM_PUSH(arena, &hosts,
                placement->cores[i * placement->num_cores + core].host);
    }
    dict = holm_dict_with(
        dict,
        holm_attr_as_str(device_alias(arena, replicate, CORE_ALIAS, core)),
        array_attr(replicate, tpus));
    dict = holm_dict_with(
        dict,
        holm_attr_as_str(device_alias(arena, replicate, HOST_ALIAS, core)),
        array_attr(replicate, hosts));
  }
  holm_op_set_attr(replicate, "devices", dict);
}

// Gives a launch for each core, before `anchor`. Returns false after an error.
static bool execute(const Program *program, const HolmOp *compiled,
                    HolmOp *anchor, HolmOpList *launches) {
  HolmArena *arena = program->arena;
  size_t num_cores = program->placement.num_cores;
  HolmValueList *inputs = HOLM_NEW(arena, HolmValueList, num_cores);
  HolmTypeList *types = HOLM_NEW(arena, HolmTypeList, num_cores);
  if (!deal_inputs(program, anchor, inputs) ||
      !deal_output_types(program, types))
    return false;
  HolmOp *replicate = op_around(anchor, HOLM_TF_DEVICE_REPLICATE);
  if (replicate) assign_devices(program, replicate);
  for (size_t core = 0; core < num_cores; core++) {
    HOLM_PUSH(arena, &inputs[core], holm_op_result(compiled, 1 + core));
    HOLM_PUSH(
        arena, launches,
        launch_op(make_op(anchor, TPU_EXECUTE, inputs[core], types[core], NULL),
                  replicate ? device_alias(arena, anchor, CORE_ALIAS, core)
                            : program->placement.cores[core].tpu));
  }
  return true;
}

// Puts the launches in the place of the cluster among the launches of the host,
// and returns what each gives. `outer` stays, but without uses.
static HolmValueList *run_in_parallel(HolmArena *arena, HolmOp *cluster,
                                      HolmOp *outer, HolmOpList launches) {
  HolmValueList *outputs = HOLM_NEW(arena, HolmValueList, launches.size);
  size_t place = 0;
  size_t num_others = 0;
  if (outer != cluster) {
    place = holm_region_index(holm_block_region(holm_op_block(cluster)));
    num_others = holm_op_num_regions(outer) - 1;
  }
  HolmValueList yielded = {0};
  for (size_t i = 0; outer != cluster && i <= num_others; i++)
    HOLM_PUSH_ALL(arena, &yielded, holm_op_operands(arena, end_of(outer, i)));
  HolmOpList ends = {0};
  HolmTypeList types = {0};
  for (size_t i = 0; i < num_others + launches.size; i++) {
    bool is_core = i >= place && i < place + launches.size;
    HolmOp *end =
        is_core ? NULL : end_of(outer, i < place ? i : i + 1 - launches.size);
    HOLM_PUSH(arena, &ends, end);
    HOLM_PUSH_ALL(arena, &types,
                  is_core
                      ? result_types(arena, launches.data[i - place])
                      : holm_value_types(arena, holm_op_operands(arena, end)));
  }
  HolmOp *parallel =
      ends.size == 1
          ? NULL
          : holm_op_create_before(
                outer, &(HolmOpSpec){.name = HOLM_TF_DEVICE_PARALLEL_EXECUTE,
                                     .loc = holm_op_loc(outer),
                                     .result_types = types,
                                     .num_regions = ends.size});
  size_t next = 0;
  size_t next_old = 0;
  for (size_t i = 0; i < ends.size; i++) {
    HolmOp *end = ends.data[i];
    if (end) {
      holm_region_take_blocks(holm_op_region(parallel, i),
                              holm_block_region(holm_op_block(end)));
      for (size_t j = 0; j < holm_op_num_operands(end); j++)
        holm_value_replace_uses(holm_op_result(outer, next_old++),
                                holm_op_result(parallel, next++));
      continue;
    }
    for (; next_old < yielded.size &&
           holm_value_op(yielded.data[next_old]) == cluster;
         next_old++)
      holm_value_replace_uses(holm_op_result(outer, next_old),
                              yielded.data[next_old]);
    HolmOp *launch = launches.data[i - place];
    outputs[i - place] = holm_op_results(arena, launch);
    if (!parallel) continue;
    HolmBlock *block = holm_region_add_block(holm_op_region(parallel, i));
    holm_block_append(block, launch);
    holm_block_add_op(block, &(HolmOpSpec){.name = HOLM_TF_DEVICE_RETURN,
                                           .loc = holm_op_loc(launch),
                                           .operands = outputs[i - place]});
    for (size_t j = 0; j < outputs[i - place].size; j++)
      outputs[i - place].data[j] = holm_op_result(parallel, next++);
  }
  if (outer != cluster) holm_op_drop_operands(holm_op_next(cluster));
  return outputs;
}

static bool rewrite(const Rewriter *self, HolmOp *cluster) {
  if (!check_marks(cluster)) return false;
  if (!holm_tf_is_compiled_for_tpu(cluster)) return true;
  Program program;
  HolmOp *outer = outer_op(cluster);
  if (!outer || !read_program(self, cluster, &program)) return false;
  const HolmOp *compiled = compile(self, &program, outer);
  HolmOpList launches = {0};
  if (!compiled || !execute(&program, compiled, outer, &launches) ||
      !collect_outputs(&program, outer,
                       run_in_parallel(self->arena, cluster, outer, launches)))
    return false;
  holm_pass_explain(
      self->pass, holm_op_loc(cluster),
      "is compiled on the host, and runs on %zu cores of each replica",
      launches.size);
  holm_op_erase(outer);
  holm_pass_add_statistic(self->pass, PROGRAMS, 1);
  return true;
}

// ## Functions

static void index_statuses(Rewriter *self, HolmOp *func) {
  self->statuses = holm_map_create(self->arena);
  HOLM_WALK (op, func) {
    const HolmAttr *name = holm_op_is(op, TPU_COMPILATION_RESULT)
                               ? holm_op_attr(op, COMPILATION_STATUS_ATTR)
                               : NULL;
    if (!name) continue;
    if (!holm_map_get(self->statuses, name))
      holm_map_set(self->statuses, name, HOLM_NEW(self->arena, HolmOpList, 1));
    HOLM_PUSH(self->arena, (HolmOpList *)holm_map_get(self->statuses, name),
              op);
  }
}

// A program that has nothing to compile has the empty status, which is success.
static bool erase_leftovers(HolmOp *func, bool had_programs) {
  HOLM_WALK (op, func) {
    if (holm_op_is(op, TPU_COMPILATION_RESULT) && !holm_op_is_used(op)) {
      erase_if_unused(op);
    } else if (holm_op_is(op, TPU_COMPILATION_RESULT)) {
      HolmValue *success = make_strings(op, HOLM_SCALAR, "");
      holm_node_bequeath(op, holm_value_op(success));
      holm_op_replace(
          op, HOLM_VALUES(holm_cast_for(holm_op_result(op, 0), success, op)));
    } else if (had_programs && op_is_any(op, TPU_PARTITIONED_INPUT
                                         " " TPU_PARTITIONED_OUTPUT)) {
      if (holm_op_is_used(op))
        return holm_op_error(op, "must lead straight to or from a TPU program");
      holm_op_erase(op);
    }
  }
  return true;
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Rewriter self = {
      .pass = pass, .arena = arena, .symbols = holm_symbols_create(arena)};
  if (!devices_read(arena, module, &self.devices)) return false;
  HOLM_FOR_OPS (func, holm_op_body(module, 0)) {
    if (!holm_op_is(func, HOLM_FUNC)) continue;
    HolmOpList clusters =
        holm_ops_named(arena, func, HOLM_TF_DEVICE_CLUSTER_FUNC);
    if (clusters.size) index_statuses(&self, func);
    for (size_t i = 0; i < clusters.size; i++) {
      if (!rewrite(&self, clusters.data[i])) return false;
    }
    if (!erase_leftovers(func, clusters.size > 0)) return false;
  }
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {AS_TEXT, HOLM_OPTION_BOOL, "false",
     "Write the metadata as text, which no runtime reads"},
};

static const HolmStatisticDef STATISTICS[] = {
    {PROGRAMS, "Programs that are now compiled and executed"},
};

HOLM_PASS_PLUGIN(
        .name = "tf-tpu-rewrite",
        .summary = "Replace TPU programs with ops that compile and run them",
        .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS, .run = run,
        .options = HOLM_ROWS(OPTIONS), .statistics = HOLM_ROWS(STATISTICS),
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
