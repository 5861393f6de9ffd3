#include "ludolab/records/pgn_comments.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "ludolab/core/options.hpp"
#include "ludolab/search/centipawns.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

constexpr double kLargestOwnScore = 1e6;
constexpr Seconds kLongestMoveTime{1e6};

/// The mover's score in pawns, or the plies to a mate as in `-M4`.
std::string pgn_score(double expected, std::string_view own_score, int seats) {
  const std::string_view unit = take_word(own_score);
  if (const auto moves = parse_integer(own_score); moves && unit == "mate") {
    return fmt::format("{}M{}", *moves > 0 ? '+' : '-', engines::plies_to_mate(*moves, seats));
  }
  std::optional<double> own = parse_real(own_score);
  own = own ? std::optional(std::clamp(*own, -kLargestOwnScore, kLargestOwnScore)) : std::nullopt;
  const double scale = unit == "discs" ? engines::kCentipawnsInADisc : 1;
  const double value = (own ? *own * scale : engines::to_centipawns(expected)) / 100;
  return value == 0 ? "0.00" : fmt::format("{:+.2f}", value);
}

/// The inverse of `pgn_score`.
bool read_pgn_score(std::string_view text, int seats, PlyRecord& ply) {
  const int sign = text.starts_with('-') ? -1 : 1;
  text.remove_prefix(sign < 0 || text.starts_with('+') ? 1 : 0);
  if (text.starts_with('M')) {
    text.remove_prefix(1);
    const std::optional<int> plies = take_number(text);
    if (!plies || !text.empty() || *plies > engines::kXboardMate) {
      return false;
    }
    const int moves = sign * ((*plies + seats - 1) / seats);
    ply.score = moves > 0 ? 1 : 0;
    ply.own_score = fmt::format("mate {}", moves);
  } else if (const std::optional<double> pawns = parse_real(text)) {
    const double centipawns = std::clamp(100 * *pawns * sign, -kLargestOwnScore, kLargestOwnScore);
    ply.score = engines::from_centipawns(centipawns);
    ply.own_score = fmt::format("cp {}", std::lround(centipawns));
  }
  // For a missing score cutechess writes nothing, and fastchess ERR.
  return ply.score || text.empty() || text == "ERR";
}

bool read_score_and_depth(std::string_view word, int seats, PlyRecord& ply) {
  const std::size_t slash = word.find('/');
  std::string_view rest = word.substr(slash + 1);
  const std::optional<int> depth = take_number(rest);
  ply.depth = depth.value_or(0);
  return depth && rest.empty() && read_pgn_score(word.substr(0, slash), seats, ply);
}

bool read_move_time(std::string_view word, PlyRecord& ply) {
  const std::optional<Seconds> time = parse_duration(word);
  if (!time || *time < Seconds(0) || *time > kLongestMoveTime) {
    return false;
  }
  // A time of 0 would say that the move was not searched.
  ply.microseconds = std::max<std::int64_t>(std::llround(time->count() * 1e6), 1);
  return true;
}

}  // namespace

std::string write_search_comment(const PlyRecord& ply, int seats) {
  const std::string search =
      ply.score ? fmt::format("{}/{} ", pgn_score(*ply.score, ply.own_score, seats), ply.depth)
                : "";
  return fmt::format("{}{:.3f}s", search, static_cast<double>(ply.microseconds) / 1e6);
}

std::optional<SearchComment> read_search_comment(std::string_view text, int seats) {
  if (const std::size_t comma = text.find(','); trim(text.substr(0, comma)) == "book") {
    return SearchComment{.is_book = true, .has_more = comma != std::string_view::npos};
  }
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  const std::vector<std::string_view> words = split_words(spaced);
  const std::size_t time_at = !words.empty() && words[0].find('/') != std::string::npos ? 1 : 0;
  SearchComment comment;
  if (words.size() <= time_at || !read_move_time(words[time_at], comment.search) ||
      (time_at > 0 && !read_score_and_depth(words[0], seats, comment.search))) {
    return std::nullopt;
  }
  for (const std::string_view field : std::span(words).subspan(time_at + 1)) {
    const auto nodes = field.starts_with("n=") ? parse_integer(field.substr(2)) : std::nullopt;
    if (nodes && *nodes >= 0) {
      comment.search.nodes = static_cast<std::uint64_t>(*nodes);
    } else {
      comment.has_more = true;
    }
  }
  return comment;
}

}  // namespace ludolab::records
