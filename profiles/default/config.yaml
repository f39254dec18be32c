cores: all
scheduler: greedy
max-jobs-per-timespan: 100/0s  # no limit: the default one delays the end of every run by a second
rerun-incomplete: true  # after a kill, run again and all is mended
nolock: true  # prlab takes a lock of its own, which a killed run cannot leave behind
# All but source-cache, which would need a home folder that can be written to.
shared-fs-usage: [input-output, persistence, software-deployment, sources, storage-local-copies]
