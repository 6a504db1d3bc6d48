"""Compiling ahead of need, in child processes that fill the cache. The browser's edition uses none of it."""
