import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from ime import Assistant, ImeError
from ime.core import paths
from ime.languages.table import by_code
from ime.lm.shape import Shape
from ime.training import corpus, experiments, loop, recipes
from ime.training.job import Job
from ime.training.process_group import ProcessGroup
from ime.training.stream import Spelling

SENTENCES = {
    "zh": ["小猫喜欢吃西瓜。", "老师明天去北京。", "我们一起看电影。"],
    "hi": ["बिल्ली तरबूज खाती है। ", "राम कल दिल्ली जाएगा। ", "हम साथ फ़िल्म देखेंगे। "],
    "tang": ["白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"],
}


def write_texts(folder, language):
    folder.mkdir()
    chance = random.Random(0)
    lines = [f"{n} {chance.choice(SENTENCES[language])}" for n in range(400)]
    (folder / "a.txt").write_text("\r\n".join(lines), "utf-8-sig")
    return folder


@pytest.fixture
def small(monkeypatch):
    for language, recipe in recipes.RECIPES.items():
        shape, plan = (
            replace(recipe.shape, hidden=48, width=40),
            loop.Plan(rows=16, steps=16, rate=0.01),
        )
        monkeypatch.setitem(recipes.RECIPES, language, replace(recipe, shape=shape, plan=plan))


def job(tmp_path, language, **options):
    output = tmp_path / "model"
    return Job(
        by_code(language),
        tmp_path / "texts",
        output,
        output / "work",
        5,
        lambda *_: None,
        **options,
    )


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("zh", "小猫喜欢吃", "西瓜"),
        ("hi", "बिल्ली ", "तरबूज"),
        ("tang", "白日依山尽，黄河", "入海流。"),
    ],
)
def test_a_folder_of_text_becomes_a_model(small, tmp_path, language, text, wanted):
    write_texts(tmp_path / "texts", language)
    (tmp_path / "pairs.tsv").write_text("ram\tराम\nkal\tकल\t2\n", "utf-8")
    job(tmp_path, language, pairs=[tmp_path / "pairs.tsv"]).run()
    assistant = Assistant(language, model=tmp_path / "model", personal=False)
    assert assistant.suggest(text)[0].label == wanted
    (tmp_path / "texts/b.txt").write_text("more")
    with pytest.raises(ImeError, match="other text"):
        job(tmp_path, language).run()


def test_too_little_text_and_a_folder_in_use_are_refused(tmp_path):
    write_texts(tmp_path / "texts", "zh")
    with pytest.raises(ImeError, match="has 0 words"):
        job(tmp_path, "hi").run()
    (tmp_path / "model").mkdir()
    (tmp_path / "model/ngram.npz").touch()
    with pytest.raises(ImeError, match="not empty"):
        job(tmp_path, "zh").run()


def test_in_a_long_plan_the_rows_that_no_text_uses_fade(tmp_path):
    text = corpus.read([write_texts(tmp_path / "texts", "zh") / "a.txt"], list, corpus.Mix())
    spelling, sizes = Spelling.commonest(text, 100), []
    shape = Shape(len(spelling.vocabulary), 48, 40, pairs=5000)
    long_plan = replace(recipes.RECIPES[by_code("zh")].long_plan, updates=8, rows=4, steps=8)
    for plan in (long_plan, replace(long_plan, table_decay=0)):
        trainer = loop.Trainer(text, spelling, shape, plan, ProcessGroup(torch.device("cpu")))
        torch.nn.init.ones_(trainer.network.pairs.weight)
        sizes.append(trainer.run(None, lambda _: None).pairs.weight.median().item())
    assert sizes[0] < sizes[1] == 1


def test_an_interrupted_run_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    text = corpus.read([write_texts(tmp_path / "texts", "zh") / "a.txt"], list, corpus.Mix())
    spelling, updates = Spelling.commonest(text, 100), []

    def train(report):
        shape, plan = Shape(len(spelling.vocabulary), 48, 40), loop.Plan(updates=8, rows=4, steps=8)
        loop.Trainer(text, spelling, shape, plan, ProcessGroup(torch.device("cpu"))).run(
            tmp_path / "c.pt", report
        )

    with pytest.raises(ZeroDivisionError):
        train(lambda trainer: 1 / (5 - trainer.updates))
    train(lambda trainer: updates.append(trainer.updates))
    assert updates == [5, 6, 7, 8]


def test_two_processes_train_one_model(tmp_path):
    texts = write_texts(tmp_path / "texts", "tang")
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
    ]
    train = ["-m", "ime", "train", "--language=tang", texts, "--output", tmp_path / "model"]
    done = subprocess.run(
        [*torchrun, *train],
        capture_output=True,
        text=True,
        env=os.environ | {"CUDA_VISIBLE_DEVICES": ""},
    )
    assert f"after {60 * 2 * 64 * 32:,} tokens" in done.stderr, done.stderr
    assistant = Assistant("tang", model=tmp_path / "model", personal=False)
    assert assistant.suggest("白日依山尽，黄河")[0].text == "入海流。"


def test_the_experiments_give_a_row_for_each_setting(tmp_path):
    texts = write_texts(tmp_path / "texts", "zh")
    rows = list(experiments.passes(texts, 80, 4, lambda *_: None))
    assert [row["passes"] for row in rows] == [0, 1, 2, 3, 4]
    assert len({row["held-out perplexity"] for row in rows}) > 1


def test_training_goes_on_from_a_model_and_keeps_what_it_knew(small, tmp_path):
    (tmp_path / "texts").mkdir()
    lines = [f"{n} 老师喜欢看电影。" for n in range(4000)]
    (tmp_path / "texts/a.txt").write_text("\n".join(lines), "utf-8")
    start = Path(__file__).parent / "data/0.1.0/zh"
    job(tmp_path, "zh", start=start).run()
    before, after = (Assistant("zh", model=m, personal=False) for m in (start, tmp_path / "model"))
    assert [model.suggest("1 老师")[0].label[:2] for model in (before, after)] == ["明天", "喜欢"]
    assert after.suggest("beijing")[0].label == "北京"


@pytest.mark.parametrize(("language", "cause"), [("hi", "is damaged"), ("tang", "is not a Tang")])
def test_going_on_from_another_languages_model_is_refused(tmp_path, language, cause):
    write_texts(tmp_path / "texts", language)
    with pytest.raises(ImeError, match=cause):
        job(tmp_path, language, start=paths.MODELS / "zh").run()
    assert not (tmp_path / "model").exists()


def test_big5_text_trains_the_model_in_its_own_script(small, tmp_path):
    (tmp_path / "texts").mkdir()
    lines = [f"{n} 小貓喜歡看電影。" for n in range(400)]
    (tmp_path / "texts/a.txt").write_text("\n".join(lines), "big5")
    job(tmp_path, "zh").run()
    assistant = Assistant("zh", model=tmp_path / "model", personal=False)
    assert assistant.suggest("小貓喜歡看")[0].label.startswith("電影")
