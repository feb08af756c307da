"""The quick part of `make validate`."""

import pytest

import rlreach
from validate.models import MODELS
from validate.replay import replay


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_the_model_meets_its_goals(model):
    tables = list(model.tables(quick=True))
    assert all(table.rows for table in tables)
    assert [line for table in tables for line in table.shortfalls] == []


def test_a_replay_notices_a_touch():
    case = {"car_z": 200, "car_vz": -900, "pitch": 0, "yaw": 0, "roll": 0, "boost": 50}
    case |= {"on_ground": 0, "target_z": 300, "T": 1}
    flight = rlreach.fly(**case)
    assert replay(case, flight, "soccar").touched
    assert not replay(case, flight, "none").touched
