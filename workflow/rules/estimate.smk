rule estimate:
    input:
        rerun_if_changed("estimate"),
        samples=lambda wildcards: samples(wildcards.name),
    output:
        estimates="results/{name}/estimates.csv",
        points="results/{name}/points.csv",
        record="results/{name}/.records/estimate.json",
    log:
        "results/{name}/logs/estimate.log",
    wildcard_constraints:
        name=any_of(plan.names(study=False)),
    cache: CACHE
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "estimate"),
        runtime=need("runtime", "estimate"),
    params:
        settings=settings_hash("estimate"),
    shell:
        command("estimate")
