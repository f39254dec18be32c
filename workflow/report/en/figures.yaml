# Captions, and the sentences that may follow them.
samples:
  clouds: The samples, with the ellipses that hold 95% of each Gaussian class.
  any_shape: >-
    The samples, with an ellipse fitted to each class's mean and covariance. It would hold 95% of a
    Gaussian class.
  histograms: Histograms of the samples.
  plain: The samples of each class.
projection: >-
  The training samples projected on the direction $w$ of {classifier}. Each tick on the line is one
  sample, and rays lead to up to {rays:d} ticks of each class. The axes have equal scales.
projected: >-
  The training samples along the direction $w$ of {classifier}, which decides the first class to the
  right of the threshold.
boundaries:
  plain: The decision boundaries, over the {split}.
  bayes: The decision boundaries over the {split}, beside the Bayes boundary of the true parameters.
  densities: The decision boundaries over the {split}, beside the Bayes boundary of the true densities.
categories: The number of {split} of each class that have each value of a category.
class_means: The means of the {split}, over all and by class, as pictures.
scree: Each principal component's share of the variance, and the share that the first ones hold together.
selection: How the features were selected.
directions:
  principal: The first principal components, as pictures. Light pixels weigh positively and dark ones negatively.
  fisher: >-
    Fisher's directions, as pictures of the weights that they give the pixels. Light pixels weigh
    positively and dark ones negatively.
rebuilt: Some {split}, rebuilt from as many principal components as is written under each picture.
mistakes: Misclassified samples, spread over the classes. Each label leads from the true class to the decision.
densities:
  curves:
    known: The density estimates over the true density.
    unknown: The density estimates over a histogram of the samples.
  contours:
    known: >-
      Contours of the density estimates and of the true density, at the heights where the true
      contours enclose {shares} of the class.
    unknown: Contours that enclose {shares} of each density estimate within the panel.
posteriors:
  plain: >-
    The fitted class densities over histograms of the {split}, and the posteriors. The strip along
    the axis has the colour of the class that is decided.
  risks: >-
    The fitted class densities over histograms of the {split}, the posteriors, and the conditional
    risk of deciding for each class. The strip along the axis has the colour of the class that is decided.
regions: The decision regions, each shaded in the colour of its class, with the {split}.
tree: >-
  The questions that {classifier} asks. A leaf gives its decision, and how many of its training
  samples belong to that class.
training: The course of training.
refusals: >-
  The error among the decided samples against the share refused, on the {split}, as the threshold on
  the posterior rises. A marker shows the chosen threshold.
confusion: Confusion matrices on the {split}. A darker cell holds more of its true class.
signals: >-
  The noise $n$, the pulses $f$ and the signal $s$: the first {shown:d} samples, and histograms of
  all {samples:d}.
roc:
  two: ROC curves on the {split}, with {positive} as the positive class.
  many: ROC curves on the {split}, each class against the rest.
variation: >-
  The effect of the {key}: the first {shown:d} samples of the signal, the histogram of all samples, the
  threshold of least error, and the ROC curves.
threshold_error: >-
  The exact error over the threshold $t$, with the measured errors on it. The right panel is a
  close-up, with 95% intervals.
sweep:
  curves: The {measure} on the {split} against the {keys}.
  dots: The {measure} on the {split} for each value of the {keys}.
  families: The {measure} on the {split} against the {keys}.
  maps: The {measure} on the {split} over the {keys}.
  effects: >-
    The {measure} on the {split} over the {keys}. Each panel varies one key, and shows the
    mean and the range over the others.
  distribution: The distribution of the {measure} on the {split} over {count:d} values of the {keys}.
  estimators: Each estimate of the error rate against the {keys}.
estimation: >-
  The root-mean-square error of the estimates against the sample size, over all entries and classes.
  The broad line falls as $N^(-0.5)$.
spread: >-
  The errors of {replicates:d} replicates: each mean with its 95% interval, in a bar that reaches one
  standard deviation to either side.
