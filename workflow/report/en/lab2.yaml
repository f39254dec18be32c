# The words of prlab/chapters/lab2.py.
title: Fisher's linear classifier
summary:
  measured: With $N$ = {n}, Fisher's rule has a training error of {error:.2%}.
  exact: Its true error is {exact:.3%}, against a Bayes error of {bayes:.3%}.
aim: >-
  To design a linear classifier by Fisher's criterion, to see its decision as a projection on a line
  followed by a threshold, and to measure it against the best that any rule can do.
theory:
  criterion: >-
    The projection $y = bold(w)^top bold(x)$ turns each sample into one number. It serves well if the
    projected class means $tilde(m)_i$ lie far apart while the projected scatters $tilde(s)_i^2$ are
    small. With the class means $bold(m)_i$ and the within-class and between-class scatter matrices
    $S_w$ and $S_b$, Fisher's criterion is
  direction: >-
    At its maximum $S_b bold(w) = J S_w bold(w)$. Since $S_b bold(w)$ always points along
    $bold(m)_1 - bold(m)_2$, the best direction, and the threshold weight that cuts halfway between
    the means, are
  decision: >-
    The rule decides for $omega_1$ where $bold(w)^top bold(x) + w_0 > 0$, and otherwise for
    $omega_2$.
  exact: >-
    A normal class stays normal when projected, so the rule's true errors need no test samples. With
    the standard normal distribution function $Phi$ they are
  bayes: >-
    The overall error is $P_1 e_1 + P_2 e_2$. The *minimum-error Bayes rule* takes the class with the
    larger $P_i thin p(bold(x) | omega_i)$, and no rule can undercut its error,
task: >-
  For $N$ = {n} training samples per class, find $bold(w)$, $J$ and $w_0$. Draw the samples, the line of
  projection, the projected samples and the threshold point. Give each class's error and the mean
  error on the training samples, and compare them with the Bayes error.
results:
  rule: "{table_rule} gives the trained rule."
  projection: >-
    In {figure_projection} the axes have equal scales, so the samples can be seen to fall on the
    line at right angles.
  projected: How far the classes overlap along $bold(w)$ is shown in {figure_projected}.
  errors: "{table_errors} lists the errors."
  fitted: Its rows for {fitted} are those of the Bayes rule with Gaussians fitted to the same samples.
  trained: >-
    With $N$ = {n}, Fisher's rule misclassifies {wrong} of its {count} training samples, and its
    true error is {exact:.3%}.
  flattered: The training error flatters it, as is usual when a rule is tried on the samples that shaped it.
  unlucky: By chance, the training error of this draw is the larger.
  bayes: >-
    The Bayes rule has an error of {bayes_first:.3%} on {first} and {bayes_second:.3%} on {second}, or
    {bayes:.3%} overall; Bhattacharyya's upper bound on this is {bound:.3%}.
  boundaries: The boundaries are drawn beside that of the Bayes rule in {figure_boundaries}.
  curved: The classes' covariances differ, so the Bayes boundary is quadratic.
  straight: The classes share their covariance, so the Bayes boundary is linear too.
  limit: >-
    With unlimited samples Fisher's rule would have an error of {limit:.3%}.
  nearest: Leaving out $S_w^(-1)$, which is to take the nearest mean, would change the limit to {limit:.3%}.
  below_limit: >-
    One draw can beat that limit, as here, since the midpoint is not the best threshold for unequal
    covariances.
mistakes:
  direction: >-
    *Two mistakes in the original report.* It prints $-(bold(m)_1 + bold(m)_2) slash 2$ as the best
    direction, and puts the threshold at that point. That vector is the midpoint of the means with its
    sign reversed, and says nothing about direction.
  here: Here it is ${opposite:.4f}$, while $bold(w) = {w}$.
  bayes: >-
    Its “Bayes error” is Fisher's training error computed once more. The Bayes error follows from the
    distributions, and depends on no sample.
headings:
  study: Training error against true error
study:
  unlike: The study's classes, priors or losses are not those of this lab.
  design: >-
    To see the trend through the noise, a study trains the rule {runs} times at each size, and
    computes the true error of every trained rule ({table_learning}).
  shown: "{figure_sweep} shows the learning curves."
closing: >-
  Fisher's criterion turns class means and scatter matrices into a linear rule, with no model of the
  densities. Its training error is a poor guide to its true error when samples are few.
tables:
  rule: Fisher's direction, the criterion, the threshold weight and the midpoint of the class means.
  errors: >-
    Each class's error and the mean error on the training samples, beside the trained rule's true
    error, found by analysis, and the Bayes error.
  learning: Mean errors of Fisher's rule over the replicates, with standard errors.
columns:
  case: Case
  direction: Direction $bold(w)$
  unit: $bold(w) slash norm(bold(w))$
  criterion: Criterion $J$
  bias: $w_0$
  midpoint: Midpoint
  classifier: Classifier
  first: "{first}"
  second: "{second}"
  mean: Mean
  n: $N$
  train: Training error
  test: Test error
  cv: Cross-validation
  exact: True error
  bayes: Bayes error

fisher_errs_more:
  claim: Fisher's rule makes more errors as N grows.
  tests:
    training: Rise in the training error, from the least N to the greatest
    exact: Rise in the true error, from the least N to the greatest
  evidence: >-
    From $N = {n_few}$ to {n_many} the mean training error goes from {train_few:.3%} to
    {train_many:.3%}, and the mean true error from {exact_few:.3%} to {exact_many:.3%}.
  why: >-
    The claim holds only on the training samples. A rule fits a few samples too well; with more it
    gets better, and its training error merely becomes honest.
scale_is_free:
  claim: The scale of w does not matter.
  tests:
    criterion: Change in J when w is scaled to unit length
  evidence: >-
    For $bold(w)$ the criterion is {criterion:.6g}, and for ${scale} thin bold(w)$, of unit length, it
    is {unit_criterion:.6g}.
  why: >-
    A positive factor cancels in $J$, and as it multiplies $w_0$ too, it changes no decision.
