# The chapter that any experiment gets.
headings:
  setting: Set-up
  estimates: Estimates
  steps: Preprocessing
  methods: Classifiers
  sweep: Results over the sweep
  errors: Errors
  refusals: Refusing to decide
  roc: ROC analysis
  predictions: Predictions

same_file: {opening: The file, within: the file}
feature: $x_{j}$ for {name}
features: Formulas write {named}.
replicates: The experiment is repeated on {count} fresh draws, the replicates.
repeated_splits: The file is split {count} times at random. These splits are the replicates.
categories: >-
  Naive Bayes uses the categories as such. For other methods, each value of a category becomes a
  feature that is 1 or 0; of two values, only the second does.
refused: refused
later_replicate: The draws begin with replicate number {number}.
prior: "{p} for class “{name}”"
priors:
  shares: The priors are the classes' shares of the training samples, and the overall error is the share of all samples that are misclassified.
  given: The priors are {listed}.
  weighted: The overall error is the mean of the classes' errors, weighted by the priors.
validation:
  once: Errors are estimated by stratified {folds}-fold cross-validation (seed {seed}).
  repeated: Errors are estimated by stratified {folds}-fold cross-validation, repeated {repeats} times (seed {seed}).
  loo: Errors are estimated by leave-one-out cross-validation.
  bootstrap: Errors are estimated from {samples} bootstrap samples, drawn within each class (seed {seed}).
standardize: >-
  For the methods that depend on the features' scales, these are standardized within each training
  set. Equations are given in the original units.
loss:
  none: Every kind of mistake costs the same.
  given: "The loss matrix has a row for each true class and a column for each decision:"
scatter: >-
  The within-class and between-class scatter matrices follow. `{file}` holds these and further
  estimates at full precision.
bounds: >-
  The Bayes error is {bayes_error}. Bhattacharyya's bound on it is {bhattacharyya}, and
  Chernoff's {chernoff}, at $s = {s:.3f}$. With unlimited training samples in the priors'
  proportions, the nearest-neighbour rule would have an error of {nearest_neighbour_limit}.
failed: >-
  *Fits that failed: {count}.* The figures of a classifier are over its fits that succeeded.
  `{file}` counts the failures point by point.
failed_once: >-
  *Fits that failed: {count}.* The figures that need them are left out, and all others are given.
plain_error: error
share_wrong: share of mistakes
weighted_error: prior-weighted error

here: For {place}.
averaged: The figures are means over the replicates.
first_classes: The first {shown} of {count} classes are shown.
first_features: The first {count} features are shown.
sweep:
  size: The sweep has {count} points, listed below.
  details: Where one point is described in detail, it is {place}.
  undrawn: Of its {count} grids, the first {shown} get figures; the CSV files hold the results of all.
  axis: "{key} takes {values}."
  range: "{key} takes {count} values from {first} to {last}."
  some: Shown are {shown} of the {count} points; `{file}` has them all.

splits:
  train: training
  test: test
  cv: cross-validation
  loo: leave-one-out
  b632: .632 bootstrap
  b632plus: .632+ bootstrap
on:
  train: on the training samples
  test: on the test samples
  cv: in cross-validation
  loo: by leave-one-out
  b632plus: by the .632+ bootstrap
series: {noise: Noise $n$, pulses: Pulses $f$, signal: Signal $s$}

finding:
  interval: " (95% interval {low} to {high})"
  one_class: The samples are of one class, whose density is estimated.
  only: "The {kind} of {names} {on} is {error}{limits}."
  best: "The least {kind} {on} is that of {names}: {error}{limits}."
  tied: "The least {kind} {on} is shared by {names}: {error}{limits}."
  accuracy: That is an accuracy of {accuracy}.
  share: "The classifier {name} is wrong for {share} of the samples {on}, an accuracy of {accuracy}."
  clear: The lead over {names} is unlikely to be chance (paired test, $p$ {p}).
  close: By a paired test, the lead over {names} may be chance.
  copies: >-
    Many rows are copies of others. With each row's copies kept in its fold, the error of {name}
    is {grouped_error}, not {error}.
  incomplete: Some fits of {names} failed; the chapter says why.
  best_of_many: >-
    The lowest value is the best of {count}, and so it is too low as an estimate. Only new samples
    can tell how good that setting is.
  flattered: Errors on the training samples tend to flatter a rule.
  risk: "The least risk is that of {names}: {risk:.3g}{limits}."
  only_risk: The risk is {risk:.3g}{limits}.
  bayes: The Bayes error is {error}.
  bayes_simulated: A simulation puts the Bayes error at {error}.
  estimates: The statistics of {classes} classes are estimated, and no classifier is trained.
  failed: No classifier could be trained on these {classes} classes.
  end: "{error} ({name}, {place})"
  sweep: Over the {count} points of the sweep, the {kind} {on} ranges from {lowest} to {highest}.
  sweep_risk: The risk is least for {name} at {place}, with {risk:.3g}.

