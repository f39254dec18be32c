# The methods. One that has no `text` here is described by its docstring.
# METHOD.OPTION.VALUE or METHOD.OPTION.any is the sentence on an option; "" says nothing.
# METHOD.CASE holds what differs for one class alone (`density`) or for `categories`.
fisher:
  text: >-
    Fisher's linear discriminant projects the samples on the direction that sets the class means
    furthest apart against the scatter within the classes, and cuts halfway between the projected
    means:
  many:
    text: >-
      Fisher's linear discriminant projects the samples on the directions that set the class means
      furthest apart against the scatter within the classes. A sample goes to the class whose
      projected mean is nearest:
bayes:
  text: >-
    The Bayes classifier fits a normal density to the training samples of each class and weighs it by
    the class's prior $P_i$. The likeliest class has the largest discriminant:
  covariance:
    full: Each class has a covariance matrix of its own, so the boundaries are quadratic.
    shared: All classes share one covariance matrix, so the boundaries are linear.
    diagonal: Each class has a diagonal covariance matrix, as in naive Bayes.
    spherical: Each class has one variance for all features.
    shared_diagonal: All classes share one diagonal covariance matrix, so the boundaries are linear.
    shared_spherical: All classes and features share one variance, so the boundaries are linear.
  unbiased:
    false: The estimates are those of maximum likelihood.
    true: The covariances are the unbiased estimates.
  shrinkage:
    0.0: ""
    any: They are shrunk by {value} toward a multiple of the identity.
  pooling:
    0.0: ""
    any: They are pooled by {value} with the covariance that all classes share, as Friedman proposed.
  prior_mean:
    none: ""
    any: Each mean has a normal prior, with $bold(mu)_0$ = {text}.
  prior_cov:
    none: ""
    any: >-
      The prior's covariance is $Sigma_0$ = {text}. The rule uses the predictive density
      $N(bold(mu)_n, hat(Sigma) + Sigma_n)$, where $bold(mu)_n$ and $Sigma_n$ are the posterior's mean and covariance.
  smoothing: {any: ""}
  categories:
    text: >-
      Naive Bayes takes the features to be independent within each class. A feature that is a number
      gets a normal density. For a category with $V_j$ values, $N_(i j v)$ counts the training
      samples of class $omega_i$ that have the value $v$:
    covariance: {any: ""}
    unbiased: {false: ""}
    smoothing:
      0.0: Here $alpha = 0$, so the counts are taken as they are.
      1.0: Here $alpha = 1$, which is Laplace's correction.
      any: Here $alpha$ = {value}.
  density:
    text: "A normal density is fitted to the samples:"
    covariance: {full: "", shared: ""}
  one_feature:
    covariance:
      full: Each class has a variance of its own.
      diagonal: Each class has a variance of its own.
      shared: All classes share one variance.
optimal:
  text: >-
    The Bayes rule with the true parameters learns nothing from the samples. No rule has a lower
    risk, which makes it the yardstick for all others:
  density:
    text: "This is the true density, from which the samples were drawn:"
nearest_mean:
  text: "The nearest-mean rule stands for each class by prototypes $bold(m)_(i j)$ and takes the class of the nearest one:"
  prototypes:
    1: Each class has one prototype, its mean.
    any: Each class has {value} prototypes, found by $k$-means.
