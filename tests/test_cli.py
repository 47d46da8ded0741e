import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ime.cli import app

pytestmark = pytest.mark.usefixtures("chinese", "hindi")


def run(*arguments, **options):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], **options)


def test_suggest_related_and_poem():
    assert run("suggest", "--language", "zh", "我去图书").stdout.startswith("馆\t")
    assert "आराधना" in run("related", "पूजा").stdout
    assert len(run("poem", "明月", "--form", "7").stdout) == 4 * 9


def test_the_stream_answers_every_line_in_a_process_with_no_display():
    lines = [
        b'{"text": "wo", "limit": 2}',
        b"\xff",
        b"",
        b"[]",
        b'{"text": 1}',
        b'{"text": "", "limit": 0}',
    ]
    lines += [
        b'{"text": "", "limit": true}',
        b"[" * 10**5,
        json.dumps({"text": "好" * 10**6}).encode(),
    ]
    command = [
        sys.executable,
        "-m",
        "ime",
        "suggest",
        "--language",
        "zh",
        "--stream",
        "--no-personal",
    ]
    output = subprocess.run(
        command, input=b"\n".join(lines), capture_output=True, check=True
    ).stdout
    first, *bad, last = map(json.loads, output.splitlines())
    assert [c["replace"] for c in first["candidates"]] == [2, 2]
    assert first["candidates"][0]["text"] == "我"
    assert [list(answer) for answer in bad] == [["error"]] * 7
    assert len(last["candidates"]) == 5


def test_errors_are_one_line_without_a_traceback(tmp_path):
    for arguments, cause in (
        [["suggest", "--model", tmp_path, "你"], "is missing"],
        [["poem", "moon"], "Chinese"],
    ):
        done = subprocess.run(
            [sys.executable, "-m", "ime", *arguments], capture_output=True, text=True
        )
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert cause in done.stderr


def test_learn_names_what_it_cannot_read_and_learns_the_rest(tmp_path):
    files = {
        "gbk.txt": "你好".encode("gbk"),
        "bad.docx": b"x",
        "en.txt": b"hi",
        "good.txt": "熊猫吃竹子。".encode(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = run("learn", "--language", "zh", *(tmp_path / name for name in files))
    assert result.exit_code == 1
    for cause in ("gbk.txt is not UTF-8", "bad.docx is damaged", "en.txt holds no Chinese"):
        assert cause in result.stderr
    run("forget", "竹子")
    run("learned", "export", tmp_path / "all.json")
    assert run("learned", "erase", input="n\n").exit_code == 1
    run("learned", "erase", "--yes")
    assert run("learned", "list").stdout == ""
    run("learned", "import", tmp_path / "all.json")
    assert run("learned", "list").stdout == "吃\t1.0\n熊猫\t1.0\n"


def test_evaluate_tells_plain_text_from_nonsense(tmp_path):
    (tmp_path / "plain.txt").write_text("भारत की राजधानी नई दिल्ली है।", "utf-8")
    (tmp_path / "odd.txt").write_text("झझझ ठठठ ढढढ", "utf-8")
    rows = run(
        "evaluate", "-l", "hi", tmp_path / "plain.txt", tmp_path / "odd.txt"
    ).stdout.splitlines()
    plain, odd = ([float(cell) for cell in row.split("|")[2:5]] for row in rows[2:4])
    assert (min(plain[1:]) > 40, odd) == (True, [0, 0, 0])


def test_explain_writes_a_picture(qapp, tmp_path):
    assert "Pass 3" in run("explain", "今天的天气", "-o", tmp_path / "a.png").stdout
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
