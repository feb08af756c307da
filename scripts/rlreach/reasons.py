"""The bits of the map `reason`. A test holds them to the library's."""

from enum import IntFlag


class Reason(IntFlag):
    TIME = 1
    ACCEL = 2
    BOOST = 4
    TURN = 8
    SPEED = 16
    ARENA = 32
    MISS = 64
    NO_DATA = 128
