#include "ludolab/eval/nnue/train/trainable_model.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/eval/fit/softmax_loss.hpp"
#include "ludolab/util/eigen.hpp"

namespace ludolab {

TrainableModel::TrainableModel(const AnyFeatures& features, const Weights& start,
                               const Minibatch& sample, int threads)
    : threads_(threads), shape_(start.network->parameters()) {
  if (!start.values.empty()) {
    linear_ = std::make_unique<LinearTerm>(features.weight_layout(), start.values, sample);
    terms_.push_back(linear_.get());
  }
  for (std::size_t unit = 0; unit < shape_.units; unit += HiddenBlock::kUnits) {
    blocks_.emplace_back(shape_, unit);
  }
  for (HiddenBlock& block : blocks_) {
    terms_.push_back(&block);
  }
}

template <class Work>
void TrainableModel::for_each_term(Work work) {
#pragma omp parallel for num_threads(threads_) schedule(static, 1)
  for (Term* const term : terms_) {
    work(*term);
  }
}

double TrainableModel::forward(const Minibatch& batch) {
  for_each_term([&](Term& term) { term.forward(batch); });
  const std::span views = batch.views();
  strengths_.assign(views.size(), 0);
  Eigen::Map<Eigen::ArrayXf> sums(strengths_.data(), std::ssize(views));
  for (const Term* term : terms_) {
    sums += Eigen::Map<const Eigen::ArrayXf>(term->strengths().data(), sums.size());
  }

  errors_.resize(views.size());
  const int seats = batch.seats();
  const double share = 1.0 / static_cast<double>(std::max<std::size_t>(batch.positions(), 1));
  double loss = 0;
  for (std::size_t first = 0; first < views.size(); first += seats) {
    const auto target = [&](Seat seat) { return views[first + seat].target; };
    SeatValues results{};
    std::copy_n(&strengths_[first], seats, results.begin());
    loss += softmax_loss(results, seats, target);
    for (Seat seat = 0; seat < seats; ++seat) {
      errors_[first + seat] = static_cast<float>((results[seat] - target(seat)) * share);
    }
  }
  return loss;
}

void TrainableModel::backward(const Minibatch& batch, const std::optional<AdamWStep>& step) {
  for_each_term([&](Term& term) {
    term.backward(batch, errors_);
    if (step) {
      term.update(*step);
    }
  });
}

Weights TrainableModel::weights() const {
  NetworkParameters parameters = shape_;
  for (const HiddenBlock& block : blocks_) {
    block.store(parameters);
  }
  return {.values = linear_ ? linear_->weights() : std::vector<double>(),
          .network = std::make_shared<const Network>(std::move(parameters))};
}

}  // namespace ludolab
