# The words of prlab/chapters/lab3.py.
title: Nearest neighbours
summary:
  measured: The test error for $k$ = {ks} is {errors:.1%}.
  study: Over {runs} draws the mean error is least at $k = {k}$, with {error:.2%}.
aim: >-
  To classify by the nearest training samples, with no model of the classes, and to find how the
  error depends on the number of neighbours $k$.
theory:
  nearest: >-
    Let $bold(x)_(i j)$ be the $j$-th training sample of class $omega_i$. The *nearest-neighbour
    rule* (1-NN) gives $bold(x)$ the class of the sample at the least Euclidean distance:
  vote: >-
    The *$k$-nearest-neighbour rule* lets the $k$ nearest samples vote. If $k_i$ of them belong to
    $omega_i$, then $k_i slash k$ estimates the posterior $P(omega_i | bold(x))$, and the class with
    most votes wins.
  ties: >-
    Ties are settled without regard to the order of the samples: all that lie at the $k$-th distance
    vote, and a tied vote goes to the class with the nearest member.
  bound: >-
    For two classes, Cover and Hart showed that with unlimited samples the error $P_oo$ of 1-NN is at
    most about twice the Bayes error $P^*$:
task: >-
  Draw {n_train} training samples and {n_test} test samples per class, and plot both sets. Classify the
  test samples with $k$ = {ks}, and give the mean error.
results:
  samples: "{figure_samples} shows the two sets of samples."
  boundaries: The boundaries that the training samples give are in {figure_boundaries}.
  errors: >-
    With $k$ = {ks} the rule misclassifies {wrongs} of the {count} test samples ({table_errors}).
  chance: McNemar's paired test gives $p = {least_p:.2f}$, so this one test set cannot rank the rules.
  simulated: On a large independent sample, the same training set gives errors of {truths:.2%}.
  reversed: That is the reverse of their order on the test samples.
  limit: >-
    With unlimited training samples 1-NN would have an error of {limit:.3%}, which lies between the Bayes error
    of {bayes:.3%} and Cover and Hart's bound of {bound:.3%}.
mistakes: >-
  *Two mistakes in the original report.* It counts a tied vote as right for a test sample of
  $omega_2$. A classifier does not know the true class, so ties must be settled without it, or the
  error comes out too low. And its theory picks the class at the greatest distance, where the least is
  meant.
headings:
  study: The error against $k$
study:
  unlike: The study's classes, priors or losses are not those of this lab.
  design: >-
    A study makes {runs} fresh draws of {total} training samples, and tries every $k$ on each.
  shown: "{figure_sweep} and {table_neighbours} give the mean errors."
  best: Of the values tried, $k = {k}$ has the least error, {error:.3%}.
  valley: >-
    Fewer neighbours follow stray samples, and more reach too far from the point.
  own: In training, each sample is its own neighbour.
closing: >-
  Nearest neighbours need no model of the classes, at the price of keeping every training sample and
  of choosing $k$.
tables:
  errors: >-
    Errors on the test samples. The simulated error is that of the same trained rule on a large
    independent sample, with its standard error.
  neighbours: Mean errors with standard errors, and the standard deviation of one draw's test error.
columns:
  case: Case
  classifier: Classifier
  k: $k$
  wrong: Wrong
  error: Test error
  interval: 95% interval
  exact: Exact
  simulated: Simulated
  bayes: Bayes error
  train: Training error
  sd: SD of one draw

ten_beat_one:
  claim: 1-NN makes more errors than 10-NN.
  tests:
    difference: Mean test error of 1-NN less that of 10-NN
  evidence: Their mean errors are {one:.3%} and {ten:.3%}.
  luck: >-
    The gap is smaller than the spread from one draw to the next, so a single experiment may well show
    the opposite.
size_matters_little:
  claim: N matters little to 1-NN.
  tests:
    excess: Error of 1-NN above its limit for unlimited samples
  evidence: >-
    At $N$ = {n} the mean error of 1-NN is {error:.2%}, and unlimited samples would make it
    {limit:.2%}.
  few: At $N = {n}$ it is {error:.2%}.
more_neighbours_cost_more:
  claim: k-NN costs more to compute than 1-NN.
  remark: >-
    Slightly so. Both need the same distances, which are most of the work; $k$-NN then only has to
    keep the $k$ smallest and count the votes.
error_keeps_falling:
  claim: The error keeps falling as k approaches the number of samples.
  tests:
    fall: Fall in the error from the best smaller k to the greatest k
  evidence: >-
    The mean error is least at $k = {best_k}$, with {best_error:.2%}. At $k = {last_k}$, of {total}
    training samples, it is {last_error:.2%}.
  why: >-
    Once nearly all samples vote, the result hardly depends on where the point lies. Theory asks for a
    $k$ that grows with $N$, but so slowly that $k slash N -> 0$.