captions:
  components: The principal components that {name} keeps, fitted to all the training samples.
  estimates:
    cov: The maximum-likelihood estimates of each class's mean and covariance matrix.
    cov_unbiased: Each class's sample mean and unbiased covariance matrix.
  spreads:
    cov: Each class's sample means, with standard deviations (divisor $N$) in brackets.
    cov_unbiased: Each class's sample means, with standard deviations in brackets.
  misses: How far the estimates lie from the true parameters, by the Euclidean norm of the difference.
  counts: The training samples of each class.
  frequencies: How many training samples of each class have each value of a category.
  distances: >-
    Distances between the classes, by the normal densities of maximum likelihood. Mahalanobis's uses
    the pair's pooled covariance. The bounds are on the Bayes error of that pair of densities alone.
  point_distances: >-
    The distance of each given point from each class's mean. A rule that has covariances measures
    Mahalanobis's distance by them, and any other Euclid's.
  directions: The leading ones of the {count} direction(s) that {name} keeps, fitted to all the training samples.
  ranking: The features that {name} ranks highest, on all the training samples.
  metrics:
    positive: Sensitivity, specificity, precision and $F_1$ {on}. The positive class is “{name}”.
    each: Sensitivity, specificity, precision and $F_1$ {on}, of each class against the rest.
    mean: Sensitivity, specificity, precision and $F_1$ {on}, as means over the classes.
  refusals: >-
    The share of samples refused {on}, and the error among the others. Elsewhere in this chapter,
    errors are those of deciding on every sample.
  times: The time to train each classifier, and to classify the samples counted, on this computer.
  error_estimators: >-
    Each estimate of the error against the true error of the rule trained on the same samples: the
    means over the replicates, the bias with its standard error, and the root-mean-square error (RMSE).
  density_errors: The root-mean-square difference between each estimate and the true density, at 2,000 further samples.
  signal: Mean and variance (divisor $N - 1$), each with its standard error and beside its true value.
  estimators: >-
    Bias and root-mean-square error (RMSE) of the estimators over the replicates, for the first
    feature of class “{name}”: the mean $m$, and the variance with the divisors $N$ and $N - 1$.
  errors: Overall error rates with 95% intervals.
  sweep: Overall error rates over the sweep, with standard errors.
  risk: The risk, or mean loss, {on}. Where theory gives them, the rule's exact risk and the least possible one stand beside it.
  confusion: Confusion matrices {on}, with each class's error. An arrow marks the decision.
  confusions: Each classifier's commonest mistakes {on}. The whole matrices are in `{file}`.
  paired_errors: Differences between the errors {on}, paired replicate by replicate, with standard errors.
  failures: Why fits failed, the commonest causes first.
  areas: Areas under the ROC curves (AUC) {on}.
  many_areas: Areas under the ROC curves (AUC) {on}, each class against the rest. `{file}` has every class's, with its interval.
  mcnemar: McNemar's paired test of the difference between two errors {on}, with its standard error.
  paired_risks: Paired test of the difference between two risks {on}, with its standard error.
  paired_areas:
    delong: DeLong's paired test of the difference between two areas, with its standard error.
    dependent: >-
      Paired test of the difference between two cross-validated areas, with its standard error. It
      allows for the dependence between the folds.
    monte_carlo: Differences between the areas, paired replicate by replicate, with standard errors.
  points: >-
    Two operating points on the ROC curves {on}: that of least risk, and Neyman and Pearson's (NP),
    which detects most at a false-alarm rate of at most {rate}. Each has its false-alarm rate $P_F$
    and its detection rate $P_D$.
  cut: $c$ is the cut on the classifier's score, which for a Bayes rule is the log-odds.
  predictions: Decisions on the given points, with posterior probabilities where the method has them.
