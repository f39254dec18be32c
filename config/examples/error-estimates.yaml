# Efron and Tibshirani (1997): how well does each estimate tell a rule's true error?
experiments:
  error-estimates:
    gaussian:
      features: 5
      classes: {a: {mean: [-1]}, b: {mean: [1]}}
      train: 7
      test: 500
    classifiers:
      lda: {method: bayes, covariance: shared}
      knn: {}
    validation: [loo, {folds: 5, repeats: 1}, {bootstrap: 50}]
    replicates: 200
