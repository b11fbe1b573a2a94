"""Compiling a function that is only ever linked into kernels.

Numba optimises every function with all its callees and makes machine code of it, so that a deep
callee is compiled again at each level above it. Here that is left to the kernel, once.
"""

from typing import Any

from numba.core import codegen, compiler

_Library: Any = codegen.JITCodeLibrary  # their methods have no types
_Compiler: Any = compiler.Compiler


class _LinkedLibrary(_Library):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """The kernel's own pass reaches this code too."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkOnlyCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.flags.no_compile = True
        state.library = _LinkedLibrary(state.targetctx.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        # Numba files a callee under its entry point. Any built-in method of its own will serve.
        entry_point = object().__dir__
        state.targetctx.insert_user_function(entry_point, result.fndesc, [result.library])
        return result._replace(entry_point=entry_point)
