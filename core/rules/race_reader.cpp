#include "ludolab/core/rules/race_reader.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/rules/board.hpp"
#include "ludolab/core/rules/directions.hpp"
#include "ludolab/core/rules/settings.hpp"
#include "ludolab/core/rules/validation.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

constexpr std::size_t kLongestLabel = 3;

std::vector<std::string> keys_of(const Options& settings, std::vector<std::string> others = {}) {
  for (const Option& option : settings.declared()) {
    others.push_back(option.name());
  }
  return others;
}

/// Builds the rules of a composed race, section by section.
class RulesReader {
 public:
  RulesReader(const TomlSection& file, std::span<const Spec::Setting> overrides)
      : file_(file), overrides_(overrides), board_(read_board(file.section("board"))) {
    rules_.grid = board_.grid;
    rules_.legend = read_short_text(file, "legend", kLongestSentence);
  }

  Rules read() {
    check_overrides();
    rules_.colours = read_seat_colours(file_);
    rules_.seats = static_cast<int>(rules_.colours.size());
    read_kinds();
    read_camps();
    for (std::size_t index = 0; index < armies_.size(); ++index) {
      read_target(armies_[index], rules_.armies[index]);
      read_movement(armies_[index], rules_.armies[index]);
    }
    for (const std::string& key : keys_of(jump_settings())) {
      if (override_of(key) != nullptr && std::ranges::none_of(rules_.movements, &Movement::jumps)) {
        throw InputError(fmt::format("no piece jumps, so {} would change nothing", quote(key)));
      }
    }
    const toml::table nothing;
    const TomlSection section =
        file_.has("rules") ? file_.section("rules") : TomlSection(nothing, "");
    check_keys(section.table(), keys_of(game_settings()));
    try {
      apply_settings(filled_in(game_settings(), section), rules_);
      check_rules(rules_);
    } catch (const RuleError& error) {
      report(error, error.army ? armies_[*error.army] : section);
    }
    return rules_;
  }

 private:
  [[nodiscard]] const Spec::Setting* override_of(std::string_view name) const {
    const auto found = std::ranges::find_if(overrides_, [&](const Spec::Setting& setting) {
      return equal_ignoring_case(setting.name, name);
    });
    return found == overrides_.end() ? nullptr : &*found;
  }

  [[noreturn]] void report(const RuleError& error, const TomlSection& section) const {
    if (override_of(error.key) != nullptr) {
      throw InputError(error.what());
    }
    (error.key == "seats" ? file_ : section).refuse(error.key, error.what());
  }

  void check_overrides() const {
    std::vector<Option> all = game_settings().declared();
    const Options of_jumps = jump_settings();
    all.insert(all.end(), of_jumps.declared().begin(), of_jumps.declared().end());
    Options checked("a composed game", all);
    for (const auto& [name, value] : overrides_) {
      checked.set(name, value);
    }
  }

  [[nodiscard]] Options filled_in(Options settings, const TomlSection& section) const {
    for (const Option& option : settings.declared()) {
      std::optional<std::string> value;
      if (section.has(option.name())) {
        value = section.parsed(option.name(),
                               [&](const std::string& word) { return option.canonical(word); });
      }
      if (const Spec::Setting* given = override_of(option.name())) {
        value = given->value;
      }
      if (value) {
        settings.set(option.name(), *value);
      }
    }
    return settings;
  }

  /// Checks a kind's settings and directions, even if no army uses the kind.
  void check_words_of(const TomlSection& kind) const {
    std::ignore = filled_in(jump_settings(), kind);
    for (const std::string_view key : {"steps", "jumps"}) {
      for (const std::string& phrase :
           kind.has(key) ? kind.words(key) : std::vector<std::string>()) {
        with_context(kind.place(key), [&] { directions_in(phrase, rules_.grid, {1, 0}); });
      }
    }
  }

  void read_kinds() {
    const TomlSection pieces = file_.section("pieces");
    for (const std::string& name : pieces.keys()) {
      with_context(pieces.place(name), [&] { checked_name(name); });
      if (!pieces.node(name).is_table()) {
        pieces.refuse(name, "each kind of piece has a table of its own, such as [pieces.man]");
      }
      const TomlSection kind(pieces.node(name), fmt::format("[pieces.{}]", name));
      check_keys(kind.table(), keys_of(jump_settings(), {"steps", "jumps"}));
      for (const std::string& key : keys_of(jump_settings())) {
        if (kind.has(key) && !kind.has("jumps")) {
          kind.refuse(key, fmt::format("{} needs directions to jump in, such as jumps = \"all\"",
                                       quote(key)));
        }
      }
      check_words_of(kind);
      kinds_.emplace(name, kind);
    }
  }

  [[nodiscard]] Seat read_seat(const TomlSection& section) const {
    Option seats = Option::integer("seat", {0, rules_.seats - 1}, {}, "");
    std::vector<std::string> colours;
    for (Seat seat = 0; seat < rules_.seats; ++seat) {
      seats = seats.or_word(colours.emplace_back(name_of(rules_.colour_of(seat))));
    }
    const std::string word =
        section.parsed("seat", [&](const std::string& given) { return seats.canonical(given); });
    return static_cast<Seat>(
        parse_integer(word).value_or(std::ranges::find(colours, word) - colours.begin()));
  }

  [[nodiscard]] std::vector<Point> read_cells(const TomlSection& section,
                                              std::string_view key) const {
    const std::string text = join(section.words(key), " ");
    return with_context(section.place(key), [&] { return parse_cells(rules_.grid, text); });
  }

