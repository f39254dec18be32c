// The look of the PDF. prlab.report.writers.pdf writes one call to these functions a block.
// Font sizes and the width of the text agree with prlab.report.writers.measuring.

#let accent = rgb("1f3f66")
#let muted = luma(90)
#let hairline = 0.4pt + luma(150)
#let mono = ("DejaVu Sans Mono", "Noto Sans SC", "DejaVu Sans")
#let chinese = regex("[\p{Han}\u{3000}-\u{303f}\u{ff00}-\u{ffef}]+")

// Chinese has a face of one weight, so its bold is the sans face with a thin outline.
#let heavy(body) = {
  show chinese: it => context text(font: "Noto Sans SC", stroke: 0.022em + text.fill, it)
  body
}
#let bold(body) = strong(heavy(body))
#let mono-text(body) = text(0.8em, font: mono, ligatures: false, body)
// A line may break between any two boxes. A zero-width space would end up in copied text.
#let anywhere(word) = word.clusters().map(it => if it == " " { it } else { box(it) }).join()
// A formula with a matrix would touch the lines above and below.
#let tall(body) = box(inset: (y: 0.3em), body)

// It names the chapter that the page begins with.
#let running-header = context {
  let is-begun(at) = at.page < here().page() or (at.page == here().page() and at.y < 40mm)
  let begun = query(<running>).filter(it => is-begun(it.location().position()))
  if begun.len() > 0 {
    set text(9pt, muted)
    grid(columns: (1fr, auto), column-gutter: 2em, ..begun.last().value)
    v(-0.6em)
    line(length: 100%, stroke: hairline)
  }
}

#let report(title: "", language: "en", body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: 25mm, top: 25mm, bottom: 21mm), numbering: "1")
  set page(header: running-header)
  // Quotation marks and dashes are as wide as a character in Chinese.
  let latin = if language == "zh" { (name: "Libertinus Serif", covers: "latin-in-cjk") } else {
    "Libertinus Serif"
  }
  let others = ("Noto Serif SC", "Noto Sans SC", "DejaVu Sans")
  // Without a fallback, no font is used but those named here.
  set text(font: (latin, ..others), fallback: false)
  set text(size: 10.5pt, lang: language, hyphenate: false, overhang: false)
  set par(justify: true, leading: if language == "zh" { 0.85em } else { 0.65em }, spacing: 1.1em)
  set list(indent: 0.4em, body-indent: 0.6em, spacing: 0.9em, marker: text(accent)[•])
  set super(typographic: false, size: 0.7em)
  set math.mat(column-gap: 0.8em)
  show math.equation: set text(font: ("New Computer Modern Math", "Libertinus Serif", ..others))
  show link: set text(accent)
  show emph: it => {
    show chinese: set text(font: "Noto Sans SC")
    it
  }

  show heading: set text(accent)
  show heading: set par(justify: false)
  show heading: set block(above: 1.7em, below: 0.9em)
  show heading.where(level: 1): set text(18pt)
  show heading.where(level: 2): set text(13pt)
  show heading.where(level: 3): set text(10.5pt)
  show heading: heavy
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  set outline.entry(fill: text(muted, repeat(gap: 0.35em)[.]))
  show outline.entry: it => link(it.element.location(), {
    set text(black)
    let entry = it.indented(it.prefix(), it.inner(), gap: 0.5em)
    if it.level == 1 { bold(entry) } else { entry }
  })
  body
}

#let cover(title, subtitle, fields) = {
  set par(justify: false)
  v(8mm)
  block(below: 0pt, text(25pt, accent, par(leading: 0.45em, bold(title))))
  if subtitle != none { block(above: 14pt, text(13pt, muted, subtitle)) }
  block(above: 16pt, below: 14pt, line(length: 100%, stroke: 1pt + accent))
  if fields.len() > 0 {
    let cells = fields.map(((name, value)) => (text(muted, name), value)).flatten()
    grid(columns: (auto, auto), column-gutter: 1.6em, row-gutter: 0.8em, ..cells)
    block(above: 14pt, line(length: 100%, stroke: hairline))
  }
}

