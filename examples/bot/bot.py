"""An RLBot v5 bot. This file connects it to the match, and striker.py makes its decisions."""

from rlbot.flat import ControllerState, GamePacket
from rlbot.managers import Bot

from striker import Striker


class ExampleBot(Bot):
    def initialize(self) -> None:
        self.striker = Striker(self.index, self.team)

    def get_output(self, packet: GamePacket) -> ControllerState:
        return self.striker.controls(packet)


if __name__ == "__main__":
    ExampleBot("rlreach/example").run(wants_ball_predictions=False)
