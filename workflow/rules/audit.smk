rule audit:
    input:
        rerun_if_changed("audit"),
        claims=users_files(plan.claims),
        samples=samples(*plan.audited),
        tables=[f"results/{name}/{t}.csv" for name, read in plan.audited.items() for t in read],
        replicates=lambda wildcards: [
            f"results/{name}/replicates/{part}.parquet"
            for name, parts in planned("", "audit").settings["parts"].items()
            for part in parts
        ],
    output:
        audit="results/audit.csv",
        conclusions="results/conclusions.csv",
        students="results/students.csv",
        record="results/.records/audit.json",
    log:
        "results/logs/audit.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    shell:
        command("audit")
