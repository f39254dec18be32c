rule study:
    input:
        rerun_if_changed("{part}"),
        files=files_of("{part}"),
        trained=trained_for("{part}"),
    output:
        replicates="results/{name}/replicates/{part}.parquet",
        moments="results/{name}/.work/{part}.bundle",
        record="results/{name}/.records/{part}.json",
    log:
        "results/{name}/logs/{part}.log",
    wildcard_constraints:
        name=any_of(plan.names(study=True)),
        part="part-[0-9a-f]+",
    cache: CACHE
    priority: 2  # the longest jobs start first
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "{part}"),
        runtime=need("runtime", "{part}"),
    params:
        settings=settings_hash("{part}"),
    shell:
        command("study")


rule tables:
    input:
        rerun_if_changed("tables"),
        moments=lambda wildcards: expand(
            "results/{name}/.work/{part}.bundle",
            name=wildcards.name,
            part=planned(wildcards.name, "tables").settings["parts"],
        ),
    output:
        estimates="results/{name}/estimates.csv",
        points="results/{name}/points.csv",
        errors="results/{name}/errors.csv",
        rules="results/{name}/rules.csv",
        confusion="results/{name}/confusion.csv",
        predictions="results/{name}/predictions.csv",
        theory="results/{name}/theory.csv",
        auc="results/{name}/auc.csv",
        differences="results/{name}/differences.csv",
        failures="results/{name}/failures.csv",
        steps="results/{name}/steps.csv",
        metrics="results/{name}/metrics.csv",
        rejection="results/{name}/rejection.csv",
        distances="results/{name}/distances.csv",
        times="results/{name}/times.csv",
        record="results/{name}/.records/tables.json",
    log:
        "results/{name}/logs/tables.log",
    wildcard_constraints:
        name=any_of(plan.names(study=True)),
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "tables"),
        runtime=need("runtime", "tables"),
    shell:
        command("tables")


rule curves:
    input:
        rerun_if_changed("curves"),
        files=files_of("curves"),
        trained=trained_for("curves"),
    output:
        roc="results/{name}/roc.csv",
        regions="results/{name}/.work/regions.bundle",
        record="results/{name}/.records/curves.json",
    log:
        "results/{name}/logs/curves.log",
    wildcard_constraints:
        name=any_of(plan.names(study=True)),
    cache: CACHE
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=need("mem_mb", "curves"),
        runtime=need("runtime", "curves"),
    params:
        settings=settings_hash("curves"),
    shell:
        command("curves")
