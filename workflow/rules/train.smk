# A slow classifier, or one that is not prlab's own, is trained in jobs of its own.
rule train:
    input:
        rerun_if_changed("{train}"),
        samples=lambda wildcards: expand(
            "results/{name}/data/{stem}.parquet",
            name=wildcards.name,
            stem=planned(wildcards.name, wildcards.train).settings["samples"],
        ),
        files=files_of("{train}"),
    output:
        trained="results/{name}/.work/{train}.bundle",
        record="results/{name}/.records/{train}.json",
    log:
        "results/{name}/logs/{train}.log",
    wildcard_constraints:
        name=any_of(plan.names()),
        train="train-[0-9a-f]+",
    cache: CACHE
    priority: 3  # the longest jobs start first
    conda:
        "../../environment.yml"
    threads: threads_for("{train}")
    resources:
        mem_mb=need("mem_mb", "{train}"),
        runtime=need("runtime", "{train}"),
    params:
        settings=settings_hash("{train}"),
    shell:
        command("train")
