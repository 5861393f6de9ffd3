#include "ludolab/core/games/voltage/tile_set.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "ludolab/core/word_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::voltage {
namespace {

constexpr int kMostOfAKind = 99;
constexpr int kMostTiles = 1000;  // so that a game of passes stays below the usual ply cap

Face parse_face(const std::string& word) {
  if (!is_a_tile_word(word, ".rbgy")) {
    throw InputError(fmt::format(
        "{} is not a tile: it takes r, b, g, y or . for each of four sides, and * for a station",
        quote(word)));
  }
  Face face{word};
  bool has_lead = false;
  for (int side = 0; side < kSides; ++side) {
    if (word[side] == '.') {
      continue;
    }
    const auto sides = std::ranges::count(word, word[side]);
    if (sides > 2 || (sides == 1 && !face.has_station())) {
      throw InputError(
          fmt::format("in {}, {} must be on two sides, or on one with a * after the tile",
                      quote(word), word[side]));
    }
    face.wired |= 1U << side;
    face.company[side] = kCompanyLetters.find(word[side]);
    face.exit[side] =
        sides == 1 ? Face::kStation : word.find(word[side]) + word.rfind(word[side]) - side;
    has_lead |= sides == 1;
  }
  if (face.has_station() && !has_lead) {
    throw InputError(fmt::format("no segment leads to the station of {}", quote(word)));
  }
  return face;
}

void add_kind(TileSet& set, std::string_view count, const std::string& word) {
  const std::int64_t number = parse_integer(count).value_or(0);
  if (number < 1 || number > kMostOfAKind) {
    throw InputError(
        fmt::format("{} is neither 'start' nor a count from 1 to {}", quote(count), kMostOfAKind));
  }
  if (set.kinds.size() == kMostKinds) {
    throw InputError(fmt::format("it passes the limit of {} kinds of tile", kMostKinds));
  }
  const auto add_count = [](std::int64_t sum, const Kind& kind) { return sum + kind.count; };
  if (std::accumulate(set.kinds.begin(), set.kinds.end(), number, add_count) > kMostTiles) {
    throw InputError(fmt::format("it passes the limit of {} tiles", kMostTiles));
  }
  if (set.face_named(parse_face(word).word) != 0) {
    throw InputError(fmt::format("{} is an earlier tile again, perhaps turned", quote(word)));
  }
  Kind kind{static_cast<int>(number), static_cast<int>(set.faces.size())};
  for (; kind.faces < kSides && set.face_named(turned_to(word, kind.faces)) == 0; ++kind.faces) {
    set.faces.push_back(parse_face(turned_to(word, kind.faces)));
  }
  set.kinds.push_back(kind);
}

}  // namespace

int TileSet::face_named(std::string_view word) const {
  const auto face = std::ranges::find(faces, word, &Face::word);
  return face == faces.end() ? 0 : static_cast<int>(face - faces.begin());
}

TileSet TileSet::parse(std::string_view packed) {
  TileSet set;
  std::vector<Face> starts;
  for (const WordLine& line : unpack_words(packed, "ludolab-tiles")) {
    with_context(fmt::format("line {}", line.number), [&] {
      if (line.words.size() != 2) {
        throw InputError("it must be a count or 'start', and then one tile");
      }
      if (line.words[0] == "start") {
        starts.push_back(parse_face(line.words[1]));
      } else {
        add_kind(set, line.words[0], line.words[1]);
      }
    });
  }
  if (starts.size() != 1 || set.kinds.empty()) {
    throw InputError("it must have one 'start' tile, and some tiles to draw");
  }
  if (set.face_named(starts[0].word) == 0) {
    set.faces.push_back(starts[0]);
  }
  set.start = set.face_named(starts[0].word);
  return set;
}

}  // namespace ludolab::voltage
