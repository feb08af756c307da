"""A table as people save it gives the clean table's result, or a message that names the cause."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import rlreach
from program import CHECKOUT, run

DATA = CHECKOUT / "tests" / "data"
TABLES = DATA / "tables"
CLEAN = pd.read_csv(TABLES / "clean.csv")
CLEAN_TEXT = (TABLES / "clean.csv").read_text()
TARGET = {"target_x": 0, "target_y": 0, "target_z": 500, "T": 3}


def sweep(table, columns=None, given=TARGET, model="game"):
    entry = {"file": table, "columns": columns} if columns else table
    return rlreach.sweep(given, model=model, tables={"rows": entry}, maps=["reason", "boost_cost"])


def refusal(*arguments, **options):
    with pytest.raises(rlreach.InputError) as caught:
        sweep(*arguments, **options)
    return str(caught.value)


def suggested(message):
    pairs = re.search(r'columns"?: \{(.*)\}$', message)[1]
    return json.loads(
        "{" + re.sub(r'"[^"]*"|(\w+)', lambda m: f'"{m[1]}"' if m[1] else m[0], pairs) + "}"
    )


def assert_clean(found):
    assert found.equals(sweep(TABLES / "clean.csv"))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        return tmp_path / "t.csv"

    return save


@pytest.fixture(params=["file", "frame"])
def table(request, saved):
    return lambda frame: saved(frame.to_csv(index=False)) if request.param == "file" else frame


def savetxt(**options):
    text = io.StringIO()
    np.savetxt(text, CLEAN, **options)
    return text.getvalue()


# ---- Layouts


@pytest.mark.parametrize(
    "name", ["savetxt.txt", "r_write_table.txt", "r_write_table.tsv", "appended.csv"]
)
def test_other_programs_files_give_the_clean_result(name):
    assert_clean(sweep(TABLES / name))


R_TEXT = (TABLES / "r_write_table.txt").read_text()
LAYOUTS = {
    "aligned": CLEAN.to_string(index=False),
    "aligned with an index": CLEAN.to_string(),
    "spaces and decimal commas": CLEAN.to_csv(sep=" ", decimal=",", index=False),
    "spaces and quoted names": CLEAN.assign(who="Bo Li").to_csv(sep=" ", index=False),
    "spaces and units": CLEAN.rename(columns={"yaw_deg": "yaw (deg)"}).to_string(index=False),
    "spaces and comments": savetxt(header="3 cars at speed\n" + " ".join(CLEAN), footer="end 1"),
    "R with commas": R_TEXT.replace(" ", ","),
    "R without quotes": R_TEXT.replace('"', "").replace(" ", "\t"),
    "R after a sort": R_TEXT.replace('"1"', '"17"'),
    "R with words for names": re.sub(r'"(\d)"', r'"car \1"', R_TEXT),
    "a row of totals": CLEAN.T.assign(Total=CLEAN.sum()).T.to_csv(),
    "a player named Total": CLEAN.set_axis(["Ana", "Bo", "Total"]).to_csv(),
    "a code fence": f"```csv\n{CLEAN_TEXT}```\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_clean_result(saved, layout):
    assert_clean(sweep(saved(LAYOUTS[layout])))


def test_spaces_need_no_header(saved):
    assert_clean(sweep(saved(savetxt(fmt="%g")), {n: i + 1 for i, n in enumerate(CLEAN)}))


@pytest.mark.parametrize("by_number", [False, True])
@pytest.mark.parametrize(
    "heading", ["{}\n", "\ufeff{}\n", "# {}\n", "Kickoffs\nfps,60\n{}\nuu,uu,deg,uu/s,%\n"]
)
def test_appending_may_repeat_the_whole_heading(saved, heading, by_number):
    header, *rows = CLEAN_TEXT.splitlines(keepends=True)
    heading = heading.format(header.strip()).replace("fps,60\n", "" if by_number else "fps,60\n")
    columns = {n: i + 1 for i, n in enumerate(CLEAN)} if by_number else None
    assert_clean(sweep(saved("".join(heading + row for row in rows)), columns))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("car_x car_y boost\n1 2 30\n1  30\n", "row 3: it has 2 cells.*NaN"),
        ("car_x,car_y\n1,2\ncar_y,car_x\n2,1\n", "t.csv:3: .*another order"),
        ("# car_x,car_y\n1,2\n# car_y,car_x\n2,1\n", "t.csv:3: .*another order"),
        ("run,1\nid,car_x,car_y\na,1,2\nrun,2\nid,car_x,car_y\nb,1,2\n", "row 4.*a title or data"),
        ("car_x,car_y\n1,5,500\n2,5,600\n", "3 cells where the table has 2"),
        ("car_x\tcar_y\n10\t5\t500\n20\t5\t600\n", "lack a header"),
        ('"car_x","car_y"\n"1",5,6\n"2",5,6\n"3",5,6\n7,8\n', "row 5: it has 2 cells"),
        ("car_x,who\n1,A\0na\n", "NUL byte.*UTF-8"),
    ],
)
def test_a_doubtful_layout_is_refused(saved, text, cause):
    assert re.search(cause, refusal(saved(text)))


# ---- Rows that lack their values


def test_a_player_who_joins_late_keeps_in_step():
    late = sweep(TABLES / "joins_late.csv", {"car_x": 4, "car_y": 5})
    np.testing.assert_array_equal(late["car_x"], [np.nan, np.nan, 500, 510])
    assert (late["reason"] == rlreach.Reason.NO_DATA).values.tolist() == [True, True, False, False]
    early = sweep(TABLES / "joins_late.csv", {"car_x": 2, "car_y": 3})
    assert early["car_x"].values.tolist() == [0, 10, 20, 30]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("0,5,\n1,6,7\n", 3),
        ("0,5\n1,6,7\n", 3),
        ("Replay,,\nfps,60,\n0,5,NaN\n1,6,7\n", 3),
        (",blue,orange\n,x,x\nframe,,\n0,5,\n1,6,7\n", 3),
        ("who,x\nAna,\nBo,7\n", 2),
        ("who,x\nAna,\nBo,7\n", "x"),
        ("NaN\n7\n", 1),
        ("0 5 nan\n1 6 7\n", 3),
    ],
)
def test_a_first_row_without_a_value_keeps_its_place(saved, text, column):
    np.testing.assert_array_equal(sweep(saved(text), {"car_x": column})["car_x"], [np.nan, 7])


@pytest.mark.parametrize(
    ("text", "cause"), [("0,5,#DIV/0!\n1,6,7\n", "not a number"), ("0  7\n1 6 7\n", "as NaN")]
)
def test_a_spoilt_first_row_is_not_taken_for_a_header(saved, text, cause):
    assert cause in refusal(saved(text), {"car_x": 3})


# ---- Columns that look like inputs


def test_other_names_are_refused_with_columns_that_work(table):
    theirs = table(pd.read_csv(TABLES / "other_names.csv"))
    message = refusal(theirs)
    assert "`pos_x`" in message
    assert_clean(sweep(theirs, suggested(message)))


@pytest.mark.parametrize(
    ("header", "meant"),
    {
        "x": "car_x",
        "y0": "car_y",
        "PosZ": "car_z",
        "height": "car_z",
        "Location (X)": "car_x",
        "Ana_pos_y": "car_y",
        "p1_x": "car_x",
        "game_cars.0.physics.location.x": "car_x",
        "vel_y": "car_vy",
        "vz": "car_vz",
        "linearVelocity.x": "car_vx",
        "forward_speed": "speed",
        "car_rot_pitch": "pitch",
        "heading [deg]": "yaw_deg",
        "roll_degrees": "roll_deg",
        "angvelz": "car_wz",
        "boost_amount": "boost",
        "Tank": "boost",
        "ball_pos_x": "target_x",
        "Ball.Location.Y": "target_y",
    }.items(),
)
def test_a_look_alike_is_refused(table, header, meant):
    rows = table(pd.DataFrame({"jumps": [2], "T": [2], "car": ["Ana"], header: [3]}))
    given = {"target_z": 500} | ({} if "target" in meant else {"target_x": 0, "target_y": 0})
    message = refusal(rows, given=given, model="flown")
    assert suggested(message) == {"jumps": "jumps", "T": "T", meant: header}


@pytest.mark.parametrize("header", ["rot_x", "forward_y", "car_position", "pos_0"])
def test_a_look_alike_that_fits_no_one_input_is_refused_too(table, header):
    message = refusal(table(pd.DataFrame({"speed": [0], header: [1]})))
    assert f"`{header}`" in message and suggested(message) == {"speed": "speed"}


def test_a_table_with_no_known_name_gets_columns_too(table):
    cars = pd.DataFrame({"pos_x": [1], "vel_y": [2], "boost_amount": [3]})
    assert list(suggested(refusal(table(cars)))) == ["car_x", "car_vy", "boost"]
    path = pd.DataFrame({"time": [1], "x": [2], "z": [300]})
    assert list(suggested(refusal(table(path), given={}))) == ["T", "target_x", "target_z"]


def test_harmless_columns_pass(table):
    headers = """end_x end_pos_y x1 z3 boost_used boost_cost boost_input used_pad match start xp q v
        start_surface required_speed arrival_speed contact_x face_z steer_y yaw_input yaw_rate angle
        ball_speed car_accel_x opponent_pos_x car_to_ball_x player time frame forward max_speed"""
    rows = pd.DataFrame({"jumps": [2]} | dict.fromkeys(headers.split(), 1))
    assert sweep(table(rows), given={"target_z": 500, "T": 2}).sizes == {"rows": 1}


def test_a_look_alike_passes_if_no_default_stands_in_for_it(table):
    extra = dict.fromkeys(["pos_x", "vel_y", "boost_amount", "ball_pos_x", "heading", "pos_z"], 9)
    rows = table(CLEAN.assign(**extra))
    assert sweep(rows, given=TARGET | {"car_z": 17}).sizes == {"rows": 3}
    assert_clean(sweep(rows, {name: name for name in CLEAN}))
    assert sweep(table(CLEAN.assign(ang_vel_x=1)), model="ideal").sizes == {"rows": 3}


@pytest.mark.parametrize("name", ["aerial_flights", "drives_at_orange", "ideal_cases"])
def test_recorded_outcomes_load_as_tables(name):
    rows = len(pd.read_csv(DATA / f"{name}.csv"))
    assert sweep(DATA / f"{name}.csv", given={}, model="ideal").sizes == {"rows": rows}


def test_the_command_shows_the_columns_too(tmp_path):
    config = {"model": "game", "tables": {"cars": str(TABLES / "other_names.csv")}} | TARGET
    (tmp_path / "c.yaml").write_text(json.dumps(config))
    assert "car_x: pos_x" in run("sweep", "c.yaml", cwd=tmp_path, status=2).stderr


# ---- The tank


def test_a_tank_from_0_to_1_needs_a_scale(table):
    shares = table(pd.read_csv(TABLES / "boost_0_to_1.csv"))
    columns = {name: name for name in CLEAN}
    assert "scale: 100" in refusal(shares) and "scale: 100" in refusal(shares, columns)
    assert_clean(sweep(shares, columns | {"boost": {"scale": 100}}))
    assert sweep(shares, columns | {"boost": {"scale": 1}})["boost"].max() == 1


@pytest.mark.parametrize("tanks", [[0, 0], [0.5, 2], [0, np.nan]])
def test_tanks_that_are_just_low_need_no_scale(table, tanks):
    found = sweep(table(pd.DataFrame({"speed": 0, "boost": tanks})))
    np.testing.assert_array_equal(found["boost"], tanks)


def test_a_repeated_header_may_differ_in_case_and_in_unread_columns(saved):
    header, first, *rest = (f"{line},note\n" for line in CLEAN_TEXT.splitlines())
    again = header.upper().replace("NOTE", "comment")
    assert_clean(sweep(saved("".join([header, first, again, *rest]))))
