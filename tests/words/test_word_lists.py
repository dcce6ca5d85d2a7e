"""Lists of words, in the forms that people keep them in."""

import json
import zipfile
from datetime import date, time
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from bingo_odds import InputError
from bingo_odds.cards import read_names

SAMPLES = Path(__file__).parent
WORDS = (SAMPLES / "plain.txt").read_text().split()
TREES, SPANISH = map(
    str.split,
    [
        """oak elm ash yew fir pine birch cedar maple larch beech hazel holly alder rowan aspen
        willow poplar lime plum pear fig bay box gum teak palm olive spruce walnut""",
        """árbol niño corazón melón gato perro casa luna sol mesa silla libro agua fuego piña
        camión ratón león pájaro maíz""",
    ],
)
MEANT = {  # the words, and what is left out
    **dict.fromkeys(["plain.txt", "array.json", "one-line.txt"], (WORDS, "")),
    **dict.fromkeys(["checkbox.md", "numbered-tab.txt", "word-bullets-tab.txt"], (SPANISH, "")),
    **dict.fromkeys(
        ["word-and-weight.csv", "word-and-weight-commas.csv"],
        (TREES[:18], "'text'; column 2, 'weight'"),
    ),
    "header.csv": (SPANISH, "'word'"),
    "header.xlsx": (SPANISH, "'Palabra'"),
    "column.xlsx": (WORDS, ""),
    "titled.txt": (WORDS, "'# Nature walk'"),
    "table.md": (WORDS, "'word'"),
    "two-columns.csv": (WORDS, "'name'; column 1, 'number'"),
    "repeats.txt": (WORDS, "a repeat of 'Fern'; a repeat of 'otter'; a repeat of 'lark'"),
    "phrases.txt": (["Look, a nest!", "#outdoors", "1,000 steps", *WORDS[3:]], ""),
    "roots.txt": ([f"√{n}" for n in range(1, 21)], ""),
    "euros-windows.txt": ([f"€{n}" for n in range(1, 21)], ""),
    "numbered-with-total.md": (TREES[:18], "'# Trees'; 'Count: 18 trees'"),
    "numbered-repeat.txt": (TREES[:18], "a repeat of 'oak'"),
    "one-repeat.txt": (TREES[:18], "a repeat of 'elm'"),
    "mixed-bullets.md": ([*SPANISH[:18], "1999", "2000"], ""),
    "two-rules.md": (SPANISH, "'---'; '---'"),
    "heading-plain.txt": (SPANISH, "'Vocabulario semana 3'"),
    "heading-colon.txt": (SPANISH, "'Animales:'; 'Cosas:'"),
    "numbered-missing.csv": (SPANISH, "'word'; column 1, 'n'"),
    "objects.json": (TREES[:18], "'name'; column 1, 'id'; column 3, 'verse'"),
    "grid-of-words.csv": (TREES, "'B'; 'I'; 'N'; 'G'; 'O'"),
    "long-list.txt": ([f"tree {n}" for n in range(1, 257)], ""),
    "macroman.txt": (SPANISH, ""),
}


