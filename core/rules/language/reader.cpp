#include "ludolab/core/rules/language/reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/rules/language/board_reader.hpp"
#include "ludolab/core/rules/language/move_reader.hpp"
#include "ludolab/core/rules/language/piece_reader.hpp"
#include "ludolab/core/rules/language/tables.hpp"
#include "ludolab/core/rules/language/throw_reader.hpp"
#include "ludolab/core/rules/language/tokens.hpp"
#include "ludolab/core/rules/language/writer.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr int kLargestParameter = 10'000;
constexpr std::size_t kMaxPhaseNames = 8;

Option read_parameter(const TomlSection& parameters, const std::string& name) {
  with_context(parameters.place(name), [&] { checked_name(name); });
  const bool is_table = parameters.node(name).is_table();
  const TomlSection entry = is_table ? TomlSection(parameters.node(name), quote(name)) : parameters;
  const std::string key = is_table ? "default" : name;
  Option::Range<std::int64_t> range = {-kLargestParameter, kLargestParameter};
  std::string help;
  if (is_table) {
    check_keys(entry.table(), standard_keys("parameters"));
    range.min = entry.has("min") ? read_count(entry, "min", range) : range.min;
    range.max = entry.has("max") ? read_count(entry, "max", range) : range.max;
    help = read_short_text(entry, "help", kLongestSentence);
  }
  const std::string value = lowercase(trim(entry.word(key)));
  if (value != "true" && value != "false") {
    return entry.parsed(key, [&](const std::string& word) {
      return Option::integer(name, range, {}, help).with_default(word);
    });
  }
  if (is_table && (entry.has("min") || entry.has("max"))) {
    entry.refuse(key, "a parameter that is true or false has no 'min' or 'max'");
  }
  return Option::flag(name, value == "true", help);
}

std::vector<std::string> read_phase_names(const TomlSection& file) {
  std::vector<std::string> names;
  for (const std::string& word : file.words("phases")) {
    const std::string name =
        with_context(file.place("phases"), [&] { return checked_name(lowercase(trim(word))); });
    if (std::ranges::count(names, name) > 0) {
      file.refuse("phases", fmt::format("two phases are called {}", quote(name)));
    }
    if (names.size() == kMaxPhaseNames) {
      file.refuse("phases", fmt::format("a game has at most {} phases", kMaxPhaseNames));
    }
    names.push_back(name);
  }
  return names;
}

/// Whether the game ends without a limit. Seats could pass for ever if their moves depended on a
/// throw, or on a count of moves.
bool only_fills_its_board(const Rules& rules) {
  return std::ranges::all_of(rules.moves,
                             [](const MoveRule& move) {
                               return move.motion == Motion::kPlace && are_always_empty(move.to);
                             }) &&
         !rules.has_action(Verb::kCapture) && rules.throws.empty() && !rules.uses(Op::kMoves) &&
         !rules.uses(Op::kIdle);
}

/// Builds the rules table by table, so that each finds the names that it may use.
class RuleFileReader {
 public:
  RuleFileReader(const TomlSection& file, std::string name) : file_(file) {
    rules_.name = std::move(name);
    rules_.summary = read_short_text(file, "summary", kLongestSentence);
    rules_.colours = read_seat_colours(file);
    // The board's size is an expression, and the parser needs some board to check it.
    rules_.board.grid = Grid::square(kLongestSide);
    rules_.headings = {{0, 1}};
  }

  Rules read(std::span<const Spec::Setting> overrides) && {
    const Options parameters = read_parameters(overrides);
    auto [board, letters] = read_lettered_board(fixed_table(file_, "board"), scope_);
    rules_.board = std::move(board);
    rules_.headings = read_headings(file_, scope_);
    if (file_.has("phases")) {
      rules_.phases = read_phase_names(file_);
    }
    read_tracks();
    rules_.kinds = read_kinds(file_, scope_);
    if (file_.has("throw")) {
      const TomlSection section = fixed_table(file_, "throw");
      rules_.throws = read_throws(section, scope_);
      rules_.throw_phases = scope_.read_phases(section);
    }
    read_seeds();
    read_regions();
    if (rules_.pits && file_.section("seeds").has("pits")) {
      rules_.pits = scope_.read(file_.section("seeds"), "pits", Type::kCells, Known::kAtStart);
    }
    read_starts(file_, std::move(letters), scope_, rules_.kinds);
    read_play();
    rules_.text = standard_text(file_, rules_.name, parameters);
    return std::move(rules_);
  }

