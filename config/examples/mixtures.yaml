# Each class is a Gaussian mixture. EM fits them, and BIC chooses the number of components.
experiments:
  mixtures:
    gaussian:
      classes:
        a: {mixture: [{mean: [-3, 0]}, {mean: [3, 0], cov: [[1, 0.6], [0.6, 1]]}, {mean: [0, 4]}]}
        b: {mixture: [{mean: [0, 0], weight: 0.7}, {mean: [5, 4], cov: 0.5}]}
      train: 300
      test: 1000
    classifiers: [mixture, bayes, optimal]
