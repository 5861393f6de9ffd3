#include "ludolab/lab/report/viewer.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include "ludolab/core/replay.hpp"
#include "ludolab/lab/report/board_painter.hpp"

namespace ludolab::lab {
namespace {

using nlohmann::json;

constexpr std::size_t kMostViewedGames = 30;
constexpr std::size_t kMostViewedPlies = 12'000;

/// Turns games into frames, each with the cells that differ from the one before, and collects the
/// pieces that they need.
class Film {
 public:
  Film(const AnyGame& game, int board) : game_(game), painter_(game.scenery()), board_(board) {}

  json frames(const GameRecord& record) {
    const Replay replay(game_, record);
    std::vector<int> shown(painter_.scenery().cells.size(), -1);
    json all = json::array();
    for (const AnyState& state : replay.states) {
      json frame = {{"changes", changes(state, shown)}};
      if (shown.empty()) {
        frame["diagram"] = game_.diagram(state);
      }
      if (const std::string standing = game_.standing(state); !standing.empty()) {
        frame["standing"] = standing;
      }
      if (!all.empty()) {
        const PlyRecord& ply = record.plies[all.size() - 1];
        frame.update({{"move", ply.move}, {"mover", ply.mover}});
        if (ply.score) {
          const bool proven = ply.score == 0.0 || ply.score == 1.0;
          frame["score"] =
              proven ? *ply.score : std::round(std::clamp(*ply.score, 0.001, 0.999) * 1e3) / 1e3;
        }
      }
      all.push_back(frame);
    }
    return all;
  }

  /// Its name, and the class that colours its line.
  [[nodiscard]] json seat_json(Seat seat, std::string_view player) const {
    const std::vector<Colour>& colours = painter_.scenery().colours;
    if (colours.empty()) {
      return {{"name", fmt::format("Seat {}: {}", seat, player)},
              {"style", fmt::format("s{}", seat)}};
    }
    return {{"name", fmt::format("Seat {} ({}): {}", seat, name_of(colours[seat]), player)},
            {"style", name_of(colours[seat])}};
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
  /// Pairs of a cell and its new piece, or -1.
  json changes(const AnyState& state, std::vector<int>& shown) {
    std::vector<int> now(shown.size(), -1);
    for (const Token& token : game_.tokens(state)) {
      now[token.cell] =
          pieces_.emplace(BoardPainter::piece(token).text(), pieces_.size()).first->second;
    }
    json pairs = json::array();
    for (std::size_t cell = 0; cell < now.size(); ++cell) {
      if (now[cell] != shown[cell]) {
        pairs.push_back({cell, now[cell]});
      }
    }
    shown = now;
    return pairs;
  }

  const AnyGame& game_;
  BoardPainter painter_;
  int board_;
  std::map<std::string, int> pieces_;
};

std::vector<const GameRecord*> games_to_view(const Digest& digest, std::size_t runs) {
  std::map<std::int64_t, const GameRecord*> spread;
  const std::size_t wanted =
      std::min(std::max<std::size_t>(kMostViewedGames / runs, 1), digest.sample.size());
  for (std::size_t taken = 0, plies = 0; taken < wanted && plies < kMostViewedPlies / runs;
       ++taken) {
    const GameRecord& record = digest.sample[taken * digest.sample.size() / wanted];
    spread[record.slot.index] = &record;
    plies += record.plies.size();
  }
  std::vector<const GameRecord*> games;
  for (const GameRecord& record : digest.asked_games) {
    games.push_back(&record);
    spread.erase(record.slot.index);
  }
  for (const auto& [index, record] : spread) {
    games.push_back(record);
  }
  return games;
}

/// JSON that cannot end the script element that holds it.
std::string script_safe(const json& value) {
  std::string safe;
  for (const char letter : value.dump(-1, ' ', false, json::error_handler_t::replace)) {
    safe += letter == '<' ? std::string("\\u003c") : std::string(1, letter);
  }
  return safe;
}

}  // namespace

void Viewer::add(const Digest& digest, std::string_view title) {
  Film film(*digest.game.rules, boards_drawn_);
  Markup options;
  for (const GameRecord* record : games_to_view(digest, runs_)) {
    json seats = json::array();
    for (Seat seat = 0; seat < record->seats(); ++seat) {
      seats.push_back(film.seat_json(seat, digest.run.players[record->slot.players[seat]].name));
    }
    const std::string result = outcome_text(record->outcome());
    options += markup("<option>Game {}: {}</option>", record->slot.index, result);
    games_.push_back(script_safe({{"board", boards_drawn_},
                                  {"seats", seats},
                                  {"result", result},
                                  {"frames", film.frames(*record)}}));
  }
  choices_ += markup("<optgroup label='{}'>{}</optgroup>", title, options);
  boards_ += film.stage(title);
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
          "<p id='status' aria-live='polite'></p><p id='standing' class='note'></p><noscript>The "
          "viewer needs "
          "JavaScript.</noscript></div></div>"
          "<script id='games' type='application/json'>[{}]</script>",
          boards_, choices_, Markup::trusted(fmt::to_string(fmt::join(games_, ",\n")))),
      "Keys: ← and → step, Home and End jump, N and P choose the next and the previous game. "
      "'report --view N' adds game N.",
      Width::kFull);
}

}  // namespace ludolab::lab
