"""Between the config and the scripts: which jobs there are, and what happens around each.

plan, experiment, reporting   each job's settings
study, parts, cost            how a study is cut into jobs
training                      the jobs of slow classifiers
inputs, assumptions           the user's data and claims files, and what the claims assume
fingerprint, dependencies     the code that a job's results depend on
records                       whether they are current
ownership                     which files may be deleted, and which are moved aside
repair                        dates and links that copying or a deleted cache has spoilt
run, shell, job               starting a job, and what every script shares
terminal, summary, headlines  what a person sees
"""
