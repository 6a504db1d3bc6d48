"""A solo game as a Gymnasium environment."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from ..rules.state import State
from .episodes import Episodes, Observation


class SoloEnv(Episodes, gymnasium.Env[Observation, Any]):
    def __init__(self, start: State, reward: str, render_mode: str | None) -> None:
        super().__init__(start, reward, render_mode)
        self.observation_space, self.action_space = self._spaces()
        arguments = {"game": start.game, "reward": reward, "render_mode": render_mode, **vars(start.options)}
        self.spec = EnvSpec(start.game, "forsale_furnace:env", kwargs=arguments)
        self._seat = start.deciders[0]

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=self._begin(seed))
        return self.observe(self._seat), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        rewards = self._act(action)
        return self.observe(self._seat), rewards.get(self._seat, 0.0), bool(rewards), False, {}
