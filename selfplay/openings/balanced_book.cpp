#include "ludolab/selfplay/openings/balanced_book.hpp"

#include <cmath>
#include <memory>

#include <fmt/core.h>
#include <omp.h>

#include "ludolab/selfplay/openings/openings.hpp"
#include "ludolab/selfplay/streams.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/first_error.hpp"
#include "ludolab/util/seen_hashes.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr int kCandidatesPerThread = 8;
/// The search gives up after this many rejected openings in a row.
constexpr int kMaxMisses = 1000;

struct Candidate {
  Line line;
  Random random;
  bool is_balanced = false;
};

std::vector<Candidate> draw_candidates(const AnyGame& game, RandomOpenings& openings,
                                       const BookSettings& settings, std::int64_t first) {
  RandomPlay random_play(game);
  std::vector<Candidate> candidates;
  while (std::ssize(candidates) < kCandidatesPerThread * settings.threads) {
    const auto moves = openings.next();
    if (!moves) {
      break;
    }
    Candidate candidate{Line(game), Random(stream_seed(settings.seed, Stream::kGame,
                                                       first + std::ssize(candidates)))};
    for (const AnyMove move : *moves) {
      candidate.line.play(move);
    }
    // A search needs a seat to move, so any chance outcomes that are due become part of the
    // opening.
    while (candidate.line.to_move() == kChance) {
      candidate.line.play(random_play.draw(candidate.line.state(), candidate.random));
    }
    candidates.push_back(std::move(candidate));
  }
  return candidates;
}

bool judge_balanced(Candidate& candidate, const Player& judge, Agent& agent, double tolerance,
                    const std::stop_token& stop) {
  const Line& line = candidate.line;
  if (line.to_move() == kNobody) {
    return false;
  }
  const Choice<AnyMove> choice = consult(
      agent, {line.state(), line.start(), line.moves(), candidate.random, judge.limits, stop, 1});
  if (!choice.score) {
    throw InputError(
        fmt::format("{} gives no scores, so it cannot judge openings", quote(judge.name)));
  }
  return std::abs(*choice.score - 1.0 / line.game().seats()) <= tolerance;
}

}  // namespace

BalancedBook make_balanced_book(const AnyGame& game, const Player& judge,
                                const BookSettings& settings,
                                const std::function<void(std::int64_t)>& progress,
                                const std::stop_token& stop) {
  RandomOpenings openings(game, settings.plies, settings.seed);
  std::vector<std::unique_ptr<Agent>> agents(settings.threads);
  std::ranges::generate(agents, [&] { return make_ready_agent(judge); });
  SeenHashes kept(settings.openings);
  BalancedBook book;
  int misses = 0;
  const auto wants_more = [&] { return !kept.is_full() && misses < kMaxMisses; };
  while (wants_more()) {
    std::vector<Candidate> candidates = draw_candidates(game, openings, settings, book.tried);
    FirstError failure(stop);
#pragma omp parallel for schedule(dynamic) num_threads(settings.threads)
    for (Candidate& candidate : candidates) {
      failure.guard([&] {
        candidate.is_balanced = judge_balanced(candidate, judge, *agents[omp_get_thread_num()],
                                               settings.tolerance, failure.halt());
      });
    }
    if (candidates.empty() || stop.stop_requested()) {
      break;
    }
    failure.rethrow();
    for (auto next = candidates.begin(); next != candidates.end() && wants_more(); ++next) {
      ++book.tried;
      ++misses;
      if (next->is_balanced && kept.insert(game.hash(next->line.state()))) {
        book.openings.push_back(next->line.moves());
        misses = 0;
      }
    }
    progress(std::ssize(book.openings));
  }
  return book;
}

}  // namespace ludolab