notes:
  thinned: About {dots:d} evenly chosen samples are drawn in a panel.
  plane: The {features:d} features are projected on Fisher's plane.
  principal_plane: The {features:d} features are projected on their first two principal components.
  section: The boundaries are cuts through that plane, so a sample may only seem to be on the wrong side.
  first_classifiers: The first {shown:d} classifiers are shown.
  unscored: There are no scores, and so no ROC curve, for {unscored}.
  deviates: Normal-deviate axes spread out the corner; rates of 0 and 1 lie on their edges.
  bands: Bands are 95% intervals.
  bars: Bars are 95% intervals.
  training:
    exact: The right panel sets the training error against the exact error.
    test: The right panel sets the training error against the test error.
    cv: The right panel sets the training error against the cross-validated error.
    loo: The right panel sets the training error against the leave-one-out error.
    b632: The right panel sets the training error against the .632 bootstrap error.
    b632plus: The right panel sets the training error against the .632+ bootstrap error.
    mixed: The right panel sets the training error against the exact error, and for {measured} against the error of the left panel.
  replicates: Each point is the mean of {replicates:d} replicates.
  mean_curve: The detection rates are the means of the first {replicates:d} replicates.
  traced: "`roc.csv` has the curves of {traced:d} of the sweep's {points:d} points."
  failed: Replicates whose fit failed are left out.
  vertices: Curves pass through {vertices:d} evenly chosen points.
  zeros: The logarithmic axis cannot show an error of 0, or an interval that reaches it.
  zipped: The {followers} change with the {leader}.
  others: Here {others}.
  own_plane: For {own}, the axes are the two features that the steps leave, so the whole rule is seen.
  spikes: Tall spikes are cut off.
  no_estimate: A panel has no estimate where the fit failed.
  first_replicate: The estimates are those of the first replicate.
  scores: A ranking keeps the features with the highest scores.
  rounds: A search's curve gives the criterion of its best subset after each round.
  top_levels: >-
    Only the top {depth:d} of its {levels:d} levels are drawn; it has {leaves:d} leaves. The tree goes
    on below a dashed box.
  first_curves: The first {shown:d} curves are shown.
  first_classes: The first {shown:d} classes are shown.
  first_categories: The first {shown:d} of the {categories:d} categories are shown.
  frequent_values: A category shows at most its {values:d} most frequent values.
  course:
    step: The perceptron's criterion and mistakes are those of all training samples after each step.
    epoch: An epoch is one pass through the training samples.
    iteration: EM fits each class's mixture on its own.
where: Here {where}.
first_points: >-
  The sweep has {points:d} points. What needs a point's settings or samples covers only the first
  {shown:d} here; the result tables have the errors and areas of all.
places: "Left: {left}. Right: {right}."
pair: "Left: {left} Right: {right}"
on: {train: training samples, test: test samples, cv: held-out folds, loo: left-out samples, b632: bootstrap samples (.632), b632plus: bootstrap samples (.632+)}
measures: {error: error rate, risk: risk, auc: area under the ROC curve, case: settings}

# The words in the figures. They take no math.
splits: {train: Training samples, test: Test samples}
titles:
  train: Training error
  test: Test error
  cv: Cross-validated error
  training:
    exact: Training error against true error
    test: Training error against test error
    cv: Training against cross-validated error
    loo: Training against leave-one-out error
    b632: Training against .632 bootstrap error
    b632plus: Training against .632+ bootstrap error
  loo: Leave-one-out error
  b632: .632 bootstrap error
  b632plus: .632+ bootstrap error
  threshold: Threshold {cuts}
  thresholds: Thresholds {cuts}
  mistakes: "{classifier}: {shown:d} of {count:d} mistakes on the {split}"
  means: Class means
  covariances: Class covariances
axes:
  density: Density
  share: Share
  first: First Fisher direction
  second: Second Fisher direction
  first_component: First principal component
  second_component: Second principal component
  across: Widest direction across it
  projection: Distance from the threshold along w
  decision: Decision
  truth: True class
  fpr: False-alarm rate
  tpr: Detection rate
  time: Sample number
  noise: Noise n
  pulses: Pulses f
  signal: Signal s
  threshold: Threshold t
  error: Error rate
  risk: Risk (mean loss)
  auc: Area under the ROC curve
  case: Setting
  cumulative: Cumulative share
  rmse: Root-mean-square error
  accuracy: Accuracy
  count: Samples
  posterior: Posterior
  conditional_risk: Conditional risk
  component: Principal component
  components: Number of components
  variance_share: Share of the variance
  feature: Feature
  features: Number of features
  added: Feature added
  score: Score
  criterion: Scatter criterion
  step: Step
  epoch: Epoch
  iteration: EM iteration
  perceptron: Perceptron criterion
  wrong: Mistakes
  loss: Training loss
  likelihood: Mean log-likelihood
  refused: Share refused
  decided_error: Error among the decided
legend:
  fitted: Fitted
  true: "True"
  density: True density
  samples: Samples
  densities: True densities
  bayes_boundary: Bayes boundary
  line: Projection line
  boundary: Boundary
  threshold_point: Threshold point
  threshold: Threshold
  bayes_threshold: Bayes threshold
  roc_exact: Exact curve
  roc_least_risk: Minimum risk
  roc_neyman_pearson: Neyman–Pearson, α = {rate}
  exact_error: Exact error
  any: Any {key}
  exact_risk: Exact risk
  bayes_risk: Bayes risk
  bayes_simulated_risk: Bayes risk, simulated
  exact_auc: Exact area
  false_alarms: From false alarms
  misses: From misses
  measured: "Measured: {classifier}"
  training: Training error
  bayes: Bayes error
  bayes_simulated: Bayes error, simulated
  mean: Sample mean
  cov: S/N
  cov_unbiased: S/(N − 1)
  cov_known_mean: About the true mean
  root_law: Slope −1/2
  sd: ± 1 standard deviation
  estimate: Estimate
  histogram: Histogram
  refused: Refused
  reject: "{classifier}, threshold {threshold}"
  support: Support vector
  kept: Sample kept
  dropped: Sample not kept
  component: Component (95%)
  selected: Kept
  unselected: Dropped
  all: All
  original: Original
tree_words: {yes: "yes", no: "no", count: "{count:d} samples"}
