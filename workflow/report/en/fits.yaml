# What training found.
corrections:
  inseparable: >-
    At step {steps} no error $e_j$ is positive and some are negative, which proves that no linear rule
    parts the training samples. The last weights get {wrong} of them wrong.
  undecided: After {steps} steps it has neither parted the training samples nor shown that to be impossible. The last weights get {wrong} of them wrong.
  converged: Training ends with step {steps}, when every training sample is on its own side.
  stopped: >-
    Training does not converge within {steps} steps, as it never does where the classes overlap. The
    rule has the best weights that it met, which leave {wrong} of the samples in $Y$.
separated: >-
  A plane parts some of the classes, with no training sample on its wrong side. So the likelihood has
  no maximum, and the size of the weights means nothing. A penalty would give them one.
standardized: These numbers are for the standardized features.
intercept: Intercept
svm:
  count: It has {count} support vectors.
  gamma_used: The kernel has $gamma = {value}$.
  margin_width: The margin is $2 slash norm(bold(w)) = {value}$ wide.
  stopped: Training was stopped before it converged. Standardizing the features would help.
tree:
  size: The tree has {leaves} leaves and a depth of {levels}.
  and: " and "
  rules: "Each leaf is a rule:"
  rest: Its nodes are in `{file}`.
  rule: "If {tests}, then “{label}” (samples: {count}, wrong: {wrong})."
  root: "Always “{label}” (samples: {count}, wrong: {wrong})."
  number: {left: "{feature} ≤ {cut:.6s}", right: "{feature} > {cut:.6s}"}
  category: {left: "{feature} ≠ {value}", right: "{feature} = {value}"}
  binary: {left: "{feature} = {other}", right: "{feature} = {value}"}
mlp:
  converged: The loss stops falling after {epochs} epochs, at {loss}.
  stopped: After {epochs} epochs the loss is {loss}, and still falling.
  layers: Each layer's matrix has a column for each unit, with the bias last.
  one_output: One output unit gives the log-odds of the second class.
thinning:
  edited: Editing leaves {count} training samples.
  kept: The rule keeps {count} of the {total} training samples ({share:.1%}).
captions:
  path: The weights of {name} after each step, with the number of samples in $Y$ and the criterion.
  coefficients: "The coefficients of {name}: the log-odds of “{second}” against “{first}”."
  wald: "The coefficients of {name}: the log-odds of “{second}” against “{first}”, with Wald's standard errors and tests."
  support: The support vectors of {name} in the original features, with their multipliers.
  bic: >-
    The BIC of {name} for each number of components $M$; less is better. A dash marks a fit in which
    a component had too few samples.
  mixture: The components that {name} has fitted.
  posterior: The posterior of each class's mean, in {name}.
  probabilities: The probability of each value in each class, as {name} estimates it.
