#include "ludolab/workflows/settings.hpp"

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/cores.hpp"

namespace ludolab {

template <class Number>
void Setting<Number>::check(std::optional<Number> value) const {
  if (value && !(*value >= range.min && *value <= range.max)) {
    throw InputError(
        fmt::format("{} cannot be {}; it takes {} to {}", flag, *value, range.min, range.max));
  }
}

template struct Setting<std::int64_t>;
template struct Setting<double>;

void refuse_sprt_bounds(std::string_view text) {
  throw InputError(
      fmt::format("{} are not SPRT bounds; give two Elo differences from -{} to {}, the lower "
                  "first, as in 0,5",
                  quote(text), Sprt::kWidestBound, Sprt::kWidestBound));
}

void check_sprt(const Sprt& test) {
  if (!(test.elo0 < test.elo1) || std::max(-test.elo0, test.elo1) > Sprt::kWidestBound) {
    refuse_sprt_bounds(fmt::format("{},{}", test.elo0, test.elo1));
  }
  setting::kAlpha.check(test.alpha);
  setting::kBeta.check(test.beta);
}

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  return seed ? *seed : std::random_device()();
}

int threads_or_all_cores(std::optional<int> threads) { return threads.value_or(available_cores()); }

}  // namespace ludolab
