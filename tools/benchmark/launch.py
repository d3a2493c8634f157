"""Runs a command for a limited time, and prints its seconds, its peak KiB and its status.

    launch.py SECONDS COMMAND...

A child's peak counts the memory of the process that started it, so this one is kept small.
"""

import os
import signal
import sys
import time


def main() -> None:
    limit, *command = sys.argv[1:]
    silence = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
    start = time.perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ, file_actions=[silence])
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.alarm(int(limit))
    _, status, usage = os.wait4(child, 0)
    signal.alarm(0)
    print(time.perf_counter() - start, usage.ru_maxrss, status)


if __name__ == "__main__":
    main()
