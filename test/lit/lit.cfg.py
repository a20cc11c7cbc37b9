"""Settings for lit. BUILD/test/run-lit supplies the parameters; docs/testing.md is the guide."""

import os
import subprocess

import lit.formats

build = lit_config.params["build"]
here = os.path.dirname(__file__)

config.name = "plasma"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".p", ".core", ".pzs", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = here
config.test_exec_root = os.path.join(build, "test", "lit")

folders = [f"{build}/bin", f"{here}/bin", lit_config.params["llvm"], os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(folders)
config.environment["PLASMA_VERIFY"] = "1"
config.environment["LC_ALL"] = "C.UTF-8"

config.substitutions.append(("%{root}", os.path.dirname(os.path.dirname(here))))
config.substitutions.append(("%{build}", build))
# Unpacks the parts of the test into an empty folder, and goes there.
config.substitutions.append(("%{unpack}", "rm -rf %t && split-file --leading-lines %s %t && cd %t"))
config.substitutions.append(("%{scratch}", "rm -rf %t && mkdir %t && cd %t"))

# Some systems forbid a user to make namespaces.
if subprocess.run("unshare -Urpf true", shell=True, capture_output=True).returncode == 0:
    config.available_features.add("namespaces")

if lit_config.params["sanitize"]:
    config.available_features.add("sanitizer")
    # Unlike exit code 1, this cannot be taken for the failure that a test expects.
    for tool in ("ASAN", "UBSAN", "TSAN"):
        config.environment[f"{tool}_OPTIONS"] = "abort_on_error=1:halt_on_error=1"
