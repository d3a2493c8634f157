#include "plugins/passes/bridge/lib/devices.h"

#include <stdlib.h>

#include "holm/sdk/hash.h"

// The fields of a TopologyProto, and the coordinates of a core: x, y, z, and
// its number on its chip.
enum { MESH_SHAPE = 1, NUM_TASKS = 2, TPUS_PER_TASK = 3, COORDINATES = 4 };
enum { MESH_RANK = 4, MAX_MESH_SIZE = 1 << 15 };

static int by_task_and_id(const void *left, const void *right) {
  const HolmDeviceName *a = left;
  const HolmDeviceName *b = right;
  if (a->task != b->task) return a->task < b->task ? -1 : 1;
  if (a->id != b->id) return a->id < b->id ? -1 : 1;
  return holm_str_compare(a->job, b->job);
}

static void sort(DeviceList list) {
  if (list.size) qsort(list.data, list.size, sizeof *list.data, by_task_and_id);
}

static bool add_device(Devices *devices, const HolmOp *module,
                       const HolmAttr *text) {
  HolmDeviceName name;
  if (holm_attr_kind(text) != HOLM_ATTR_STRING ||
      !holm_device_name_parse(holm_attr_as_str(text), &name))
    return holm_op_error(module, "has %s in 'tf.devices', which is no device",
                         holm_attr_text(text));
  if (holm_str_is(name.type, "TPU"))
    HOLM_PUSH(devices->arena, &devices->tpus, name);
  if (holm_str_is(name.type, "CPU") && !name.id)
    HOLM_PUSH(devices->arena, &devices->cpus, name);
  if (holm_str_is(name.type, "TPU_SYSTEM") && !name.id)
    HOLM_PUSH(devices->arena, &devices->systems, name);
  return true;
}

bool devices_read(HolmArena *arena, const HolmOp *op, Devices *devices) {
  *devices = (Devices){.arena = arena};
  while (op && !(holm_op_is(op, HOLM_MODULE) && holm_op_attr(op, "tf.devices")))
    op = holm_op_parent(op);
  if (!op) return true;
  const HolmAttr *listed = holm_op_attr(op, "tf.devices");
  bool is_dict = holm_attr_kind(listed) == HOLM_ATTR_DICT;
  if (!is_dict && !required_attr(op, "tf.devices", HOLM_ATTR_ARRAY))
    return false;
  HolmAttrList items = holm_attr_items(listed);
  for (size_t i = 0; i < (is_dict ? holm_dict_size(listed) : items.size); i++) {
    if (!add_device(devices, op,
                    is_dict ? holm_dict_entry(listed, i).name : items.data[i]))
      return false;
  }
  sort(devices->systems);
  sort(devices->tpus);
  return true;
}

static const HolmAttr *name_attr(const Devices *devices, const HolmOp *near,
                                 HolmDeviceName name) {
  return holm_attr_string(holm_op_context(near),
                          holm_device_name_text(devices->arena, name));
}

static Core core_at(const Devices *devices, const HolmOp *near, size_t index) {
  HolmDeviceName tpu = devices->tpus.data[index];
  HolmDeviceName host = {tpu.job, tpu.replica, tpu.task, holm_str("CPU"), 0};
  return (Core){name_attr(devices, near, tpu), name_attr(devices, near, host),
                tpu.id, 0};
}

static bool check_system(const Devices *devices, const HolmOp *op) {
  DeviceList systems = devices->systems;
  DeviceList tpus = devices->tpus;
  if (!systems.size || !tpus.size)
    return holm_op_error(op,
                         "needs a TPU and a TPU_SYSTEM in the module's "
                         "'tf.devices'; --tpu-bridge=devices=N lists N cores");
  size_t per_task = tpus.size / systems.size;
  for (size_t i = 0; i < tpus.size; i++) {
    if (!holm_str_equal(tpus.data[i].job, systems.data[0].job) ||
        tpus.data[i].replica != systems.data[0].replica)
      return holm_op_error(op, "needs all TPUs to be of one job and replica");
    if (tpus.size % systems.size ||
        tpus.data[i].task != systems.data[i / per_task].task)
      return holm_op_error(
          op, "needs each task to have a TPU_SYSTEM, and equally many TPUs");
  }
  return true;
}

