"""Plain versions of PUCT and Gumbel AlphaZero without noise, for games without chance."""

import math

import numpy as np


def softmax(logits):
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()


class Node:
    def __init__(self, state, network):
        while len(state.legal_actions()) == 1:
            state = state.child(state.legal_actions()[0])
        self.state = state
        self.actions = state.legal_actions()
        self.children = {}
        self.visits = np.zeros(len(self.actions))
        self.sums = np.zeros(len(self.actions))
        if state.is_over:
            self.values = state.results()
        else:
            logits, values = network(state.observation()[None])
            self.logits = logits[0][self.actions]
            self.priors = softmax(self.logits)
            self.values = np.roll(values[0], state.to_move)
            self.value = values[0][0]

    def q_or(self, unvisited):
        return np.where(self.visits > 0, self.sums / np.maximum(self.visits, 1), unvisited)

    def simulate(self, network, select, index=None):
        if self.state.is_over:
            return self.values
        index = select(self) if index is None else index
        if index in self.children:
            values = self.children[index].simulate(network, select)
        else:
            self.children[index] = Node(self.state.child(self.actions[index]), network)
            values = self.children[index].values
        self.visits[index] += 1
        self.sums[index] += values[self.state.to_move]
        return values


def puct_choice(node):
    total = node.visits.sum() + 1
    urgency = (node.value + node.sums.sum()) / total - 0.1 * node.priors[node.visits > 0].sum()**0.5
    return np.argmax(node.q_or(urgency) + 1.25 * node.priors * total**0.5 / (1 + node.visits))


def sigma(node):
    total, visited = node.visits.sum(), node.visits > 0
    mean = np.average(node.q_or(0)[visited], weights=node.priors[visited]) if total else 0
    completed = node.q_or((node.value + total * mean) / (1 + total))
    scaled = (completed - completed.min()) / max(np.ptp(completed), 1e-6)
    return (50 + node.visits.max()) * 0.1 * scaled


def gumbel_choice(node):
    return np.argmax(softmax(node.logits + sigma(node)) - node.visits / (1 + node.visits.sum()))


def puct(state, network, simulations):
    """Returns the visits and the policy target, by legal action."""
    root = Node(state, network)
    for _ in range(simulations):
        root.simulate(network, puct_choice)
    return root.visits, root.visits / simulations


def gumbel(state, network, simulations):
    root = Node(state, network)
    considered = min(16, simulations, len(root.actions))
    phases = math.ceil(math.log2(considered))
    due, rounds = [], 0  # for each simulation, the visits that its move must have had
    while len(due) < simulations:
        for _ in range(max(1, simulations // (phases * considered))):
            due += [rounds] * considered
            rounds += 1
        considered = max(2, considered // 2)
    for visits in due[:simulations]:
        scores = np.where(root.visits == visits, root.logits + sigma(root), -np.inf)
        root.simulate(network, gumbel_choice, np.argmax(scores))
    return root.visits, softmax(root.logits + sigma(root))
