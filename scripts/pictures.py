"""Draws the pictures of the README and the docs: `make pictures`."""

from pathlib import Path
from typing import Any

import rlreach

ROOT = Path(__file__).resolve().parents[1]
DPI = 70

# Each config's map, and the inputs that are fixed to leave one picture's worth.
PICTURES: dict[str, tuple[str | None, dict[str, Any]]] = {
    "field": ("earliest", {"speed": 700, "target_z": 1200}),
    "shot_speed": ("required_speed", {"T": 3}),
    "ball_path": (None, {"speed": 700}),
    "saves": ("cheapest", {}),
    "scoring": ("earliest", {}),
    "race": ("winner", {"target_z": 93}),
}
FLIGHT = {"car_y": 1000, "yaw_deg": 70, "speed": 1400, "target_y": 4300, "target_z": 1200, "T": 2.2}
PLAY = {"car_x": 2000, "car_y": 1000, "yaw_deg": -60, "speed": 1200, "boost": 33}
PLAY |= {"target_x": 600, "target_y": 4600, "target_z": 700, "T": 4}

if __name__ == "__main__":
    folder = ROOT / "docs/images"
    folder.mkdir(exist_ok=True)
    for config, (name, fixed) in PICTURES.items():
        ax = rlreach.plot(rlreach.sweep(ROOT / f"configs/{config}.yaml", **fixed), name)
        ax.figure.savefig(folder / f"{config}.png", dpi=DPI, bbox_inches="tight")
        print(folder / f"{config}.png")
    for name, controls in (("flight", rlreach.fly(**FLIGHT)), ("play", rlreach.play(**PLAY))):
        figure = rlreach.plot(controls)[0].figure
        figure.savefig(folder / f"{name}.png", dpi=DPI, bbox_inches="tight")
        print(folder / f"{name}.png")
