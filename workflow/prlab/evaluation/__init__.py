"""The work of the stages: classifiers trained, applied and measured, once or on many replicates."""
