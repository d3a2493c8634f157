// The program's three streams are files in memory. Unlike pipes they never
// fill up or raise a signal, so all that is left to do is to wait.

#include "plugins/formats/views/graphviz.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NUM_STREAMS = 3, POLL_NANOSECONDS = 5000000, LONGEST_COMPLAINT = 200 };

#define DOT_INSTEAD "write a .dot file instead"

typedef struct Layout {
  HolmContext *context;
  HolmArena *arena;
  int streams[NUM_STREAMS];
  pid_t pid;
  int status;
} Layout;

static void close_streams(void *data) {
  const Layout *layout = data;
  for (int i = 0; i < NUM_STREAMS; i++) {
    if (layout->streams[i] >= 0) close(layout->streams[i]);
  }
}

// Returns 0 or an errno.
static int open_streams(Layout *layout, HolmStr input) {
  int error = 0;
  for (int i = 0; i < NUM_STREAMS; i++) {
    layout->streams[i] = memfd_create("dot", MFD_CLOEXEC);
    if (layout->streams[i] < 0) error = errno;
  }
  holm_arena_defer(layout->arena, close_streams, layout);
  for (size_t at = 0; !error && at < input.size;) {
    ssize_t count = pwrite(layout->streams[STDIN_FILENO], input.data + at,
                           input.size - at, (off_t)at);
    if (count < 0) return errno;
    at += (size_t)count;
  }
  return error;
}

static HolmStr read_stream(const Layout *layout, int stream) {
  struct stat file;
  if (fstat(layout->streams[stream], &file) != 0) return holm_str("");
  char *bytes = HOLM_NEW(layout->arena, char, (size_t)file.st_size + 1);
  ssize_t size = pread(layout->streams[stream], bytes, (size_t)file.st_size, 0);
  return (HolmStr){bytes, size < 0 ? 0 : (size_t)size};
}

// Returns 0 or an errno.
static int spawn(Layout *layout) {
  char *arguments[] = {"dot", "-Tsvg", NULL};
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error) return error;
  for (int i = 0; !error && i < NUM_STREAMS; i++)
    error = posix_spawn_file_actions_adddup2(&actions, layout->streams[i], i);
  if (!error) {
    error = posix_spawnp(&layout->pid, arguments[0], &actions, NULL, arguments,
                         environ);
  }
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

static bool start(Layout *layout, HolmStr graph) {
  int error = open_streams(layout, graph);
  if (!error) error = spawn(layout);
  if (error == ENOENT) {
    return holm_error(layout->context, holm_loc_unknown(),
                      "SVG needs Graphviz's program 'dot', which is not on the "
                      "PATH; install the package graphviz, or " DOT_INSTEAD);
  }
  return !error ||
         holm_error(layout->context, holm_loc_unknown(),
                    "cannot run Graphviz's program 'dot': %s", strerror(error));
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Returns false if the program had to be stopped. Where the host ignores
// SIGCHLD there is no status to be had, and the output has to speak for itself.
static bool wait_at_most(Layout *layout, size_t seconds) {
  // This ends the program even if its parent is killed first.
  struct rlimit cpu = {seconds + 1, seconds + 1};
  prlimit(layout->pid, RLIMIT_CPU, &cpu, NULL);
  for (double deadline = now() + (double)seconds; now() < deadline;) {
    if (waitpid(layout->pid, &layout->status, WNOHANG) != 0) return true;
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
  }
  kill(layout->pid, SIGKILL);
  while (waitpid(layout->pid, NULL, 0) < 0 && errno == EINTR) continue;
  return false;
}

static bool report_failure(const Layout *layout) {
  const char *what = "wrote no whole picture";
  if (WIFSIGNALED(layout->status)) {
    what = holm_arena_format(layout->arena, "was ended by signal %d",
                             WTERMSIG(layout->status));
  } else if (layout->status) {
    what = holm_arena_format(layout->arena, "failed with exit status %d",
                             WEXITSTATUS(layout->status));
  }
  holm_error(layout->context, holm_loc_unknown(),
             "Graphviz's program 'dot' %s; draw less with a "
             "smaller " GRAPHVIZ_SIZE_VARIABLE ", or " DOT_INSTEAD,
             what);
  const char *complaint = read_stream(layout, STDERR_FILENO).data;
  size_t size = strcspn(complaint, "\n");
  if (size) {
    holm_report(layout->context, HOLM_SEVERITY_NOTE, holm_loc_unknown(),
                "it said: %.*s",
                size < LONGEST_COMPLAINT ? (int)size : LONGEST_COMPLAINT,
                complaint);
  }
  return false;
}

bool graphviz_render(HolmContext *context, HolmArena *arena, HolmStr graph,
                     size_t seconds, HolmStr *svg) {
  Layout *layout = HOLM_NEW(arena, Layout, 1);
  *layout = (Layout){.context = context, .arena = arena};
  if (!start(layout, graph)) return false;
  if (!wait_at_most(layout, seconds)) {
    return holm_error(context, holm_loc_unknown(),
                      "Graphviz did not lay out the graph in %zu s; draw less "
                      "with a smaller " GRAPHVIZ_SIZE_VARIABLE
                      ", wait longer with " GRAPHVIZ_SECONDS_VARIABLE
                      ", or " DOT_INSTEAD,
                      seconds);
  }
  *svg = read_stream(layout, STDOUT_FILENO);
  return (!layout->status && strstr(svg->data, "</svg>")) ||
         report_failure(layout);
}