bool first_core(const Devices *devices, const HolmOp *op, Core *core) {
  if (!check_system(devices, op)) return false;
  *core = core_at(devices, op, 0);
  return true;
}

static bool place_in_order(const Devices *devices, const HolmOp *cluster,
                           Placement *placement) {
  size_t count = devices->tpus.size;
  if (items_of(cluster, "device_assignment").size || placement->num_cores != 1)
    return holm_op_error(cluster,
                         "needs a 'topology' for a 'device_assignment', or for "
                         "several cores in a replica");
  if (placement->num_replicas != 1 && placement->num_replicas != count)
    return holm_op_error(cluster,
                         "has %zu replicas and no topology, so it needs just "
                         "as many TPUs, but the module lists %zu",
                         placement->num_replicas, count);
  for (size_t i = 0; i < placement->num_replicas; i++)
    placement->cores[i] = core_at(devices, cluster, i);
  return true;
}

// The number of the core at some coordinates, or -1 if they are off the mesh.
static int64_t mesh_id(Ints mesh, const int64_t *at) {
  for (size_t i = 0; i < MESH_RANK; i++) {
    if (at[i] < 0 || at[i] >= mesh.data[i] || mesh.data[i] > MAX_MESH_SIZE)
      return -1;
  }
  return (at[0] + mesh.data[0] * (at[1] + mesh.data[1] * at[2])) *
             mesh.data[3] +
         at[3];
}

static const void *id_key(int64_t id) {
  return holm_hash_key((uint64_t)id + 2);
}

// Maps the id of each core to its entry in the list of TPUs.
static HolmMap *read_topology(const Devices *devices, const HolmOp *cluster,
                              Ints *mesh) {
  HolmStr topology = string_of(cluster, "topology");
  Ints at = message_ints(devices->arena, topology, COORDINATES);
  *mesh = message_ints(devices->arena, topology, MESH_SHAPE);
  size_t count = devices->tpus.size;
  if (!message_is_whole(topology) || mesh->size != MESH_RANK) {
    holm_op_error(cluster, "needs a 'topology' with a mesh of 4 dimensions");
    return NULL;
  }
  if (message_int(topology, NUM_TASKS) != (int64_t)devices->systems.size ||
      message_int(topology, TPUS_PER_TASK) !=
          (int64_t)(count / devices->systems.size) ||
      at.size != count * MESH_RANK) {
    holm_op_error(cluster,
                  "has a 'topology' that is not for the %zu TPUs in %zu tasks "
                  "that the module lists",
                  count, devices->systems.size);
    return NULL;
  }
  HolmMap *tpus = holm_map_create(devices->arena);
  for (size_t i = 0; i < count; i++) {
    int64_t id = mesh_id(*mesh, at.data + i * MESH_RANK);
    if (id < 0 || holm_map_get(tpus, id_key(id))) {
      holm_op_error(cluster, "has a 'topology' with no place for TPU #%zu", i);
      return NULL;
    }
    holm_map_set(tpus, id_key(id), &devices->tpus.data[i]);
  }
  return tpus;
}

static bool place_by_assignment(const Devices *devices, const HolmOp *cluster,
                                Placement *placement) {
  Ints mesh;
  HolmMap *free_tpus = read_topology(devices, cluster, &mesh);
  if (!free_tpus) return false;
  HolmAttrList assignment = items_of(cluster, "device_assignment");
  size_t count = placement->num_replicas * placement->num_cores;
  if (assignment.size != count * MESH_RANK)
    return holm_op_error(
        cluster, "needs %zu numbers in its 'device_assignment', but has %zu",
        count * MESH_RANK, assignment.size);
  for (size_t i = 0; i < count; i++) {
    int64_t at[MESH_RANK];
    for (size_t axis = 0; axis < MESH_RANK; axis++)
      at[axis] = holm_attr_as_int(assignment.data[i * MESH_RANK + axis]);
    int64_t id = mesh_id(mesh, at);
    const HolmDeviceName *tpu = holm_map_get(free_tpus, id_key(id));
    if (!tpu)
      return holm_op_error(
          cluster, "assigns core #%zu a place that has no TPU, or is taken", i);
    holm_map_set(free_tpus, id_key(id), NULL);
    placement->cores[i] =
        core_at(devices, cluster, (size_t)(tpu - devices->tpus.data));
    placement->cores[i].id = id;
  }
  return true;
}

