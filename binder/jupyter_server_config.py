"""Binder gives about 1 GB, and a learner opens a dozen notebooks. A board resumes from its autosave."""

import asyncio
import time
from contextlib import suppress

import psutil
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Integer

from forsale_furnace.cli.play import page_template
from forsale_furnace.cli.serving import STATIC


class ThriftyKernelManager(AsyncMappingKernelManager):
    """Also shuts down the kernels that were used least recently, while all together take too much memory."""

    # The rest is for the server itself, and for a kernel to grow between two looks.
    budget_mb = Integer(600, config=True)
    # The newest kernel has done nothing yet, so it looks unused, but a page is waiting for it.
    grace_seconds = Integer(30, config=True)

    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self._looking = asyncio.Lock()
        self._last_start = 0.0

    async def start_kernel(self, **kwargs):
        self._last_start = time.monotonic()
        return await super().start_kernel(**kwargs)

    async def cull_kernels(self):
        async with self._looking:
            await super().cull_kernels()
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
                memory = psutil.Process(kernel.provisioner.pid).memory_full_info()
                return getattr(memory, "pss", memory.rss) / 1e6
        return 0


c = get_config()  # noqa: F821
c.ServerApp.kernel_manager_class = ThriftyKernelManager
c.MappingKernelManager.cull_interval = 1
c.MappingKernelManager.cull_idle_timeout = 30 * 60
c.MappingKernelManager.cull_connected = True
c.ServerApp.jpserver_extensions.update({"forsale_furnace.cli.lab_extension": True})
c.LabApp.app_settings_dir = str(STATIC)
c.VoilaConfiguration.template = page_template()
c.ServerApp.tornado_settings.update({"mathjax_url": ""})  # Voilà would fetch it, and the app has no formulas