  /// Reads an army, except for its target and its movement.
  Army read_army(const TomlSection& section, char usual_letter) {
    const std::vector<std::string> keys = {"seat",   "letter", "piece", "camp",  "drops",
                                           "target", "tip",    "label", "colour"};
    check_keys(section.table(), keys);
    const std::string letter = section.word_or("letter", std::string(1, usual_letter));
    if (letter.size() != 1 || std::isalpha(static_cast<unsigned char>(letter.front())) == 0) {
      section.refuse("letter",
                     fmt::format("{} is not one letter, from A to Z or a to z", quote(letter)));
    }
    Army army{.seat = read_seat(section),
              .letter = letter.front(),
              .label = read_short_text(section, "label", kLongestLabel),
              .kind = kinds_.size() == 1 ? section.word_or("piece", kinds_.begin()->first)
                                         : section.word("piece")};
    const auto drawn = board_.letters.extract(army.letter);
    if (drawn && section.has("camp")) {
      section.refuse("camp",
                     fmt::format("the diagram already gives army {} its camp", army.letter));
    }
    army.start = drawn ? drawn.mapped() : read_cells(section, "camp");
    if (section.has("drops")) {
      army.in_hand = read_count(section, "drops", {1, kMaxPieces});
      army.drop_cells = std::exchange(army.start, {});
    }
    if (section.has("colour")) {
      army.colour = section.parsed("colour", parse_colour);
    }
    return army;
  }

  void read_camps() {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const toml::array* const list = file_.node("army").as_array();
    if (list == nullptr || list->size() > kLetters.size()) {
      file_.refuse("army", fmt::format("each army has a table [[army]], and there are at most {}",
                                       kLetters.size()));
    }
    for (const toml::node& node : *list) {
      const TomlSection section(node, "[[army]]");
      const Army army = read_army(section, kLetters[armies_.size()]);
      const auto place = std::ranges::upper_bound(rules_.armies, army.seat, {}, &Army::seat);
      armies_.insert(armies_.begin() + (place - rules_.armies.begin()), section);
      rules_.armies.insert(place, army);
    }
    if (!board_.letters.empty()) {
      file_.section("board").refuse(
          "diagram", fmt::format("the diagram has the letter {}, and no [[army]] has",
                                 board_.letters.begin()->first));
    }
  }

  [[nodiscard]] std::vector<Point> camp_named(std::string_view letter) const {
    std::vector<std::string> letters;
    for (const Army& army : rules_.armies) {
      if (letters.emplace_back(1, army.letter) == letter) {
        return army.camp();
      }
    }
    throw InputError(
        fmt::format("there is no army {}; {}", quote(letter), suggest(letter, letters)));
  }

  void read_target(const TomlSection& section, Army& army) const {
    const Grid& grid = rules_.grid;
    const std::string text = join(section.words("target"), " ");
    if (std::string_view rest = text; equal_ignoring_case(take_word(rest), "camp")) {
      const std::string_view letter = rest.substr(rest.rfind(' ') + 1);
      army.target = with_context(section.place("target"), [&] { return camp_named(letter); });
    } else {
      army.target = equal_ignoring_case(trim(text), "opposite") ? opposite_cells(grid, army.camp())
                                                                : read_cells(section, "target");
    }
    for (const Point point : army.target) {
      if (!grid.contains(point)) {
        section.refuse("target", fmt::format("the board has no cell opposite {}",
                                             point_text(grid.turned(point))));
      }
    }
    army.tip =
        section.has("tip")
            ? section.parsed("tip", [&](const std::string& word) { return parse_cell(grid, word); })
            : natural_tip(grid, army);
  }

  [[nodiscard]] std::vector<Point> read_directions(const TomlSection& kind, std::string_view key,
                                                   const Army& army) const {
    std::vector<Point> ways;
    for (const std::string& phrase : kind.words(key)) {
      std::vector<Point> more = with_context(kind.place(key), [&] {
        return directions_in(phrase, rules_.grid, heading_of(rules_.grid, army));
      });
      more.insert(more.end(), ways.begin(), ways.end());
      ways = in_order(more);
    }
    if (ways.empty()) {
      kind.refuse(key, fmt::format("{} leaves army {} no direction", quote(key), army.letter));
    }
    return ways;
  }

  void read_movement(const TomlSection& section, Army& army) {
    const auto found = kinds_.find(army.kind);
    if (found == kinds_.end()) {
      section.refuse("piece", fmt::format("there is no piece {}; {}", quote(army.kind),
                                          suggest(army.kind, file_.section("pieces").keys())));
    }
    const TomlSection& kind = found->second;
    Movement movement{.steps = read_directions(kind, "steps", army)};
    if (kind.has("jumps")) {
      movement.jump_directions = read_directions(kind, "jumps", army);
      if (std::ranges::any_of(movement.jump_directions,
                              [&](Point way) { return rules_.grid.steps_between(way, {}) > 1; })) {
        kind.refuse("jumps",
                    "a jump runs along a line of neighbouring cells; a leap such as a knight's "
                    "belongs in 'steps'");
      }
      try {
        apply_settings(filled_in(jump_settings(), kind), movement);
      } catch (const RuleError& error) {
        report(error, kind);
      }
    }
    army.movement = rules_.index_for(movement);
  }

  const TomlSection& file_;
  std::span<const Spec::Setting> overrides_;
  DrawnBoard board_;
  std::map<std::string, TomlSection> kinds_;
  std::vector<TomlSection> armies_;  ///< in the order of the rules' armies
  Rules rules_;
};

}  // namespace

Rules read_race(const TomlSection& file, std::span<const Spec::Setting> overrides) {
  return RulesReader(file, overrides).read();
}

}  // namespace ludolab::race
