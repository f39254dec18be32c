rule report:
    input:
        rerun_if_changed("report-{format}"),
        samples=samples(*plan.names()),
        tables=tables(*plan.names()),
        figures=expand("results/{name}/figures", name=plan.names()),
        own=users_files(plan.report_files),
        audit="results/audit.csv",
        conclusions="results/conclusions.csv",
    output:
        report="results/report.{format}",
        record="results/.records/report-{format}.json",
    log:
        "results/logs/report-{format}.log",
    wildcard_constraints:
        format=any_of(FORMATS),
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    shell:
        command("report")
