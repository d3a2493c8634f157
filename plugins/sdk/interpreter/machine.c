#include "plugins/sdk/interpreter/machine.h"

HolmMachine *holm_machine_create(HolmArena *arena, HolmMachineOptions options) {
  HolmMachine *machine = HOLM_NEW(arena, HolmMachine, 1);
  *machine = (HolmMachine){.arena = arena,
                           .options = options,
                           .symbols = holm_symbols_create(arena),
                           .constants = holm_map_create(arena),
                           .plans = holm_map_create(arena),
                           .variables = holm_map_create(arena),
                           .guessed = holm_map_create(arena)};
  holm_arena_defer(arena, holm_heap_destroy, machine);
  return machine;
}

const HolmDatum *holm_machine_tensor(HolmMachine *machine,
                                     const HolmTensor *tensor) {
  return holm_datum_pin(holm_datum_of_tensor(machine, tensor, 0));
}

const HolmDatum *holm_machine_failure(const HolmMachine *machine) {
  return machine->failure;
}

HolmNameList holm_machine_written(const HolmMachine *machine) {
  return machine->written;
}

uint64_t holm_machine_guesses(const HolmMachine *machine, HolmGuess kind) {
  return machine->guesses[kind == HOLM_GUESS_VARIABLE];
}

uint32_t holm_machine_path_guesses(const HolmMachine *machine) {
  return machine->path_guesses;
}
