# snakemake --workflow-profile slurm. Each rule states its own threads, memory and time.
executor: slurm
jobs: 100
scheduler: greedy
latency-wait: 60  # a shared file system may take this long to show a new file
rerun-incomplete: true
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
