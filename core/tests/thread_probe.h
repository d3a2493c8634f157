// A plugin, `holm_plugin`, that tells on which threads its hooks and passes
// run.

#ifndef HOLM_CORE_TESTS_THREAD_PROBE_H_
#define HOLM_CORE_TESTS_THREAD_PROBE_H_

#include <atomic>
#include <thread>

#include "holm/plugin.h"

extern "C" const HolmPlugin holm_plugin;

extern const std::thread::id kMainThread;

// What threads other than the main one have done.
enum Stage { kParse, kVerify, kPrint, kPass, kUnsafeParse, kNumStages };
extern std::atomic<int> num_helped[kNumStages];

// Whether the main thread waits for them.
extern bool expects_help;

#endif  // HOLM_CORE_TESTS_THREAD_PROBE_H_
