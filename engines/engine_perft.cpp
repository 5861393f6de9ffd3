#include "ludolab/engines/engine_perft.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/written_line.hpp"
#include "ludolab/engines/trial.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {
namespace {

/// Reads `h2e2: 45`, `h2e2 45` or `3. h2e2 = 1,045`. A running total may follow.
std::optional<MoveCount> move_count_in(std::string_view line) {
  constexpr std::string_view kInfo = "info string ";
  std::string text(line.substr(line.starts_with(kInfo) ? kInfo.size() : 0));
  // A move may have commas too, but only before the first space.
  text.erase(std::remove(std::ranges::find(text, ' '), text.end(), ','), text.end());
  std::vector<std::string_view> words = split_words(text);
  std::erase_if(words, [](std::string_view word) {
    return word == ":" || word == "-" || word == "=" || word.ends_with('.');
  });
  if (words.size() < 2 || words.size() > 3 || !parse_integer(words.back())) {
    return std::nullopt;
  }
  const std::string_view move = words[0].substr(0, words[0].find_last_not_of(':') + 1);
  // Any other word of several letters is a label, such as `Time`.
  const bool is_a_word = move.size() > 1 && !is_a_pass(move) &&
                         move.find_first_of("0123456789@-") == std::string_view::npos;
  const std::optional<std::int64_t> nodes = parse_integer(words[1]);
  if (!nodes || *nodes < 0 || move.empty() || is_a_word) {
    return std::nullopt;
  }
  return MoveCount{printable(move), static_cast<std::uint64_t>(*nodes)};
}

bool is_a_total(std::string_view line) {
  const std::string text = lowercase(line);
  return text.find("nodes") != std::string::npos || text.find("total") != std::string::npos;
}

}  // namespace

EnginePerft::EnginePerft(std::shared_ptr<const Engine> engine, std::string name,
                         Capabilities capabilities)
    : session_(std::move(engine), std::move(name), std::move(capabilities)) {
  session_.start({});
  std::string dialogues;
  for (const std::string_view command : session_.driver().perft_syntax().commands) {
    command_ = command;
    if (try_command()) {
      return;
    }
    const std::string lines = session_.abandon();
    const std::size_t asked = lines.rfind("\n> " + fmt::format(fmt::runtime(command), 1));
    dialogues += lines.substr(asked == std::string::npos ? 0 : asked);
  }
  throw InputError(
      dialogues.empty()
          ? "perft needs an engine that speaks UCI, UCCI or UGI, or XBoard's protocol with ping"
          : "the engine lists no moves for a perft; it must answer one of these commands with a "
            "line for each move, as in 'MOVE: COUNT'" +
                dialogues);
}

bool EnginePerft::try_command() try {
  const Line start(session_.game());
  const Answer answer = ask(start, 1, 2 * kTrialMargin, kTrialMargin / 3);
  ends_with_total_ = answer.has_total;
  // An engine that cannot search yet has shown no coordinates in its trials.
  const auto legal_in = [&](const Coordinates& coordinates) {
    return std::ranges::count_if(answer.counts, [&](const MoveCount& count) {
      return start.game().parse_move(start.state(), coordinates.read(count.move)).has_value();
    });
  };
  const Coordinates& other = session_.engine().game.conventions.dialects.coordinates;
  Coordinates& chosen = session_.capabilities().dialect.coordinates;
  chosen = legal_in(other) > legal_in({}) ? other : Coordinates();
  return legal_in(chosen) > 0;
} catch (const Forfeit&) {
  return false;
}

EnginePerft::Answer EnginePerft::ask(const Line& line, int depth, Seconds timeout,
                                     Seconds patience) {
  Random unused(0);
  session_.begin_game({line.state(), line.start(), line.moves(), unused, {.depth = 1}});
  const PerftSyntax syntax = session_.driver().perft_syntax();
  Dialogue& dialogue = session_.dialogue();
  dialogue.set_deadline(timeout, kTimeoutReason, {});
  dialogue.send(fmt::format(fmt::runtime(command_), depth));
  dialogue.send(syntax.ping);
  Answer answer;
  bool has_ended_a_depth = false;
  for (bool has_pong = false; !has_pong || (patience > Seconds(0) && !answer.has_total);) {
    const auto text = dialogue.receive_within(has_pong ? patience : Seconds::max());
    if (!text) {
      break;
    }
    if (text->starts_with("bestmove") || text->find(" pv ") != std::string::npos) {
      throw Forfeit(kRefusalReason, "it searched instead of counting");
    }
    if (*text == syntax.pong) {
      has_pong = true;
    } else if (const std::optional<MoveCount> count = move_count_in(*text)) {
      // Some engines give each depth in turn, and only the last is wanted.
      if (std::exchange(has_ended_a_depth, false)) {
        answer = {};
      }
      answer.counts.push_back({without_piece_letter(line.game(), count->move), count->nodes});
    } else {
      answer.has_total = answer.has_total || is_a_total(*text);
      has_ended_a_depth = has_ended_a_depth || answer.has_total || text->ends_with("nps");
    }
  }
  return answer;
}

std::vector<MoveCount> EnginePerft::divide(const Line& line, int depth) try {
  std::vector<MoveCount> counts =
      ask(line, depth, session_.engine().timeout.value_or(kUnlimitedTime),
          ends_with_total_ ? Seconds::max() : Seconds(0))
          .counts;
  for (MoveCount& count : counts) {
    count.move = session_.capabilities().dialect.coordinates.read(count.move);
  }
  return counts;
} catch (const Forfeit& fault) {
  throw Forfeit(fault.reason(), fmt::format("the engine gave no perft {} in {}: {}{}", depth,
                                            line.game().position_text(line.state()), fault.what(),
                                            session_.abandon()));
}

}  // namespace ludolab::engines
