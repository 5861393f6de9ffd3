#include "ludolab/eval/model.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "ludolab/util/huge_pages.hpp"

namespace ludolab {
namespace {

SharedWeights on_huge_pages(Weights weights) {
  const std::vector<double> values = std::exchange(weights.values, {});
  weights.values.reserve(values.size());
  advise_huge_pages(weights.values.data(), values.size() * sizeof(double));
  weights.values.assign(values.begin(), values.end());
  return std::make_shared<const Weights>(std::move(weights));
}

/// A least-recently-used (LRU) cache of parsed weights, the most recent first.
class RecentWeights {
 public:
  struct Entry {
    std::shared_ptr<const std::string> bytes;
    SharedWeights weights;
  };

  /// `make_weights` is called only on a cache miss.
  template <class MakeWeights>
  Entry use(const std::shared_ptr<const std::string>& bytes, MakeWeights make_weights) {
    constexpr std::size_t kMostEntries = 8;
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return entry.bytes == bytes || *entry.bytes == *bytes;
    });
    if (known == entries_.end()) {
      entries_.push_front({bytes, on_huge_pages(make_weights())});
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

Model::Model(ModelFormat format, Weights weights)
    : format_(std::move(format)),
      hash_(format_.hash(weights)),
      bytes_(std::make_shared<const std::string>(format_.bytes(weights))) {
  bytes_ = recent_weights().use(bytes_, [&] { return std::move(weights); }).bytes;
}

std::unique_ptr<AnyEvaluator> Model::evaluator() const {
  return format_.features().evaluator(
      recent_weights().use(bytes_, [&] { return format_.parse(*bytes_, hash_); }).weights);
}

}  // namespace ludolab
