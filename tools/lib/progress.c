// A thread draws the line, so that it goes on during one long step. A timer
// signal would do too, but would interrupt the system calls of plugins.

#include "tools/lib/progress.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum {
  QUIET_SECONDS = 2,
  TICKS_PER_SECOND = 4,
  MICROSECONDS_PER_TICK = 1000000 / TICKS_PER_SECOND,
  USUAL_WIDTH = 80,
  MAX_WIDTH = 200,
};

static struct {
  // Recursive, since a crash may come while it is held.
  pthread_mutex_t lock;
  const char *tool_name;
  const char *activity;
  pid_t owner;  // 0 unless the line is in use.
  bool is_drawn;
  bool is_amid_text;  // Something else has begun a line, and not ended it.
} line = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};

static size_t put(int fd, const char *bytes, size_t size) {
  size_t done = 0;
  while (done < size) {
    ssize_t count = write(fd, bytes + done, size - done);
    if (count <= 0) break;
    done += (size_t)count;
  }
  return done;
}

static void clear(void) {
  if (line.is_drawn) put(STDERR_FILENO, CLEAR_LINE, strlen(CLEAR_LINE));
  line.is_drawn = false;
}

static bool is_in_background(void) {
  pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

// A line that wraps could not be cleared.
static int usable_width(void) {
  struct winsize size = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  int width = size.ws_col ? size.ws_col : USUAL_WIDTH;
  return (width < MAX_WIDTH ? width : MAX_WIDTH) - 1;
}

static void draw(int seconds) {
  if (!line.activity || line.is_amid_text || is_in_background()) return;
  char text[sizeof CLEAR_LINE + MAX_WIDTH];
  snprintf(text, sizeof CLEAR_LINE + (size_t)usable_width(),
           CLEAR_LINE "%s: [%d s] %s", line.tool_name, seconds, line.activity);
  put(STDERR_FILENO, text, strlen(text));
  line.is_drawn = true;
}

static int seconds_since(struct timespec start) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int)(now.tv_sec - start.tv_sec) - (now.tv_nsec < start.tv_nsec);
}

static void *keep_drawing(void *unused) {
  struct timespec start;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (bool is_in_use = true; is_in_use;) {
    usleep(MICROSECONDS_PER_TICK);
    int seconds = seconds_since(start);
    pthread_mutex_lock(&line.lock);
    is_in_use = line.owner != 0;
    if (is_in_use && seconds >= QUIET_SECONDS) draw(seconds);
    pthread_mutex_unlock(&line.lock);
  }
  return unused;
}

// A child that a plugin forks has no line, and perhaps a lock that stays held.
static bool take_line(void) {
  if (!line.owner || line.owner != getpid()) return false;
  pthread_mutex_lock(&line.lock);
  return true;
}

static ssize_t write_in_place_of_line(void *cookie, const char *bytes,
                                      size_t size) {
  int fd = *(const int *)cookie;
  if (!take_line()) return (ssize_t)put(fd, bytes, size);
  clear();
  size_t done = put(fd, bytes, size);
  if (done) line.is_amid_text = bytes[done - 1] != '\n';
  pthread_mutex_unlock(&line.lock);
  return (ssize_t)done;
}

static void route_around_line(FILE **stream, const int *fd) {
  if (!isatty(*fd)) return;
  cookie_io_functions_t functions = {.write = write_in_place_of_line};
  FILE *routed = fopencookie((void *)fd, "w", functions);
  if (!routed) return;
  setvbuf(routed, NULL, _IOLBF, BUFSIZ);
  *stream = routed;
}

// Signals are for the thread that does the work.
static void start_thread(void) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  if (pthread_create(&thread, NULL, keep_drawing, NULL) == 0)
    pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_start(const char *tool_name) {
  static const int FDS[] = {STDOUT_FILENO, STDERR_FILENO};
  route_around_line(&stdout, &FDS[0]);
  route_around_line(&stderr, &FDS[1]);
  line.tool_name = tool_name;
  line.owner = getpid();
  start_thread();
}

void progress_show(const char *activity) {
  if (!take_line()) return;
  line.activity = activity;
  if (!activity) clear();
  pthread_mutex_unlock(&line.lock);
}

void progress_stop(void) {
  if (!take_line()) return;
  clear();
  line.owner = 0;
  pthread_mutex_unlock(&line.lock);
}
