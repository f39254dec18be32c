# Friedman (1989), case 2: with few samples, regularizing beats the linear and the quadratic rule.
experiments:
  friedman:
    gaussian:
      classes: {a: {mean: 0, cov: 1}, b: {mean: [3], cov: 2}, c: {mean: [0, 4], cov: 3}}
      train: 13
    classifiers:
      linear: {method: bayes, covariance: shared}
      quadratic: {method: bayes}
      regularized:
        method: bayes
        choose: {pooling: [0, 0.125, 0.354, 0.65, 1], shrinkage: [0, 0.25, 0.5, 0.75, 1]}
    sweep: {gaussian.features: [6, 10]}
    replicates: 100
