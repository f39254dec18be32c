# The three standard problems of Fukunaga, Introduction to Statistical Pattern Recognition (1990).
report: {title: Fukunaga's three problems}
experiments:
  I-I:
    title: "I-I: the means differ"
    gaussian:
      features: 8
      classes: &apart {ω1: {mean: 0}, ω2: {mean: [2.56]}}
      train: 100
      test: 1000
    classifiers: &classifiers
      fisher: {}
      bayes: {}
      knn: {k: 7}
      parzen: {width: 1}
  I-4I:
    title: "I-4I: the covariances differ"
    gaussian:
      features: 8
      classes: {ω1: {mean: 0}, ω2: {mean: 0, cov: 4}}
      train: 100
      test: 1000
    classifiers: *classifiers
  I-Λ:
    title: "I-Λ: both differ"
    gaussian:
      features: 8
      classes:
        ω1: {mean: 0}
        ω2:
          mean: [3.86, 3.10, 0.84, 0.84, 1.64, 1.08, 0.26, 0.01]
          cov: [8.41, 12.06, 0.12, 0.22, 1.49, 1.77, 0.35, 2.73]
      train: 100
      test: 1000
    classifiers: *classifiers
  sample-size:
    title: "I-I with five samples a feature in each class"
    gaussian: {classes: *apart}
    classifiers: {linear: {method: bayes, covariance: shared}, quadratic: {method: bayes}}
    replicates: 100
    sweep:
      zip: {gaussian.features: [4, 8, 16, 32], gaussian.train: [20, 40, 80, 160]}
