"""A host program's decimal comma reaches no message and no stored config, and stays in force."""

import locale
import subprocess

import pytest

import rlreach

CHARMAP = "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n"
NUMERIC = 'LC_NUMERIC\ndecimal_point "{}"\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
CASE = {"target_z": 500.5, "T": 2.25}


@pytest.fixture(autouse=True, params=[",", "_"], ids=["comma", "another mark"])
def _host_locale(request, tmp_path, monkeypatch):
    """Few machines have such a locale installed, so one is compiled here."""
    (tmp_path / "charmap").write_text(CHARMAP)
    (tmp_path / "source").write_text(NUMERIC.format(request.param))
    # It warns of the categories that are left out, and so exits with 1.
    command = ["localedef", "--force", "--quiet", "-f", "./charmap", "-i", "./source", "./marked"]
    subprocess.run(command, cwd=tmp_path, check=False)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_NUMERIC)
    locale.setlocale(locale.LC_NUMERIC, "marked")
    yield
    mark_afterwards = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    assert mark_afterwards == request.param


def test_messages_have_a_decimal_point():
    with pytest.raises(rlreach.InputError, match=r"yaw is 7\.5, but must be from -6\.5 to 6\.5"):
        rlreach.solve(model="ideal", yaw=7.5, **CASE)
    with pytest.raises(rlreach.InputError, match=r"going from 1\.5 to 0\.5"):
        rlreach.sweep({"model": "ideal", "boost": "1.5:0.5:0.1", **CASE})


def test_a_flights_verdict_has_a_decimal_point():
    verdict = rlreach.fly(**CASE).attrs["verdict"]
    assert verdict.startswith("Arrives")
    assert verdict.count(".") == 3


def test_the_stored_config_has_short_numbers_with_a_point():
    result = rlreach.sweep({"model": "ideal", "margin": 0.7, "boost": "0.1:0.3:0.1", **CASE})
    assert "\nmargin: 0.7\n" in result.attrs["config"]
    assert "{from: 0.1, to: 0.3, step: 0.1}" in result.attrs["config"]
    assert result["boost"].values.tolist() == [0.1, 0.2, 0.3]
