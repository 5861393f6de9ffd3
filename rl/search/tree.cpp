#include "ludolab/rl/search/tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "ludolab/core/playout.hpp"
#include "ludolab/rl/search/puct.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::rl {
namespace {

/// Turns logits into priors. None is zero, so that every logarithm and quotient is finite.
void softmax(std::span<Edge> edges) {
  constexpr float kLowestLogit = -30;
  const float highest = std::ranges::max(edges, {}, &Edge::prior).prior;
  float sum = 0;
  for (Edge& edge : edges) {
    sum += edge.prior = std::exp(std::max(edge.prior - highest, kLowestLogit));
  }
  for (Edge& edge : edges) {
    edge.prior /= sum;
  }
}

void move_likeliest_to_front(std::span<Edge> edges) {
  if (!edges.empty()) {
    std::swap(edges.front(), *std::ranges::max_element(edges, {}, &Edge::prior));
  }
}

float checked_logit(float logit) {
  if (!(logit < std::numeric_limits<float>::infinity())) {
    throw InputError(fmt::format("the network gave a legal action the logit {}", logit));
  }
  return std::max(logit, std::numeric_limits<float>::lowest());
}

SeatValues values_by_seat(std::span<const float> values, Seat mover) {
  constexpr float kRoundingError = 0.01F;  // of 16-bit floats
  SeatValues by_seat{};
  for (const float value : values) {
    if (std::isnan(value) || value < -kRoundingError || value > 1 + kRoundingError) {
      throw InputError(fmt::format(
          "the network gave the value {}, but a seat's share of the point is from 0 to 1", value));
    }
    by_seat[mover] = std::clamp(value, 0.0F, 1.0F);
    mover = mover + 1 == std::ssize(values) ? 0 : mover + 1;
  }
  return by_seat;
}

}  // namespace

void Tree::start(const Line& line, std::uint64_t seed, Deadline deadline) {
  const AnyGame& game = encoding_->game();
  deadline_ = deadline;
  random_ = Random(seed);
  seed_ = random_.next();
  samples_move_ = settings_->root_noise && std::ssize(line.moves()) < settings_->sampled_plies;
  if (game.has_secrets()) {
    root_ = game.sample(game.view(line.state(), line.to_move()), random_);
    history_.reset(game, root_, {});
  } else {
    root_ = line.state();
    history_ = line.history();
  }
  state_ = root_;
  path_.clear();
  edges_.clear();
  root_sums_.clear();
  nodes_.assign(1, {.mover = static_cast<std::int8_t>(line.to_move())});
  add_edges(nodes_.front());
  has_leaf_ = true;
}

void Tree::observe_leaf(std::span<float> observation) const {
  encoding_->observe(state_, nodes_.back().mover, observation);
}

void Tree::back_up(std::span<const float> logits, std::span<const float> values) {
  Node& leaf = nodes_.back();
  for (Edge& edge : edges_of(leaf)) {
    edge.prior = checked_logit(logits[encoding_->action_of(leaf.mover, edge.move)]);
  }
  const SeatValues by_seat = values_by_seat(values, leaf.mover);
  leaf.value = static_cast<float>(by_seat[leaf.mover]);
  if (path_.empty()) {
    prepare_root();
  } else {
    add_values(by_seat);
  }
  has_leaf_ = false;
  while (!has_leaf_ && !is_finished()) {
    descend();
  }
}

bool Tree::is_finished() const {
  const auto simulations = static_cast<int>(nodes_.front().visits);
  return simulations == settings_->simulations ||
         (simulations > 0 && deadline_ && std::chrono::steady_clock::now() >= *deadline_);
}

void Tree::prepare_root() {
  const std::span<Edge> edges = edges_of(nodes_.front());
  softmax(edges);
  if (settings_->algorithm == Algorithm::kGumbel) {
    halving_.start(edges, *settings_, random_);
    return;
  }
  if (settings_->root_noise) {
    puct::add_dirichlet_noise(edges, *settings_, random_);
  }
  move_likeliest_to_front(edges);
}

/// Follows the tree to a leaf, or to the end of the game, whose result it backs up at once.
void Tree::descend() {
  const AnyGame& game = encoding_->game();
  history_.pop(path_.size());
  path_.clear();
  state_ = root_;
  std::uint32_t current = 0;
  while (nodes_[current].mover != kNobody) {
    Node& node = nodes_[current];
    const auto index = static_cast<std::uint32_t>(
        node.first_edge + (node.mover == kChance ? sample_outcome(current) : select(node)));
    path_.push_back({current, index});
    Edge& edge = edges_[index];
    game.play(state_, edge.move);
    history_.push(game, edge.move, state_);
    current = edge.child;
    if (current == 0) {
      current = edge.child = static_cast<std::uint32_t>(nodes_.size());
      add_node();
      if (nodes_.back().mover >= 0) {
        has_leaf_ = true;
        return;
      }
    }
  }
  add_values(Outcome{nodes_[current].winners}.shares(encoding_->seats()));
}

