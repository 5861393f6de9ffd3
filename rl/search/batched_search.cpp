#include "ludolab/rl/search/batched_search.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/rl/episode.hpp"
#include "ludolab/rl/parallel_for.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::rl {
namespace {

/// Takes the result of a slot's tree, if it has searched, and starts its next search, if any.
using NextSearch = std::function<void(std::size_t slot, Tree& tree)>;

void run_searches(const BatchedSearch& search, std::size_t slots, const NextSearch& next) {
  std::vector<Tree> trees(slots, Tree(search.encoding, search.settings));
  std::vector<Tree*> paused(slots);
  std::ranges::transform(trees, paused.begin(), [](Tree& tree) { return &tree; });
  while (!paused.empty()) {
    std::erase_if(paused, [&](Tree* tree) {
      if (!tree->has_leaf()) {
        next(tree - trees.data(), *tree);
      }
      return !tree->has_leaf();
    });
    if (!paused.empty()) {
      search.network(Leaves(paused, search.threads));
    }
  }
}

/// One game of self-play, and the positions that it has searched so far.
class SelfPlayGame {
 public:
  SelfPlayGame(const BatchedSearch& search, std::size_t index, const SelfPlaySettings& play)
      : encoding_(&search.encoding),
        index_(static_cast<std::int64_t>(index)),
        random_(stream_seed(search.seed, Stream::kGame, index_)),
        episode_(Line(encoding_->game()), stream_seed(search.seed, Stream::kChanceEvents, index_),
                 play.max_plies) {
    const std::size_t opening = random_.below(play.opening_plies + 1);
    while (episode_.line().moves().size() < opening && episode_.mover() != kNobody) {
      episode_.play(encoding_->game().draw_move(episode_.line().state(), random_));
    }
  }

  /// Plays any forced moves, and starts the next search. Returns false if the game ends instead.
  bool start_search(Tree& tree) {
    while (episode_.mover() != kNobody) {
      const std::span<const AnyMove> moves = encoding_->moves(episode_.line().state());
      if (moves.size() > 1) {
        tree.start(episode_.line(), random_.next());
        return true;
      }
      episode_.play(moves.front());
    }
    return false;
  }

  void play(const SearchResult& result) {
    positions_.add(*encoding_, {.state = episode_.line().state(),
                                .game = index_,
                                .ply = episode_.line().moves().size(),
                                .action = result.chosen.action,
                                .legal_actions = result.actions,
                                .policy = result.policy,
                                .values = result.values});
    episode_.play(result.chosen.move);
  }

  /// The game must be over.
  void move_positions_to(std::vector<Positions>& by_game) {
    positions_.add_results(*encoding_, episode_.outcome().shares(encoding_->seats()));
    by_game[index_] = std::move(positions_);
  }

 private:
  const Encoding* encoding_;
  std::int64_t index_;
  Random random_;
  Episode episode_;
  Positions positions_;
};

}  // namespace

void Leaves::observe(std::span<float> observations) const {
  const std::size_t row = observations.size() / size();
  parallel_for(size(), threads_, [&](std::size_t leaf) {
    trees_[leaf]->observe_leaf(observations.subspan(leaf * row, row));
  });
}

void Leaves::back_up(std::span<const float> logits, std::span<const float> values) const {
  const std::size_t actions = logits.size() / size();
  const std::size_t seats = values.size() / size();
  parallel_for(size(), threads_, [&](std::size_t leaf) {
    trees_[leaf]->back_up(logits.subspan(leaf * actions, actions),
                          values.subspan(leaf * seats, seats));
  });
}

std::vector<SearchResult> BatchedSearch::search(std::span<const Line> lines,
                                                std::optional<double> seconds) const {
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (const Seat mover = lines[index].to_move(); mover < 0) {
      throw InputError(fmt::format("there is nothing to search in state {}, since {}", index,
                                   mover == kChance ? "chance is to move" : "its game is over"));
    }
  }
  std::vector<SearchResult> results(lines.size());
  std::vector<SearchResult*> awaited(std::min(batch_size, lines.size()));
  const Deadline deadline =
      seconds ? Deadline(std::chrono::steady_clock::now() + Seconds(*seconds)) : std::nullopt;
  std::int64_t started = 0;
  const auto next = [&](std::size_t slot, Tree& tree) {
    if (awaited[slot] != nullptr) {
      *awaited[slot] = tree.result();
    }
    if (started < std::ssize(lines)) {
      tree.start(lines[started], stream_seed(seed, Stream::kGame, started), deadline);
      awaited[slot] = &results[started++];
    }
  };
  run_searches(*this, awaited.size(), next);
  return results;
}

Positions BatchedSearch::self_play(const SelfPlaySettings& play) const {
  std::vector<Positions> by_game(play.games);
  std::vector<std::optional<SelfPlayGame>> running(std::min(batch_size, play.games));
  std::size_t started = 0;
  const auto next = [&](std::size_t slot, Tree& tree) {
    std::optional<SelfPlayGame>& game = running[slot];
    if (game) {
      game->play(tree.result());
    }
    while (!game || !game->start_search(tree)) {
      if (game) {
        game->move_positions_to(by_game);
      }
      if (started == play.games) {
        return;
      }
      game.emplace(*this, started++, play);
    }
  };
  run_searches(*this, running.size(), next);
  Positions all;
  for (Positions& positions : by_game) {
    all.append(std::exchange(positions, {}));
  }
  return all;
}

}  // namespace ludolab::rl