legend:
  exact: “Exact” is the trained rule's true error, found by analysis.
  exact_mean: “Exact” is the trained rule's true error, found by analysis and averaged over the replicates.
  simulated: “Simulated” estimates the true error on a large independent sample.
  bayes: “Bayes” is the least error that any rule can have.
  bayes_simulated: The Bayes error has no exact value here, and is simulated.
  sd_replicates: Errors are means over the replicates, and SD is their spread.
  sd_repeats: SD is the spread over the repeats of cross-validation.
  dependent: The intervals of cross-validation allow for the dependence between its folds.
  repeated_splits: The splits share their samples, which the intervals and tests allow for.
  bootstrap: The bootstrap's estimates of one training set have no interval.
  accuracy: The accuracy is the plain share of right decisions {on}.
  dependent_test: The test allows for the dependence between the folds.
  within_folds: Each area is the mean of the areas within the folds.
  own_folds: One sample has no area, so stratified folds are used here in place of leave-one-out.
  all_folds: The rates are those of one cut over all folds and repeats.
  grouped: “Copies together” is the error when all copies of a row lie in the same fold.
  mean_counts: Counts are means over the repeats.
  positive: The positive class is “{name}”.
  rest: Each class stands against the rest.
  delong: Standard errors (SE) are DeLong's.
  monte_carlo: Each is a mean over the replicates, with its standard error (SE) and interval.
  clear: "Comparisons with $p < {level}$, not corrected for their number: {clear} of {count}."
  clearest: The clearest are shown; `{file}` has them all.
  first_rows: The first rows are shown; `{file}` has them all.

columns:
  component: Component
  variance: Variance
  variance_share: Share
  total_share: Cumulative share
  class: Class
  prior: Prior
  train: Training
  test: Test
  count: Samples
  mean: Mean $bold(m)_i$
  cov: Covariance $S_i slash N_i$
  cov_unbiased: Covariance $S_i slash (N_i - 1)$
  series: Series
  signal_mean: Mean
  signal_mean_exact: True mean
  signal_var: Variance
  signal_var_exact: True variance
  mean_bias: Bias of $m$
  mean_rmse: RMSE of $m$
  cov_bias: Bias, $N$
  cov_rmse: RMSE, $N$
  cov_unbiased_bias: Bias, $N - 1$
  cov_unbiased_rmse: RMSE, $N - 1$
  feature: Feature
  classifier: Classifier
  split: Samples
  error: Error
  weighted_error: Prior-weighted error
  share_wrong: Misclassified
  accuracy: Accuracy
  grouped_error: Copies together
  train_error: Training
  test_error: Test
  cv_error: Cross-validation
  loo_error: Leave-one-out
  b632_error: ".632"
  b632plus_error: ".632+"
  interval: 95% interval
  sd: SD
  se: SE
  exact: Exact
  simulated: Simulated
  bayes: Bayes
  bayes_simulated: Bayes, simulated
  risk: Risk
  exact_risk: Exact risk
  bayes_risk: Bayes risk
  bayes_simulated_risk: Bayes risk, simulated
  true_class: True class
  decision: Decision
  auc: AUC
  mean_auc: Mean AUC
  lowest: Lowest (class)
  highest: Highest (class)
  pair: Classifiers
  difference: Difference
  z: $z$
  p: $p$
  least_risk_fpr: Least risk $P_F$
  least_risk_tpr: $P_D$
  least_risk_cut: $c$
  neyman_pearson_fpr: NP $P_F$
  neyman_pearson_tpr: $P_D$
  neyman_pearson_cut: $c$
  sample: Point
  share: Share of replicates
  posterior: Posterior
  failed: Failed
  cause: Cause
  classes: Classes
  euclidean: Euclidean
  mahalanobis: Mahalanobis
  bhattacharyya_distance: Bhattacharyya
  divergence: Divergence
  bhattacharyya: Bhattacharyya bound
  chernoff: Chernoff bound
  value: Value
  direction: Direction
  rank: Rank
  score: Score
  step: Step
  wrong: Wrong
  term: Term
  coefficient: Coefficient
  chosen: Chosen
  mixture_component: Component
  weight: Weight
  posterior_mean: Posterior mean $bold(mu)_n$
  posterior_cov: Posterior covariance $Sigma_n$
  sensitivity: Sensitivity
  specificity: Specificity
  precision: Precision
  f1: $F_1$
  least_posterior: Threshold
  rejected: Refused
  decided_error: Error of the others
  forced_error: Error without refusing
  train_time: Training (ms)
  classify_time: Classifying (ms)
  estimator: Estimate
  mean_estimate: Mean
  true_error: True error
  bias: Bias
  rmse: RMSE
  mean_miss: Mean
  cov_miss: Covariance, $N$
  cov_unbiased_miss: Covariance, $N - 1$
