#include "ludolab/records/logged_book.hpp"

#include <fmt/core.h>

#include "ludolab/records/book_file.hpp"
#include "ludolab/selfplay/openings/book.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/seen_hashes.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

void write_logged_book(const AnyGame& game, LogReader& log, const LoggedRun& run,
                       std::optional<int> plies, std::ostream& out) {
  constexpr std::size_t kOpeningsRemembered = 1 << 20;
  SeenHashes seen(kOpeningsRemembered);
  out << book_text(game, {}, fmt::format("{}: the openings of run {}", run.game, run.id));
  log.for_each_game(run, [&](const GameRecord& record) {
    const std::size_t wanted = plies.value_or(
        record.reason == kUnfinishedReason ? record.plies.size() : records::kUsualOpeningPlies);
    Line line = line_at(game, record.start_position);
    for (std::size_t ply = 0;
         ply < std::min(wanted, record.plies.size()) && line.to_move() != kNobody; ++ply) {
      line.play_text(record.plies[ply].move);
    }
    if (line.to_move() != kNobody && seen.insert(game.hash(line.state()))) {
      const bool by_moves = record.start_position.empty() && !line.moves().empty();
      out << (by_moves ? join(move_texts(game, line.moves()), " ")
                       : game.position_text(line.state()))
          << '\n';
    }
  });
}

}  // namespace ludolab
