"""Loading what the readers need, and then giving up all but memory and the way to answer."""

import codecs
import errno
import pkgutil
from contextlib import suppress
from importlib import import_module

from ....engine.problem import Problem
from ....formats import models
from ....messages import catalogue

ALLOWED = """
    write exit exit_group
    brk mmap mmap2 mremap munmap mprotect madvise
    futex sched_yield rt_sigaction rt_sigprocmask rt_sigreturn sigreturn restart_syscall
    clock_gettime clock_gettime64 gettimeofday time clock_nanosleep getrandom getpid gettid getcwd
"""
CODECS = """
    ascii latin-1 cp437 unicode-escape raw-unicode-escape
    utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
"""


def load_readers() -> None:
    """A confined process cannot import. This is enough for arrays and pickles."""
    for codec in CODECS.split():
        codecs.lookup(codec)
    import_readers(but=("live", "onnx", "keras"))
    with suppress(ImportError, RuntimeError, OSError):  # `confine` will say why.
        import_module("pyseccomp")


def load_libraries() -> None:
    """All the rest, which doubles the time to start and the memory held."""
    import_readers(but=("live",))
    import_module(".onnx.values", models.__name__).messages()
    import_module("..json.network", models.__name__)
    catalogue("en", "errors")  # Pydantic words each Problem that it catches.
    import_module("numpy.ma")  # np.unique imports it when it is first called.


def import_readers(but: tuple[str, ...]) -> None:
    for module in pkgutil.walk_packages(models.__path__, f"{models.__name__}."):
        if set(but).isdisjoint(module.name.split(".")):
            import_module(module.name)


def confine() -> None:
    """From here on, Linux answers any other system call with "not permitted"."""
    try:
        import pyseccomp as seccomp  # type: ignore[import-untyped]

        rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        rules.set_attr(seccomp.Attr.CTL_TSYNC, 1)  # Every thread.
        for name in ALLOWED.split():
            rules.add_rule(seccomp.ALLOW, name)
        rules.load()
    except (ImportError, RuntimeError, OSError) as error:
        raise Problem("uploads_unconfined", reason=str(error)) from None
