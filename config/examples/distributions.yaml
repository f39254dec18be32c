# Classes that are not normal, by their names in scipy.stats. The priors draw each sample's class.
experiments:
  distributions:
    title: A mixture of a uniform and a triangular density, against a gamma density
    distributions:
      classes:
        a:
          mixture:
            - {weight: 0.4, distribution: uniform, loc: 0, scale: 2}
            - {weight: 0.6, distribution: triang, c: 0.5, loc: 1, scale: 3}
        b: {distribution: gamma, a: 2, loc: 2}
      priors: {a: 0.7, b: 0.3}
      train_total: 300
      test_total: 2000
    classifiers: [bayes, {parzen: {width: 0.3}}, optimal]
