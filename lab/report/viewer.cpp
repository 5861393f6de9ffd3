#include "ludolab/lab/report/viewer.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "ludolab/core/replay.hpp"
#include "ludolab/lab/report/board_painter.hpp"
#include "ludolab/records/jsonl.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr std::size_t kMaxViewedGames = 30;
constexpr std::size_t kMaxViewedPlies = 12'000;

/// A JSON string. It also escapes `<`, so that it cannot close the script element that holds it.
std::string json_string(std::string_view text) {
  const std::string quoted = records::json_string(text);
  return join(split(quoted, '<'), "\\u003c");
}

std::string json_array(std::span<const std::string> values) {
  return '[' + join(values, ",") + ']';
}

/// The members of a frame that describe its move and the search behind it.
std::string ply_members(const PlyRecord& ply) {
  constexpr std::size_t kShownMoves = 8;
  std::string text = fmt::format(R"(,"move":{},"mover":{})", json_string(ply.move), ply.mover);
  if (ply.score) {
    const bool proven = ply.score == 0.0 || ply.score == 1.0;
    text += fmt::format(
        R"(,"score":{},"depth":{})",
        proven ? *ply.score : std::round(std::clamp(*ply.score, 0.001, 0.999) * 1e3) / 1e3,
        ply.depth);
  }
  if (!ply.own_score.empty()) {
    text += R"(,"own":)" + json_string(ply.own_score);
  }
  if (std::vector<std::string_view> moves = split_words(ply.pv); !moves.empty()) {
    moves.resize(std::min(moves.size(), kShownMoves));
    text += R"(,"pv":)" + json_string(join(moves, " "));
  }
  return text;
}

/// Returns nothing for a game without blunders.
std::string blunder_count_text(const RunSummary& summary, const GameRecord& record) {
  const auto found = summary.annotations.find(record.slot.index);
  std::int64_t count = 0;
  for (std::size_t ply = 0; found != summary.annotations.end() && ply < record.plies.size();
       ++ply) {
    count += found->second.is_blunder(ply) ? 1 : 0;
  }
  return count > 0 ? ", " + count_of(count, "blunder") : "";
}

/// The members of a game that say what its judge found, if it had one.
std::string annotation_members(const RunSummary& summary, const GameRecord& record) {
  const auto found = summary.annotations.find(record.slot.index);
  if (found == summary.annotations.end()) {
    return R"(,"blunders":[])";
  }
  const Annotation& annotation = found->second;
  std::vector<std::string> blunders;
  for (std::size_t ply = 0; ply < annotation.plies.size(); ++ply) {
    if (annotation.is_blunder(ply)) {
      const Judgement& judged = annotation.plies[ply];
      blunders.push_back(fmt::format(R"({{"frame":{},"best":{},"loss":{:.3f}}})", ply + 1,
                                     json_string(judged.best), judged.loss.value_or(0)));
    }
  }
  return fmt::format(R"(,"judge":{},"replay":"replay --run {} --game {}","blunders":{})",
                     json_string(annotation.judge), summary.run.id, record.slot.index,
                     json_array(blunders));
}

/// Encodes games as the JSON frames that viewer.js reads, each with the cells that differ from the
/// previous frame. It also collects the shapes of the pieces that occur.
class FrameEncoder {
 public:
  FrameEncoder(const AnyGame& game, int board)
      : game_(game), painter_(game.scenery()), board_(board) {}

  std::string frames(const GameRecord& record) {
    const Replay replay(game_, record);
    std::vector<int> shown(painter_.scenery().cells.size(), -1);
    std::vector<std::string> all;
    for (const AnyState& state : replay.states) {
      std::string frame = R"({"changes":)" + changes(state, shown);
      if (shown.empty()) {
        frame += R"(,"diagram":)" + json_string(game_.diagram(state));
      }
      if (const std::string standing = game_.standing(state); !standing.empty()) {
        frame += R"(,"standing":)" + json_string(standing);
      }
      if (!all.empty()) {
        frame += ply_members(record.plies[all.size() - 1]);
      }
      all.push_back(frame + '}');
    }
    return json_array(all);
  }

  /// A seat's name, and the CSS class that colours its line in the graph.
  [[nodiscard]] std::string seat_json(Seat seat, std::string_view player) const {
    const std::vector<Colour>& colours = painter_.scenery().colours;
    const std::string style =
        colours.empty() ? fmt::format("s{}", seat) : std::string(name_of(colours[seat]));
    const std::string name = colours.empty() ? fmt::format("Seat {}: {}", seat, player)
                                             : fmt::format("Seat {} ({}): {}", seat, style, player);
    return fmt::format(R"({{"name":{},"style":{}}})", json_string(name), json_string(style));
  }

