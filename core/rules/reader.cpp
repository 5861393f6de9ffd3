#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "ludolab/core/rules/board.hpp"
#include "ludolab/core/rules/cell_list.hpp"
#include "ludolab/core/rules/directions.hpp"
#include "ludolab/core/rules/flaws.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/core/rules/settings.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::race {
namespace {

constexpr std::size_t kLongestName = 40;
constexpr std::size_t kLongestSentence = 200;
constexpr std::size_t kLongestLabel = 3;
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";

std::string checked_name(const std::string& name) {
  if (name.empty() || name.size() > kLongestName ||
      name.find_first_not_of(kNameLetters) != std::string::npos) {
    throw InputError(
        fmt::format("{} is no name; a name has up to {} small letters, digits, '-' and '_'",
                    quote(name), kLongestName));
  }
  return name;
}

std::string read_name(const TomlSection& file, const RuleFileContext& context) {
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(context.taken_names, name) > 0;
  };
  if (file.has("name")) {
    std::string name = file.parsed("name", checked_name);
    if (is_taken(name)) {
      file.refuse("name",
                  fmt::format("{} is a built-in game; choose a name of its own, such as 'my-{}'",
                              quote(name), name));
    }
    return name;
  }
  std::string name = lowercase(context.stem).substr(0, kLongestName);
  std::ranges::replace_if(
      name, [](char letter) { return kNameLetters.find(letter) == std::string_view::npos; }, '-');
  return is_taken(name) ? "my-" + name : name;
}

std::string read_short_text(const TomlSection& section, std::string_view key, std::size_t longest) {
  std::string text = section.word_or(key, "");
  if (!is_printable(text) || count_characters(text) > longest) {
    section.refuse(key,
                   fmt::format("{} takes one line of up to {} characters", quote(key), longest));
  }
  return text;
}

Colour parse_colour(const std::string& word) {
  const Option colours =
      Option::choice("a colour", {kColourNames.begin(), kColourNames.end()}, "", "");
  return enum_named<Colour>(kColourNames, colours.canonical(word));
}

int read_count(const TomlSection& section, const std::string& key,
               Option::Range<std::int64_t> range) {
  return section.parsed(key, [&](const std::string& word) {
    return std::stoi(Option::integer(key, range, {}, "").canonical(word));
  });
}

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
    read_seats();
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
    } catch (const Flaw& flaw) {
      blame(flaw, flaw.army ? armies_[*flaw.army] : section);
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

  [[noreturn]] void blame(const Flaw& flaw, const TomlSection& section) const {
    if (override_of(flaw.key) != nullptr) {
      throw InputError(flaw.what());
    }
    (flaw.key == "seats" ? file_ : section).refuse(flaw.key, flaw.what());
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

  void read_seats() {
    if (!file_.has("seats")) {
      return;
    }
    if (!file_.node("seats").is_array()) {
      rules_.seats = read_count(file_, "seats", {2, kMaxSeats});
      return;
    }
    for (const std::string& word : file_.words("seats")) {
      const Colour colour = with_context(file_.place("seats"), [&] { return parse_colour(word); });
      if (std::ranges::count(rules_.colours, colour) > 0) {
        file_.refuse("seats", fmt::format("two seats are {}", name_of(colour)));
      }
      rules_.colours.push_back(colour);
    }
    rules_.seats = static_cast<int>(rules_.colours.size());
    if (rules_.seats < 2 || rules_.seats > kMaxSeats) {
      file_.refuse("seats",
                   fmt::format("a game has 2 to {} seats, not {}", kMaxSeats, rules_.seats));
    }
  }

  /// Also of a kind that no army has.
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
    const std::string text = fmt::to_string(fmt::join(section.words(key), " "));
    return with_context(section.place(key), [&] { return parse_cells(rules_.grid, text); });
  }

  /// All but its target and its movement.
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
    const std::string text = fmt::to_string(fmt::join(section.words("target"), " "));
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
      } catch (const Flaw& flaw) {
        blame(flaw, kind);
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

Variant read_variant(const TomlSection& file) {
  for (const std::string& key : file.keys()) {
    if (key != "format" && key != "version" && key != "base" && key != "options") {
      file.refuse(key, fmt::format("{} is for a composed game, not one with a 'base'; 'ludolab "
                                   "rules GAME --toml' writes a race out in full",
                                   quote(key)));
    }
  }
  Variant variant{{{"base", file.word("base")}, file.place("base")}};
  if (file.has("options")) {
    const TomlSection options = file.section("options");
    for (const std::string& name : options.keys()) {
      variant.options.push_back({{name, options.word(name)}, options.place(name)});
    }
  }
  return variant;
}

}  // namespace

std::variant<Variant, Design> read_rule_file(std::string_view text,
                                             const RuleFileContext& context) {
  const std::vector<std::string> keys = {"base",  "options", "name",   "summary", "legend",
                                         "seats", "board",   "pieces", "army",    "rules"};
  const toml::table table = parse_toml(text, kRuleFileFormat, kRuleFileVersion, keys);
  const TomlSection file(table, "the file");
  if (file.has("base") || file.has("options")) {
    return read_variant(file);
  }
  return Design{read_name(file, context), read_short_text(file, "summary", kLongestSentence),
                RulesReader(file, context.overrides).read()};
}

}  // namespace ludolab::race
