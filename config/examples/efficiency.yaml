# Efron (1975): on normal classes, logistic regression needs more samples than the linear rule to
# come as close to the Bayes error.
experiments:
  efficiency:
    gaussian: {features: 4, classes: {a: {mean: 0}, b: {mean: [3]}}}
    classifiers:
      lda: {method: bayes, covariance: shared}
      logistic: {}
    sweep: {gaussian.train: [100, 150, 200, 300, 400]}
    replicates: 200
