# Why a fit failed, word for word as the classifiers say it: that is how a message is recognised
# and put into another language. {part} is itself one of these.
one_class: "the draw holds only one class: raise `pulses.samples`"
for_auc: for the AUC, {part}
left_out:
  sample: with one sample left out, {part}
  fold: with a fold left out, {part}
empty: class '{name}' has no training samples
no_samples: Parzen windows need training samples, and there are none
lone: "{part} needs 2 samples or more of each class, but class '{name}' has {count}: add samples, or remove the class"
purposes:
  folds: cross-validation
  loo: leave-one-out
  option: choosing `{name}`
constant: every feature is constant in the training samples
scatter: "the within-class scatter Sw is singular: in some direction no class varies; use fewer features or more samples, or `bayes` with `covariance: shared` and `shrinkage`"
shared: "the shared covariance is singular: its samples ({count}) do not vary in every direction of the features ({features}); {part}"
own: "the covariance of class '{name}' is singular: its samples ({count}) do not vary in every direction of the features ({features}); {part}"
remedies:
  samples: "`shrinkage` cannot help where all samples of a class are equal: give more"
  raise: raise `shrinkage`
  set: set `shrinkage` (try 0.1), or use fewer features
prototypes: "`prototypes` is {wanted}, but class '{name}' has only {count} training samples"
neighbours: "`k` is {wanted}, but only {count} training samples can vote: lower `k`"
