# Why a fit failed, by the `kind` of its FitError. {part} is itself one of these.
untested: "class '{name}' has no test samples: raise `test_total`"
one_class: "the draw holds only one class: raise `pulses.samples`"
for_auc: for the AUC, {part}
for_simulation: for the simulated error, {part}
for_predict: "for the points of `predict`, {part}"
sample_left_out: with one sample left out, {part}
fold_left_out: with a fold left out, {part}
empty: class '{name}' has no training samples
no_samples: Parzen windows need training samples, and there are none
lone: "{part} needs 2 samples or more of each class, but class '{name}' has {count}: add samples, or remove the class"
cross_validation: cross-validation
leave_one_out: leave-one-out
choosing: choosing `{name}`
constant: every feature is constant in the training samples
scatter: "the within-class scatter Sw is singular: in some direction no class varies; use fewer features or more samples, or `bayes` with `covariance: shared` and `shrinkage`"
shared: "the shared covariance is singular: its samples ({count}) do not vary in every direction of the features ({features}); {part}"
own: "the covariance of class '{name}' is singular: its samples ({count}) do not vary in every direction of the features ({features}); {part}"
more_samples: "`shrinkage` cannot help where all samples of a class are equal: give more"
raise_shrinkage: raise `shrinkage`
set_shrinkage: set `shrinkage` (try 0.1), or use fewer features
prototypes: "`prototypes` is {wanted}, but class '{name}' has only {count} training samples"
neighbours: "`k` is {wanted}, but only {count} training samples can vote: lower `k`"
edited: "editing drops every training sample, since their neighbours misclassify them all: set `edit` to 0"
components: "`components` is {wanted}, but {count} sample(s) of {features} feature(s) give at most {most}"
external: "{name} raised {message}"
not_finite: "{name} gave a value that is NaN or infinite"
bootstrap: the bootstrap
in_bootstrap: in most bootstrap samples, {part}
mixture: "a mixture of {wanted} component(s) needs as many training samples and at least 2, but class '{name}' has {count}"
directions: "Fisher's directions need a within-class scatter Sw that is not singular, but in some direction no class varies; put the step `pca` first, with no more `components` than samples less classes"
