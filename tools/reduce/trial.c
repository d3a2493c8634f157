#include "tools/reduce/trial.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "holm/sdk/interpreter.h"
#include "tools/lib/bail.h"
#include "tools/lib/paths.h"

enum { MOST_KEPT = 1 << 16 };

static void remove_directory(void *path) { path_remove_tree(path); }

bool trial_open(Trial *trial, const char *suffix) {
  HolmArena *arena = trial->tool->arena;
  const char *parent = getenv("TMPDIR");
  char *directory = holm_arena_format(arena, "%s/holm-reduce.XXXXXX",
                                      parent && *parent ? parent : "/tmp");
  if (!mkdtemp(directory))
    return holm_file_error(trial->tool->context, directory,
                           "cannot make this directory: %s", strerror(errno));
  holm_arena_defer(arena, remove_directory, directory);
  bail_defer(arena, BAIL_ALWAYS, remove_directory, directory);
  trial->path = holm_arena_format(arena, "%s/module%s", directory, suffix);
  HOLM_PUSH(arena, &trial->command, trial->path);
  HOLM_PUSH(arena, &trial->command, NULL);
  return true;
}

static bool write_bytes(void *file, HolmStr bytes) {
  return fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
}

static bool save(const Trial *trial, const HolmOp *module) {
  FILE *file = fopen(trial->path, "wbe");
  if (!file) return false;
  bool ok = holm_write(module, trial->format, (HolmPrintOptions){0},
                       (HolmSink){write_bytes, file});
  return fclose(file) == 0 && ok;
}

// It leads a process group, so that all it starts can be ended with it. Returns
// 0 if it cannot be started.
static pid_t start(const Trial *trial, int errors) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  if (posix_spawnp(&child, trial->command.data[0], &actions, &attributes,
                   (char *const *)trial->command.data, environ))
    child = 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return child;
}

// Keeps the start of what comes through a pipe. Returns false if time runs out.
static bool drain(int pipe, double deadline, char *kept) {
  size_t size = 0;
  for (;;) {
    double left = deadline - holm_seconds();
    struct pollfd event = {pipe, POLLIN, 0};
    if (left <= 0) return false;
    if (poll(&event, 1, left < 1 ? (int)(1000 * left) + 1 : 1000) <= 0)
      continue;
    char rest[BUFSIZ];
    ssize_t count = size < MOST_KEPT ? read(pipe, kept + size, MOST_KEPT - size)
                                     : read(pipe, rest, sizeof rest);
    if (!count) return true;
    if (count > 0 && size < MOST_KEPT) size += (size_t)count;
  }
}

// A test may close its standard error long before it ends.
static bool await(pid_t child, double deadline, int *status) {
  for (useconds_t pause = 50; waitpid(child, status, WNOHANG) <= 0;
       pause += pause < 10000 ? pause : 0) {
    if (holm_seconds() > deadline) return false;
    usleep(pause);
  }
  return true;
}

// The first error up to its details, with N for each number, since those change
// as the module does.
static const char *gist_of(HolmArena *arena, const char *errors) {
  const char *at = strstr(errors, "error: ");
  if (!at) return "";
  at += strlen("error: ");
  char *gist = holm_arena_copy(arena, (HolmStr){at, strcspn(at, ":\n")});
  char *end = gist;
  for (const char *c = gist; *c; c++) {
    if (!isdigit((unsigned char)*c)) {
      *end++ = *c;
    } else if (!isdigit((unsigned char)c[1])) {
      *end++ = 'N';
    }
  }
  *end = '\0';
  return gist;
}

Ending trial_run(Trial *trial, HolmArena *arena, const HolmOp *module) {
  int ends[2];
  if (!save(trial, module) || pipe2(ends, O_CLOEXEC)) return (Ending){0};
  trial->num_runs++;
  pid_t child = start(trial, ends[1]);
  close(ends[1]);
  char *errors = HOLM_NEW(arena, char, MOST_KEPT + 1);
  double deadline = holm_seconds() + trial->timeout;
  bool is_in_time = drain(ends[0], deadline, errors);
  close(ends[0]);
  if (!child) return (Ending){0};
  int status = 0;
  if (!is_in_time || !await(child, deadline, &status)) {
    kill(-child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return (Ending){"no end in the time allowed", false};
  }
  if (WIFSIGNALED(status))
    return (Ending){holm_arena_format(arena, "signal %d", WTERMSIG(status)),
                    false};
  const char *gist = trial->reads_errors ? gist_of(arena, errors) : "";
  return (Ending){holm_arena_format(arena, "status %d%s%s", WEXITSTATUS(status),
                                    *gist ? ", " : "", gist),
                  status == 0};
}
