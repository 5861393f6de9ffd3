#pragma once

namespace ludolab {

/// The t for which Student's distribution has probability `alpha` outside (-t, t).
double student_critical_value(double alpha, int degrees_of_freedom);

}  // namespace ludolab
