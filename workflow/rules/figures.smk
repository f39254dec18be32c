rule figures:
    input:
        rerun_if_changed("figures"),
        samples=lambda wildcards: samples(wildcards.name),
        tables=lambda wildcards: tables(wildcards.name),
        regions=branch(
            lambda wildcards: plan.experiments[wildcards.name].classifies,
            then="results/{name}/.work/regions.bundle",
        ),
    output:
        figures=report(
            directory("results/{name}/figures"),
            patterns=["{figure}.svg"],
            caption="../report/figure.rst",
            category="{name}",
            labels={"figure": "{figure}"},
        ),
        record="results/{name}/.records/figures.json",
    log:
        "results/{name}/logs/figures.log",
    wildcard_constraints:
        name=any_of(plan.names()),
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "figures"),
        runtime=need("runtime", "figures"),
    shell:
        command("figures")