knn:
  text: >-
    In the $k$-nearest-neighbour ($k$-NN) rule, the $k$ nearest training samples vote, $k_i$ of them
    for class $omega_i$. All that are tied at the $k$-th distance vote too, and a tied vote goes to
    the class with the nearest member. The shares of the vote estimate the posteriors:
  k:
    any: Here $k$ = {value}.
  vote:
    weighted: A vote weighs its class's prior divided by that class's number of training samples.
    plain: Every vote counts alike, whatever the priors.
  distance:
    euclidean: Distances are Euclidean.
    manhattan: A distance is the sum of the absolute differences (Manhattan).
    chebyshev: A distance is the largest of the absolute differences (Chebyshev).
    cosine: A distance is 1 less the cosine of the angle between two samples.
  edit:
    0: ""
    any: Editing first drops each training sample that its {value} nearest neighbours misclassify (Wilson).
  condense:
    false: ""
    true: Condensing keeps only samples enough for the nearest neighbour to classify the others rightly (Hart).
  density:
    text: "A ball about $bold(x)$ grows until it holds $k$ of the $N$ samples. Its volume $V_k$ gives the density:"
    vote: {any: ""}
  nearest:
    text: >-
      With $k = 1$, the $k$-nearest-neighbour ($k$-NN) rule gives a sample the class of the nearest
      training sample $bold(x)_(i j)$:
    k:
      any: ""
    vote:
      any: ""
  no_priors:
    vote:
      any: ""
parzen:
  text: >-
    Parzen's method estimates each class's density by a window $phi$ of width $h$ on every
    training sample, and applies the Bayes rule to these densities:
  width:
    any: The width is {value}.
  window:
    gaussian: The window is the standard normal density.
    box: The window is 1 within the cube of edge 1 about the origin, and 0 outside.
  narrowing:
    false: ""
    true: For $N$ samples, $h$ is that width divided by $sqrt(N)$.
  density:
    text: "Parzen's method estimates the density by a window $phi$ of width $h$ on every sample:"
mixture:
  text: >-
    Each class's density is a mixture of $M_i$ normal components, fitted by the EM algorithm. The
    Bayes rule is applied to these densities:
  components:
    none: The number of components, from 1 to 5, is that with the least Bayesian information criterion (BIC).
    any: The number of components is {value}.
    list: Of {value} components, the number with the least Bayesian information criterion (BIC) is taken.
  covariance:
    full: Each component has a covariance matrix of its own.
    shared: The components of a class share one covariance matrix.
    diagonal: Each component has a diagonal covariance matrix.
    spherical: Each component has one variance for all features.
  restarts:
    1: EM starts from $k$-means.
    any: EM starts {value} times from $k$-means, and the likeliest result is kept.
  density:
    text: "The density is a mixture of $M$ normal components, fitted by the EM algorithm:"
perceptron:
  text: >-
    The perceptron joins the weights and the bias in $bold(a)$, and writes each sample as $bold(y) =
    (bold(x), 1)$, negated for the second class. It corrects $bold(a)$ until the set $Y$ of samples
    with $bold(a)^top bold(y) <= b$ is empty:
  mode:
    single: Each step adds the next sample of $Y$, going round the samples class by class.
    batch: Each step adds the mean of the samples in $Y$.
    batch_sum: Each step adds the sum of the samples in $Y$.
  rate: {any: "The learning rate is $eta$ = {value}."}
  margin: {any: "The margin is $b$ = {value}."}
  start: {none: Training starts from zero., any: "Training starts from $bold(a)$ = {text}."}
  max_steps: {any: "It ends after at most {value} steps."}
  many:
    text: >-
      The perceptron has weights $bold(a)_i$ for each class, and writes each sample as $bold(y) =
      (bold(x), 1)$. A sample of class $omega_i$ is in the set $Y$ of mistakes if it does not lead its
      strongest rival $omega_j$ by more than $b$. Then both are corrected:
least_squares:
  text: "Least squares fits a linear $g$ to the targets $t_j$, which are $+1$ for the first class and $-1$ for the second:"
  penalty: {0.0: Here $lambda = 0$., any: "The ridge penalty is $lambda$ = {value}."}
  many:
    text: >-
      Least squares fits a linear $g_i$ to the targets $t_(i j)$, which are 1 for the samples of class
      $omega_i$ and 0 for all others:
