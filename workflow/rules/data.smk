# A rule for each experiment, since a sweep decides how many files there are.
for name, experiment in plan.experiments.items():

    rule:
        name:
            f"data_{name.replace('&', '~')}"  # a cluster's shell gets the name without quotes
        input:
            rerun_if_changed("data", name),
            files=files_of("data", name),
        output:
            **{stem: f"results/{name}/data/{stem}.parquet" for stem in experiment.samples},
            record=f"results/{name}/.records/data.json",
        log:
            f"results/{name}/logs/data.log",
        cache: CACHE
        priority: 1  # the longest chain of jobs starts with it
        conda:
            "../../environment.yml"
        threads: 1
        resources:
            mem_mb=need("mem_mb", "data", name),
            runtime=need("runtime", "data", name),
        params:
            settings=settings_hash("data", name),
        shell:
            command("data")
