replayed: The replayed draw gives {regenerated:.5s}.
outside: It lies outside {low:.5s} to {high:.5s}, where 99.9% of all draws fall.
other_split: It lies outside {low:.5s} to {high:.5s}, which allows for another split of the file.
misnamed: The figure is not the quantity named, which is {meant}.
missing: The experiment has been changed and no longer gives this figure.
other_problem: The experiment has been changed, and poses another problem than the figure is about.
other_draw: The experiment has been changed, and no longer replays the draw behind the figure.
failed: The classifier could not be fitted, so this run lacks the figure.
blank: No number was given.
no_spread: >-
  It is not known how much this figure varies. Give the claim an sd, or mark it as a replay if it
  comes from the same samples.
unreadable: The answer cannot be read as one number.
missing_student: The table has no row for this student.
unknown_student: The sweep has no samples for this student.
