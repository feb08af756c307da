"""Plays a person at a Windows console: runs a command, and presses a key once a bar shows.

Usage: console.py ctrl-c|none COMMAND... It writes what it saw to console.json.
"""

import ctypes
import json
import msvcrt
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

CTRL_C_EVENT = 0
LETTERS = 4000
kernel = ctypes.CDLL("kernel32")


def screen(console):
    text, count = ctypes.create_unicode_buffer(LETTERS + 1), ctypes.c_uint32()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(console))
    kernel.ReadConsoleOutputCharacterW(handle, text, LETTERS, 0, ctypes.byref(count))
    return text.value


def main(key, *command):
    kernel.SetConsoleCtrlHandler(None, False)  # Our own parent may have switched Ctrl-C off.
    signal.signal(signal.SIGINT, lambda *_: None)
    seen, code_page = {}, kernel.GetConsoleOutputCP()
    console = os.open("CONOUT$", os.O_RDWR)
    process = subprocess.Popen(command, stdout=console, stderr=console)
    try:
        deadline = time.monotonic() + 60
        while key == "ctrl-c" and " left" not in seen.get("before", ""):
            assert time.monotonic() < deadline
            time.sleep(0.05)
            seen["before"] = screen(console)
        if key == "ctrl-c":
            kernel.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0)
        seen |= {"status": process.wait(30), "after": screen(console)}
    finally:
        process.kill()
    seen["same code page"] = kernel.GetConsoleOutputCP() == code_page
    Path("console.json").write_text(json.dumps(seen))


main(*sys.argv[1:])
