rule roc:
    input:
        rerun_if_changed("roc"),
        scores="results/{name}/.work/scores.bundle",
    output:
        auc="results/{name}/auc.csv",
        roc="results/{name}/roc.csv",
        differences="results/{name}/differences.csv",
        record="results/{name}/.records/roc.json",
    log:
        "results/{name}/logs/roc.log",
    wildcard_constraints:
        name=any_of(plan.names(study=False)),
    cache: CACHE
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "roc"),
        runtime=need("runtime", "roc"),
    params:
        settings=settings_hash("roc"),
    shell:
        command("roc")
