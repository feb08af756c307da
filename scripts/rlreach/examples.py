"""The files of the checkout that the docs' examples use. A wheel carries a copy of them."""

import shutil
from pathlib import Path

PATTERNS = (
    "configs/*.csv",
    "configs/*.yaml",
    "examples/bot/*.py",
    "examples/bot/*.toml",
    "scripts/slurm_sweep.sh",
)


def example_files(root: Path) -> list[Path]:
    """Their paths from the root of a checkout, or of a wheel's copy."""
    return sorted(path.relative_to(root) for each in PATTERNS for path in root.glob(each))


def copy_examples(root: Path, folder: Path) -> list[Path]:
    """Copies those that the folder lacks, and returns them. The rest may hold a user's edits."""
    lacking = [name for name in example_files(root) if not (folder / name).exists()]
    for name in lacking:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / name, folder / name)
    return lacking
