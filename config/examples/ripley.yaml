# The synthetic data of Ripley, Pattern Recognition and Neural Networks (1996).
experiments:
  ripley:
    title: Ripley's synthetic data
    gaussian:
      classes:
        "0": {cov: 0.03, mixture: [{mean: [-0.7, 0.3]}, {mean: [0.3, 0.3]}]}
        "1": {cov: 0.03, mixture: [{mean: [-0.3, 0.7]}, {mean: [0.4, 0.7]}]}
      train: 125
      test: 500
    classifiers: [fisher, bayes, {knn: {k: 5}}, optimal]