  [[nodiscard]] Markup stage(std::string_view title) const {
    if (painter_.scenery().cells.empty()) {
      return markup("<div class='stage' hidden><pre></pre></div>");
    }
    Markup shapes;
    for (const auto& [shape, number] : pieces_) {
      shapes +=
          markup("<defs><g id='piece-{}-{}'>{}</g></defs>", board_, number, Markup::trusted(shape));
    }
    for (std::size_t cell = 0; cell < painter_.scenery().cells.size(); ++cell) {
      shapes += painter_.at(cell, markup("<use/><g class='ring'>{}</g>", BoardPainter::ring()));
    }
    return markup("<div class='stage' hidden>{}</div>", painter_.picture(shapes, title));
  }

 private:
  /// The changed cells, as pairs of a cell and its new piece, or -1 if it is now empty.
  std::string changes(const AnyState& state, std::vector<int>& shown) {
    std::vector<int> now(shown.size(), -1);
    for (const Token& token : game_.tokens(state)) {
      now[token.cell] =
          pieces_.emplace(BoardPainter::piece(token).text(), pieces_.size()).first->second;
    }
    std::vector<std::string> pairs;
    for (std::size_t cell = 0; cell < now.size(); ++cell) {
      if (now[cell] != shown[cell]) {
        pairs.push_back(fmt::format("[{},{}]", cell, now[cell]));
      }
    }
    shown = now;
    return json_array(pairs);
  }

  const AnyGame& game_;
  BoardPainter painter_;
  int board_;
  std::map<std::string, int> pieces_;
};

std::vector<const GameRecord*> games_to_view(const RunSummary& summary, std::size_t runs) {
  std::map<std::int64_t, const GameRecord*> spread;
  const std::size_t wanted =
      std::min(std::max<std::size_t>(kMaxViewedGames / runs, 1), summary.sample.size());
  for (std::size_t taken = 0, plies = 0; taken < wanted && plies < kMaxViewedPlies / runs;
       ++taken) {
    const GameRecord& record = summary.sample[taken * summary.sample.size() / wanted];
    spread[record.slot.index] = &record;
    plies += record.plies.size();
  }
  std::vector<const GameRecord*> games;
  for (const GameRecord& record : summary.requested_games) {
    games.push_back(&record);
    spread.erase(record.slot.index);
  }
  for (const auto& [index, record] : spread) {
    games.push_back(record);
  }
  return games;
}

}  // namespace

void Viewer::add(const RunSummary& summary, std::string_view title) {
  FrameEncoder encoder(*summary.game.rules, boards_drawn_);
  Markup options;
  for (const GameRecord* record : games_to_view(summary, runs_)) {
    std::vector<std::string> seats;
    seats.reserve(record->seats());
    for (Seat seat = 0; seat < record->seats(); ++seat) {
      seats.push_back(
          encoder.seat_json(seat, summary.run.players[record->slot.players[seat]].name));
    }
    const std::string result = outcome_text(record->outcome());
    options += markup("<option>Game {}: {}{}</option>", record->slot.index, result,
                      blunder_count_text(summary, *record));
    games_.push_back(fmt::format(R"({{"board":{},"frames":{},"result":{},"seats":{}{}}})",
                                 boards_drawn_, encoder.frames(*record), json_string(result),
                                 json_array(seats), annotation_members(summary, *record)));
  }
  choices_ += markup("<optgroup label='{}'>{}</optgroup>", title, options);
  boards_ += encoder.stage(title);
  ++boards_drawn_;
}

Markup Viewer::section() const {
  if (games_.empty()) {
    return {};
  }
  return card(
      "Games",
      markup(
          "<div id='viewer' class='pair'><div>{}</div><div class='controls'>"
          "<select id='game' aria-label='game'>{}</select><ul id='seats' class='legend'></ul>"
          "<svg id='graph' viewBox='0 0 1000 100' preserveAspectRatio='none' role='img' "
          "aria-label='scores by ply'>"
          "<path id='even' class='level'/><g id='scores'></g><path id='cursor'/></svg>"
          "<p id='graph-note' class='note'></p><input id='ply' type='range' min='0' value='0' "
          "aria-label='ply'>"
          "<div class='buttons'><button id='first'>Start</button><button id='back'>← Back</button>"
          "<button id='forward'>Next →</button><button id='last'>End</button></div>"
          "<p id='status' aria-live='polite'></p><p id='standing' class='note'></p>"
          "<div id='moves' role='group' aria-label='moves'></div><p id='judge' class='note'></p>"
          "<noscript>The viewer needs JavaScript.</noscript></div></div>"
          "<script id='games' type='application/json'>[{}]</script>",
          boards_, choices_, Markup::trusted(join(games_, ",\n"))),
      "Keys: ← and → step, Home and End jump, B goes to the next blunder, and N and P choose the "
      "next and the previous game. "
      "'report --view N' adds game N.",
      Width::kFull);
}

}  // namespace ludolab::lab
