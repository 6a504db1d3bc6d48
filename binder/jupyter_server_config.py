"""A learner opens a dozen notebooks, and Binder ends a session that passes its memory. A board resumes from its save.

When an idle kernel goes is for Binder's operators to say, so none of Jupyter's `cull_` settings is set here.
"""

import os
import time
from contextlib import suppress

import psutil
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import PeriodicCallback
from traitlets import Integer, default

from forsale_furnace.cli.play import page_template
from forsale_furnace.cli.serving import STATIC

RESERVE_MB = 400  # for the server itself, and for a kernel to grow between two looks


class ThriftyKernelManager(AsyncMappingKernelManager):
    """Shuts down the kernels that were used least recently, while all together take too much memory."""

    budget_mb = Integer(config=True)
    # The newest kernel has done nothing yet, so it looks unused, but a page is waiting for it.
    grace_seconds = Integer(30, config=True)

    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self._looks = PeriodicCallback(self.make_room, 1000)
        self._last_start = 0.0

    @default("budget_mb")
    def _within_the_limit(self):
        given = os.environ.get("MEM_LIMIT", "")  # in bytes
        limit = int(given) if given.isdecimal() else 0
        return (limit or psutil.virtual_memory().total) // 10**6 - RESERVE_MB

    async def start_kernel(self, **kwargs):
        self._last_start = time.monotonic()
        if not self._looks.is_running():
            self._looks.start()
        return await super().start_kernel(**kwargs)

    async def make_room(self):
        sizes = {kernel_id: self._megabytes(kernel_id) for kernel_id in self.list_kernel_ids()}
        running = sorted((kernel_id for kernel_id in sizes if sizes[kernel_id]), key=self._in_use)
        spared = running[-1:]
        if time.monotonic() - self._last_start < self.grace_seconds:
            spared += list(sizes)[-1:]
        for kernel_id in running:
            if sum(sizes.values()) > self.budget_mb and kernel_id in self and kernel_id not in spared:
                del sizes[kernel_id]
                await self.shutdown_kernel(kernel_id, now=True)

    def _in_use(self, kernel_id):
        kernel = self.get_kernel(kernel_id)
        return kernel.execution_state == "busy", kernel.last_activity

    def _megabytes(self, kernel_id):
        """With shared libraries counted once among the kernels. A kernel that has not started yet has no size."""
        with suppress(AttributeError, psutil.Error):
            kernel = self.get_kernel(kernel_id)
            if kernel.last_activity and kernel.provisioner.pid:
                process = psutil.Process(kernel.provisioner.pid)
                memories = [each.memory_full_info() for each in [process, *process.children()]]  # a tournament's too
                return sum(getattr(memory, "pss", memory.rss) for memory in memories) / 1e6
        return 0


c = get_config()  # noqa: F821
c.ServerApp.kernel_manager_class = ThriftyKernelManager
c.ServerApp.jpserver_extensions.update({"forsale_furnace.cli.lab_extension": True})
c.LabApp.app_settings_dir = str(STATIC)
c.VoilaConfiguration.template = page_template()
c.VoilaConfiguration.http_header_envs = ["Accept-Language"]
c.ServerApp.tornado_settings.update({"mathjax_url": ""})  # Voilà would fetch it, and the app has no formulas
