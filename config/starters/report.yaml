seed: 0  # another seed gives other samples and other folds
report:
  language: en  # or zh, for Chinese
  formats: [pdf, html, docx]
  text: report.md  # your own words: the title, the aim, the analysis and the conclusions
  # cover: {Name: "", Student number: "0001"}