static bool check_attrs(const HolmOp *cluster) {
  if (!required_attr(cluster, NUM_CORES_ATTR, HOLM_ATTR_INTEGER) ||
      !required_attr(cluster, "topology", HOLM_ATTR_STRING) ||
      !required_attr(cluster, "device_assignment", HOLM_ATTR_ARRAY))
    return false;
  HolmAttrList assignment = items_of(cluster, "device_assignment");
  for (size_t i = 0; i < assignment.size; i++) {
    if (holm_attr_kind(assignment.data[i]) != HOLM_ATTR_INTEGER)
      return holm_op_error(cluster, "needs integers in 'device_assignment'");
  }
  return true;
}

bool place_cluster(const Devices *devices, const HolmOp *cluster,
                   Placement *placement) {
  Core first;
  if (!check_attrs(cluster) || !first_core(devices, cluster, &first))
    return false;
  const HolmOp *replicate = op_around(cluster, HOLM_TF_DEVICE_REPLICATE);
  size_t replicas = replicate ? holm_tf_device_num_replicas(replicate) : 1;
  int64_t cores = int_of(cluster, NUM_CORES_ATTR);
  if (cores < 1 || (size_t)cores > devices->tpus.size / replicas)
    return holm_op_error(
        cluster,
        "has %zu replicas of %lld cores, but the module lists %zu TPUs",
        replicas, (long long)cores, devices->tpus.size);
  *placement = (Placement){
      .compiler = first.host,
      .num_replicas = replicas,
      .num_cores = (size_t)cores,
      .has_topology = string_of(cluster, "topology").size > 0,
      .cores = HOLM_NEW(devices->arena, Core, replicas * (size_t)cores)};
  if (placement->has_topology)
    return place_by_assignment(devices, cluster, placement);
  if (!place_in_order(devices, cluster, placement)) return false;

  // A program on one core may say which.
  HolmDeviceName named;
  if (!replicate &&
      holm_device_name_parse(holm_tf_device_of(cluster), &named) &&
      holm_str_is(named.type, "TPU") && named.id != HOLM_DEVICE_NAME_ANY) {
    placement->cores[0].tpu = holm_op_attr(cluster, HOLM_TF_DEVICE_ATTR);
    placement->cores[0].ordinal = named.id;
  }
  return true;
}

const HolmAttr *device_alias(HolmArena *arena, const HolmOp *near,
                             const char *kind, size_t core) {
  return text_attr(near, holm_arena_format(arena, "%s_%zu", kind, core));
}

// The one CPU, or else the one of the job `localhost`.
static const HolmAttr *local_cpu(const Devices *devices, const HolmOp *op) {
  DeviceList cpus = devices->cpus;
  for (size_t i = 0; i < cpus.size; i++) {
    if (cpus.size == 1 || holm_str_is(cpus.data[i].job, "localhost"))
      return name_attr(devices, op, cpus.data[i]);
  }
  holm_op_error(op,
                "has work for the host, but the module's 'tf.devices' "
                "lists no local CPU");
  return NULL;
}

const HolmAttr *host_of(const Devices *devices, const HolmOp *cluster,
                        size_t core, int64_t *ordinal) {
  *ordinal = 0;
  if (op_around(cluster, HOLM_TF_DEVICE_REPLICATE))
    return device_alias(devices->arena, cluster, HOST_ALIAS, core);
  if (!devices->tpus.size) return local_cpu(devices, cluster);
  Placement placement = {0};
  if (!place_cluster(devices, cluster, &placement) || !placement.cores)
    return NULL;
  *ordinal = placement.cores[core].ordinal;
  return placement.cores[core].host;
}
