"""How the module behaves in its process: imports, threads, forks, signals and the terminal."""

import os
import subprocess
import sys

import pytest
from conftest import COMMAND, run_script

on_unix = pytest.mark.skipif(os.name != "posix", reason="it needs fork, signals or a pseudo-terminal")


def test_the_command_imports_nothing_slow():
    done = run_script("import sys, tfidf_explorer.__main__; print(*sys.modules)")
    assert "tfidf_explorer._native" in done.stdout.split()
    assert not {"numpy", "inspect", "tfidf_explorer._corpus"} & set(done.stdout.split())


def test_the_command_has_its_exit_statuses():
    for arguments, status in [(["docs"], 0), (["docs", "absent"], 1), (["docs", "--absent"], 2)]:
        assert subprocess.run([COMMAND, *arguments], capture_output=True, check=False).returncode == status


@on_unix
def test_a_forked_process_has_threads_of_its_own():
    script = """
import os, signal
from tfidf_explorer import Vectorizer
fitted = Vectorizer().fit(["red fox", "red hen"])
if os.fork() == 0:
    signal.alarm(120)
    os._exit(fitted.transform(["red fox"]).nnz)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert run_script(script).stdout == "2\n"


@on_unix
def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work():
    # So many starts would take many minutes, and the timer's thread can only fire if the GIL is free.
    script = """
import os, random, signal, threading
from tfidf_explorer import Corpus
signal.signal(signal.SIGINT, signal.default_int_handler)
words = [f"w{n}" for n in range(500)]
corpus = Corpus([" ".join(random.choices(words, k=8)) for _ in range(20_000)])
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    corpus.clusters(count=200, starts=1000)
except KeyboardInterrupt:
    print("stopped", len(corpus.docs(top=1)))
"""
    done = run_script(script)
    assert done.stdout == "stopped 1\n", done.stderr


@on_unix
def test_the_explorer_opens_texts_from_memory_and_gives_the_keyboard_back():
    import pty
    import select
    import termios

    script = "from tfidf_explorer import Corpus; Corpus(['red fox', 'old owl']).explore(); print(input('next?') * 2)"
    child, terminal = pty.fork()
    if child == 0:
        os.execv(sys.executable, [sys.executable, "-c", script])
    termios.tcsetwinsize(terminal, (24, 80))
    for awaited, answer in [(b"fox", b"q"), (b"next?", b"ab\n"), (b"abab", b"")]:
        shown = b""
        while awaited not in shown:
            assert select.select([terminal], [], [], 120)[0], shown
            shown += os.read(terminal, 4096)
        os.write(terminal, answer)
    assert os.waitpid(child, 0)[1] == 0
