# The first page, the parts that written chapters share, the audit and the appendix.
title:
  labs: "Pattern recognition: lab report"
  other: "Pattern recognition: experiment report"
findings: Main findings
originals: >-
  The labs repeat those of two course reports made with MATLAB, called the originals here, and set
  exact theory beside the measurements.
finding: "{title}*.* {text}"
more: The findings of {count} further experiments are in their chapters.
sections: {aim: Aim, theory: Theory, task: Task, results: Results, conclusions: Conclusions}
clauses: {between: ", ", last: " and "}
base_case: base case

conclusions:
  summary: "*Conclusions put to the test.* The chapters take up {count} of the originals' conclusions: {counts}."
  counts:
    supported: "{count} confirmed"
    partly: "{count} true in part"
    refuted: "{count} refuted"
    undecided: "{count} undecided"
    measured: "{count} too vague for a verdict"
    remark: "{count} needing only a remark"
    untested: "{count} untested"
  refuted: "The results refute: {claims}"
  quoted: “{claim}”
  opening: The original report draws the conclusions below.
  see: The verdicts follow from the tests in {table}.
  item: "*{number}.* “{claim}” *{verdict}*"
  verdicts:
    supported: Confirmed.
    partly: True in part.
    refuted: Refuted.
    undecided: "Undecided: the test lacks the power."
    measured: Too vague for a verdict.
    remark: A remark suffices.
    untested: Not tested, as this run lacks the results for it.
  outcomes: {supported: met, refuted: not met, undecided: undecided, measured: size only}
  caption: >-
    Tests of the conclusions. A condition counts as met, or as not met, only where the effect lies
    {errors} standard errors or more from the bound. An effect without a standard error is exact.

audit:
  title: Audit of the printed figures
  opening: >-
    Each printed figure in the claims file is tied to one cell of a result table, and is judged by
    the same rules, with allowance for its rounding:
  meanings:
    identical: "*Identical.* The very draw behind the figure was replayed, and gives every printed digit."
    consistent: "*Consistent.* The draw is not known, and the figure lies in the central 99.9% of what fresh draws give, with the classifier trained anew on each. For a file, another split is allowed for."
    differs: "*Differs.* The replay gives other digits, or the figure lies outside what sampling can explain."
    unchecked: "*Unchecked.* The figure was left blank, its experiment has been changed, or its spread is not known."
  tally: "Of {count} in all, the audit finds {counts}."
  counts:
    identical: "{count} identical to the last printed digit"
    consistent: "{count} consistent with sampling error"
    differs: "{count} at odds with the results"
    unchecked: "{count} unchecked"
  flagged: It flags {count} as reproducible, yet not the quantity named.
  verdicts: {identical: identical, consistent: consistent, differs: differs, unchecked: unchecked}
  differences: Figures that differ
  misnamed: Figures that are not the quantity named
  flag: "*{quantity}* in “{title}” is printed as {printed}, which can be reproduced. {note}"
  unchecked: Figures that were not checked
  others: "{count} more"
  remarks: Other remarks
  remark: "{quantities} in “{title}”. {note}"
  all: Every figure
  replayed: "*{quantity}* in “{title}” is printed as {printed}. {note}"
  sampled: "*{quantity}* in “{title}” is printed as {printed}, where this run gives {regenerated}. {note}"
  edited: >-
    Figures are compared with the experiments as they are configured now. Where one has been changed
    since a figure was printed, a difference is to be expected, and the reason on file may not apply.
  columns: >-
    Beside each printed figure stand the figure of this run and, where theory has one, the exact value
    of what it estimates.
  caption: The printed figures of “{title}”.
  study: This run's figures come from the study `{name}`.
  none_checked: The figures of “{title}” are all unchecked.
  dagger: A dagger (†) marks one that is not the quantity named.
  first: These are the first {count} figures; `results/audit.csv` has them all.
  students:
    title: The students' answers
    opening: >-
      Each answer is compared with the value that the student's own samples give. It is right if that
      value rounds to the digits written, and these reach two decimals or come within 5% of it.
    consistent: >-
      Where a student's own folds or random starts may give another value, an answer within the range
      that chance explains is right too.
    tally: "Students with every answer right: {right} of {count}."
    missing: "No answers were handed in for these seeds: {students}."
    unknown: "These entries match no set of samples, and were not marked: {students}."
    repeated: "These students are listed more than once, and each entry was marked: {students}."
    files: The file `results/students.csv` has this summary, and `results/audit.csv` the verdict on every answer.
    caption: How many of each student's answers are right.
    first: These are the first {count} students.
    differing: "*{quantity}* is {regenerated}, not {printed}."
    blank: "*{quantity}* is blank."
    unchecked: "*{quantity}* is given as {printed}, which could not be checked."
    columns: {student: Student, name: Name, right: Right, differing: Differ, blank: Blank, unchecked: Unchecked, which: Remarks}

appendix:
  reproduction: Reproducing this report
  seeds: Seeds and versions
  same: The same config, data and software give the same results again. They were made with {versions}.
  caption: The seeds of the random numbers.
  rng: {numpy: NumPy, matlab: MATLAB's stream}
  config: Config
  cut: The config has {count} lines, of which the first are shown.
  code: Program
  files: How the files were read
  versions: Versions

columns:
  number: No.
  tested: Effect
  effect: Size
  bound: Condition
  outcome: Outcome
  experiment: Experiment
  quantity: Quantity
  printed: Printed
  regenerated: This run
  exact: Exact
  verdict: Verdict
  generator: Generator
  seed: Seed
  points: Settings
  replicates: Replicates
