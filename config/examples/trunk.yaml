# Trunk (1979): every further feature lowers the Bayes error, yet a trained rule ends up guessing.
experiments:
  trunk:
    title: Trunk's example of peaking
    gaussian:
      features: 10
      classes:
        a: {mean: {first: 1, power: -0.5}}      # feature i has the mean 1/√i
        b: {mean: {first: -1, power: -0.5}}
      train: 5
      test: 50
    classifiers: [nearest_mean]
    replicates: 20
    sweep:
      gaussian.features: [1, 3, 10, 30, 100, 300, 1000]
