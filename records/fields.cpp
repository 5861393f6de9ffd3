#include "ludolab/records/fields.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include "ludolab/records/results.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr std::string_view kTagPrefix = "tag_";

// Of a field's names, the first that a record has counts.
constexpr std::string_view kMovesNames =
    "moves|game_moves|move_list|movelist|move_sequence|transcript|movetext|pgn";
constexpr std::string_view kStartNames =
    "start_position|start_fen|initial_position|initial_fen|position|fen";
constexpr std::string_view kResultNames = "result|game_result|outcome";
constexpr std::string_view kWinnerNames = "winner|game_winner";
constexpr std::string_view kReasonNames = "reason|termination";
constexpr std::string_view kRedNames = "red|red_player|red_name|player_red|red_id|redid";
constexpr std::string_view kWhiteNames =
    "white|white_player|white_name|player_white|white_id|whiteid";
constexpr std::string_view kBlackNames =
    "black|black_player|black_name|player_black|black_id|blackid";

std::vector<std::string> known_names() {
  std::vector<std::string> names = {"game", "winners", "opening_plies"};
  for (const std::string_view field : {kMovesNames, kStartNames, kResultNames, kWinnerNames,
                                       kReasonNames, kRedNames, kWhiteNames, kBlackNames}) {
    names.emplace_back(field);
  }
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    names.push_back(fmt::format("agent_{}", seat));
  }
  return names;
}

/// Hands out each named value once, so that those which nothing took can become tags.
class Fields {
 public:
  explicit Fields(std::span<const TableField> fields) : fields_(fields) {
    for (const TableField& field : fields) {
      keys_.emplace_back(column_key(field.name));
    }
  }

  std::optional<std::string> take(std::string_view names) {
    for (const std::string_view name : split(names, '|')) {
      if (const auto key = std::ranges::find(keys_, std::optional<std::string>(name));
          key != keys_.end()) {
        key->reset();
        return from_csv_text(fields_[key - keys_.begin()].value);
      }
    }
    return std::nullopt;
  }

  /// Takes the first value that is several moves, for a column whose name is not a usual one.
  std::optional<std::string> take_moves(const GameBinding& game) {
    for (std::size_t index = 0; index < keys_.size(); ++index) {
      if (!keys_[index] || keys_[index]->starts_with(kTagPrefix)) {
        continue;
      }
      const std::vector<WrittenMove> words = split_moves(*game.rules, fields_[index].value).moves;
      if (!words.empty() && is_a_first_move(words[0].text, game) &&
          (words.size() > 1 || !game.rules->parse_move(game.rules->start(), words[0].text))) {
        keys_[index].reset();
        return fields_[index].value;
      }
    }
    return std::nullopt;
  }

  void add_rest_as_tags(Record& record) const {
    for (std::size_t index = 0; index < keys_.size(); ++index) {
      const std::string_view name = fields_[index].name;
      if (keys_[index] && !name.empty()) {
        record.add_tag(name.substr(name.starts_with(kTagPrefix) ? kTagPrefix.size() : 0),
                       from_csv_text(fields_[index].value));
      } else if (keys_[index] && !fields_[index].value.empty()) {
        record.note("a column without a name is left out");
      }
    }
  }

 private:
  std::span<const TableField> fields_;
  std::vector<std::optional<std::string>> keys_;  ///< nothing for a value that was taken
};

void take_names(Fields& fields, const GameBinding& game, Record& record) {
  const auto take_name = [&](Seat seat, std::string_view names) {
    if (const auto name = fields.take(names); name && !name->empty()) {
      record.names[seat] = *name;
    }
  };
  take_name(game.conventions.white_seat, kWhiteNames);
  take_name(game.conventions.white_seat, kRedNames);
  take_name(1 - game.conventions.white_seat, kBlackNames);
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    take_name(seat, fmt::format("agent_{}", seat));
  }
}

/// Reads 1 for the side that moves first, -1 or 2 for the other, and 0 for a draw.
std::optional<std::uint8_t> winner_by_number(std::string_view text) {
  constexpr std::string_view kMinusSign = "−";
  const std::optional<double> number =
      parse_real(text.starts_with(kMinusSign) ? '-' + narrowed(text.substr(kMinusSign.size()))
                                              : narrowed(text));
  if (number == 2) {
    return winners_by(-1);
  }
  return number == 1 || number == 0 || number == -1 ? std::optional(winners_by(*number))
                                                    : std::nullopt;
}