@pytest.fixture
def read(tmp_path):
    def read(data, column=None, name="words"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_names(tmp_path / name, column)

    return read


def lines(form, start=0, stop=None):
    return "".join(
        form.format(n=n, word=word, Word=word.title(), letter=chr(96 + n)) + "\n"
        for n, word in list(enumerate(WORDS, 1))[start:stop]
    )


def grouped(first, second, form="{word}"):
    return f"{first}\n{lines(form, 0, 9)}\n{second}\n{lines(form, 9)}"


def flowed(mark):
    return "\n".join(mark.join(WORDS[n : n + 5]) for n in range(0, 20, 5))


@pytest.mark.parametrize("name", MEANT)
def test_a_sample_is_read_as_it_was_meant(name):
    words, left_out = read_names(SAMPLES / name)
    assert (words, "; ".join(left_out)) == MEANT[name]


@pytest.mark.parametrize("name", [name for name in MEANT if "xlsx" not in name])
def test_a_sample_may_be_saved_again(read, name):
    saved = {"euros-windows.txt": "cp1252", "macroman.txt": "mac_roman"}.get(name, "utf-8")
    text = (SAMPLES / name).read_text(saved)
    for encoding, newline in ("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"):
        assert read(text.replace("\n", newline).encode(encoding))[0] == MEANT[name][0]


@pytest.mark.parametrize(
    "data",
    [
        "niño\nsay, hi\nel  sol\n".encode(),
        "\ufeff nin\u0303o\u200b \r\n\r\nsay, hi\r\nel\xa0sol".encode(),
        'niño,,\n"say, hi",,\n,,\nel sol,,\n'.encode("cp1252"),
        '\t"niño"\t\n\t"say, hi"\t\n\t"el sol"\t\n'.encode("utf-16"),
        'niño\r\n"say,\nhi",\r\nel sol'.encode(),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(read, data):
    assert read(data) == (["niño", "say, hi", "el sol"], [])


ITEMS = [
    *("* {word}", "+ {word}", "•{word}", "\uf0b7\t{word}", "o\t{word}", "– {word}", "☐ {word}"),
    *("[x] {word}", "{n}) {word}", "({n}) {word}", "1. {word}", "{n:>2}. {word}", "{n}.{word}"),
    *("{n}.- {word}", "{n} - {word}", "{n}: {word}", "{letter}) {word}", "{letter}. {word}"),
    *("{n}. **{word}**", "- [{word}](https://example.org/{n})", '- "{word}"', "{n}. {word}\n"),
    *("    - {word}", "## {word}", "{n}. [ ] {word}", "___ {word}", "{n}.  {word}"),
    *("► {word}", "❑ {word}", "✔\ufe0f {word}", "( ) {word}", "[{n}] {word}", "{n}.) {word}"),
    *("{n}={word}", "**{n}.** {word}", "{n}\\. {word}", "### {n}. {word}", "- '{word}'"),
]
ROMAN = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
ROWS = [
    *("{n},{word}", "{n}; {word}", "{n}\t{word}", "{word}|{n}", "{word},7", '"{n}","{word}"'),
    *("{word},tree", "{word},{word}.png", "{word},", "{word}\n", "•,{word}", "•;{word}"),
]


@pytest.mark.parametrize(
    "text",
    [
        *map(lines, ITEMS + ROWS),
        "sep=;\nOur walk;\n\nword;no\n" + lines("{word};{n}") + "Printed in May;\n",
        "\tword\n" + lines("{n}\t{word}"),
        "no, word\n" + lines("{n}, {word}"),
        "id,Tier\n" + lines("10{n},{word}"),
        "Tier,Anzahl\n" + lines("{word},{n}") + "Total,210",
        grouped("word,n", "word,n", "{word},{n}"),
        "# Ours\n\n| # | word |\n|--:|:--|\n" + lines("| {n} | *{word}* |"),
        "|animal|\n|:-:|\n" + lines("|{word}|"),
        "For our walk.\n\n| word |\n| - |\n" + lines("| {word} |"),
        "| by | on |\n|---|---|\n| Ana | Monday |\n\n" + lines("- {word}"),
        "## Ours\n======\n" + ";".join(WORDS),
        "Ours: " + ", ".join(WORDS),
        "Ours\n" + " | ".join(WORDS),
        lines("{word:12}{n}"),
        lines("{word}; \t{n}"),
        "text;weight\n" + lines("**{word}**;\t{n}"),
        ",\xa0".join(WORDS),
        "word\n\n" + lines("{word}"),
        "Our,deck\nword,weight\n" + lines("{word},{n}"),
        f"```json\n// Ours\n{json.dumps(WORDS, indent=1)}\n```",
        lines("{word},", 0, 19) + "thistle,ask Ana",
        "Made by,Ana\n\nn,tree\n" + lines("{n},{word}"),
        "Made on,2024-05-01\n\nn,tree\n" + lines("{n},{word}"),
        "tree,used\n" + lines("{word},FALSE"),
        "- [Words](#words)\n\n> Have fun\n\n" + lines("- {word}"),
        ", ".join(WORDS) + ".",
        lines("{word}", 0, 5) + lines("**{word}**", 5, 6) + lines("{word}", 6),
        "Word\n" + lines("{word}", 0, 2) + "\n" + lines("{word}", 2),
        "Our walk\n\n\n" + lines("{word}\n"),
        json.dumps({n: {"name": word, "hint": word[::-1]} for n, word in enumerate(WORDS)}),
        json.dumps({"title": "Ours", "words": WORDS}),
        json.dumps({"data": {"squares": [{"text": word, "done": False} for word in WORDS]}}),
        json.dumps(dict(enumerate(WORDS))),
        json.dumps(list(enumerate(WORDS))),
        json.dumps({letter: WORDS[n::5] for n, letter in enumerate("BINGO")}),
        json.dumps([[{"name": word}] for word in WORDS]),
        json.dumps([{"name": {"en": word}} for word in WORDS]),
        json.dumps([{"kind": "a", "words": WORDS[:9]}, {"kind": "b", "words": WORDS[9:]}]),
        ",0\n" + lines("{n},{word}"),
        "Column1\n" + lines("{word}"),
        "".join(f"{n + 1}. {WORDS[n]:12}{n + 2}. {WORDS[n + 1]}\n" for n in range(0, 20, 2)),
        "".join(f"- {WORDS[n]}\t- {WORDS[n + 1]}\n" for n in range(0, 20, 2)),
        "".join(f"{'X' * (n // 10)}{ROMAN[n % 10]}. {word}\n" for n, word in enumerate(WORDS, 1)),
        lines("## Day {n}\n- {word}"),
        grouped("A", "B"),
        "Nature\n=====\n\n" + lines("{word}"),
        "=====\nNature\n=====\n" + lines("{word}"),
        "Nature Bingo\n" + lines("{word}"),
        "words:\n" + lines("  - {word}"),
        "Cross off each one.\n" + lines("- {word}") + "Have fun!",
        "---\ntitle: Ours\nlang: en\n---\n<!-- to\nprint -->\n**Ours**\n" + lines("{word}\\"),
        "```\n" + lines("{word}") + "```",
        "# Ours\n#\n# One on each line\n\n" + lines("{word}"),
        "https://example.org/walk\n" + lines("{word}"),
        "Our walk\n\n" + lines("{word}") + "\nhttps://example.org/walk\nhttp://example.com",
        "word\n" + lines("{word}") + "https://example.org/walk",
        grouped("Plants", "Birds"),
        grouped("[plants]", "[birds]"),
        grouped("== plants ==", "// birds"),
        grouped("- Plants:", "- Birds:", "  - {word}"),
        lines("{word}", 0, 9) + "\n" + lines("{word}\n", 9, 11) + lines("{word}", 11),
    ],
    ids=lambda text: text[:14],
)
def test_other_ways_to_keep_the_words(read, text):
    assert read(text)[0] == WORDS


@pytest.mark.parametrize(
    "form",
    [
        *("{word}, France", "{word}, {n}", "{n}, {word}", "{n}, -{n}", "{Word}, Ohio, USA"),
        *("- {n}", "-{n}", "{n}", "{n},000", "{n}.5", "{n}:30", "[{n}, 99]", "({n},2)", "#{n}"),
        *("{n} * 3", "{n}*3*4", "{n} x 2", "{n} - 1", "{n} o'clock", "19{n:02} - {word}"),
        *(
            "{word} | {n}",
            "I came; {word}",
            "> {n}",
            '"{word}" she said',
            "*{word}*",
            "#{word}",
            "J. {Word}",
            "{word}:",
            "√ {n}",
            "$ {n}",
            "https://example.org/{word}",
        ),
    ],
)
def test_phrases_stay_as_they_are_written(read, form):
    assert read(lines(form)) == (lines(form).splitlines(), [])


def test_a_word_may_be_spelt_like_its_header(read):
    assert read("word\n" + lines("{word}") + "word")[0] == [*WORDS, "word"]


def test_a_numbered_row_is_no_total(read):
    assert read("No,Word\n" + lines("{n},{word}") + "21,Total")[0] == [*WORDS, "Total"]


def test_a_very_long_line_is_read_to_its_end(read):
    words = [f"{'long' * 20} {n}" for n in range(2000)]
    assert read(", ".join(words))[0] == words


def test_signs_stay_words(read):
    for signs in (
        ["{}", "---", "-----", "//", "# 1", "#"],
        [f"{chr(0x25A0 + 3 * n + 3)} {word}" for n, word in enumerate(WORDS)],
        [f"{'🌳' if n < 15 else '🐦'} {word}" for n, word in enumerate(WORDS)],
        [*WORDS, "<li>", "</li>"],
        ["I", *WORDS],
        ["1984", *WORDS],
        ["20", *map(str, range(20))],
        ["?", "- 5", "1. FC Köln", "And now:", *WORDS],
    ):
        assert read("\n".join(signs)) == (signs, [])


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("- Look, a\n  nest\n", "Look, a nest"),
        ("- **2*3*4** & `<b>`\n", "2*3*4 & <b>"),
        ("- Queen  - Innuendo\n", "Queen - Innuendo"),
        ("0,Look, a nest\n", "Look, a nest"),
    ],
)
def test_a_phrase_is_kept_whole(read, text, phrase):
    form = "- {word}" if text.startswith("-") else "{n},{word}"
    assert read(text + lines(form))[0] == [phrase, *WORDS]


TITLED = [word.title() for word in WORDS]
PAIRS = "English,Spanish\n" + lines("{word},el {word}")
NESTED = lines("- {Word}s\n  - {word}")


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ((SAMPLES / "playlist.csv").read_text(), "Track", [f"Song of the {x}" for x in TREES[:18]]),
        (PAIRS, "english", WORDS),
        (PAIRS, "1", WORDS),
        ("Week 1,Week 2,Week 3,Week 4,Week 5\n" + flowed(","), "all", WORDS),
        (flowed(",").title(), "all", TITLED),
        ("Звери\n" + lines("{word}"), "list", WORDS),
        (lines("{word}\tel {word}"), "1", WORDS),
        (lines("{word},France{n}"), "lines", lines("{word},France{n}").split()),
        (flowed(","), "all", WORDS),
        (flowed(", "), "all", WORDS),
        (json.dumps({"easy": WORDS, "hard": TREES}), "easy", WORDS),
        (lines("-{word}"), "list", WORDS),
        (lines("-{word}"), "lines", lines("-{word}").split()),
        (lines("{n} {word}"), "list", WORDS),
        (lines("- {word}\nSeen on day {n}."), "list", WORDS),
        (lines("{word}\n", 0, 1) + lines("{word}", 1), "lines", WORDS),
        ("red\tfox\n" + lines("{word}"), "lines", ["red fox", *WORDS]),
        (lines("#{n} {word}"), "list", WORDS),
        ("1. Print\n2. Play\n\n" + lines("- {word}"), "2", WORDS),
        ("Our walk\nClass 3\n\n" + lines("{word}"), "list", WORDS),
        (lines("{word}") + "\nTotal: 20", "list", WORDS),
        (grouped("Plants\n", "Birds\n"), "list", WORDS),
        *(
            (
                f"{head}\n" + lines("{Word}", 9) + lines("{Word}", 0, 9),
                "list",
                TITLED[9:] + TITLED[:9],
            )
            for head in ("Finds", "NATURE", "Week 3")
        ),
        ("Tree\n" + lines("{Word}"), "list", TITLED),  # only its first line is out of order
        (lines("∫ {word}"), "lines", lines("∫ {word}").splitlines()),
        (lines("-> {word}"), "list", WORDS),
        (lines("### {word}\nSeen on day {n}.\n"), "list", WORDS),
        ("#our own walk\n" + lines("{word}"), "list", WORDS),
        ("20\n" + lines("{word}"), "list", WORDS),
        ("number\n" + lines("{n}"), "list", lines("{n}").split()),
        ("square\n" + lines("{word}"), "square", WORDS),
        ("Name,Song\n" + lines("Guest {n},{word}"), "Song", WORDS),
        (json.dumps({"easy": WORDS[:17], "hard": WORDS[17:]}), "easy", WORDS[:17]),
        (NESTED, "2", WORDS),
        (NESTED, "1", [f"{word.title()}s" for word in WORDS]),
        ("Animal\n" + lines("{word}"), "list", WORDS),
        ("Animal\n" + lines("{word}"), "lines", ["Animal", *WORDS]),
        (grouped("Ant\n", "Bee", "{Word}"), "lines", grouped("Ant", "Bee", "{Word}").split()),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_file_with_two_readings_is_refused_until_one_is_chosen(read, text, column, words):
    with pytest.raises(InputError, match=r"words\.csv: .*--column") as refusal:
        read(text, name="words.csv")
    assert column.isdigit() or column in str(refusal.value) + str(refusal.value).lower()
    assert read(text, column, "words.csv")[0] == words


@pytest.mark.parametrize(
    ("data", "column", "cause"),
    [
        ((SAMPLES / "textedit.rtf").read_bytes(), None, "rich text"),
        ((SAMPLES / "playlist.csv").read_bytes(), None, "'No'.*'Track'.*'Artist'"),
        (lines("{word}"), "2", "which of these holds the words: 1, 'acorn'"),
        (lines("- {word}"), "2", "which of these"),
        (PAIRS, "French", "which of these.*'English'.*'Spanish'"),
        (json.dumps(WORDS, indent=1).replace('"\n]', '",\n]'), None, "not valid JSON"),
        ("const words = [\n" + lines("'{word}',") + "];", None, "code"),
        (lines("- name: {word}\n  weight: 1"), None, "YAML"),
        ("<ul>\n" + lines("<li>{word}</li>"), None, "a web page"),
        ("# Ours\n<ul>\n" + lines("<li>{word}</li>"), None, "a web page"),
        ("[" * 10**5, None, "characters|JSON"),
        ("x" * 200_000, None, "characters"),
        (b"\x89PNG\r\n\x1a\n\0\0", None, "not a text file"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_file_that_is_no_list_of_words_is_refused(read, data, column, cause):
    with pytest.raises(InputError, match=f"words.*({cause})"):
        read(data, column)


@pytest.fixture
def sheet():
    """A workbook's first sheet, with the words in B2 to B21, and their numbers before them."""
    sheet = openpyxl.Workbook().active
    for row in [("No", "English"), *enumerate(WORDS, 1)]:
        sheet.append(row)
    return sheet


@pytest.fixture
def saved(tmp_path, sheet):
    def saved(column=None):
        sheet.parent.save(tmp_path / "words.xlsx")
        return read_names(tmp_path / "words.xlsx", column)

    return saved


def test_a_workbook_reads_as_it_looks(sheet, saved):
    for word in ["#N/A", "secret", 12, 0.1 + 0.2, True, 7]:
        sheet.append([None, word])
    sheet["B27"].number_format = "000"
    sheet.row_dimensions[23].hidden = True
    for row, word in enumerate(TREES, 1):
        sheet.cell(row, 4, word)
    sheet.column_dimensions.group("C", "E", hidden=True)
    sheet["XFD3"] = date(2024, 5, 1)
    sheet.parent.create_sheet("Old").sheet_state = "hidden"
    words, left_out = saved()
    assert words == [*WORDS, "12", "0.3", "TRUE", "007"]
    for said in "hidden row 23", "hidden column C", "hidden sheet 'Old'", "#N/A", "2024-05-01":
        assert said in "".join(left_out)


@pytest.mark.parametrize(
    ("value", "style"),
    [(time(1, 30), "h:mm"), (0.25, "# ?/?"), (0.05, "0%"), (1, '"€"0'), ("=A1", "General")],
)
def test_a_word_whose_look_is_not_stored_is_refused(sheet, saved, value, style):
    sheet.cell(5, 2, value).number_format = style
    with pytest.raises(InputError, match="save it as CSV UTF-8"):
        saved()


def test_a_formula_gives_its_stored_value(sheet, saved, tmp_path):
    sheet["B22"], sheet["B23"] = '="yew"', '=""'
    sheet.parent.save(tmp_path / "unstored.xlsx")
    with zipfile.ZipFile(tmp_path / "unstored.xlsx") as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    with zipfile.ZipFile(tmp_path / "stored.xlsx", "w") as new:
        for name, xml in parts.items():
            xml = xml.replace('"yew"</f>', '"yew"</f><v>yew</v>').replace("><f>", ' t="str"><f>')
            new.writestr(name, xml)
    assert read_names(tmp_path / "stored.xlsx")[0] == [*WORDS, "yew"]


def test_a_bold_cell_heads_a_lone_column(sheet, saved):
    sheet.delete_cols(1)
    with pytest.raises(InputError, match="'English' may be a heading"):
        saved()
    sheet["A1"].font = Font(bold=True)
    sheet.insert_rows(9)
    sheet.cell(9, 1, "Birds").font = Font(bold=True)
    assert saved() == (WORDS, ["'Birds'", "'English'"])


def test_a_first_line_that_is_called_as_its_file_may_be_a_header(read):
    text = "Tree\n" + "\n".join(TREES).title()
    with pytest.raises(InputError, match="--column 'tree', or else 1"):
        read(text, name="Trees.csv")
    assert [len(read(text, column, "Trees.csv")[0]) for column in ("tree", "1")] == [30, 31]


def test_a_workbook_may_hold_a_list_under_a_heading(sheet, saved):
    sheet.delete_cols(1, 2)
    for row, line in enumerate(["Trees:", *lines("{n}. {word}").splitlines()], 1):
        sheet.cell(row, 2, line)
    assert saved() == (WORDS, ["'Trees:'"])


def test_two_sheets_of_words_need_a_choice(sheet, saved):
    other = sheet.parent.create_sheet()
    other["B1"] = "Made in May"
    assert saved() == (WORDS, ["'English'", "column 1, 'No'", "column 3, 'Made in May'"])
    for row, word in enumerate(["Trees", *TREES[:18]], 1):
        other.cell(row, 2, word)
    with pytest.raises(InputError, match="'English'; 3, 'Trees'"):
        saved()
    assert saved("trees")[0] == TREES[:18]


def test_a_row_over_an_index_is_a_header_unless_every_line_is_asked_for(sheet, saved):
    sheet["A1"] = None
    assert [saved(column)[0] for column in (None, "lines")] == [WORDS, ["English", *WORDS]]
