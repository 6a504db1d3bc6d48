"""The duel or the base game as a PettingZoo environment."""

from typing import Any

from pettingzoo import AECEnv

from ..rules.state import State
from .episodes import Episodes


class TableEnv(Episodes, AECEnv):  # type: ignore[misc]
    def __init__(self, start: State, reward: str, render_mode: str | None) -> None:
        super().__init__(start, reward, render_mode)
        self.possible_agents = list(start.deciders)
        self.agents: list[str] = []
        self.observation_spaces, self.action_spaces = {}, {}
        for seat in start.deciders:
            self.observation_spaces[seat], self.action_spaces[seat] = self._spaces()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        self._begin(seed)
        self.agents, self.agent_selection = list(self.possible_agents), self._table.turn
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {seat: {} for seat in self.agents}

    def step(self, action: Any) -> None:
        if self.agents and self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif rewards := self._act(action):
            self.rewards, self.terminations = rewards, dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self._table.turn

    def close(self) -> None:
        """There is no window to close."""
