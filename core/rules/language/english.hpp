#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab::composed::prose {

std::string plural_of(std::string_view noun);
/// Puts "a" or "an" before the words.
std::string with_article(std::string_view words);
/// Returns the text with a capital and a full stop.
std::string sentence(std::string text);

/// "the empty cells", "an empty cell", "empty cells" and "empty cell".
enum class Form : std::uint8_t { kAll, kOne, kPlural, kSingular };

/// Puts expressions into English, addressed to the seat that reads them. Where words alone would
/// not show what belongs together, there are parentheses.
class English {
 public:
  /// `ahead` is how many seats after the reader the one sits whose view it is.
  explicit English(const Rules& rules, int ahead = 0) : rules_(rules), ahead_(ahead) {}

  /// A noun phrase, which names the pieces if the cells are known to hold some.
  [[nodiscard]] std::string cells(const Expression& set, Form form = Form::kAll) const;
  /// A noun phrase for the pieces on these cells.
  [[nodiscard]] std::string pieces(const Expression& set, Form form = Form::kAll) const;
  /// What is true of these cells, to follow a noun or "is": "on the rim".
  [[nodiscard]] std::string quality(const Expression& set) const;
  /// A noun phrase.
  [[nodiscard]] std::string number(const Expression& value) const;
  /// A number of things, or a range of them: "3 steps", "as many steps as the throw".
  [[nodiscard]] std::string amount(const Expression& least, const Expression& most,
                                   std::string_view noun) const;
  /// A clause that says that the condition holds, or that it fails.
  [[nodiscard]] std::string clause(const Expression& condition, bool holds = true) const;
  /// An adverb: "diagonally forward".
  [[nodiscard]] std::string directions(const Expression& ways) const;
  /// The name that fits every piece that a seat can own.
  [[nodiscard]] std::string piece_noun() const;
  /// What a rank is called: a row, if it is one for every seat.
  [[nodiscard]] std::string rank_noun() const;

 private:
  struct Phrase;

  [[nodiscard]] English next() const { return English(rules_, (ahead_ + 1) % rules_.seats()); }
  [[nodiscard]] std::string you() const;
  [[nodiscard]] std::string your() const;
  [[nodiscard]] std::string you_have() const;

  // Cells.
  [[nodiscard]] Phrase phrase_of(const Expression& set) const;
  void narrow(Phrase& phrase, const Expression& set) const;
  [[nodiscard]] std::string head(const Phrase& phrase, Form form) const;
  [[nodiscard]] std::string text_of(const Phrase& phrase, Form form) const;
  [[nodiscard]] std::string inner(const Expression& set, Form form = Form::kAll) const;
  [[nodiscard]] std::string name_of(const Expression& set, Form form) const;
  [[nodiscard]] std::string lines(const Expression& set) const;
  [[nodiscard]] std::string shape_quality(const Expression& set) const;
  [[nodiscard]] std::string track(const Expression& way) const;
  [[nodiscard]] std::string only(const Expression& ways) const;

  // Numbers and conditions.
  [[nodiscard]] std::string term(const Expression& value) const;
  [[nodiscard]] std::string idle_moves() const;
  [[nodiscard]] std::string junction(const Expression& condition, bool holds) const;
  [[nodiscard]] std::string comparison(const Expression& condition, bool holds) const;
  [[nodiscard]] std::string existence(const Expression& set, bool holds) const;
  [[nodiscard]] std::string there_are(const Expression& set, std::string_view quantity,
                                      bool one) const;

  const Rules& rules_;
  int ahead_;
};

}  // namespace ludolab::composed::prose
