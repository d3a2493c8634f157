// Random changes to a module that leave it valid.

#ifndef HOLM_TOOLS_FUZZ_MUTATE_H_
#define HOLM_TOOLS_FUZZ_MUTATE_H_

#include <cstdint>
#include <string>
#include <string_view>

// Whether an input is likely to be IR, and not a model.
inline bool LooksLikeIr(std::string_view input) {
  return input.find("func.func @") != std::string_view::npos;
}

// The comments at the start of an input, which may name passes.
inline std::string_view HeaderOf(std::string_view input) {
  size_t size = 0;
  while (input.substr(size, 2) == "//" &&
         input.find('\n', size) != std::string_view::npos)
    size = input.find('\n', size) + 1;
  return input.substr(0, size);
}

// Returns the text of a module that verifies and is like `text`, perhaps with
// ops, attributes and types from the module `donor`. The result is the same for
// one seed on every platform, and is `text` if that does not verify.
std::string Mutate(std::string_view text, std::string_view donor,
                   uint32_t seed);

#endif  // HOLM_TOOLS_FUZZ_MUTATE_H_
