# Ambroise and McLachlan (2002): the best 10 of 2,000 noise features seem to part the classes.
# Selected afresh inside each fold, they do no better than guessing.
experiments:
  selection-bias:
    gaussian: {features: 2000, classes: {a: {mean: 0}, b: {mean: 0}}, train: 20, test: 0}
    steps:
      select: {by: fisher, keep: 10}
    classifiers: [fisher, knn]
    validation: {folds: 10, repeats: 1}
    replicates: 100
