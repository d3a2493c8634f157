// Stands in for libFuzzer in an ordinary build.
//
//   TARGET FILE...               checks each file
//   TARGET --mutants=N FILE...   checks each part of IR files, and N mutants
//   TARGET --seeds=N             checks N strings of random bytes

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <vector>

#include "tools/fuzz/mutate.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size);

namespace {

std::string ReadFile(const char *path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    std::perror(path);
    std::exit(EXIT_FAILURE);
  }
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::vector<std::string> Parts(const std::string &text) {
  std::vector<std::string> parts(1);
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.rfind("// -----", 0) == 0) parts.emplace_back();
    parts.back() += line + '\n';
  }
  return parts;
}

void Replay(const std::string &name, const std::string &input) {
  std::fprintf(stderr, "%s\n", name.c_str());
  LLVMFuzzerTestOneInput(input.data(), input.size());
}

void ReplayWithMutants(const char *path, size_t num_mutants) {
  std::vector<std::string> parts = Parts(ReadFile(path));
  for (size_t i = 0; i < parts.size(); i++) {
    std::string name = path + (", part " + std::to_string(i + 1));
    Replay(name, parts[i]);
    for (size_t j = 0; j < num_mutants; j++) {
      const std::string &donor = parts[(i + j) % parts.size()];
      Replay(name + ", mutant " + std::to_string(j + 1),
             Mutate(parts[i], donor, i * num_mutants + j));
    }
  }
}

void ReplayRandom(size_t count) {
  constexpr size_t kSize = 512;
  for (size_t seed = 0; seed < count; seed++) {
    std::mt19937 random(seed);
    std::string input(kSize, 0);
    for (char &byte : input) byte = static_cast<char>(random());
    Replay("seed " + std::to_string(seed), input);
  }
}

}  // namespace

int main(int argc, char **argv) {
  constexpr std::string_view kSeeds = "--seeds=";
  if (argc == 2 && std::string_view(argv[1]).find(kSeeds) == 0) {
    ReplayRandom(std::stoul(argv[1] + kSeeds.size()));
    return EXIT_SUCCESS;
  }
  constexpr std::string_view kFlag = "--mutants=";
  bool mutates = argc > 1 && std::string_view(argv[1]).find(kFlag) == 0;
  int first = mutates ? 2 : 1;
  if (first == argc) {
    std::fprintf(stderr, "usage: %s [--mutants=N] FILE...\n", argv[0]);
    return EXIT_FAILURE;
  }
  for (int i = first; i < argc; i++) {
    if (mutates) {
      ReplayWithMutants(argv[i], std::stoul(argv[1] + kFlag.size()));
    } else {
      Replay(argv[i], ReadFile(argv[i]));
    }
  }
  return EXIT_SUCCESS;
}