#let unlisted(body) = heading(level: 2, outlined: false, bookmarked: false, body)

// Two columns, parted at a chapter, let a report of usual length list its contents on the first page.
#let contents(title, entries, middle) = block(above: 2em, breakable: entries > 80, {
  unlisted(title)
  set par(justify: false)
  let listed(target) = outline(title: none, target: target, depth: 2, indent: 1.3em)
  if middle == none or entries <= 14 or entries > 80 {
    listed(heading)
  } else {
    set text(9.5pt)
    set par(leading: 0.55em)
    let halves = (selector(heading).before(middle, inclusive: false), selector(heading).after(middle))
    grid(columns: (1fr, 1fr), column-gutter: 2.2em, ..halves.map(listed))
  }
})

// Marks the start of a chapter, with the two texts of its running header.
#let running(title, name) = [#metadata((title, name))<running>]

#let item(depth, mark, body) = block(above: 0.9em, below: 0.9em, grid(
  columns: (depth * 1.8em, 1fr),
  align(right, text(accent, mark) + h(0.6em, weak: false)),
  par(body),
))

#let section(level, label, body) = heading(
  level: level,
  numbering: if label != "" { (..) => label + h(0.4em) },
  hanging-indent: 0pt,
  body,
)

#let lead-in(body) = block(width: 100%, sticky: true, par(body))

// A formula that is a little too wide is set smaller, and a far wider one runs over several lines.
#let formula(body) = layout(page => {
  let natural = measure(body).width
  if natural <= page.width {
    block(width: 100%, body)
  } else if natural <= 1.25 * page.width {
    scale(page.width / natural * 100%, reflow: true, box(width: natural, body))
  } else {
    set par(justify: false)
    block(width: 100%, align(center, math.equation(math.display(body.body))))
  }
})

// A caption of one line is centred, and a longer one is a justified paragraph.
#let caption(label, body) = align(center, block(align(left, text(9.5pt, {
  text(accent, bold(label))
  h(0.7em)
  body
}))))

#let numbered-table(label, title, widths, aligns, gutter, long, tall-rows, header, ..cells) = block(
  width: 100%,
  above: 1.6em,
  below: 1.6em,
  breakable: long,
  {
    block(width: 100%, below: 0.7em, sticky: true, caption(label, title))
    set text(9pt)
    set par(justify: false, leading: 0.55em)
    set table.cell(breakable: tall-rows)
    align(center, block(stroke: (y: 0.8pt), table(
      columns: widths,
      align: aligns.map(side => side + horizon),
      inset: (x: gutter / 2, y: 0.4em),
      stroke: none,
      table.header(
        ..header.map(name => table.cell(inset: (y: 0.6em), bold(name))),
        table.hline(stroke: 0.4pt),
      ),
      ..cells,
    )))
  },
)

#let numbered-figure(floating, anchor, label, title, ..pictures) = {
  let body = [#block(width: 100%, above: 1.5em, below: 1.6em, breakable: false, {
    align(center, grid(columns: pictures.pos().len(), align: bottom, ..pictures))
    block(width: 100%, above: 0.7em, caption(label, title))
  })#anchor]
  if floating { place(auto, float: true, clearance: 1.6em, body) } else { body }
}

#let listing(..lines) = block(width: 100%, fill: luma(247), inset: 8pt, radius: 2pt, {
  set par(justify: false, leading: 0.55em)
  set text(7pt, font: mono, ligatures: false, cjk-latin-spacing: none)
  lines.pos().join(linebreak())
})

#let note(warning, body) = block(
  width: 100%,
  fill: if warning { rgb("fdf3e4") } else { rgb("f0f4f9") },
  stroke: (left: if warning { 3.5pt + rgb("a84a00") } else { 1pt + accent }),
  inset: (x: 10pt, y: 9pt),
  text(10pt, body),
)
