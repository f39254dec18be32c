import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.sample_report import AWKWARD

from prlab.paths import REPORT
from prlab.text import fonts
from prlab.text.document import Code, Emphasis, Math, Name, Number, Ref, Strong
from prlab.text.phrases import PLACEHOLDER, Phrases, column, matrix, number, plain, templates

TOPICS = sorted({path.stem for path in REPORT.glob("*/*.yaml") if path.parent.name in ("en", "zh")})
english, chinese = Phrases("en", "layout"), Phrases("zh", "layout")


@pytest.mark.parametrize(
    ("value", "spec", "shown"),
    [
        (5, "", "5"),
        (0.4, "", "0.4"),
        (0.123456, "", "0.1235"),
        (1e6, "", "1,000,000"),
        (np.int64(-1200), "", "−1,200"),
        (1e-5, "", "1 × 10⁻⁵"),
        (0.5, ".3g", "0.500"),
        (0.0, ".3g", "0.00"),
        (9.9996, ".4g", "10.00"),
        (3.14e-5, ".2g", "3.1 × 10⁻⁵"),
        (-7.619853e-24, ".4g", "−7.620 × 10⁻²⁴"),
        (2.5e12, ".2g", "2.5 × 10¹²"),
        (0.5, ".1e", "5.0 × 10⁻¹"),
        (-0.0001, ".2f", "0.00"),
        (2, "+.1f", "+2.0"),
        (1e300, ".2f", "1.000 × 10³⁰⁰"),
        (0.0451, ".1%", "4.5%"),
        (0, ".1%", "0.0%"),
        (3.1e-5, ".1%", "0.0031%"),
        (None, ".1%", "–"),
        (math.nan, "d", "–"),
        (-math.inf, ".3f", "−∞"),
    ],
)
def test_numbers(value, spec, shown):
    assert str(number(value, spec)) == shown


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False, allow_subnormal=False))
def test_a_number_reads_back_to_its_digits(value):
    shown = number(value / 2, ".4g")
    digits = shown.digits.replace("−", "-").replace(",", "")
    assert float(f"{digits}e{shown.exponent or 0}") == pytest.approx(value / 2, rel=5.1e-4, abs=0)


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([1, 20, 3000], ["1", "20", "3,000"]),
        ([0.5, 0.25, None], ["0.50", "0.25", "–"]),
        ([12.3456, -1.0, 0], ["12.35", "−1.00", "0.00"]),
        ([1e6, 1e-6], ["1,000,000", "1.0 × 10⁻⁶"]),
        ([2e-9, 0], ["2.000 × 10⁻⁹", "0"]),
        ([], []),
    ],
)
def test_a_column_shares_its_decimals(values, shown):
    assert [str(each) for each in column(values)] == shown


def test_vectors_and_matrices():
    assert plain(matrix([1, -2])) == "[1; −2]"
    assert plain(english.fill("{m:.1f}", m=np.eye(2))) == "[1.0, 0.0; 0.0, 1.0]"


def test_markup():
    filled = english.fill(r"*a $x^*$* **b** `k: {k}` \$5 {ref}", k=3, ref=Ref("t"))
    bold = Strong(("a ", Math(("x^*",))))
    assert filled == (bold, " ", Emphasis(("b",)), " ", Code("k: 3"), " ", "$", "5 ", Ref("t"))


def test_placeholders_in_math():
    (formula,) = english.fill("$mu_{c} = {x:.1f} in { 1 }$", c="a b", x=-2)
    assert formula == Math(("mu_", Name("a b"), " = ", Number("−2.0"), " in { 1 }"))


@pytest.mark.parametrize("text", AWKWARD)
def test_values_are_never_parsed(text):
    filled = english.fill("{t}`{t}`*{t}*$ {t}$", t=text, x="read twice")
    assert filled == (text, Code(text), Strong((text,)), Math((" ", Name(text))))


def test_chinese_takes_no_blank_beside_a_chinese_value():
    filled = [plain(chinese.fill("以 {name} 为正类", name=name)) for name in ("男", "b", "男 生")]
    assert filled == ["以男为正类", "以 b 为正类", "以男 生为正类"]


def test_significant_digits_without_padding():
    shown = [str(number(value, ".5s")) for value in (0.005814, 0.0, 2.41849, 100.0, 3e-7)]
    assert shown == ["0.005814", "0", "2.4185", "100", "3 × 10⁻⁷"]


def test_lists_are_joined_in_the_language():
    names = ["a", "b", "c"]
    joined = [plain(english.fill("{n}", n=names[:count])) for count in range(4)]
    assert joined == ["", "a", "a and b", "a, b and c"]
    assert plain(chinese.fill("{n:.0%}", n=np.array([0.1, 0.2, 0.3]))) == "10%、20% 和 30%"
    assert plain(english.fill("{n}", n=["a", "b", "…"])) == "a, b, …"
    assert plain(english.sentences(["A.", (), "B."])) == "A. B."
    assert plain(chinese.sentences(["甲。", "乙。"])) == "甲。乙。"


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_have_the_same_keys_and_placeholders(topic):
    def placeholders(language):
        found = templates(language, topic).items()
        return {key: {name for name, _ in PLACEHOLDER.findall(text)} for key, text in found}

    assert placeholders("zh") == placeholders("en")


def test_the_fonts_have_every_character_of_the_templates():
    text = "".join(path.read_text(encoding="utf-8") for path in REPORT.glob("*/*.yaml"))
    assert {each for each in set(text) - {"\n"} if not fonts.has_glyph(each)} == set()


def test_a_character_without_a_glyph_is_spelled_out():
    assert fonts.drawable("男 é Ω 한\a\n.") == "男 é Ω [U+D55C][U+0007] ."
    assert fonts.printable("한\a") == "한[U+0007]"


def test_nothing_heavy_is_imported():
    code = (
        "import sys, prlab.report.writers.pdf, prlab.report.writers.html\n"
        "print(*{'docx', 'lxml', 'matplotlib', 'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
