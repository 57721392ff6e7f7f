// For Node.js, in a folder that program.py has filled: runs compiling.py in Pyodide, on the files that a phone will get.
import { resolve } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL(resolve("pyodide/pyodide.mjs")));
  // The same files give the same bytes, so that a phone need not fetch them again. Columns only serve tracebacks.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ indexURL: resolve("pyodide"), env });
  for (const folder of ["app", "stdlib"]) pyodide.mountNodeFS(`/${folder}`, resolve("phone", folder));
  // A phone unpacks the app with these two.
  const atStart = pyodide.runPython("import lzma, shutil, sys; list(sys.modules)");
  pyodide.pyimport("sys").path.insert(0, "/app");
  pyodide.pyimport("companion.static_site.compiling").compile_what_a_visit_needs("/stdlib", atStart);
} catch (error) {
  console.error(`${error}`);
  process.exitCode = 1;
}
