"""Large sweeps and replicates: the stages in one job, a batch of replicates at a time."""
