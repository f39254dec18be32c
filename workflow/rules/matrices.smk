# On request only. With many features, the tables hold just a block of each matrix.
rule matrices:
    input:
        rerun_if_changed("matrices"),
        samples=lambda wildcards: samples(wildcards.name),
        regions=branch(
            lambda wildcards: plan.experiments[wildcards.name].has_steps,
            then="results/{name}/.work/regions.bundle",
        ),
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