 private:
  Options read_parameters(std::span<const Spec::Setting> overrides) {
    for (const std::string& name : defined_names(file_, "parameters")) {
      rules_.parameters.push_back(read_parameter(file_.section("parameters"), name));
    }
    Options values(rules_.name, rules_.parameters);
    for (const auto& [name, value] : overrides) {
      values.set(name, value);
    }
    for (const Option& option : rules_.parameters) {
      const std::string& name = option.name();
      scope_.define(file_.section("parameters"), name,
                    {option.is_flag() ? Expression{.number = values.flag(name) ? 1 : 0}
                                      : Expression::of(static_cast<int>(values.integer(name)))});
    }
    return values;
  }

  void read_tracks() {
    for (const std::string& name : defined_names(file_, "tracks")) {
      const TomlSection tracks = file_.section("tracks");
      scope_.define(tracks, name, {{.op = Op::kTrack, .type = Type::kDirections, .word = name}});
      rules_.tracks.push_back(read_track(tracks, name, scope_));
    }
  }

  /// Leaves `pits` at its default, since it may use regions.
  void read_seeds() {
    if (!file_.has("seeds")) {
      return;
    }
    const TomlSection section = fixed_table(file_, "seeds");
    const Grid& grid = rules_.board.grid;
    if (const int cells = grid.hexagonal ? grid.bits() : grid.columns * grid.rows;
        cells > kMaxPits) {
      file_.refuse("seeds", fmt::format("a board with seeds has at most {} cells, counting holes, "
                                        "and this one has {}",
                                        kMaxPits, cells));
    }
    rules_.seeds_each = scope_.read_number(section, "each", {0, kMaxSeeds});
    rules_.pits = {.op = Op::kBoard, .type = Type::kCells};
  }

  void read_regions() {
    for (const std::string& name : defined_names(file_, "regions")) {
      rules_.regions.push_back({name});
    }
    for (Region& region : rules_.regions) {
      read_region(region, {});
    }
  }

  /// First reads the regions that this one uses. `users` are those that wait for it.
  void read_region(Region& region, std::vector<std::string> users) {
    if (region.cells.op == Op::kRegion) {
      return;
    }
    const TomlSection table = file_.section("regions");
    const std::string& name = region.name;
    users.push_back(name);
    if (const auto first = std::ranges::find(users, name); first + 1 != users.end()) {
      table.refuse(name, fmt::format("a region can't use itself: {}",
                                     printable(join(std::span(first, users.end()), " uses "))));
    }
    const std::vector<std::string> texts = scope_.texts_by_seat(table, name);
    const std::string all_texts = lowercase(join(texts, " "));
    for (const std::string_view token : tokens_of(all_texts)) {
      if (const auto used = std::ranges::find(rules_.regions, token, &Region::name);
          used != rules_.regions.end()) {
        read_region(*used, users);
      }
    }
    Parsed whole{{.op = Op::kRegion, .type = Type::kCells, .word = name}};
    for (const std::string& text : texts) {
      Parsed part = scope_.parse(table, name, text, Type::kCells, Known::kInEnding);
      whole.expression.arguments.push_back(std::move(part.expression));
      whole.size += part.size;
      if (part.known > whole.known) {
        whole.known = part.known;
        whole.latest_word = part.latest_word;
      }
    }
    region.cells = whole.expression;
    scope_.define(table, name, std::move(whole));
  }

  void read_play() {
    rules_.effects = read_effects(file_, scope_);
    rules_.moves = read_move_rules(file_, scope_);
    rules_.endings = read_endings(file_, scope_);
    if (file_.has("limit")) {
      rules_.limit = scope_.read_number(file_, "limit", {1, kHighestLimit});
    } else if (!only_fills_its_board(rules_)) {
      rules_.limit = kDefaultLimit;
    }
    if (rules_.phases.size() == 1) {
      rules_.phases.clear();
    }
  }

  const TomlSection& file_;
  Rules rules_;
  Scope scope_{rules_};
};

}  // namespace

std::vector<std::string> file_keys() {
  return {"name",   "summary", "seats",   "headings", "phases", "limit", "parameters", "board",
          "tracks", "seeds",   "regions", "pieces",   "throw",  "move",  "effect",     "end"};
}

Rules read_rules(const TomlSection& file, std::string name,
                 std::span<const Spec::Setting> overrides) {
  return RuleFileReader(file, std::move(name)).read(overrides);
}

}  // namespace ludolab::composed
