#include "ludolab/rl/vector_env.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/rl/parallel_for.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::rl {
namespace {

void clear_endings(const StepArrays& out) {
  std::ranges::fill(out.rewards, 0.0F);
  std::ranges::fill(out.done, false);
  std::ranges::fill(out.truncated, false);
}

}  // namespace

VectorEnv::VectorEnv(std::shared_ptr<const Encoding> encoding, const Settings& settings)
    : encoding_(std::move(encoding)),
      threads_(settings.threads),
      sampler_(stream_seed(settings.seed, Stream::kGame, 0)),
      start_(encoding_->game()),
      chosen_(settings.games) {
  games_.reserve(settings.games);
  while (games_.size() < settings.games) {
    const std::uint64_t seed =
        stream_seed(settings.seed, Stream::kChanceEvents, std::ssize(games_));
    games_.push_back({{}, Episode(start_, seed, settings.max_plies)});
    list_moves(games_.back());
  }
}

void VectorEnv::list_moves(RunningGame& game) const {
  constexpr int kMostRestarts = 1000;
  for (int restarts = 0; game.episode.mover() == kNobody; ++restarts) {
    if (restarts == kMostRestarts) {
      throw InputError("the game ends before any seat has moved");
    }
    game.episode.restart(start_);
  }
  encoding_->list_legal(game.episode.line().state(), game.episode.mover(), game.legal);
}

void VectorEnv::write_position(std::size_t index, const StepArrays& out) const {
  const auto& [legal, episode] = games_[index];
  out.to_move[index] = episode.mover();
  const std::size_t size = encoding_->observation_size();
  encoding_->observe(episode.line().state(), episode.mover(),
                     out.observations.subspan(index * size, size));
  const auto mask = out.masks.subspan(index * encoding_->actions(), encoding_->actions());
  std::ranges::fill(mask, false);
  for (const LegalMove& move : legal) {
    mask[move.action] = true;
  }
}

void VectorEnv::reset(const StepArrays& out) {
  clear_endings(out);
  parallel_for(size(), threads_, [&](std::size_t index) {
    games_[index].episode.restart(start_);
    list_moves(games_[index]);
    write_position(index, out);
  });
}

void VectorEnv::step(std::span<const std::int64_t> actions, const StepArrays& out) {
  parallel_for(size(), threads_, [&](std::size_t index) {
    const std::vector<LegalMove>& legal = games_[index].legal;
    const auto found = std::ranges::find(legal, actions[index], &LegalMove::action);
    if (found == legal.end()) {
      throw InputError(fmt::format("action {} is not legal in game {}", actions[index], index));
    }
    chosen_[index] = found->move;
  });
  clear_endings(out);
  const int seats = encoding_->seats();
  parallel_for(size(), threads_, [&](std::size_t index) {
    Episode& episode = games_[index].episode;
    episode.play(chosen_[index]);
    if (episode.mover() == kNobody) {
      out.done[index] = true;
      out.truncated[index] = episode.is_truncated();
      std::copy_n(episode.outcome().shares(seats).begin(), seats, &out.rewards[index * seats]);
    }
    list_moves(games_[index]);
    write_position(index, out);
  });
}

void VectorEnv::random_actions(std::span<std::int64_t> actions) {
  std::ranges::transform(games_, actions.begin(), [&](const RunningGame& game) {
    return game.legal[sampler_.below(game.legal.size())].action;
  });
}

}  // namespace ludolab::rl
