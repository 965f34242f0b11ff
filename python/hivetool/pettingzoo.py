"""Hive as a PettingZoo environment. It needs the package `pettingzoo`.

The agents are "white" and "black". An observation has the `planes()` of the board as "observation",
and the "action_mask" of the agent. The winner gets 1 and the loser -1.
"""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import ACTIONS, BLACK, PLANES_SHAPE, WHITE, Board

__all__ = ["env", "raw_env"]

TALLEST_STACK = 7
Observation = dict[str, NDArray[Any]]


def env(
    start: str = "Base+MLP",
    *,
    max_plies: int = 300,
    rules: str = "standard",
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """A game from `start`, which is cut off after `max_plies`. An illegal action raises."""
    game = raw_env(start, max_plies=max_plies, rules=rules, render_mode=render_mode)
    return OrderEnforcingWrapper(game)


class raw_env(AECEnv[str, Observation, int | None]):
    """The environment without the check that it is reset first. `board` is its game."""

    metadata = {  # noqa: RUF012 (PettingZoo reads it from the class.)
        "name": "hive_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        start: str = "Base+MLP",
        *,
        max_plies: int = 300,
        rules: str = "standard",
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError('the render modes are "ansi" and "human"')
        self.start = Board(start, rules=rules)
        if self.start.is_game_over():
            raise ValueError("the game is over at the start")
        self.board = self.start.copy()
        self.max_plies = max_plies
        self.render_mode = render_mode
        self.possible_agents = [WHITE, BLACK]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, TALLEST_STACK, PLANES_SHAPE, np.uint8),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Hive has no chance, so the seed changes nothing."""
        self.board = self.start.copy()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.board.turn
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        may_move = agent == self.board.turn and not self.board.is_game_over()
        mask = self.board.action_mask() & may_move
        return {"observation": self.board.planes(), "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("an agent whose game goes on needs an action")
        self.board.push(action)
        self.agent_selection = self.board.turn
        if outcome := self.board.outcome():
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner:
                self.rewards = dict.fromkeys(self.agents, -1.0) | {outcome.winner: 1.0}
        elif self.board.ply() >= self.max_plies:
            self.truncations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board, end="\n\n")
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