ho_kashyap:
  text: >-
    The Ho–Kashyap procedure lowers $norm(Y bold(a) - bold(b))^2$ over both the weights $bold(a)$ and
    the margins $bold(b)$, which start at 1 and only grow. The rows of $Y$ are the samples
    $(bold(x), 1)$, negated for the second class:
  rate: {any: "The learning rate is $eta$ = {value}."}
  max_steps: {any: "It ends after at most {value} steps."}
mahalanobis:
  text: "The class whose mean is nearest by Mahalanobis's distance is taken:"
  covariance:
    full: Each class measures by a covariance matrix of its own.
    shared: All classes measure by one shared covariance matrix.
  unbiased:
    false: The estimates are those of maximum likelihood.
    true: The covariances are the unbiased estimates.
logistic:
  text: "Logistic regression takes the log-odds of the classes to be linear in the features:"
  penalty:
    0.0: The weights are those of maximum likelihood.
    any: The weights maximize the log-likelihood less $lambda norm(bold(w))^2 slash 2$, with $lambda$ = {value}.
svm:
  text: >-
    The support vector machine (SVM) parts the classes, $y_j = plus.minus 1$, by the widest margin in
    the space of the kernel $K$. The samples with $alpha_j > 0$ are its support vectors:
  kernel:
    linear: The kernel is linear.
    rbf: The kernel is Gaussian, $K = exp(-gamma norm(bold(x)_j - bold(x))^2)$.
    poly: The kernel is the polynomial $K = (gamma bold(x)_j^top bold(x) + 1)^({degree})$.
  C:
    any: The cost of a margin error is $C$ = {value}.
  gamma: {none: "", any: "Here $gamma$ = {value}."}
  degree: {any: ""}
  many:
    text: >-
      The support vector machine (SVM) parts two classes, $y_j = plus.minus 1$, by the widest margin
      in the space of the kernel $K$. The samples with $alpha_j > 0$ are its support vectors. Every
      pair of classes has such a machine, and these vote:
tree:
  text: >-
    A decision tree parts the samples of each node $t$ in two, by the question on one feature that
    lowers the impurity $i$ most. A leaf decides by the shares of its training samples:
  impurity:
    entropy: The impurity is the entropy, so $Delta i$ is the information gain.
    gini: The impurity is Gini's index.
  depth: {none: "", any: "The depth is at most {value}."}
  leaf: {1: "", any: "A leaf holds at least {value} samples."}
  pruning: {0.0: "", any: "The tree is pruned by cost and complexity, with $alpha$ = {value}."}
mlp:
  text: >-
    The neural network is a multilayer perceptron. It passes the standardized features $bold(z)$
    through hidden units, and is trained by backpropagation to the least cross-entropy. One hidden
    layer gives
  hidden: {any: "It has {value} hidden units.", list: "Its hidden layers have {value} units."}
  activation:
    tanh: Their activation $f$ is the hyperbolic tangent.
    sigmoid: Their activation $f$ is the logistic sigmoid.
    relu: Their activation is $f(u) = max(u, 0)$.
  solver:
    sgd: Training is by gradient descent, with a momentum of {momentum}.
    adam: Training is by the Adam method.
  rate: {none: "", any: "The learning rate is {value}."}
  momentum: {any: ""}
  batch: {any: "A step takes up to {value} samples."}
  epochs: {any: "Training ends when the loss stops falling, or after {value} epochs."}
  penalty: {0.0: "", any: "The weight decay is {value}."}
threshold:
  text: A fixed threshold decides for the positive class wherever one feature exceeds it.
  at:
    any: The threshold is {value}.
  feature:
    any: It applies to feature {value}.
standardize_step:
  text: Each feature is scaled to a variance of 1.
  centre: {true: "", false: The features are not centred.}
pca_step:
  text: >-
    Principal component analysis (PCA) projects the centred samples on the directions in which the
    training samples vary most.
  components: {none: "", any: "The number of components kept is {value}."}
  variance: {none: "", any: "It keeps the fewest components that hold {value:.1%} of the variance."}
