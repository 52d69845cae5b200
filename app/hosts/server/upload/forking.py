"""On Linux: a process that loads the readers once, and forks a child for each upload.

Its input is a socket. On that it is sent one end of another for each child, and it answers with
the child's exit code. No upload passes through it, so no child can find anything of an earlier one.
"""

import os
import socket
import traceback

from . import child
from .confinement import load_libraries, load_readers
from .processes import NEEDS_LIBRARIES, NOT_STARTED


def run_child(line: int) -> None:
    try:
        os.dup2(line, 0)
        os.dup2(line, 1)
        child.main()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def fork_child(line: int) -> int:
    """Its exit code."""
    try:
        if (pid := os.fork()) == 0:
            run_child(line)
    except OSError:  # No room for another process.
        return NOT_STARTED
    finally:
        os.close(line)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def main() -> None:
    server = socket.socket(fileno=0)
    load_readers()
    while lines := socket.recv_fds(server, 1, 1)[1]:
        code = fork_child(lines[0])
        server.sendall(code.to_bytes(2, signed=True))
        if code == NEEDS_LIBRARIES:
            load_libraries()


if __name__ == "__main__":
    main()
