#include "ludolab/core/rules/language/piece_reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/rules/language/tables.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::string_view kLoneKindLetters = "XOYZVW";
/// In the order of Kind::Captured.
constexpr std::array<std::string_view, 3> kCapturedKeywords = {"out", "owner", "captor"};

/// Returns the kind's table, which is empty for the kind of a file that has none.
TomlSection table_of_kind(const TomlSection& file, const std::string& name) {
  static const toml::table nothing;
  if (!file.has("pieces") || !file.section("pieces").has(name)) {
    return {nothing, ""};
  }
  const TomlSection pieces = file.section("pieces");
  if (!pieces.node(name).is_table()) {
    pieces.refuse(name, "each kind of piece has a table of its own, such as [pieces.man]");
  }
  return {pieces.node(name), fmt::format("[pieces.{}]", name)};
}

std::string read_kind_letters(const TomlSection& section, const Kind& kind, bool is_lone,
                              int seats) {
  const std::size_t count = kind.neutral ? 1 : seats;
  if (!section.has("letters") && (is_lone || count <= 2)) {
    const std::string initial = kind.name.substr(0, 1);
    return (is_lone ? std::string(kLoneKindLetters) : uppercase(initial) + initial)
        .substr(0, count);
  }
  std::string letters = join(section.words("letters"), "");
  if (letters.size() != count || !std::ranges::all_of(letters, [](unsigned char letter) {
        return std::isalpha(letter) != 0;
      })) {
    section.refuse("letters",
                   fmt::format("{} is not {} from A to Z or a to z, {}", quote(letters),
                               count_of(static_cast<int>(count), "letter"),
                               kind.neutral ? "for a neutral piece" : "one for each seat"));
  }
  return letters;
}

void check_distinct_letters(const TomlSection& section, const std::vector<Kind>& kinds) {
  const Kind& kind = kinds.back();
  for (const char letter : kind.letters) {
    for (const Kind& other : kinds) {
      if (std::ranges::count(other.letters, letter) > (&other == &kind ? 1 : 0)) {
        section.refuse(
            "letters",
            fmt::format("the letter {} is taken by {}; give {} other 'letters'", letter,
                        &other == &kind ? "another seat" : quote(other.name), quote(kind.name)));
      }
    }
  }
}

void read_supply(const TomlSection& section, Scope& scope, Kind& kind) {
  if (section.has("hand")) {
    if (kind.neutral) {
      section.refuse("hand", "a neutral piece has no 'hand'");
    }
    kind.hand = scope.read_numbers_by_seat(section, "hand", {0, kMaxInHand});
  }
  kind.captured = read_choice<Kind::Captured>(section, "captured", kCapturedKeywords);
  if (kind.captured != Kind::Captured::kOut && kind.hand.empty()) {
    section.refuse("captured", "a captured piece can go to a hand only if its kind has a 'hand'");
  }
}

std::vector<Expression> read_start(const TomlSection& section, Scope& scope, const Kind& kind) {
  if (!section.has("start")) {
    return {};
  }
  if (kind.neutral) {
    return {scope.read(section, "start", Type::kCells, Known::kAtStart)};
  }
  return scope.read_by_seat(section, "start", [&](const std::string& text) {
    return scope.parse(section, "start", text, Type::kCells, Known::kAtStart).expression;
  });
}

/// Moves the cells of the kind's letters from `drawn` to its start.
void add_drawn_pieces(DiagramLetters& drawn, Kind& kind) {
  for (std::size_t seat = 0; seat < kind.letters.size(); ++seat) {
    if (const auto cells = drawn.extract(kind.letters[seat])) {
      kind.start.resize(kind.letters.size(), {.op = Op::kNone, .type = Type::kCells});
      const Expression list{.op = Op::kCellList, .type = Type::kCells, .points = cells.mapped()};
      Expression& start = kind.start[seat];
      start = start.op == Op::kNone
                  ? list
                  : Expression{.op = Op::kUnion, .type = Type::kCells, .arguments = {list, start}};
    }
  }
}

}  // namespace

std::vector<Kind> read_kinds(const TomlSection& file, Scope& scope) {
  std::vector<std::string> names = defined_names(file, "pieces");
  const TomlSection pieces = names.empty() ? file : file.section("pieces");
  if (names.empty()) {
    names = {"piece"};
  }
  const int seats = scope.rules().seats();
  if (const int most = std::min(kMaxKinds, kMaxSeatsAndKinds - seats); std::ssize(names) > most) {
    pieces.refuse(names[most],
                  fmt::format("a game for {} seats has at most {} kinds of piece", seats, most));
  }
  std::vector<Kind> kinds;
  for (const std::string& name : names) {
    const auto index = static_cast<int>(kinds.size());
    const TomlSection section = table_of_kind(file, name);
    scope.define(pieces, name,
                 {{.op = Op::kKind, .type = Type::kCells, .number = index, .word = name},
                  Known::kInPosition,
                  name});
    check_keys(section.table(), standard_keys("pieces"));
    Kind& kind = kinds.emplace_back(Kind{.name = name});
    kind.neutral = scope.read_flag(section, "neutral");
    kind.letters = read_kind_letters(section, kind, names.size() == 1, seats);
    check_distinct_letters(section, kinds);
    read_supply(section, scope, kind);
  }
  return kinds;
}

void read_starts(const TomlSection& file, DiagramLetters drawn, Scope& scope,
                 std::vector<Kind>& kinds) {
  std::string letters;
  for (Kind& kind : kinds) {
    kind.start = read_start(table_of_kind(file, kind.name), scope, kind);
    add_drawn_pieces(drawn, kind);
    letters += kind.letters;
  }
  if (!drawn.empty()) {
    file.section("board").refuse("diagram",
                                 fmt::format("the diagram has the letter {}, and the pieces' "
                                             "letters are {}; a kind's 'letters' changes them",
                                             drawn.begin()->first, letters));
  }
}

}  // namespace ludolab::composed
