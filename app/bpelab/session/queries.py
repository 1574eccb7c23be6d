"""Answers to what a page asks about the run that it shows. None changes the session."""

from pathlib import PurePath
from typing import NamedTuple

from bpelab.explain.options import examples
from bpelab.explain.positions import Place
from bpelab.formats.saved import write_saved
from bpelab.session import commands
from bpelab.session.editing import Draft
from bpelab.session.encoding_desk import EncodingDesk
from bpelab.session.exports import FORMATS, export
from bpelab.session.frames import Framer
from bpelab.session.pair_rows import PAGE, page_rows, tie_picks
from bpelab.session.preparing import Prepared
from bpelab.session.replies import Answer, File
from bpelab.session.summary import stored


class Shown(NamedTuple):
    draft: Draft
    prepared: Prepared
    framer: Framer

    @property
    def file_stem(self) -> str:
        return self.draft.preset or PurePath(self.draft.name).name.split(".")[0] or "words"


def answer(query: commands.Query, data: bytes, shown: Shown, place: Place, desk: EncodingDesk) -> Answer | File:
    framer = shown.framer
    match query:
        case commands.AskPairs(offset=offset):
            table = framer.pair_table(place.pairs_step)
            offset = max(0, min(offset, len(table) - PAGE))
            rows = page_rows(table, place, offset)
            looks = framer.looks(token for row in rows for token in row.pair)
            return Answer(query.seq, {"offset": offset, "total": len(table), "rows": rows, "looks": looks})
        case commands.AskTies():
            picks = tie_picks(framer.pair_table(place.pairs_step))
            looks = framer.looks(token for pair in picks.values() for token in pair)
            return Answer(query.seq, {"picks": picks, "looks": looks})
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
