# The course's names for methods and settings. They take no math, since figures show them too.
# A classifier that the config names by its method: in tables and figures, and in a sentence.
labels:
  fisher: Fisher
  bayes: Bayes
  optimal: Optimal rule
  nearest_mean: Nearest mean
  mahalanobis: Mahalanobis
  knn: k-NN
  parzen: Parzen
  mixture: Gaussian mixture
  perceptron: Perceptron
  least_squares: Least squares
  ho_kashyap: Ho–Kashyap
  logistic: Logistic regression
  svm: SVM
  tree: Decision tree
  mlp: Neural network
  threshold: Threshold
  lda: LDA
  qda: QDA
  naive_bayes: Naive Bayes
  standardize_step: Standardizing
  pca_step: PCA
  fisher_step: Fisher's directions
  select_step: Feature selection
phrases:
  fisher: Fisher's discriminant
  bayes: the Bayes classifier
  optimal: the optimal rule
  nearest_mean: the nearest-mean rule
  mahalanobis: the Mahalanobis rule
  knn: the k-NN rule
  parzen: Parzen's method
  mixture: the Gaussian mixture
  perceptron: the perceptron
  least_squares: least squares
  ho_kashyap: the Ho–Kashyap rule
  logistic: logistic regression
  svm: the SVM
  tree: the decision tree
  mlp: the neural network
  threshold: the fixed threshold
  naive_bayes: naive Bayes
quoted: “{name}”
of: "{setting} ({owner})"
comma: ", "
and: " + "
# A step's new features.
made: {pca: "PC{j}", fisher: "Fisher direction {j}", other: "{name} {j}"}

# Settings, as TITLE|SYMBOL. Where there is no symbol, the title serves.
keys:
  seed: Seed
  replicate: Replicate
  replicates: Number of replicates
  priors: Priors
  loss: Loss matrix
  positive: Positive class
  false_alarm: False-alarm rate
  standardize: Standardizing
  one_prior: Prior of class {name}|P({name})
  classes: {mean: "Mean of class {name}", cov: "Covariance of class {name}"}
  validation: {folds: Number of folds, repeats: Number of repeats, bootstrap: Bootstrap samples}
  generated:
    train: Training samples per class|N
    test: Test samples per class
    train_total: Training samples|N
    test_total: Test samples
    features: Number of features|d
    classes: Classes
    priors: Priors
  files:
    features: Features
    classes: Classes
    train: Training file
    test: Test file
    split: {test: Share of test samples, first: Training samples per class|N}
  pulses:
    amplitude: Amplitude|a
    p0: Probability of no pulse|P₀
    noise_mean: Noise mean|μ
    noise_sd: Noise standard deviation|σ
    samples: Samples|N
options:
  method: Method
  k: Number of neighbours|k
  width: Window width|h
  at: Threshold|t
  C: Cost of a margin error|C
  gamma: Kernel parameter|γ
  penalty: Penalty|λ
  rate: Learning rate|η
  margin: Margin|b
  smoothing: Smoothing|α
  pruning: Pruning parameter|α
  covariance: Kind of covariance
  unbiased: Unbiased covariance
  shrinkage: Shrinkage
  pooling: Pooling
  prior_mean: Prior mean
  prior_cov: Prior covariance
  components: Number of components|M
  restarts: Number of restarts
  distance: Distance
  vote: Kind of vote
  edit: Neighbours for editing
  condense: Condensing
  window: Window
  narrowing: Narrowing window
  impurity: Impurity
  depth: Greatest depth
  leaf: Least size of a leaf
  hidden: Number of hidden units
  activation: Activation
  solver: Training method
  momentum: Momentum
  batch: Batch size
  epochs: Number of epochs
  prototypes: Number of prototypes
  mode: Kind of correction
  max_steps: Greatest number of steps
  start: Initial weights
  kernel: Kernel
  degree: Degree of the polynomial
  feature: Feature
  reject: Threshold for refusing
  pca_step: {components: Number of principal components|m, variance: Share of the variance kept}
  fisher_step: {components: Number of Fisher directions}
  select_step: {keep: Number of features kept|d, by: Way of selecting, criterion: Criterion}
# The values of those options.
values:
  true: "yes"
  false: "no"
  rbf: Gaussian
  gaussian: Gaussian
  poly: polynomial
  shared_diagonal: shared diagonal
  shared_spherical: shared spherical
  euclidean: Euclidean
  manhattan: Manhattan
  chebyshev: Chebyshev
  gini: Gini
  sgd: gradient descent
  adam: Adam
  relu: ReLU
  single: single-sample
  batch: batch mean
  batch_sum: batch sum
  fisher: Fisher
  knn: k-NN
  lda: LDA
  linear: linear
  box: box
  full: separate
  shared: shared
  diagonal: diagonal
  spherical: spherical
  cosine: cosine
  weighted: weighted
  plain: plain
  entropy: entropy
  sigmoid: sigmoid
  first: the first
  information: mutual information
  forward: forward search
  backward: backward search
  exhaustive: all subsets
  scatter: scatter
