# One feature: maximum likelihood, a normal prior on the means, a loss matrix and the reject option.
experiments:
  heights:
    gaussian:
      classes: {female: {mean: 163, cov: 30}, male: {mean: 175, cov: 40}}
      train: 15
      test: 500
    loss: [[0, 1], [3, 0]]
    classifiers:
      bayes: {reject: 0.8}
      prior: {method: bayes, prior_mean: {female: 160, male: 172}, prior_cov: 9, reject: 0.8}
    predict: [160, 169, 180]
