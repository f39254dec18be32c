# A rule for each experiment, since only one that hides its test labels has a file of them.
for name in plan.exported:
    hidden = [] if plan.experiments[name].export.test_labels else ["test_labels"]

    rule:
        name:
            f"export_{name.replace('&', '~')}"
        input:
            rerun_if_changed("export", name),
            files=files_of("export", name),
        output:
            **{stem: f"results/{name}/{stem}.csv" for stem in hidden},
            export=directory(f"results/{name}/export"),
            record=f"results/{name}/.records/export.json",
        log:
            f"results/{name}/logs/export.log",
        priority: 3  # a file that is too large for Excel stops the run early
        conda:
            "../../environment.yml"
        threads: 1
        resources:
            mem_mb=need("mem_mb", "export", name),
            runtime=need("runtime", "export", name),
        shell:
            command("export")
