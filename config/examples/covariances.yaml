# Two kinds of iris, of which the first 25 each train: three shared covariances, distances and
# bounds, and the accuracy under three priors. Data by Anderson and Fisher.
experiments:
  covariances:
    files:
      train: sklearn:iris
      classes: [versicolor, virginica]
      features: [3, 4]
      split: {first: 25}
    classifiers:
      shared: {method: bayes, covariance: shared}
      diagonal: {method: bayes, covariance: shared_diagonal}
      spherical: {method: bayes, covariance: shared_spherical}
    predict: [[4.8, 1.8], [4, 1.2]]
    sweep: {priors.versicolor: [0.5, 0.75, 0.9]}
