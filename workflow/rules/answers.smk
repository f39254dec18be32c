rule answers:
    input:
        rerun_if_changed("answers"),
        tables=lambda wildcards: tables(wildcards.name),
    output:
        answers="results/{name}/answers.csv",
        record="results/{name}/.records/answers.json",
    log:
        "results/{name}/logs/answers.log",
    wildcard_constraints:
        name=any_of(plan.answered),
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    shell:
        command("answers")
