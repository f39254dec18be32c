# The chapter that any experiment gets.
headings:
  setting: Samples and set-up
  estimates: Estimates
  steps: Preprocessing
  methods: Classifier design
  refusals: Refusing to decide
  roc: ROC analysis
  predictions: Predictions
  results: Results
  answers: Answer key
  densities: Density estimation

same_file: {opening: The file, within: the file}
feature: $x_{j}$ for {name}
replicates: The experiment is repeated on {count} fresh draws, the replicates.
repeated_splits: The file is split {count} times at random. These splits are the replicates.
categories: >-
  For a method that needs numbers, each value of a category becomes a feature that is 1 or 0. Of two
  values, only the second does.
refused: refused
later_replicate: The draws begin with replicate number {number}.
prior: "{p} for class “{name}”"
priors:
  shares: The priors are the classes' shares of the training samples.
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
  given: "In the loss matrix, rows are the true classes and columns the decisions, both in the order {classes}:"
scatter: The within-class and between-class scatter matrices are
bounds: >-
  The Bayes error is {bayes_error}. Bhattacharyya's bound on it is {bhattacharyya}, and
  Chernoff's {chernoff}, at $s = {s:.3f}$. With unlimited training samples in the priors'
  proportions, the nearest-neighbour rule would have an error of {nearest_neighbour_limit}.
failed: "*Fits that failed: {count}.* A classifier's results are over its fits that succeeded."
failed_once: "*Fits that failed: {count}.* The results that need them are left out, and all others are given."
plain_error: error
weighted_error: prior-weighted error

here: For {place}.
averaged: The values are means over the replicates.
first_classes: The first {shown} of {count} classes are shown.
first_features: The first {count} features are shown.
sweep:
  undrawn: The first {shown} get figures.
  axis: For the {key}, the values {values} are compared.
  range: For the {key}, {count} values from {first} to {last} are compared.
  some: Shown are {shown} of the {count} settings; `{file}` has them all.
  series: The settings are varied in {count} series of runs.
  set: The {key} is {values}.
  zipped: The {keys} change together.
  crossed: Every combination is run.
  seeds: The experiment is run with each of {count} seeds.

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
  share: Measured {on}, {name} gets {share} of the samples wrong, an accuracy of {accuracy}.
  clear: The lead over {names} is unlikely to be chance (paired test, $p$ {p}).
  close: By a paired test, the lead over {names} may be chance.
  copies: >-
    Many rows are copies of others. With each row's copies kept in its fold, the error of {name}
    is {grouped_error}, not {error}.
  incomplete: Some fits of {names} failed.
  best_of_many: Being the best of {count}, the lowest value is likely to be somewhat optimistic.
  flattered: Errors on the training samples tend to flatter a rule.
  risk: "The least risk is that of {names}: {risk:.3g}{limits}."
  only_risk: The risk is {risk:.3g}{limits}.
  bayes: The Bayes error is {error}.
  bayes_simulated: A simulation puts the Bayes error at {error}.
  estimates: The means and covariances of {classes} classes are estimated.
  failed: No classifier could be trained on these {classes} classes.
  sweep: The {kind} {on} is lowest for {best}, at {low}. It is highest for {worst}, at {high}.
  sweep_risk: The risk is least for {case}, at {risk:.3g}.
  case:
    both: "{name} with {place}"
    alone: "{place}"
    named: "{name}"
  level: The {kind} {on} is {low} in every case.
  components:
    1: The first principal component holds {share:.1%} of the variance.
    2: The first two principal components hold {share:.1%} of the variance.
  accuracies: The accuracy {on} lies between {low} and {high}.
  seeds: From seed to seed, the {kind} {on} lies between {low} and {high}.

captions:
  components: The variances along the principal components of the training samples.
  estimates:
    cov: The maximum-likelihood estimates of the parameters.
    cov_unbiased: The unbiased estimates of the parameters, with the divisor $N - 1$.
    used: Each class's parameters, as they enter the decision rule.
  spreads:
    cov: Each class's sample means, with standard deviations (divisor $N$) in brackets.
    cov_unbiased: Each class's sample means, with standard deviations in brackets.
    used: Each class's means, with the standard deviations that the rule uses in brackets.
  misses: How far the estimates lie from the true parameters, by the Euclidean norm of the difference.
  frequencies: How many training samples of each class have each value of a category.
  distances: >-
    Distances between the classes, by the normal densities of maximum likelihood. Mahalanobis's uses
    the pair's pooled covariance. The bounds are on the Bayes error of that pair of densities alone.
  point_distances: >-
    The distance of each given point from each class's mean. A rule that has covariances measures
    Mahalanobis's distance by them, and any other Euclid's.
  directions: "Fisher's ratio $J$ along the leading directions of the training samples. Directions kept: {count}."
  ranking: The features that rank highest on the training samples.
  metrics:
    positive: Sensitivity, specificity, precision and $F_1$ {on}. The positive class is “{name}”.
    each: Sensitivity, specificity, precision and $F_1$ {on}, of each class against the rest.
    mean: Sensitivity, specificity, precision and $F_1$ {on}, as means over the classes.
  refusals: >-
    The share of samples refused {on}, and the error among the others. Elsewhere in this chapter,
    errors are those of deciding on every sample.
  times: The time to train each classifier, and to classify as many samples as the last column gives.
  error_estimators: >-
    Each estimate of the error against the true error of the rule trained on the same samples: the
    means over the replicates, the bias with its standard error, and the root-mean-square error (RMSE).
  density_errors: The root-mean-square difference between each estimate and the true density, at 2,000 further samples.
  signal: Mean and variance (divisor $N - 1$), each with its standard error and beside its true value.
  estimators: >-
    Bias and root-mean-square error (RMSE) of the estimators over the replicates, for the first
    feature of class “{name}”: the mean $m$, and the variance with the divisors $N$ and $N - 1$.
  errors: Error rates with 95% intervals.
  sweep: Error rates for each setting, with standard errors.
  risk: The risk, or mean loss, {on}.
  confusion: "How the samples of each class are decided {on}: the confusion matrix, and the class's error."
  confusions: The commonest mistakes {on}.
  paired_errors: Differences between the errors {on}, paired replicate by replicate, with standard errors.
  failures: Why fits failed, the commonest causes first.
  areas: The area under the ROC curve (AUC) {on}.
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
  weighted: The classes' errors are weighted by the priors.

columns:
  component: Component
  variance_share: Share
  total_share: Cumulative share
  class: Class
  prior: Prior
  train: Training
  test: Test
  count: Samples
  mean: Mean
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
  accuracy: Accuracy
  grouped_error: Copies together
  train_error: Training error
  test_error: Test error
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
  component_variance: Variance
  variance:
    plain: Variance
    of: Variance ({name})
  covariance:
    plain: Covariance
    of: Covariance ({name})
  decided: Decided {name}
features:
  one: Each sample has one feature.
  many: Each sample has {count} features, $x_1$ to $x_{count}$.
  single: The only feature is {names}.
  named: The features are {names}.
  symbols: Formulas write {named}.
  image: Each sample is a picture of {height} × {width} pixels, and these are its {count} features.
  two: Each sample has two features, $x_1$ and $x_2$.
scatter_at: For {place}, the within-class and between-class scatter matrices are
