rule classify:
    input:
        rerun_if_changed("classify"),
        samples=lambda wildcards: samples(wildcards.name),
        trained=trained_for("classify"),
    output:
        errors="results/{name}/errors.csv",
        rules="results/{name}/rules.csv",
        confusion="results/{name}/confusion.csv",
        predictions="results/{name}/predictions.csv",
        theory="results/{name}/theory.csv",
        failures="results/{name}/failures.csv",
        steps="results/{name}/steps.csv",
        metrics="results/{name}/metrics.csv",
        rejection="results/{name}/rejection.csv",
        distances="results/{name}/distances.csv",
        times="results/{name}/times.csv",
        scores="results/{name}/.work/scores.bundle",
        regions="results/{name}/.work/regions.bundle",
        record="results/{name}/.records/classify.json",
    log:
        "results/{name}/logs/classify.log",
    wildcard_constraints:
        name=any_of(plan.names(study=False)),
    cache: CACHE
    priority: 1  # the longest chain of jobs goes through it
    conda:
        "../../environment.yml"
    threads: threads_for("classify")
    resources:
        mem_mb=need("mem_mb", "classify"),
        runtime=need("runtime", "classify"),
    params:
        settings=settings_hash("classify"),
    shell:
        command("classify")
