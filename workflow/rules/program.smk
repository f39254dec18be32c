rule program:
    input:
        rerun_if_changed("program"),
    output:
        program="results/{name}/program.py",
        record="results/{name}/.records/program.json",
    log:
        "results/{name}/logs/program.log",
    wildcard_constraints:
        name=any_of(plan.names()),
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    shell:
        command("program")
