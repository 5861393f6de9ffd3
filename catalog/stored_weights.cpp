#include "ludolab/catalog/stored_weights.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "ludolab/util/huge_pages.hpp"

namespace ludolab {
namespace {

SharedWeights on_huge_pages(const std::vector<double>& values) {
  const auto copy = std::make_shared<std::vector<double>>();
  copy->reserve(values.size());
  advise_huge_pages(copy->data(), values.size() * sizeof(double));
  copy->assign(values.begin(), values.end());
  return copy;
}

/// A least-recently-used (LRU) cache of parsed weights, the most recent first.
class RecentWeights {
 public:
  struct Entry {
    std::shared_ptr<const std::string> text;
    SharedWeights values;
  };

  /// `make_values` is called only on a cache miss.
  template <class MakeValues>
  Entry use(const std::shared_ptr<const std::string>& text, MakeValues make_values) {
    constexpr std::size_t kMostEntries = 8;
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.text == text || *entry.text == *text; });
    if (known == entries_.end()) {
      entries_.push_front({text, on_huge_pages(make_values())});
      entries_.resize(std::min(entries_.size(), kMostEntries));
    } else {
      entries_.splice(entries_.begin(), entries_, known);
    }
    return entries_.front();
  }

 private:
  std::mutex mutex_;
  std::list<Entry> entries_;
};

RecentWeights& recent_weights() {
  static RecentWeights recent;
  return recent;
}

}  // namespace

StoredWeights::StoredWeights(const LoadedGame& game, Weights weights)
    : hash_(game.weights_format().fingerprint(weights)),
      text_(std::make_shared<const std::string>(game.weights_format().text(weights))) {
  text_ = recent_weights().use(text_, [&] { return std::move(weights.values); }).text;
}

SharedWeights StoredWeights::values(const LoadedGame& game) const {
  return recent_weights()
      .use(text_, [&] { return game.weights_format().parse(*text_, hash_).values; })
      .values;
}

}  // namespace ludolab
