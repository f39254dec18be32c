# The methods. One that has no `text` here is described by its docstring.
# METHOD.OPTION.VALUE or METHOD.OPTION.any is the sentence on an option; "" says nothing.
fisher:
  text: >-
    Fisher's linear discriminant projects the samples on the direction that sets the class means
    furthest apart against the scatter within the classes. With two classes it cuts halfway between
    the projected means; with more it takes the nearest mean in the space of such directions. For two:
bayes:
  text: >-
    The Gaussian Bayes classifier fits a normal density to the training samples of each class and
    weighs it by the class's prior $P_i$. The likeliest class has the largest discriminant:
  covariance:
    full: Each class has a covariance matrix of its own, so the boundaries are quadratic.
    shared: All classes share one covariance matrix, so the boundaries are linear.
    diagonal: Each class has a diagonal covariance matrix, as in naive Bayes.
    spherical: Each class has one variance for all features.
  unbiased:
    false: The estimates are those of maximum likelihood.
    true: The covariances are the unbiased estimates.
  shrinkage:
    0.0: ""
    any: They are shrunk by {value} toward a multiple of the identity.
optimal:
  text: >-
    The Bayes rule with the true parameters learns nothing from the samples. No rule has a lower
    risk, which makes it the yardstick for all others:
nearest_mean:
  text: >-
    The minimum-distance classifier stands for each class by prototypes $bold(m)_(i j)$ and takes
    the class of the nearest one:
  prototypes:
    1: Each class has one prototype, its mean.
    any: Each class has {value} prototypes, found by $k$-means.
knn:
  text: >-
    The $k$ training samples nearest in Euclidean distance vote, $k_i$ of them for class $omega_i$.
    All that are tied at the $k$-th distance vote too, and a tied vote goes to the class with the
    nearest member. The shares of the vote estimate the posteriors:
  k:
    any: Here $k$ = {value}.
  vote:
    weighted: A vote weighs its class's prior divided by that class's number of training samples.
    plain: Every vote counts alike, whatever the priors.
parzen:
  text: >-
    Parzen's method estimates each class's density by a Gaussian window of width $h$ on every
    training sample, and applies the Bayes rule to these densities:
  width:
    any: Here $h$ = {value}.
threshold:
  text: A fixed threshold decides for the positive class wherever one feature exceeds it.
  at:
    any: The threshold is {value}.
  feature:
    any: It applies to feature {value}.
standardize:
  text: Each feature is scaled to a variance of 1.
  centre: {true: "", false: The features are not centred.}
pca:
  text: >-
    Principal component analysis projects the centred samples on the directions in which the
    training samples vary most.
  components: {none: "", any: "The number of components kept is {value}."}
  variance: {none: "", any: "It keeps the fewest components that hold {value:.1%} of the variance."}

steps:
  shared: >-
    These steps are applied to the features in turn. They are fitted to each training set, also
    within every fold. Equations are given in the original features.
  own: "It has steps of its own, which are fitted to each training set:"
  none: It takes the features as they are, without the steps.
  item: "{name}: {text}"
external: The method is the class `{name}`.
as_before: The method is that of {name}.
option: The option `{name}` is `{value}`.
swept: The sweep varies `{name}`.
tuned: Each training set chooses `{name}` from {values}, by the least leave-one-out error.
chosen: Each training set chooses `{name}` from {values}, by the least error in 5-fold cross-validation.
chose:
  k: The training samples chose $k = {value}$.
  width: The training samples chose $h = {value}$.
  other: The training samples chose `{name}` = {value}.
ignores:
  experiments: The experiment's priors and losses play no part in its decisions.
  priors_loss: The method ignores priors and losses.
  priors: The method ignores priors.
  loss: The method ignores losses.
least_risk: It decides for the class of least expected loss.

at: Take {place}.
two: "The rule decides for class “{first}” where $g > 0$, and otherwise for “{second}”:"
flat: >-
  The discriminants of {name}: $g_i (bold(x)) = bold(w)_i^top bold(x) + w_(i 0)$. The largest marks the likeliest class.
curved: >-
  The discriminants of {name}:
  $g_i (bold(x)) = bold(x)^top A_i bold(x) + bold(w)_i^top bold(x) + w_(i 0)$. The largest marks the likeliest class.
weights: The weights $bold(w)$ of the trained rules.
in_full: All the coefficients are in `{file}`.
left_out: "Left out as constant, or as a copy of other features: {names}."
boundary:
  projected: On the projection $bold(w)^top bold(x)$ the threshold is {value}.
  points: The decision changes at $x$ = {points}.
  none: It makes the same decision everywhere.
found:
  criterion: The criterion reaches $J = {value}$.
  prototypes: The prototypes, class by class, are the rows of ${value}$.
  other: Training gave ${name} = {value}$.
