"""Documents for the writers' tests: one like a real report, and one of everything awkward."""

import numpy as np

from prlab.text.document import (
    Bullets,
    Code,
    Document,
    Figure,
    Formula,
    Heading,
    Listing,
    Note,
    Number,
    Paragraph,
    Ref,
    Strong,
    Table,
)
from prlab.text.phrases import Phrases, column, matrix, number

AWKWARD = [
    "<b>x</b>",
    "#panic()",
    "$a_$",
    "_a",
    "=1+1",
    'say "hi"',
    "back\\slash\\",
    "a--b---c...",
    "{x}",
    "*not bold*",
    "// a /* b",
    "]) @ref <l>",
    "&amp; ~ 'q'",
    "</section>",
    "男生 Ελένη",
]
LONG_NAME = "".join(f"W{index:03d}m" for index in range(40))
FORMULAS = [
    "$hat(bold(mu)) = 1/N sum_(k=1)^N bold(x)_k, quad hat(bold(Sigma)) = 1/N sum_(k=1)^N"
    " (bold(x)_k - hat(bold(mu))) (bold(x)_k - hat(bold(mu)))^top$",
    "$p(bold(x) | omega_i) = 1/((2 pi)^(d\\/2) abs(bold(Sigma)_i)^(1\\/2))"
    " exp(-1/2 (bold(x) - bold(mu)_i)^top bold(Sigma)_i^(-1) (bold(x) - bold(mu)_i))$",
    "$P_e = P_0 integral_t^oo p(x | omega_0) dif x + P_1 integral_(-oo)^t p(x | omega_1) dif x$",
    '$d(x) = cases(omega_1 & "if" w^top x > t, omega_2 & "otherwise")$',
    "$J(w) &= (tilde(m)_1 - tilde(m)_2)^2 / (tilde(s)_1^2 + tilde(s)_2^2) \\"
    " &= norm(overline(x + y))^2 sqrt(2 sigma^2) root(3, n) binom(n, k)$",
    "$k^* = arg max_i ln P(omega_i), quad x tilde cal(N)(0, 1), quad product_i a_i in [0, 1),"
    " quad underbrace(a + b, c) underline(x) f'(x)$",
    "$bold(S)_w = {m}, quad bold(w) = {v}, quad g(x) = {a:.3f} x_1 {b:+.3f} x_2, quad n^{b} = {n}$",
]
PROSE = {
    "en": "The rule *{rule}* errs on {error:.1%} of {n} samples ({table}), against an exact"
    " {tiny:.3g}. With $bold(mu)_{rule} = {v}$ and $sigma^2 = {error}$ the boundary in {figure} is"
    " **nearly** straight, for the classes {names}. Set `classifiers.knn.k` to change it.",
    "zh": "分类器*{rule}的错误率*在 {n} 个样本上为 {error:.1%}（{table}），理论值为 {tiny:.3g}。当"
    " $bold(mu)_{rule} = {v}$ 且 $sigma^2 = {error}$ 时，{figure} 中的“决策面”**几乎**是直线，"
    "类别为 {names}。可用 `classifiers.knn.k` 修改。",
}
CODE = '''def fisher(x, y):
    """Fisher's direction. 费希尔判别"""
\tscatter = sum(np.cov(x[y == c].T) for c in (0, 1))  # within < between & so on

    return np.linalg.solve(scatter, x[y == 1].mean(0) - x[y == 0].mean(0))
'''


def picture(folder, name, width=320, height=190):
    """An SVG file of a curve in a frame."""
    points = " ".join(f"{x},{height / 2 + 60 * np.sin(x / 30):.1f}" for x in range(10, width - 9))
    path = folder / f"{name} #1's.svg"
    path.write_text(
        f'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt"'
        f' height="{height}pt" viewBox="0 0 {width} {height}"><g fill="none" stroke="#0072b2">'
        f'<rect x="10" y="10" width="{width - 20}" height="{height - 20}"/>'
        f'<polyline points="{points}"/></g></svg>'
    )
    return path


