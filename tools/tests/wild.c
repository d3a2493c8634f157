// Passes that crash or take long, an instrument that refuses or crashes, and
// formats that crash, wait or damage their input.

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "holm/plugin.h"

// The test of `depth` keeps the compiler from seeing that it never ends.
static size_t descend(size_t depth) {
  volatile char room[256] = {0};
  return depth == SIZE_MAX ? 0 : descend(depth + 1) + (size_t)room[depth % 2];
}

static void clear_errno(void) { errno = 0; }

static bool fail_as_told(HolmPass *pass) {
  HolmStr how = holm_pass_string(pass, "how");
  if (holm_str_is(how, "overflow")) return descend(0) == 0;
  if (holm_str_is(how, "check")) holm_pass_add_statistic(pass, "absent", 1);
  if (holm_str_is(how, "exit")) exit(0);
  if (holm_str_is(how, "greed") && atexit(clear_errno) == 0)
    return *HOLM_NEW(holm_pass_arena(pass), int, SIZE_MAX) == 0;
  return raise((int)holm_pass_int(pass, "signal")) == 0;
}

static bool crash(HolmPass *pass, HolmOp *func) {
  if (!holm_str_is(holm_attr_as_str(holm_symbol_name(func)), "victim"))
    return true;
  // What is saved must be the input, and not what is left of it.
  holm_op_set_attr(func, "damaged",
                   holm_attr_bool(holm_op_context(func), true));
  return fail_as_told(pass);
}

static const HolmOptionDef CRASH_OPTIONS[] = {
    {"how", HOLM_OPTION_STRING, NULL, "overflow, check, exit or greed"},
    {"signal", HOLM_OPTION_INT, "11", "Otherwise, the signal to raise"},
};

static pthread_t main_thread;

__attribute__((constructor)) static void note_main_thread(void) {
  main_thread = pthread_self();
}

// The same on any thread but the main one, which waits some seconds for that.
static bool crash_elsewhere(HolmPass *pass, HolmOp *func) {
  (void)func;
  if (!pthread_equal(pthread_self(), main_thread)) return fail_as_told(pass);
  sleep(20);
  _exit(2);
}

// Echoes each byte of a named pipe in a way that the byte chooses.
static bool linger(HolmPass *pass, HolmOp *module) {
  FILE *pipe = fopen(holm_pass_string(pass, "pipe").data, "r");
  if (!pipe) return false;
  for (int c; (c = getc(pipe)) != EOF;) {
    if (c == 'e') fputs("to stderr\n", stderr);
    if (c == 'o') puts("to stdout");
    if (c == 'w')
      holm_report(holm_op_context(module), HOLM_SEVERITY_WARNING,
                  holm_loc_unknown(), "still here");
    if (c == 'a') abort();
  }
  return fclose(pipe) == 0;
}

static const HolmOptionDef LINGER_OPTIONS[] = {
    {"pipe", HOLM_OPTION_STRING, NULL, "Read this to its end"}};

static const HolmPassDef PASSES[] = {
    {.name = "crash",
     .anchor = "func.func",
     .run = crash,
     .options = HOLM_ROWS(CRASH_OPTIONS)},
    {.name = "crash-elsewhere",
     .anchor = "func.func",
     .run = crash_elsewhere,
     .options = HOLM_ROWS(CRASH_OPTIONS),
     .is_thread_safe = true},
    {.name = "linger", .run = linger, .options = HOLM_ROWS(LINGER_OPTIONS)},
};

static void *start(const HolmPipeline *pipeline, HolmArena *arena,
                   HolmOp *module, HolmStr value) {
  (void)pipeline;
  (void)module;
  return holm_arena_copy(arena, value);
}

static bool object(void *value, HolmPassEvent event, const HolmPass *pass,
                   HolmOp *op) {
  (void)pass;
  if (event != HOLM_PASS_VERIFIED) return true;
  if (strcmp(value, "abort") == 0) abort();
  return holm_op_error(op, "is not to my taste");
}

static const HolmInstrumentDef INSTRUMENTS[] = {
    {.name = "object", .start = start, .observe = object}};

static bool write_half(const HolmOp *module, const char *path) {
  (void)module;
  if (chdir(path) != 0 || !fopen("half", "w")) return false;
  abort();
}

// Leaves some of a model, and waits until standard input ends.
static bool write_slowly(const HolmOp *module, const char *path) {
  (void)module;
  if (chdir(path) != 0 || mkdir("inner", S_IRWXU) != 0) return false;
  for (char name[] = "inner/a"; name[6] <= 'z'; name[6]++)
    close(creat(name, S_IRWXU));
  puts("half");
  fflush(stdout);
  return getchar() == EOF;
}

static void *look_at_middle(void *source) {
  HolmStr bytes = holm_source_bytes(source);
  return ((const volatile char *)bytes.data)[bytes.size / 2] ? source : NULL;
}

// Cuts the file short, and then reads it on two threads.
static HolmOp *read_shrunk(HolmSource *source) {
  pthread_t threads[2];
  if (close(creat(holm_source_name(source), S_IRWXU)) != 0) return NULL;
  for (size_t i = 0; i < HOLM_COUNT(threads); i++)
    pthread_create(&threads[i], NULL, look_at_middle, source);
  for (size_t i = 0; i < HOLM_COUNT(threads); i++)
    pthread_join(threads[i], NULL);
  return NULL;
}

static const HolmFormatDef FORMATS[] = {
    {.name = "slow", .main_files = "slow", .write_directory = write_slowly},
    {.name = "shrunk", .read = read_shrunk},
    {.name = "half", .main_files = "half", .write_directory = write_half}};

HOLM_PLUGIN(.name = "wild", .formats = HOLM_ROWS(FORMATS),
            .passes = HOLM_ROWS(PASSES), .instruments = HOLM_ROWS(INSTRUMENTS));