std::size_t Tree::select(Node& node) {
  const std::span<Edge> edges = edges_of(node);
  const bool is_root = path_.empty();
  if (is_root && settings_->algorithm == Algorithm::kGumbel) {
    return halving_.select(node, edges);
  }
  if (!is_root && node.visits == 0) {
    softmax(edges);
    move_likeliest_to_front(edges);
  }
  const std::size_t index = settings_->algorithm == Algorithm::kGumbel
                                ? gumbel::select(node, edges, settings_->q_scale)
                                : puct::select(node, edges, settings_->c_puct);
  if (index == node.visited_edges) {
    move_likeliest_to_front(edges.subspan(index + 1));
  }
  return index;
}

/// Samples by the golden-ratio sequence from a random offset. That has no bias, and the outcomes'
/// frequencies approach their probabilities faster than those of independent samples.
std::size_t Tree::sample_outcome(std::uint32_t node_index) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  const Node& node = nodes_[node_index];
  const std::span<const Edge> edges = edges_of(node);
  float left = static_cast<float>((combine(seed_, node_index) + node.visits * kGoldenRatio) >> 40) *
               0x1p-24F;
  std::size_t index = 0;
  for (; index + 1 < edges.size() && left >= edges[index].prior; ++index) {
    left -= edges[index].prior;
  }
  return index;
}

void Tree::add_node() {
  const AnyGame& game = encoding_->game();
  Node& node = nodes_.emplace_back(Node{.mover = kNobody});
  if (const auto repetition = history_.third_occurrence(game, state_)) {
    node.winners = repetition->outcome.winners;
  } else if (const Seat mover = game.to_move(state_); mover == kNobody) {
    node.winners = game.outcome(state_).winners;
  } else if (path_.size() < kMaxPlayoutPlies) {  // forced moves might go on for ever
    node.mover = static_cast<std::int8_t>(mover);
    add_edges(node);
    node.mover = node.edges == 1 ? std::int8_t{kChance} : node.mover;
  }
}

void Tree::add_edges(Node& node) {
  const std::span<const AnyMove> moves = encoding_->moves(state_);
  if (edges_.size() + moves.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw InputError("the search tree is full; use fewer simulations");
  }
  node.first_edge = static_cast<std::uint32_t>(edges_.size());
  node.edges = static_cast<std::uint32_t>(moves.size());
  for (const AnyMove move : moves) {
    edges_.push_back({move});
  }
  if (node.mover == kChance) {
    float sum = 0;
    for (Edge& edge : edges_of(node)) {
      sum += edge.prior = static_cast<float>(encoding_->game().chance_weight(state_, edge.move));
    }
    for (Edge& edge : edges_of(node)) {
      edge.prior /= sum;
    }
  }
}

void Tree::add_values(const SeatValues& values) {
  for (const Step& step : path_) {
    Node& node = nodes_[step.node];
    Edge& edge = edges_[step.edge];
    node.visited_edges += edge.visits == 0 ? 1 : 0;
    ++node.visits;
    ++edge.visits;
    edge.value_sum += static_cast<float>(values[std::max<Seat>(node.mover, 0)]);
  }
  root_sums_.resize(nodes_.front().visited_edges);
  SeatValues& sums = root_sums_[path_.front().edge];
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    sums[seat] += values[seat];
  }
}

SearchResult Tree::result() {
  const Node& root = nodes_.front();
  const std::span<const Edge> edges = edges_of(root);
  SearchResult result{.mover = root.mover};
  for (const Edge& edge : edges) {
    result.actions.push_back(encoding_->action_of(root.mover, edge.move));
    result.visits.push_back(edge.visits);
    result.policy.push_back(static_cast<float>(edge.visits) / static_cast<float>(root.visits));
  }
  std::size_t chosen = 0;
  if (settings_->algorithm == Algorithm::kGumbel) {
    chosen = halving_.best(root, edges);
    result.policy = gumbel::improved_policy(root, edges, settings_->q_scale);
  } else {
    chosen = samples_move_ ? puct::sample_by_visits(root, edges, random_)
                           : puct::most_visited(edges.first(root.visited_edges));
  }
  result.chosen = {edges[chosen].move, result.actions[chosen]};

  // The values are the mean of the visited moves' under the policy.
  double total = 0;
  for (std::size_t index = 0; index < root_sums_.size(); ++index) {
    const double weight = result.policy[index] + std::numeric_limits<float>::min();
    total += weight;
    for (Seat seat = 0; seat < kMaxSeats; ++seat) {
      result.values[seat] += weight * root_sums_[index][seat] / edges[index].visits;
    }
  }
  for (double& value : result.values) {
    value /= total;
  }
  return result;
}

}  // namespace ludolab::rl