def chapter(language, files, key):
    say = Phrases(language, "layout")
    name = {"en": "Fisher's discriminant", "zh": "Fisher 线性判别"}[language]
    values = {"m": np.array([[98.25, -3.5], [-3.5, 240.125]]), "v": [-0.97, 0.25], "n": 10**6}
    prose = say.fill(
        PROSE[language],
        rule="Fisher",
        error=0.0125,
        tiny=3.1e-5,
        names=["a", "b", "c"],
        table=Ref(f"errors {key}"),
        figure=Ref(f"boundary {key}"),
        **values,
    )
    errors = zip(
        ["Fisher", "Bayes", name, "10-NN"],
        column([5, 1200, 30, 1_000_000]),
        column([0.125, -12.5, None, 3.1e-9]),
        [[number(p, ".1%"), " ± ", number(p / 9, ".2%")] for p in (0.5, 0.012, 0.1, 1)],
        [Strong(Number("0.045")), Number("0.120"), Number("0.300"), "n/a"],
        strict=True,
    )
    header = [name, say.fill("$N$"), say.fill("Threshold $w_0$"), "Test error", "Printed"]
    estimates = [
        [label, matrix(values["v"]), matrix(values["m"]), prose[:7]] for label in ("a", "b")
    ]
    return [
        Heading(name),
        Paragraph(prose),
        Heading(say.fill("{name}, $k = 10$", name=name), 2),
        *(Formula(say.fill(f, a=1.5, b=-2.25, **values)[0]) for f in FORMULAS),
        Table(f"errors {key}", name, header, list(errors)),
        Heading(name, 3),
        Figure(f"boundary {key}", prose, files[:1]),
        Note(prose[:7]),
        Table(f"estimates {key}", prose, ["Class", "Mean", "Scatter", "Note"], estimates),
        Heading("ROC", 2),
        Figure(f"pair {key}", name, files),
        Note([Strong(name), " ", prose[:7]], warning=True),
    ]


def ordinary(folder, language="en", chapters=2):
    files = [picture(folder, "left"), picture(folder, "right")]
    title = {"en": "Statistical pattern recognition", "zh": "统计模式识别实验报告"}[language]
    blocks = [block for key in range(chapters) for block in chapter(language, files, key)]
    blocks += [Heading("Program", appendix=True), Heading("Fisher", 2), Listing(CODE, "python")]
    findings = [Heading({"en": "Main findings", "zh": "主要结论"}[language])]
    findings.append(Bullets([blocks[1].text, blocks[1].text[:7]]))
    cover = [("Course", "Pattern recognition"), ("姓名", "张三"), ("Student number", "0001")]
    return Document(title, language, cover, findings, blocks, subtitle="Four labs")


def awkward(folder):
    say = Phrases("en", "layout")
    random = np.random.default_rng(0)
    big = random.normal(size=(60, 60)) * 100
    letters = [chr(ord("A") + index) for index in range(26)]
    counts = random.integers(0, 30, (26, 26))
    blocks = [Heading("Text")]
    for text in [*AWKWARD, LONG_NAME]:
        blocks.append(
            Paragraph(say.fill("plain {t} strong *{t}* code `{t}` math $mu_{t}$", t=text))
        )
    blocks += [
        Paragraph("bell\a null\0 turn\u202e half\ud800 hangul한 line\nbreak"),
        Table("names", "".join(AWKWARD), AWKWARD, [AWKWARD, [Code(text) for text in AWKWARD]]),
        Listing(
            "\n".join([*AWKWARD, LONG_NAME, "x = [" + "1000, " * 60 + "]", "a.b" * 90]), "yaml"
        ),
        Heading(LONG_NAME),
        Heading("".join(AWKWARD), 2),
        Formula(say.fill("$Sigma = {m}, quad mu = {v}$", m=big, v=big[0])[0]),
        Formula(say.fill("$" + " + ".join(f"a_{n} x_{n}" for n in range(40)) + "$")[0]),
        Paragraph(say.fill("Inline {m} too.", m=big * 1e-9)),
        Table(
            "confusion",
            "26 classes",
            ["True class", *letters],
            [[name, *column(row)] for name, row in zip(letters, counts, strict=True)],
        ),
        Table(
            "wide",
            LONG_NAME,
            ["Row", *(f"feature_{index}" for index in range(30))],
            [[number(index), *column(big[index, :30], ".3f")] for index in range(55)],
        ),
        Table(
            "long",
            "Long cells",
            [LONG_NAME, "Matrix", LONG_NAME, "Note"],
            [[LONG_NAME, matrix(big), number(1.5), "word " * 900]],
        ),
        Paragraph(",]|" * 90),
        Table("empty", "No rows", ["a", "b"], []),
        Figure("huge", LONG_NAME, [picture(folder, "huge", 900, 1500)]),
    ]
    cover = [(LONG_NAME, LONG_NAME), *((text, text) for text in AWKWARD[:3])]
    return Document(AWKWARD[0] + LONG_NAME, "en", cover, [Bullets([LONG_NAME])], blocks)
