"""Helpers for rules that run a shell script."""

def quote(words):
    """Joins words into shell text that gives exactly those words."""
    return " ".join(["'" + word.replace("'", "'\\''") + "'" for word in words])

def script_info(ctx, lines, files):
    """Makes the rule's executable from lines of Bash.

    Args:
      ctx: the context of an executable or test rule.
      lines: the script, which starts in the runfiles folder.
      files: a depset of what it reads, each by its `short_path`.

    Returns:
      The rule's DefaultInfo.
    """
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    header = ["#!/usr/bin/env bash", "set -euo pipefail"]
    ctx.actions.write(script, "\n".join(header + lines) + "\n", is_executable = True)
    return DefaultInfo(executable = script, runfiles = ctx.runfiles(transitive_files = files))

def two_cores(_os, _input_count):
    """The `resource_set` of an action that runs jobs of its own in parallel."""
    return {"cpu": 2, "memory": 2000}
