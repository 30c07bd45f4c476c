import json
from datetime import UTC, datetime

import click
import pytest
from click.testing import CliRunner

from subjx.cli.main import main
from subjx.cli.options.reading import notify, read_options
from subjx.formats import input_files
from subjx.formats.options import ReadOptions


@click.command()
@read_options
def command(reading):
    click.echo(repr(reading))


def test_the_options_arrive_as_one_value():
    arguments = "--column 内容 --sheet 2 --exclude-staff --exclude-author 甲 --exclude url=a=b"
    expected = ReadOptions(
        columns=("内容",),
        keep_unjudged=True,
        keep_going=True,
        sheet="2",
        exclude_staff=True,
        exclude_authors=("甲",),
        exclude=(("url", "a=b"),),
    )
    assert CliRunner().invoke(command, arguments).stdout == f"{expected!r}\n"


def test_exclude_needs_a_column_and_a_value():
    result = CliRunner().invoke(command, "--exclude teacher")
    assert result.exit_code == 2
    assert "COLUMN=VALUE" in result.stderr


def test_messages_carry_no_terminal_control(capsys):
    notify("列\x1b]0;title\x07")
    output = capsys.readouterr()
    assert output.out == ""
    assert output.err.startswith("列")
    assert "\x1b" not in output.err


@click.command()
@read_options
def period(reading):
    click.echo(f"{reading.since} {reading.until} {reading.zone}")


@pytest.mark.parametrize(
    ("arguments", "since", "until"),
    [
        ("--since 2026-03-01 --until 2026/3/1", "2026-03-01 00:00", "2026-03-02 00:00"),
        ("--since 1w --until 2026-03-08", "2026-03-02 00:00", "2026-03-09 00:00"),
        (
            "--since 2026-03-01T00:00Z --until 2026-03-01T09:30",
            "2026-03-01 08:00",
            "2026-03-01 09:30",
        ),
    ],
)
def test_a_period_is_in_the_zone_and_takes_in_its_last_day(arguments, since, until):
    result = CliRunner().invoke(period, f"--timezone Asia/Shanghai {arguments}")
    assert result.stdout == f"{since}:00+08:00 {until}:00+08:00 Asia/Shanghai\n"


def test_a_span_counts_back_from_now():
    since = CliRunner().invoke(period, "--since 7d").stdout.partition(" None")[0]
    assert (datetime.now(UTC) - datetime.fromisoformat(since)).days == 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--since 01/02/2026", "--since cannot read"),
        ("--since 1d --until 2d", "swap them"),
        ("--timezone Mars/Olympus", "not a time zone"),
    ],
)
def test_a_period_that_makes_no_sense_is_refused(arguments, message):
    assert message in str(CliRunner().invoke(period, arguments).exception)


@pytest.mark.parametrize(
    ("arguments", "text"), [(["tag"], "太难了！"), (["density"], "It was a very good day for us.")]
)
def test_a_damaged_file_is_named_last_and_the_rest_is_written(tmp_path, arguments, text):
    for name in "ac":
        (tmp_path / f"{name}.csv").write_text(f"id,text\n{name},{text}", "utf-8")
    (tmp_path / "b.xlsx").write_bytes(b"PK\x03\x04")
    result = CliRunner().invoke(main, [*arguments, str(tmp_path), "--format", "jsonl"])
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["a", "c"]
    assert result.exit_code == 1
    assert "b.xlsx is damaged" in result.stderr.splitlines()[-2]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.xlsx", "out.txt", "out.tsv.gz"])
@pytest.mark.parametrize("arguments", [["tag"], ["tag", "--by", "post"], ["findings"], ["inbox"]])
def test_a_run_does_not_read_its_own_results(tmp_path, name, arguments):
    (tmp_path / "a.csv").write_text("id,thread,text\n1,1,作业太难了，提交不了怎么办？", "utf-8")
    result = CliRunner().invoke(main, [*arguments, str(tmp_path), "-o", str(tmp_path / name)])
    assert result.exit_code == 0
    assert input_files(tmp_path) == [tmp_path / "a.csv"]


def test_nor_a_table_that_has_a_line_for_each_field(tmp_path):
    names = [f"group_number_{number}" for number in range(12)]
    (tmp_path / "a.csv").write_text(f"text,{','.join(names)}\n太难了！", "utf-8")
    kept = [f"--keep={name}" for name in names]
    CliRunner().invoke(main, ["tag", str(tmp_path), *kept, "-o", str(tmp_path / "out.txt")])
    assert (tmp_path / "out.txt").read_text("utf-8").splitlines()[1].startswith("#")
    assert input_files(tmp_path) == [tmp_path / "a.csv"]
