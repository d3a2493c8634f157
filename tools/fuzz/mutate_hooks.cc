// Makes libFuzzer change modules as IR, so that nearly every input verifies.
// Other inputs are changed as bytes.

#include "tools/fuzz/mutate.h"

extern "C" {

size_t LLVMFuzzerMutate(char *data, size_t size, size_t max_size);

size_t LLVMFuzzerCustomCrossOver(const char *data, size_t size,
                                 const char *other, size_t other_size,
                                 char *out, size_t max_size, uint32_t seed) {
  if (!LooksLikeIr({data, size})) return 0;
  std::string mutant = Mutate({data, size}, {other, other_size}, seed);
  if (HeaderOf(mutant).empty()) mutant.insert(0, HeaderOf({data, size}));
  return mutant.size() <= max_size ? mutant.copy(out, max_size) : 0;
}

size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t max_size,
                               uint32_t seed) {
  // Bytes reach numbers and names that no other module has.
  constexpr uint32_t kBytesOneIn = 8;
  if (seed % kBytesOneIn == 0 || !LooksLikeIr({data, size}))
    return LLVMFuzzerMutate(data, size, max_size);
  return LLVMFuzzerCustomCrossOver(data, size, data, size, data, max_size,
                                   seed);
}

}  // extern "C"
