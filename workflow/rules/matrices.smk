# On request only. With many features, estimates.csv holds just a block of each matrix.
rule matrices:
    input:
        rerun_if_changed("matrices"),
        samples=lambda wildcards: samples(wildcards.name),
    output:
        matrices="results/{name}/matrices.npz",
        record="results/{name}/.records/matrices.json",
    log:
        "results/{name}/logs/matrices.log",
    wildcard_constraints:
        name=any_of(plan.names()),
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "matrices"),
        runtime=need("runtime", "matrices"),
    shell:
        command("matrices")
