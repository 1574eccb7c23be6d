"""Answers to what a page asks about the run that it shows. None changes the session."""

from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from bpelab._limits import Limits
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Setup
from bpelab.bpe.train import Report
from bpelab.corpus.decoding import decode_text
from bpelab.corpus.presets import presets
from bpelab.engine.editing import Draft
from bpelab.engine.encoder import Encoder
from bpelab.engine.preparing import Prepared
from bpelab.explain.options import examples
from bpelab.explain.positions import Place
from bpelab.export.formats import FORMATS, export
from bpelab.formats.saved import write_saved
from bpelab.frames.pairs import PAGE, page_rows, tie_picks
from bpelab.frames.practice import task_frame, verdict_frame
from bpelab.frames.summary import stored
from bpelab.frames.train import Framer
from bpelab.practice.answers import read_answer
from bpelab.practice.checking import check
from bpelab.practice.worksheets import write_worksheets
from bpelab.protocol import commands
from bpelab.protocol.replies import Answer, File
from bpelab.server.process_runner import Work

_FEW_VARIANTS = 2
_SHORT_ANSWER = 1000


class Shown(NamedTuple):
    draft: Draft
    prepared: Prepared
    framer: Framer

    @property
    def file_stem(self) -> str:
        return self.draft.preset or PurePath(self.draft.name).name.split(".")[0] or "words"


def answer(query: commands.QuickQuery, data: bytes, shown: Shown, place: Place, desk: Encoder) -> Answer | File:
    framer = shown.framer
    match query:
        case commands.AskPairs(offset=offset):
            table = framer.pair_table(place.pairs_step)
            offset = max(0, min(offset, len(table) - PAGE))
            rows = page_rows(table, place, offset)
            styles = framer.styles(token for row in rows for token in row.pair)
            return Answer(query.seq, {"offset": offset, "total": len(table), "rows": rows, "styles": styles})
        case commands.AskTies():
            picks = tie_picks(framer.pair_table(place.pairs_step))
            styles = framer.styles(token for pair in picks.values() for token in pair)
            return Answer(query.seq, {"picks": picks, "styles": styles})
        case commands.AskExamples():
            return Answer(query.seq, examples(framer.run.options))
        case commands.AskSaved():
            saved = write_saved(stored(shown.draft, shown.prepared, place))
            return File(query.seq, f"{shown.file_stem}.bpelab.json", saved)
        case commands.AskExport(format=name):
            text, notice = export(name, framer.run, stored(shown.draft, shown.prepared, place))
            return File(query.seq, shown.file_stem + FORMATS[name].ending, text.encode(), notice)
        case commands.AskTokenizer():
            return Answer(query.seq, desk.open_file(query, data))
        case commands.AskEncoding():
            return Answer(query.seq, desk.encode(query, data, shown.prepared))
        case commands.AskPractice():
            preset = presets().get(shown.draft.preset or "")
            return Answer(query.seq, task_frame(query, shown.prepared, preset.sample if preset else ""))


def slow_work(query: commands.SlowQuery, data: bytes, prepared: Prepared) -> tuple[Work, bool]:
    """The work that answers the query, and whether this one is small enough to do in place after all."""
    if isinstance(query, commands.AskWorksheet):
        return partial(_worksheet, query, prepared.run.options), query.variants <= _FEW_VARIANTS
    is_small = len(data) <= _SHORT_ANSWER and prepared.order._replace(max_merges=query.merges or 0).is_small
    return partial(_check, query, data, prepared.setup), is_small


def _check(query: commands.AskCheck, data: bytes, setup: Setup, limits: Limits, report: Report) -> Answer:
    entries = read_answer(decode_text(data)[0])
    return Answer(query.seq, verdict_frame(check(setup, entries, query.merges, limits, report)))


def _worksheet(query: commands.AskWorksheet, options: Options, limits: Limits, report: Report) -> File:
    name, text = list(write_worksheets(query.problem, options, query.variants, query.to).items())[query.key]
    return File(query.seq, name, text.encode())
