import os
import sys

os.environ["MPLBACKEND"] = "agg"
os.environ["RLREACH_PYTHON"] = sys.executable
