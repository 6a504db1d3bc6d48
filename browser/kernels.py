"""Compile the coach's and the experts' kernels to WebAssembly, from numba's own LLVM IR, into the named folder.

It runs as a process of its own, since numba reads its settings once. `page/forsale_wasm.py` calls what it writes.
"""

import json
import os
import re
import subprocess
import sys
from inspect import signature
from pathlib import Path
from typing import Any
from unittest.mock import patch

# Optimised IR would have this machine's vectors and the size of its pointers built in.
os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core.dispatcher import Dispatcher

from forsale_furnace.coach.judging import warm
from forsale_furnace.kernels import jit
from forsale_furnace.kernels.forsale.search.lookups import to_ship
from forsale_furnace.rules.games import GAMES

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"  # Safari has all from 16.4
# Numba's allocator, which is otherwise in C. A block has a count of references, the data's address, and then the data.
ALLOCATOR = """
declare ptr @malloc(i32)
declare void @free(ptr)
define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
  %bytes = trunc i64 %size to i32
  %total = add i32 %bytes, 32
  %block = call ptr @malloc(i32 %total)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %end, label %fill
fill:
  %data = getelementptr i8, ptr %block, i32 32
  %header = insertvalue {i64, ptr, ptr, ptr} {i64 1, ptr null, ptr null, ptr null}, ptr %data, 3
  store {i64, ptr, ptr, ptr} %header, ptr %block
  br label %end
end:
  ret ptr %block
}
define void @NRT_MemInfo_call_dtor(ptr %block) {
  call void @free(ptr %block)
  ret void
}
"""


def called_from_python() -> dict[Dispatcher, tuple[Any, ...]]:
    """Give every judge and expert each kind of decision. Return the kernels that they call, with the argument types."""
    found, call = {}, Dispatcher.__call__

    def noting(kernel: Dispatcher, *arguments: Any) -> Any:
        given = [types.int64 if kind in types.integer_domain else kind for kind in map(numba.typeof, arguments)]
        omitted = [types.Omitted(each.default) for each in signature(kernel.py_func).parameters.values()][len(given) :]
        kernel.compile(found.setdefault(kernel, (*given, *omitted)))
        return call(kernel, *arguments)

    to_ship()  # first, since the browser needs none of the kernels that build the lookups
    with patch.object(Dispatcher, "__call__", noting):
        for game in GAMES:
            warm(game)
    return found


def described(kind: Any) -> list[Any]:
    if isinstance(kind, types.Record):
        return ["record", kind.size]
    if isinstance(kind, types.Array):
        return ["array", str(kind.dtype), kind.ndim]
    return ["tuple", *map(described, kind)] if isinstance(kind, types.BaseTuple) else [str(kind)]


def optimised(sources: list[str], exports: list[str]) -> bytes:
    """Return one WebAssembly object file with these functions and what they call."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        features=FEATURES, opt=3, reloc="pic", codemodel="small"
    )
    target = f'target triple = "{TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(target)
    for source in [*sources, ALLOCATOR]:
        module.link_in(llvm.parse_assembly(target + re.sub("(?m)^target .*", "", source)))
    # With all else internal, the wrappers for CPython are dead code.
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    return machine.emit_object(module)


def main(folder: Path) -> None:
    sources, signatures = [], {}
    # A kernel from the cache has no IR to show, and one that is not optimised must not get there.
    with patch.multiple(jit._Cache, load_overload=lambda *_: None, save_overload=lambda *_: None):
        kernels = called_from_python()
    for kernel, arguments in kernels.items():
        name, compiled = f"{kernel.__module__}.{kernel.__name__}", kernel.overloads[arguments]
        sources.append(kernel.inspect_llvm(arguments).replace(f"@{compiled.fndesc.mangled_name}(", f"@{name}("))
        given = (kind for kind in arguments if not isinstance(kind, types.Omitted))
        signatures[name] = list(map(described, [compiled.signature.return_type, *given]))
    exports = list(signatures)
    (folder / "kernels.o").write_bytes(optimised(sources, exports))
    options = "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"
    link = "wasm-ld", *options, *(f"--export={name}" for name in exports), "-o", "kernels.wasm", "kernels.o"
    subprocess.run([sys.executable, "-m", "ziglang", *link], cwd=folder, check=True)
    (folder / "kernels.json").write_text(json.dumps(signatures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
