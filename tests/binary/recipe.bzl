"""Lets a test build the ROM again, with the very commands that Bazel ran."""

_StepsInfo = provider(doc = "A target's actions, after those of its dependencies.", fields = ["actions"])

def _steps_impl(target, ctx):
    earlier = [dep[_StepsInfo].actions for dep in ctx.rule.attr.deps]
    return _StepsInfo(actions = depset(target.actions, transitive = earlier, order = "postorder"))

_steps = aspect(implementation = _steps_impl, attr_aspects = ["deps"])

def _recipe_impl(ctx):
    steps, files = [], {}
    for action in ctx.attr.binary[_StepsInfo].actions.to_list():
        inputs, outputs = action.inputs.to_list(), action.outputs.to_list()
        files.update({file.path: file for file in inputs + outputs})
        steps.append({
            "command": action.argv,
            "env": action.env,
            "inputs": [file.path for file in inputs],
            "outputs": [file.path for file in outputs],
        })
    recipe = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(recipe, json.encode({
        "elf": ctx.file.binary.path,
        "runfiles": {path: file.short_path for path, file in files.items()},
        "steps": steps,
    }))
    return DefaultInfo(files = depset([recipe]), runfiles = ctx.runfiles(files.values()))

recipe = rule(
    doc = "Writes NAME.json for rebuild.py. Its runfiles are all that the build reads and writes.",
    implementation = _recipe_impl,
    attrs = {"binary": attr.label(aspects = [_steps], allow_single_file = True)},
)
