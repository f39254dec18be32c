# The answer key.
students: "{table} gives the answers for each student, whose samples are set by the seed. The file `{file}` has them with every digit."
other: "{table} gives the answers. The file `{file}` has them with every digit."
first: The table stops after the first {count} entries.
caption: The answers to the questions.
errors:
  train: Each classifier's error rate on the training samples.
  test: Each classifier's error rate on the test samples.
  cv: Each classifier's error rate by cross-validation.
  loo: Each classifier's error rate by leave-one-out.
  b632: Each classifier's error rate by the .632 bootstrap.
  b632plus: Each classifier's error rate by the .632+ bootstrap.
