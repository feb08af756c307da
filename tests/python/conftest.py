import os
import sys

os.environ["MPLBACKEND"] = "agg"
os.environ["RLREACH_PYTHON"] = sys.executable

# These test the sources, the build and Linux itself. tests/wheels has what Windows needs instead.
if sys.platform == "win32":
    OF_THE_BUILD = "growth", "install", "layout", "record"
    OF_LINUX = "file_systems", "locale", "neighbours"
    collect_ignore = [f"test_{name}.py" for name in OF_THE_BUILD + OF_LINUX]