fisher_step:
  text: >-
    The samples are projected on Fisher's directions, the solutions of $S_b bold(w) = J S_w bold(w)$
    with the largest $J$. Here $S_b$ weighs each class by its number of samples.
  components: {none: "", any: "The number of directions kept is {value}."}
select_step:
  text: Only some of the features are kept.
  keep:
    any: Their number is {value}.
  by:
    first: They are the first ones.
    fisher: They have the largest Fisher ratios, each feature's scatter between the classes over that within them.
    information: They have the most mutual information with the class, in bits.
    forward: A forward search adds, one at a time, the feature that raises the criterion most.
    backward: A backward search drops, one at a time, the feature that lowers the criterion least.
    exhaustive: All subsets of that size are tried.
  criterion:
    none: ""
    scatter: The criterion is $J = "tr"(S_w^(-1) S_b)$.
    knn: The criterion is the leave-one-out accuracy of the nearest neighbour.
    lda: The criterion is the leave-one-out accuracy of the linear Bayes rule.
selected: The training samples select {names}.
merit:
  scatter: They reach $J = "tr"(S_w^(-1) S_b) = {value}$.
  accuracy: They reach an accuracy of {value:.2%}, which flatters them, since it chose them.

external: The method is the class `{name}`.
as_before: The method is the same as for {name}.
option: The option `{name}` is `{value}`.
tuned: Each training set chooses the {name} from {values}, by the least leave-one-out error.
chosen: Each training set chooses the {name} from {values}, by the least error in 5-fold cross-validation.
chose: The training samples chose {value} for the {name}.
ignores:
  priors_loss: The method ignores the priors and the losses.
  priors: The method ignores the priors.
  loss: The method ignores the losses.
reject: It refuses to decide where no posterior reaches {value}.
on_average:
  steps: On average, training takes {value} steps.
  converged: It converges in {value:.1%} of the replicates.
  separated: In {value:.1%} of the replicates a plane parts the training samples, so that the likelihood has no maximum.
  support_vectors: On average, it has {value} support vectors.
  leaves: On average, it has {value} leaves.
  kept: On average, it keeps {value} training samples.
  chosen: On average, the training samples choose {value} for the {name}.
least_risk: It decides for the class of least expected loss.

at: What follows is for {place}.
two: "The rule decides for “{first}” where $g > 0$, and otherwise for “{second}”:"
flat: >-
  The discriminants of {name}: $g_i (bold(x)) = bold(w)_i^top bold(x) + w_(i 0)$. The largest marks the likeliest class.
curved: >-
  The discriminants of {name}:
  $g_i (bold(x)) = bold(x)^top A_i bold(x) + bold(w)_i^top bold(x) + w_(i 0)$. The largest marks the likeliest class.
weights: The weights $bold(w)$ of the trained rules.
in_full: The coefficients of the trained rule are in `{file}`.
left_out: "Left out as constant, or as a copy of other features: {names}."
boundary:
  projected: On the projection $bold(w)^top bold(x)$ the threshold is {value}.
  points: The decision changes at $x$ = {points}.
  none: It makes the same decision everywhere.
  near: Within the range of the samples, the decision changes at $x$ = {points}.
found:
  criterion: The criterion reaches $J = {value}$.
  prototypes: The prototypes, class by class, are the rows of ${value}$.
  other: Training gave ${name} = {value}$.
steps:
  fitted: Only the training samples are used to fit this.
  in_folds: This is fitted to each training set, also within every fold.
  standardized: It is trained on standardized features.
  none: It takes the features as they are.
  several: The features go through {count} steps in turn.
rejects: It refuses to decide where no posterior reaches the threshold.
two_at: "With {place}, the rule decides for “{first}” where $g > 0$, and otherwise for “{second}”:"
many_left_out: "{count} features are left out as constant, or as copies of others."
too_long: The trained rule is quadratic, with too many coefficients to print; `{file}` has them.
see_weights: "{table} gives the weights."
