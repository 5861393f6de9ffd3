#include "ludolab/core/bitboard.hpp"

#include <bitset>
#include <vector>

#include "support/properties.hpp"

namespace ludolab::test {
namespace {

template <int kBits>
struct Twins {
  Bitboard<kBits> fast;
  std::bitset<kBits> plain;

  explicit Twins(const std::vector<std::uint8_t>& cells) {
    for (const int cell : cells) {
      fast |= Bitboard<kBits>::of(cell % kBits);
      plain.set(cell % kBits);
    }
  }
};

template <int kBits>
bool same(Bitboard<kBits> fast, const std::bitset<kBits>& plain) {
  std::vector<int> listed;
  fast.for_each([&](int cell) { listed.push_back(cell); });
  std::vector<int> expected;
  for (int cell = 0; cell < kBits; ++cell) {
    if (plain[cell] != fast.has(cell)) {
      return false;
    }
    if (plain[cell]) {
      expected.push_back(cell);
    }
  }
  return listed == expected && fast.count() == std::ssize(expected) &&
         fast.none() == expected.empty() && (expected.empty() || fast.lowest() == expected.front());
}

template <int kBits>
void expect_acts_like_a_bitset() {
  expect_property(
      [](const std::vector<std::uint8_t>& left, const std::vector<std::uint8_t>& right) {
        const Twins<kBits> a(left);
        const Twins<kBits> b(right);
        const int shift = *rc::gen::inRange(1, 64);
        return same<kBits>(a.fast & b.fast, a.plain & b.plain) &&
               same<kBits>(a.fast ^ b.fast, a.plain ^ b.plain) &&
               same<kBits>(a.fast - b.fast, a.plain & ~b.plain) &&
               same<kBits>(a.fast << shift, a.plain << shift) &&
               same<kBits>(a.fast >> shift, a.plain >> shift);
      });
}

TEST(Bitboard, ActsLikeABitsetAtEachWidth) {
  expect_acts_like_a_bitset<64>();
  expect_acts_like_a_bitset<128>();
  expect_acts_like_a_bitset<256>();
}

}  // namespace
}  // namespace ludolab::test
