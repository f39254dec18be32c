# The comments of program.py.
about: Works out the main numbers of the experiment {name}, from its samples.
folder: Paths start at the folder that holds results/.
measures: From the confusion matrix, whose rows are the true classes. The priors weight the error.
evaluate: Train one classifier, and measure it on each set of samples.
estimates: The estimates of maximum likelihood. The unbiased covariance has bias=False.
averaged: The estimates of maximum likelihood, averaged over the replicates.
large: no large matrices