std::optional<std::uint8_t> winner_by_name(std::string_view name, const Record& record) {
  if (name.empty() || std::ranges::count(record.names, name) != 1) {
    return std::nullopt;
  }
  const auto seat = std::ranges::find(record.names, name) - record.names.begin();
  return Outcome::win(static_cast<Seat>(seat), "").winners;
}

bool take_result(Fields& fields, const GameBinding& game, Record& record) {
  const std::optional<std::string> result = fields.take(kResultNames);
  const std::optional<std::string> winner = fields.take(kWinnerNames);
  const std::optional<std::string> winners = fields.take("winners");
  if (result && !result->empty()) {
    record.result_text = *result;
    record.winners = parse_result_field(*result, game);
  }
  if (winner && !winner->empty()) {
    // Tables differ in whose win `1-0` is, and in how they number the sides, but not in a name.
    const auto by_name = winner_by_name(*winner, record);
    const auto named = by_name ? by_name : parse_result_field(*winner, game);
    if (named && record.winners && named != record.winners) {
      record.note("the winner contradicts the result, and counts instead");
      record.result_text.clear();
    }
    for (const auto& read : {winner_by_number(*winner), record.winners, named}) {
      record.winners = read ? read : record.winners;
    }
    record.result_text =
        record.winners || !record.result_text.empty() ? record.result_text : *winner;
  }
  // An export writes a draw as a reason without winners.
  if (winners && (!winners->empty() || (!record.winners && !record.details.reason.empty()))) {
    record.winners = parse_winners(*winners);
  }
  return result || winner || winners;
}

}  // namespace

std::vector<std::string> game_columns() {
  std::vector<std::string> columns = known_names();
  columns.insert(columns.begin(),
                 fmt::format("{}|{}|{}|{}", kMovesNames, kStartNames, kResultNames, kWinnerNames));
  return columns;
}

bool add_fields(std::span<const TableField> fields, const GameBinding& game, Record& record) {
  Fields named(fields);
  // This follows from the others.
  named.take("final_position");
  // Other tables number their games, as in `g1`, where ours name the game.
  const bool is_ours = named.take("index").has_value();
  if (const auto name = named.take("game");
      name &&
      (parse_real(*name) ||
       (!is_ours && name->find_first_of("0123456789") < name->find(':') && *name != game.spec))) {
    record.add_tag("GameNumber", *name);
  } else {
    record.game = name.value_or("");
  }
  record.details.reason = lowercase(named.take(kReasonNames).value_or(""));
  const double opening_plies = parse_real(named.take("opening_plies").value_or("")).value_or(0);
  record.details.opening_plies = static_cast<int>(std::clamp(opening_plies, 0.0, 1e6));
  take_names(named, game, record);
  const bool has_result = take_result(named, game, record);

  const std::string start = named.take(kStartNames).value_or("");
  if (!start.empty()) {
    add_text(start, Begins::kWithPosition, game, record);
  }
  std::optional<std::string> moves = named.take(kMovesNames);
  if (!moves && start.empty() && record.moves.empty()) {
    moves = named.take_moves(game);
  }
  if (moves && parse_real(*moves) && split_moves(*game.rules, *moves).moves.empty()) {
    // In a table of problems, it counts the moves of the solution.
    if (start.empty()) {
      throw InputError(fmt::format("its moves are only the number {}", quote(*moves)));
    }
    record.add_tag("Moves", *moves);
  } else if (moves) {
    add_text(*moves, start.empty() ? Begins::kWithEither : Begins::kWithMoves, game, record);
  }
  record.name_from = SIZE_MAX;
  const bool has_names = !std::ranges::all_of(record.names, &std::string::empty);
  if (moves && moves->empty() && start.empty() && !has_names && record.details.reason.empty()) {
    throw InputError("it has no moves, position or players");
  }
  if (!moves && start.empty() && has_result) {
    record.note("no column or key has moves, so only results are read");
  }
  named.add_rest_as_tags(record);
  return moves || !start.empty() || has_result;
}

std::string column_for_tag(std::string_view tag) {
  const std::string key = column_key(tag);
  const auto has_key = [&](std::string_view names) {
    return std::ranges::count(split(names, '|'), key) > 0;
  };
  const bool is_taken = key.starts_with(kTagPrefix) || has_key("index|final_position") ||
                        std::ranges::any_of(known_names(), has_key);
  return fmt::format("{}{}", is_taken ? kTagPrefix : "", tag);
}

}  // namespace ludolab::records
